//! The depth-first walk over well-centred simplices.
//!
//! The parent of a well-centred simplex is its facet nearest to the centre, which is well-centred too. An edge has
//! two such facets, and belongs to one of its ends by a fixed rule.

use super::frame::{Frame, Limits, vertices};
use super::judge::Judge;
use super::lanes::ones;
use super::packing::Membership;
use super::simplex::{Simplex, Vertices};
use super::tally::Tally;
use super::{Job, Stop};
use crate::cloud::{MAX_DIMS, distance_sq};
use eulerscope_types::GRID_POINTS;
use fearless_simd::{Level, dispatch, prelude::*};
use std::ops::Range;

/// Simplices visited between two chances to cancel.
const CHECK_IN_EVERY: usize = 1 << 12;
/// Room for the lanes of one batch of candidates.
const SIFTED_WORDS: usize = 512;

/// One thread's state. It allocates once, and then walks from any number of roots.
pub struct Walker<'a> {
    /// One for each dimension of simplex.
    frames: Vec<Frame>,
    /// The squared distance, as bits, and the site of each point in the root's frame, nearest first.
    neighbours: Vec<(u64, usize)>,
    edge_lanes: Vec<u32>,
    visitor: Visitor<'a>,
}

struct Visitor<'a> {
    job: &'a Job<'a>,
    judge: Judge<'a>,
    tally: Tally,
    limits: Limits,
    /// Since the walk left its root.
    visits: usize,
    empty_lanes: Vec<u32>,
    /// For each depth, the living lanes of a batch of candidates.
    sifted: [Vec<u32>; MAX_DIMS],
    packed: Membership,
}

/// A simplex, and the first `len` points of its frame.
#[derive(Clone, Copy)]
struct Node<'a> {
    vertices: Vertices,
    simplex: &'a Simplex,
    frame: &'a Frame,
    len: usize,
}

impl<'a> Walker<'a> {
    pub fn new(job: &'a Job) -> Self {
        let points = job.sites.points.len();
        Self {
            frames: (0..=job.sites.dims).map(|_| Frame::new(job.lanes, points)).collect(),
            neighbours: Vec::with_capacity(points),
            edge_lanes: vec![0; job.lanes.words()],
            visitor: Visitor {
                job,
                judge: Judge::new(job.sites, &job.weights),
                tally: Tally::new(job.sites, job.lanes),
                limits: Limits { radius_sq: job.sites.limit_sq(GRID_POINTS - 1) as f32, rounding: job.rounding },
                visits: 0,
                empty_lanes: vec![0; job.lanes.words()],
                sifted: std::array::from_fn(|_| vec![0; job.lanes.words().max(SIFTED_WORDS)]),
                packed: Membership::new(job.lanes, points),
            },
        }
    }

    pub fn into_tally(self) -> Tally {
        self.visitor.tally
    }

    /// Counts the vertex `root`, its edges and all their descendants.
    pub fn walk_from(&mut self, level: Level, root: usize) -> Result<(), Stop> {
        let Job { sites, lanes, .. } = *self.visitor.job;
        (self.visitor.visits, self.visitor.judge.exact_spheres) = (0, 0);
        let farthest_sq = 4.001 * f64::from(self.visitor.limits.radius_sq);
        let distances = sites.points.iter().map(|point| distance_sq(point, &sites.points[root])).zip(0..);
        self.neighbours.clear();
        let near = distances.filter(|&(distance_sq, site)| distance_sq <= farthest_sq && site != root);
        self.neighbours.extend(near.map(|(distance_sq, site)| (distance_sq.to_bits(), site)));
        self.neighbours.sort_unstable_by_key(|&(bits, _)| bits);
        self.frames[0].centre_on(sites, root, self.neighbours.iter().map(|&(_, site)| site));
        self.visitor.packed.list(lanes, self.neighbours.iter().map(|&(_, site)| site));
        dispatch!(level, simd => match sites.dims {
            1 => self.edges::<_, 1>(simd, root),
            2 => self.edges::<_, 2>(simd, root),
            3 => self.edges::<_, 3>(simd, root),
            4 => self.edges::<_, 4>(simd, root),
            5 => self.edges::<_, 5>(simd, root),
            _ => self.edges::<_, 6>(simd, root),
        })
    }

    #[inline(always)]
    fn edges<S: Simd, const D: usize>(&mut self, simd: S, root: usize) -> Result<(), Stop> {
        let (frame, deeper) = self.frames.split_first_mut().expect("the root has a frame");
        frame.members.pack(simd, &self.visitor.packed, frame.len, self.visitor.job.lanes.holding(root));
        let Job { sites, rounding, .. } = *self.visitor.job;
        let (vertices, simplex) = (Vertices::default().with(root), &Simplex::vertex(sites.deficits[root], rounding));
        frame.find_candidates::<S, D, D>(simd, simplex, self.visitor.limits);
        let mut node = Node { vertices, simplex, frame, len: frame.len };
        self.visitor.find_empty_lanes(simd, node);
        let empty_lanes = &self.visitor.empty_lanes[..frame.members.words];
        self.visitor.tally.count(vertices, (0, 0.0), (&frame.members.terms, empty_lanes), || 0.0);

        let lanes = &mut self.edge_lanes[..frame.members.words];
        // By Jung's theorem, no ball below an edge has a diameter of more than this many of its radii, in squares.
        let growth = 8.008 * D as f64 / (D + 1) as f64;
        for (point, &(_, site)) in self.neighbours.iter().enumerate() {
            // Alternating, so that every root gets about half of its edges.
            if (site > root) == (site + root).is_multiple_of(2) {
                let widest_sq = (f64::from(frame.radius_sq(point)) * growth).to_bits();
                node.len = self.neighbours.partition_point(|&(bits, _)| bits <= widest_sq);
                if frame.living_lanes::<S, D>(simd, node.len, point, lanes) {
                    self.visitor.enter::<S, D, D>(simd, node, point, lanes, deeper)?;
                }
            }
        }
        self.visitor.judge.keeps_up_with(self.visitor.visits)
    }
}

impl Visitor<'_> {
    /// Visits `parent` with `apex` added, if that is its child. `lanes` live there.
    #[inline(always)]
    fn enter<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        parent: Node,
        apex: usize,
        lanes: &[u32],
        frames: &mut [Frame],
    ) -> Result<(), Stop> {
        let simplex = parent.frame.child::<D, N>(parent.simplex, apex);
        let (size, vertices) = (vertices(D, N) + 1, parent.vertices.with(parent.frame.site(apex)));
        if !simplex.follows_parent(size).unwrap_or_else(|| self.judge.follows_parent(vertices)) {
            return Ok(());
        }
        frames[0].descend::<S, D, N>(simd, (parent.frame, parent.len), apex, lanes, &mut self.packed);
        // Stable Rust cannot write `N - 1` as a parameter. The `const` blocks keep unreached sizes from compiling.
        macro_rules! visit_with_one_normal_less {
            ($($normals:literal)*) => {$(
                if const { N == $normals + 1 } {
                    return self.visit::<S, D, $normals>(simd, vertices, &simplex, frames);
                }
            )*};
        }
        visit_with_one_normal_less!(0 1 2 3 4 5);
        unreachable!("a simplex of full dimension has no children")
    }

    #[inline(always)]
    fn visit<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        vertices: Vertices,
        simplex: &Simplex,
        frames: &mut [Frame],
    ) -> Result<(), Stop> {
        simd.vectorize(
            #[inline(always)]
            || {
                self.visits += 1;
                if self.visits.is_multiple_of(CHECK_IN_EVERY) {
                    self.job.check_in()?;
                    self.judge.keeps_up_with(self.visits)?;
                }
                let (frame, deeper) = frames.split_first_mut().expect("each dimension has a frame");
                let candidates = if N > 0 { frame.find_candidates::<S, D, N>(simd, simplex, self.limits) } else { 0 };
                let node = Node { vertices, simplex, frame, len: frame.len };
                if self.find_empty_lanes(simd, node) {
                    self.count(node)?;
                }
                if const { N > 0 } {
                    self.try_children::<S, D, N>(simd, node, candidates, deeper)?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn try_children<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        node: Node,
        candidates: usize,
        deeper: &mut [Frame],
    ) -> Result<(), Stop> {
        let (frame, words) = (node.frame, node.frame.members.words);
        let batch = (SIFTED_WORDS / words).clamp(1, 64);
        let mut sifted = std::mem::take(&mut self.sifted[N]);
        for start in (0..candidates).step_by(batch) {
            let batch = start..candidates.min(start + batch);
            // One word is the common case, and is much faster as a constant.
            let survivors = match words {
                1 => sift::<S, N>(simd, frame, batch, 1, &mut sifted),
                _ => sift::<S, N>(simd, frame, batch, words, &mut sifted),
            };
            for place in ones(survivors) {
                self.enter::<S, D, N>(
                    simd,
                    node,
                    frame.candidate(start + place),
                    &sifted[place * words..][..words],
                    deeper,
                )?;
            }
        }
        self.sifted[N] = sifted;
        Ok(())
    }

    /// Sets `empty_lanes` to the lanes in which the simplex's ball is empty. False if there is surely none.
    #[inline(always)]
    fn find_empty_lanes<S: Simd>(&mut self, simd: S, node: Node) -> bool {
        let Node { vertices, simplex, frame, .. } = node;
        let members = &frame.members;
        let lanes = &mut self.empty_lanes[..members.words];
        for (word, lanes) in lanes.iter_mut().enumerate() {
            *lanes = members.living[word];
        }
        if !frame.strike_inside(simd, simplex, lanes) {
            return false;
        }
        for start in (0..frame.len).step_by(64) {
            for point in ones(frame.doubtful(simd, simplex, start)).map(|point| start + point) {
                let matters = lanes.iter().enumerate().any(|(word, lanes)| lanes & members.holding(point, word) != 0);
                if matters && self.judge.holds(vertices, frame.site(point)) {
                    lanes.iter_mut().enumerate().for_each(|(word, lanes)| *lanes &= !members.holding(point, word));
                }
            }
        }
        true
    }

    /// Counts the simplex in `empty_lanes`.
    #[inline(always)]
    fn count(&mut self, Node { vertices, simplex, frame, .. }: Node) -> Result<(), Stop> {
        let (sites, radius_sq, error) = (self.job.sites, f64::from(simplex.radius_sq), f64::from(simplex.error));
        let (least, most) = match error.is_finite() {
            true => (sites.radius(radius_sq * (1.0 - 2.0 * error)), sites.radius(radius_sq * (1.0 + 2.0 * error))),
            false => (0.0, f64::INFINITY),
        };
        let (earliest, latest) = (sites.grid.index_of(least), sites.grid.index_of(most));
        let index = if earliest == latest { latest } else { self.judge.grid_index(vertices, earliest..latest)? };
        if index < GRID_POINTS {
            let lanes = (&frame.members.terms[..], &self.empty_lanes[..frame.members.words]);
            self.tally.count(vertices, (index, least), lanes, || self.judge.radius(vertices));
        }
        Ok(())
    }
}

/// Finds the living lanes of up to 64 candidates, and returns the bit set of those that have any.
///
/// Most have none, unpredictably. Without a branch on that, the processor overlaps the candidates.
#[inline(always)]
fn sift<S: Simd, const N: usize>(simd: S, frame: &Frame, batch: Range<usize>, words: usize, lanes: &mut [u32]) -> u64 {
    let mut survivors = 0;
    for (place, candidate) in batch.enumerate() {
        let lanes = &mut lanes[place * words..][..words];
        survivors |= u64::from(frame.living_lanes::<S, N>(simd, frame.len, frame.candidate(candidate), lanes)) << place;
    }
    survivors
}

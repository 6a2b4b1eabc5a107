//! The walk over well-centred simplices: depth first, a batch of siblings and cousins at a time.
//!
//! The parent of a well-centred simplex is its facet nearest to the centre, which is well-centred too. An edge has
//! two such facets, and belongs to one of its ends by a fixed rule. Each stage runs over a whole batch before the
//! next begins, so that the processor overlaps the simplices. `N` is the number of a level's normal coordinates.

#![allow(clippy::unnecessary_cast, clippy::useless_conversion, reason = "the other precision needs them")]

mod children;
mod counting;
mod frame;
mod level;
mod packing;
mod root;
mod sifting;
mod simplex;
mod vector;

use super::{Block, Mask, Real, Reals, Whole, Wholes};
use crate::profile::judge::Judge;
use crate::profile::tally::Tally;
use crate::profile::{Job, Stop, Walk};
use children::Limits;
use eulerscope_types::GRID_POINTS;
use fearless_simd::{dispatch, prelude::*};
use level::{BATCH, Level, Used};
use packing::{Members, Packed};
use sifting::Sifted;
use vector::{WIDEST, get, width};

/// Simplices visited between two chances to cancel.
const CHECK_IN_EVERY: usize = 1 << 12;

/// One thread's state. It allocates once, and then walks from any number of roots.
pub struct Walker<'a> {
    /// One for each dimension of simplex.
    levels: Vec<Level>,
    visitor: Visitor<'a>,
}

struct Visitor<'a> {
    job: &'a Job<'a>,
    judge: Judge<'a>,
    tally: Tally,
    limits: Limits,
    /// The visits since the walk left its root, when it last checked in.
    checked_in: usize,
    /// The squared distance, as bits, and the site of each point in the root's frame, nearest first.
    neighbours: Vec<(u64, usize)>,
    members: Members,
    /// A word, and a vector of words, for each word of a node.
    empty_lanes: Vec<u32>,
    sifting: Vec<Whole>,
}

impl<'a> Walk<'a> for Walker<'a> {
    fn new(job: &'a Job) -> Self {
        let (sites, lanes, points) = (job.sites, job.lanes, job.sites.points.len());
        let levels: Vec<_> = (0..=sites.dims).map(|dimension| Level::new(dimension, lanes, points)).collect();
        Self {
            visitor: Visitor {
                job,
                judge: Judge::new(sites, &job.weights),
                tally: Tally::new(sites, lanes),
                limits: Limits {
                    radius_sq: (sites.limit_sq(GRID_POINTS - 1) + job.weights.heaviest) as Real,
                    rounding: job.rounding as Real * Real::EPSILON,
                },
                checked_in: 0,
                neighbours: Vec::with_capacity(points),
                members: Members::new(lanes, points, levels[sites.dims].members.end),
                empty_lanes: vec![0; lanes.words()],
                sifting: vec![0; lanes.words() * WIDEST],
            },
            levels,
        }
    }

    fn into_tally(self) -> Tally {
        self.visitor.tally
    }

    fn walk_from(&mut self, vectors: fearless_simd::Level, root: usize) -> Result<(), Stop> {
        let Self { levels, visitor } = self;
        (visitor.checked_in, visitor.judge.effort) = Default::default();
        dispatch!(vectors, simd => {
            visitor.plant(simd, root, &mut levels[0])?;
            match visitor.job.sites.dims {
                1 => visitor.expand::<_, 1, 1>(simd, levels),
                2 => visitor.expand::<_, 2, 2>(simd, levels),
                3 => visitor.expand::<_, 3, 3>(simd, levels),
                4 => visitor.expand::<_, 4, 4>(simd, levels),
                5 => visitor.expand::<_, 5, 5>(simd, levels),
                _ => visitor.expand::<_, 6, 6>(simd, levels),
            }
        })?;
        visitor.judge.keeps_up(true)
    }
}

impl Visitor<'_> {
    /// Visits every descendant of the nodes in the first of `levels`.
    #[inline(always)]
    fn expand<S: Simd, const D: usize, const N: usize>(&mut self, simd: S, levels: &mut [Level]) -> Result<(), Stop> {
        let (level, deeper) = levels.split_first_mut().expect("each dimension has a level");
        let survivors = simd.vectorize(
            #[inline(always)]
            || {
                let mut filled = Sifted::default();
                for place in 0..level.used.nodes {
                    level.sift::<S, D, N>(simd, (place, self.limits), &mut filled, (&self.members, &mut self.sifting));
                }
                filled.survivors
            },
        );
        let mut next = 0;
        while next < survivors {
            simd.vectorize(
                #[inline(always)]
                || {
                    deeper[0].used = Used::default();
                    while next < survivors && self.enter::<S, D, N>(simd, level, next, &mut deeper[0]) {
                        next += 1;
                    }
                },
            );
            simd.vectorize(
                #[inline(always)]
                || self.visit::<S, D, N>(simd, level, &mut deeper[0]),
            )?;
            // Stable Rust cannot write `N - 1` as a parameter. The `const` blocks keep unreached sizes from compiling.
            macro_rules! expand_with_one_normal_less {
                ($($normals:literal)*) => {$(
                    if const { N == $normals + 1 } {
                        self.expand::<S, D, $normals>(simd, deeper)?;
                    }
                )*};
            }
            expand_with_one_normal_less!(1 2 3 4 5);
        }
        Ok(())
    }

    /// Adds a survivor's simplex to `to` if it is its parent's child, and picks its points. False if `to` is full.
    #[inline(always)]
    fn enter<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        from: &Level,
        survivor: usize,
        to: &mut Level,
    ) -> bool {
        let (tables, used) = (&*from.tables, to.used);
        let candidate = get(&tables.survivors, survivor) as usize;
        let parent = &from.nodes[get(&tables.candidates.node, candidate) as usize % BATCH];
        let site = from.site(get(&tables.candidates.origin, candidate) as usize);
        let radius_sq = get(&tables.candidates.radius_sq, candidate);
        let len = if N == D { self.reach_of_edge::<D>(radius_sq) } else { parent.points.len() };
        if !to.has_room(len, parent.lanes.words) {
            return false;
        }
        let node = &mut to.nodes[used.nodes % BATCH];
        frame::child::<D, N>(&tables.candidates, candidate, &parent.simplex, &mut node.simplex);
        (node.vertices, node.candidate) = (parent.vertices.with(site), candidate);
        let exact_before = self.judge.effort.exact_spheres;
        if !node.simplex.follows_parent::<D, N>().unwrap_or_else(|| self.judge.follows_parent(node.vertices)) {
            return true;
        }
        node.is_tied = self.judge.effort.exact_spheres > exact_before;

        let (points, held) =
            (parent.points.start..parent.points.start + len, get(&tables.candidates.apex.held, candidate));
        let (holders, picked, living) = if parent.lanes.words == 1 {
            node.lanes = Packed { last_word: held as u32, ..parent.lanes };
            (&tables.frames.held[points.start..], &mut *self.members.picked, node.lanes.last_word)
        } else {
            node.lanes =
                self.members.pack(simd, &parent.lanes, len, &from.sifted[held as usize..][..parent.lanes.words]);
            let (holders, picked) = self.members.held(&node.lanes);
            (holders, picked, u32::MAX)
        };
        let (source, target) = ((tables, points.clone()), (&mut to.tables.frames, used.points, picked));
        let end = frame::pick_points::<S, D, N>(simd, source, (holders, living), (candidate, site as Whole), target);
        node.points = used.points..end;
        if parent.lanes.words > 1 {
            node.lanes =
                self.members.keep(simd, node.lanes, points, node.points.len(), to.members.start + used.members);
            to.used.members += node.lanes.words * node.lanes.stride;
        }
        (to.used.nodes, to.used.points) = (used.nodes + 1, end.next_multiple_of(width::<S>()));
        true
    }

    /// Builds the frames of the nodes that were entered, and counts those that are critical in any lane.
    #[inline(always)]
    fn visit<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        parents: &Level,
        level: &mut Level,
    ) -> Result<(), Stop> {
        let (mut candidates, mut witnesses, mut maybe_critical) = (0, 0, 0);
        for (place, node) in level.nodes[..level.used.nodes].iter_mut().enumerate() {
            (node.candidates.start, node.witnesses.start) = (candidates, witnesses);
            let struck = frame::turn_points::<S, D, N>(simd, &parents.tables.candidates, node, &mut level.tables);
            (candidates, witnesses) = (node.candidates.end.next_multiple_of(width::<S>()), node.witnesses.end);
            maybe_critical |= u64::from((node.lanes.words > 1) | (node.lanes.last_word & !struck != 0)) << place;
        }
        self.count_among(simd, level, maybe_critical)?;
        self.judge.effort.visits += level.used.nodes;
        if self.judge.effort.visits >= self.checked_in + CHECK_IN_EVERY {
            self.checked_in = self.judge.effort.visits;
            self.job.check_in()?;
            self.judge.keeps_up(false)?;
        }
        Ok(())
    }
}

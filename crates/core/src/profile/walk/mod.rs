//! The walk over well-centred simplices: depth first, a batch of siblings and cousins at a time.
//!
//! The parent of a well-centred simplex is its facet nearest to the centre, which is well-centred too. An edge has
//! two such facets, and belongs to one of its ends by a fixed rule. Each stage runs over a whole batch before the
//! next begins, so that the processor overlaps the simplices. `N` is the number of a level's normal coordinates.

#![allow(clippy::unnecessary_cast, clippy::useless_conversion, reason = "the other precision needs them")]

mod children;
mod counting;
mod edge;
mod frame;
mod level;
mod opposed;
mod packing;
mod root;
mod shells;
mod sifting;
mod vector;

use super::{Block, Mask, Real, Reals, Whole, Wholes};
use crate::profile::judge::Judge;
use crate::profile::tally::Tally;
use crate::profile::{Job, Stop, Walk};
use children::Limits;
use eulerscope_types::GRID_POINTS;
use fearless_simd::{dispatch, prelude::*};
use frame::Pivot;
use level::{BATCH, Level, Node, Used};
use opposed::Opposed;
use packing::Members;
use shells::Sorter;
use sifting::Sifted;
use vector::{Column, WIDEST, get, width};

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
    /// From the root to each site.
    distances_sq: Vec<f64>,
    scratch: Box<Scratch>,
    members: Members,
    /// Two words, and a vector of words, for each word of a node.
    living: Vec<u32>,
    empty_lanes: Vec<u32>,
    sifting: Vec<Whole>,
}

/// Room to build one frame in.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Scratch {
    sorter: Sorter,
    opposed: Opposed,
    power: Column<Real>,
    held: Column<Whole>,
    /// At the place of each vector of a parent's points, the bit set of those that the child keeps.
    picked: Column<Whole>,
}

impl<'a> Walk<'a> for Walker<'a> {
    fn new(job: &'a Job) -> Self {
        let (sites, lanes, points) = (job.sites, job.lanes, job.sites.count());
        let levels: Vec<_> = (0..=sites.cloud.dims()).map(|dimension| Level::new(dimension, lanes, points)).collect();
        Self {
            visitor: Visitor {
                job,
                judge: Judge::new(sites, &job.weights),
                tally: Tally::new(sites, lanes),
                limits: Limits {
                    radius_sq: (sites.limits_sq[GRID_POINTS - 1] + job.weights.heaviest) as Real,
                    rounding: job.rounding as Real * Real::EPSILON,
                },
                checked_in: 0,
                distances_sq: vec![0.0; points],
                scratch: bytemuck::zeroed_box(),
                living: vec![0; lanes.words()],
                members: Members::new(lanes, points, levels[sites.cloud.dims()].members.end),
                empty_lanes: vec![0; lanes.words()],
                sifting: vec![0; lanes.words() * WIDEST],
            },
            levels,
        }
    }

    fn into_tally(self) -> Tally {
        self.levels.into_iter().for_each(Level::recycle);
        self.visitor.tally
    }

    fn walk_from(&mut self, vectors: fearless_simd::Level, root: usize) -> Result<(), Stop> {
        let Self { levels, visitor } = self;
        (visitor.checked_in, visitor.judge.effort) = Default::default();
        dispatch!(vectors, simd => {
            visitor.plant(simd, root, &mut levels[0])?;
            match visitor.job.sites.cloud.dims() {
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
                children::work_out::<S, D, N>(simd, &mut level.tables, level.used.candidates, self.limits);
                let mut filled = Sifted::default();
                for place in 0..level.used.nodes {
                    level.sift::<S, D, N>(simd, place, &mut filled, (&self.members, &mut self.sifting));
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
        let (table, used) = (&from.tables.candidates, to.used);
        let (candidate, held) = (get(&from.tables.survivors, survivor) as usize, get(&from.tables.living, survivor));
        let (place, radius_sq) = (get(&table.node, candidate) as usize, get(&table.radius_sq, candidate));
        let parent = &from.nodes[place % BATCH];
        let len = match D.saturating_sub(N) {
            0 => root::reach::<D>(&from.tables, radius_sq),
            1 => edge::reach(from, place, candidate),
            _ => parent.points.len(),
        };
        if !to.has_room(len, parent.lanes.words) {
            return false;
        }
        let node = &mut to.nodes[used.nodes % BATCH];
        node.vertices = parent.vertices.with(get(&table.apex.site, candidate) as usize);
        (node.candidate, node.radius_sq, node.error) = (candidate, radius_sq, get(&table.error, candidate));
        node.is_tied = false;
        if get(&table.is_sure, candidate) == 0 {
            let exact_before = self.judge.effort.exact_spheres;
            if !self.judge.follows_parent(node.vertices) {
                return true;
            }
            node.is_tied = self.judge.effort.exact_spheres > exact_before;
        }

        let (pivot, one_word, words) = (Pivot::to::<N>(&from.tables, candidate), [held as u32], parent.lanes.words);
        let living = if words == 1 { &one_word } else { &from.sifted[held as usize..][..words] };
        if const { N < D } {
            self.build_frame::<S, D, N>(simd, (from, parent, len), (&pivot, living), to);
        } else if !self.build_edge::<S, D>(simd, (from, len), (&pivot, living), to) {
            return true;
        }
        let node = &to.nodes[used.nodes % BATCH];
        to.used = Used {
            nodes: used.nodes + 1,
            points: node.points.end.next_multiple_of(width::<S>()),
            // The child of a node with one word shares that node's.
            members: used.members + if words > 1 { node.lanes.words * node.lanes.stride } else { 0 },
            ..used
        };
        true
    }

    /// Gives the next node of `to` its `living` lanes, and its points from among the first `len` of its parent.
    #[inline(always)]
    fn build_frame<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        (from, parent, len): (&Level, &Node, usize),
        (pivot, living): (&Pivot, &[u32]),
        to: &mut Level,
    ) {
        let (points, start) = (parent.points.start..parent.points.start + len, to.used.points);
        let (mut lanes, holders, mask) = self.members.narrow(simd, (from, parent, len), living);
        let (source, picked) = ((&from.tables.frames, points.clone()), &mut self.scratch.picked);
        let target = (&mut to.tables.frames, start, &mut *picked);
        let end = frame::pick_points::<S, D, N>(simd, source, (holders, mask), pivot, target);
        if living.len() > 1 {
            lanes = self.members.keep(simd, lanes, (points, picked), end - start, to.members.start + to.used.members);
        }
        let node = &mut to.nodes[to.used.nodes % BATCH];
        (node.points, node.lanes) = (start..end, lanes);
    }

    /// Turns the frames of the nodes that were entered, and counts those that are critical in any lane.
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
            let struck =
                frame::turn_points::<S, D, N>(simd, &parents.tables.candidates, (node, place), &mut level.tables);
            (candidates, witnesses) = (node.candidates.end, node.witnesses.end);
            maybe_critical |= u64::from((node.lanes.words > 1) | (node.lanes.last_word & !struck != 0)) << place;
        }
        self.count_among(simd, level, maybe_critical)?;
        level.used.candidates = candidates;
        self.judge.effort.visits += level.used.nodes;
        if self.judge.effort.visits >= self.checked_in + CHECK_IN_EVERY {
            self.checked_in = self.judge.effort.visits;
            self.job.check_in()?;
            self.judge.keeps_up(false)?;
        }
        Ok(())
    }
}

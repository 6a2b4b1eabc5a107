//! The profile engine: Δχ under every labeling of a cloud, from one walk over its well-centred simplices.
//!
//! A *lane* is a subset of the points: one set of classes under one labeling. A simplex counts in the Euler
//! characteristic of a lane when the lane holds its vertices and no point inside its ball. `docs/engine.md`
//! derives the walk.
//!
//! The walk runs in single precision, or in double where ties are many, and decides only what clears its error bound.
//! Everything closer goes to the [`judge`], which is exact.

mod double;
mod judge;
mod lanes;
mod number;
mod sites;
mod sphere;
mod tally;
mod vertices;

mod single;

use crate::{Cancelled, Cloud, Grid, Pace, density};
use eulerscope_types::{GRID_POINTS, Simplices};
use fearless_simd::Level;
use judge::{TieBreak, Weights};
use lanes::Lanes;
use rayon::prelude::*;
use sites::Sites;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use tally::Tally;

pub const MAX_POINTS: usize = 8192;
pub const MAX_CLASSES: usize = eulerscope_types::MAX_SPECTRUM_CLASSES;
/// Words of lanes times points in one walk. More labelings than fit are taken in several.
const MOST_WORDS: usize = 1 << 21;

/// The error bound of a simplex, relative to its size, is this many roundings times its condition number plus 4.
///
/// Reflections are backward stable: the computed values are exact for points moved by a few roundings, and the
/// centre then moves by that times the root of the condition number. The tests check that an eighth would do.
const ROUNDING: f32 = 64.0;

/// Δχ at each point of the grid.
pub type Profile = [i32; GRID_POINTS];

#[derive(Clone, Debug, PartialEq)]
pub struct Profiles {
    /// For j from 2 to k, the region that at least j classes cover. The last is their intersection.
    pub floors: Vec<Floor>,
    /// For each point, under the first labeling.
    pub simplices: Vec<Simplices>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    /// One for each labeling.
    pub curves: Vec<Profile>,
    /// The least radius at which the region is not empty under the first labeling, if that is within the grid.
    pub onset: Option<f64>,
}

/// How the balls grow with the radius r.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    pub grid: Grid,
    /// Whether a class's squared radius is r² plus its [density offset](crate::density), and not just r².
    pub density_offset: bool,
}

/// The Euler characteristics of the regions that the classes' unions of balls share, for each labeling.
///
/// A labeling gives each point a class below `classes`, which is from 2 to [`MAX_CLASSES`]. The cloud has at most
/// [`MAX_POINTS`] points. They may repeat, or lie on common spheres and planes. Time grows with 2^`classes`.
pub fn profiles(
    cloud: &Cloud,
    classes: usize,
    labelings: &[Vec<u8>],
    growth: Growth,
    pace: Pace,
) -> Result<Profiles, Cancelled> {
    let points = cloud.points().len();
    // Offsets change the geometry with each labeling, so then no two can share a walk.
    let walks = match growth.density_offset {
        true => labelings.len(),
        false => (lanes::words(classes, labelings.len()) * points).div_ceil(MOST_WORDS),
    };
    let most_labelings = ((1 << lanes::TERM_BITS) - 1) / (classes - 1);
    let batches = labelings.chunks(labelings.len().div_ceil(walks).min(most_labelings));
    let count = batches.len() as f64;
    let mut found = batches.enumerate().map(|(done, batch)| {
        let offsets = if growth.density_offset { density::offsets(cloud, &batch[0]) } else { vec![0.0; points] };
        let sites = Sites::new(cloud, &offsets, growth.grid);
        walk(&sites, &Lanes::new(&sites, classes, batch), &|fraction| pace((done as f64 + fraction) / count))
    });
    let first = found.next().expect("there is a labeling")?;
    found.try_fold(first, |mut all, more| {
        all.floors.iter_mut().zip(more?.floors).for_each(|(floor, more)| floor.curves.extend(more.curves));
        Ok(all)
    })
}

fn walk(sites: &Sites, lanes: &Lanes, pace: Pace) -> Result<Profiles, Cancelled> {
    // Most clouds have no ties and finish at the first attempt. The last attempt never gives up.
    for tie_break in [TieBreak::FaintIfFew, TieBreak::Firm, TieBreak::Faint] {
        let job = Job::new(sites, lanes, tie_break, pace);
        match job.run(Level::new()) {
            Ok(tally) => return Ok(tally.into_profiles(sites)),
            Err(_) if job.cancelled.load(Relaxed) => break,
            Err(Stop) => {}
        }
    }
    Err(Cancelled)
}

/// The walk was cancelled, or its way of breaking ties does not suit the cloud.
#[derive(Debug)]
struct Stop;

/// One thread's share of a walk, in either precision.
trait Walk<'a>: Send {
    fn new(job: &'a Job) -> Self;
    /// Counts the vertex `root`, its edges and all their descendants.
    fn walk_from(&mut self, level: Level, root: usize) -> Result<(), Stop>;
    fn into_tally(self) -> Tally;
}

/// What the threads of one walk share.
struct Job<'a> {
    sites: &'a Sites,
    lanes: &'a Lanes,
    weights: Weights,
    /// The unit of the error bound, in the precision's own roundings.
    rounding: f32,
    pace: Pace<'a>,
    finished_roots: AtomicUsize,
    cancelled: AtomicBool,
    stopped: AtomicBool,
}

impl<'a> Job<'a> {
    fn new(sites: &'a Sites, lanes: &'a Lanes, tie_break: TieBreak, pace: Pace<'a>) -> Self {
        Self {
            sites,
            lanes,
            weights: Weights::new(sites, tie_break),
            rounding: ROUNDING,
            pace,
            finished_roots: AtomicUsize::new(0),
            cancelled: AtomicBool::new(false),
            stopped: AtomicBool::new(false),
        }
    }

    /// How far a site's ball falls short of the largest, in squared radius, its weight included.
    fn deficit(&self, site: usize) -> f64 {
        self.sites.deficits[site] + (self.weights.heaviest - self.weights.of_site[site])
    }

    fn run(&self, level: Level) -> Result<Tally, Stop> {
        match self.weights.tie_break {
            TieBreak::Firm => self.run_with::<double::walk::Walker>(level),
            _ => self.run_with::<single::walk::Walker>(level),
        }
    }

    fn run_with<'b, Walker: Walk<'b>>(&'b self, level: Level) -> Result<Tally, Stop> {
        // Shuffled, so that the share of finished roots foretells the time left.
        let mut roots: Vec<usize> = (0..self.sites.count()).collect();
        crate::random::Stream::new(0, "roots", &[]).shuffle(&mut roots);
        let walkers = roots.into_iter().par_bridge().try_fold(
            || None,
            |walker: Option<Box<Walker>>, root| {
                let mut walker = walker.unwrap_or_else(|| Box::new(Walker::new(self)));
                walker.walk_from(level, root).inspect_err(|_| self.stopped.store(true, Relaxed))?;
                self.finished_roots.fetch_add(1, Relaxed);
                self.check_in().map(|()| Some(walker))
            },
        );
        let tallies = walkers.filter_map(|walker| walker.map(|walker| walker.map(|w| w.into_tally())).transpose());
        tallies.try_reduce_with(|a, b| Ok(a.merged(&b))).unwrap_or_else(|| Ok(Tally::new(self.sites, self.lanes)))
    }

    /// Reports progress, and learns whether to go on.
    fn check_in(&self) -> Result<(), Stop> {
        if !(self.pace)(self.finished_roots.load(Relaxed) as f64 / self.sites.count() as f64) {
            self.cancelled.store(true, Relaxed);
            return Err(Stop);
        }
        if self.stopped.load(Relaxed) { Err(Stop) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests;

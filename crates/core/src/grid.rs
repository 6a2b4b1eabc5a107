//! The radii at which a profile is read.

use crate::Cloud;
use crate::order::straddle;
use eulerscope_types::GRID_POINTS;

/// A radius this far above a grid value, relative to `r_max`, counts as on it.
const TIE: f64 = 1e-9;
const STEPS: f64 = (GRID_POINTS - 1) as f64;
/// A finer grid gives the typical nearest-neighbour distance this many steps.
const FINE_STEPS: f64 = 40.0;

/// Equally spaced radii from 0 to `r_max` inclusive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub r_max: f64,
}

impl Grid {
    /// Up to half the median of the non-zero distances. None when all the points coincide.
    pub fn spanning(cloud: &Cloud) -> Option<Self> {
        let mut distances_sq = Vec::with_capacity(cloud.points().len().pow(2) / 2);
        cloud.each_row(|point| point, |_, row| distances_sq.extend_from_slice(row));
        distances_sq.retain(|&distance_sq| distance_sq > 0.0);
        median_root(distances_sq).map(|median| Self { r_max: median / 2.0 })
    }

    pub fn step(&self) -> f64 {
        self.r_max / STEPS
    }

    /// The largest radius that counts at grid point `index`.
    pub fn limit(&self, index: usize) -> f64 {
        self.r_max * (index as f64 / STEPS + TIE)
    }

    /// The first grid point at which `radius` counts, or `GRID_POINTS` when it is past them all.
    #[inline(always)]
    pub fn index_of(&self, radius: f64) -> usize {
        ((radius / self.r_max - TIE) * STEPS).ceil().min(GRID_POINTS as f64) as usize
    }

    /// A grid that resolves the cloud, when one step of this one exceeds the median nearest-neighbour distance.
    pub fn finer_for(&self, cloud: &Cloud) -> Option<Self> {
        let spacing = median_root(cloud.nearest_distances_sq())?;
        (self.step() > spacing).then(|| Self { r_max: spacing * STEPS / FINE_STEPS })
    }
}

/// The median of the square roots.
pub(crate) fn median_root(mut squares: Vec<f64>) -> Option<f64> {
    straddle(&mut squares, 0.5).map(|(low, high, _)| low.sqrt().midpoint(high.sqrt()))
}

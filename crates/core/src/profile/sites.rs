//! The distinct points of a cloud, at the scale on which the engine works.

use super::MAX_POINTS;
use crate::cloud::{Point, distance_sq};
use crate::{Cloud, Grid};
use eulerscope_types::GRID_POINTS;
use std::ops::Range;

/// `r_max` is scaled to about 2²⁰, so that fourth powers of all lengths that matter fit single precision.
const R_MAX_EXPONENT: i32 = 20;
/// Scaled points closer than this are one site. It is a thousandth of the grid's tolerance for ties.
const SAME_PLACE: f64 = 1.0 / (1u64 << 20) as f64;
/// Scaled coordinates are multiples of 2^-`FRACTION_BITS`, which lets the judge treat them as integers.
pub const FRACTION_BITS: i32 = 80;

pub struct Sites {
    pub cloud: Cloud,
    /// The site of each point of the cloud.
    pub of_point: Vec<usize>,
    /// The power of two by which lengths were multiplied.
    pub scale: f64,
    pub grid: Grid,
    /// The largest offset. The walk adds it to every squared radius, so that none is negative.
    pub lift: f64,
    /// How far each site's offset falls short of the largest.
    pub deficits: Vec<f64>,
    /// For each grid point, the largest lifted squared radius that counts there.
    pub limits_sq: [f64; GRID_POINTS],
    steps_per_length: f32,
}

impl Sites {
    /// At radius r, a point's ball has the squared radius r² plus its entry in `offsets`.
    pub fn new(cloud: &Cloud, offsets: &[f64], grid: Grid) -> Self {
        assert!(cloud.points().len() <= MAX_POINTS, "a cloud has at most {MAX_POINTS} points");
        let largest = offsets.iter().copied().fold(0.0, f64::max);
        // However small the grid, no coordinate may overflow.
        let extent = cloud.points().iter().flatten().fold(0.0, |extent, x| x.abs().max(extent));
        let exponent = (grid.r_max.max(largest.sqrt()).max(extent * 2f64.powi(-400)).to_bits() >> 52) as i32 - 1023;
        let scale = 2f64.powi((R_MAX_EXPONENT - exponent).clamp(-1000, 1000));
        let quantum = 2f64.powi(-FRACTION_BITS);
        let scaled = |(point, offset): (&Point, &f64)| {
            (point.map(|x| (x * scale / quantum).round() * quantum), (largest - offset) * scale * scale)
        };
        let (sites, of_point) = merged(&Vec::from_iter(cloud.points().iter().zip(offsets).map(scaled)));
        let (points, deficits): (Vec<_>, _) = sites.into_iter().unzip();
        let (grid, lift) = (Grid { r_max: grid.r_max * scale }, largest * scale * scale);
        Self {
            cloud: Cloud::new(cloud.dims(), points),
            of_point,
            scale,
            grid,
            lift,
            deficits,
            limits_sq: std::array::from_fn(|index| grid.limit(index).powi(2) + lift),
            steps_per_length: grid.step().recip() as f32,
        }
    }

    pub fn count(&self) -> usize {
        self.cloud.points().len()
    }

    /// The first grid point at which a lifted squared radius between `least` and `most` counts, if a quick guess proves
    /// right. Otherwise those of `least` and of `most`.
    #[inline(always)]
    pub fn index_between(&self, least: f64, most: f64) -> Result<usize, Range<usize>> {
        let guess = (((most - self.lift) as f32).sqrt() * self.steps_per_length) as u8;
        match self.limits_sq.get(usize::from(guess)..).and_then(<[f64]>::first_chunk) {
            Some(&[before, limit]) if before < least && most <= limit => Ok(usize::from(guess) + 1),
            _ => Err(self.grid.index_of(self.radius(least))..self.grid.index_of(self.radius(most))),
        }
    }

    /// The radius on the grid at which a simplex with this lifted squared radius appears.
    #[inline(always)]
    pub fn radius(&self, lifted_sq: f64) -> f64 {
        (lifted_sq - self.lift).max(0.0).sqrt()
    }
}

/// The sites with their deficits, and the site of each point. A point joins the first site that it is at.
fn merged(points: &[(Point, f64)]) -> (Vec<(Point, f64)>, Vec<usize>) {
    let mut sites: Vec<(Point, f64)> = Vec::new();
    // By their first coordinates.
    let mut sorted: Vec<(f64, usize)> = Vec::new();
    let site_of = |&(point, deficit): &(Point, f64)| {
        let first = sorted.partition_point(|&(x, _)| x < point[0] - SAME_PLACE);
        let near = sorted[first..].iter().take_while(|&&(x, _)| x <= point[0] + SAME_PLACE).map(|&(_, site)| site);
        let is_at = |&site: &usize| {
            let (other, other_deficit) = &sites[site];
            *other_deficit == deficit && (*other == point || distance_sq(other, &point) < SAME_PLACE * SAME_PLACE)
        };
        near.filter(is_at).min().unwrap_or_else(|| {
            sorted.insert(sorted.partition_point(|&(x, _)| x < point[0]), (point[0], sites.len()));
            sites.push((point, deficit));
            sites.len() - 1
        })
    };
    let of_point = points.iter().map(site_of).collect();
    (sites, of_point)
}

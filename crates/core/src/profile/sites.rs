//! The distinct points of a cloud, at the scale on which the engine works.

use super::MAX_POINTS;
use crate::cloud::{Point, distance_sq};
use crate::{Cloud, Grid};

/// `r_max` is scaled to about 2²⁰, so that fourth powers of all lengths that matter fit single precision.
const R_MAX_EXPONENT: i32 = 20;
/// Scaled points closer than this are one site. It is a thousandth of the grid's tolerance for ties.
const SAME_PLACE: f64 = 1.0 / (1u64 << 20) as f64;
/// Scaled coordinates are multiples of 2^-`FRACTION_BITS`, which lets the judge treat them as integers.
pub const FRACTION_BITS: i32 = 80;

pub struct Sites {
    pub dims: usize,
    pub points: Vec<Point>,
    /// The site of each point of the cloud.
    pub of_point: Vec<usize>,
    /// The power of two by which lengths were multiplied.
    pub scale: f64,
    pub grid: Grid,
    /// The largest offset. The walk adds it to every squared radius, so that none is negative.
    pub lift: f64,
    /// How far each site's offset falls short of the largest.
    pub deficits: Vec<f64>,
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
        let mut sites: Vec<(Point, f64)> = Vec::new();
        let mut site_of = |(point, offset): (&Point, &f64)| {
            let point = point.map(|x| (x * scale / quantum).round() * quantum);
            let deficit = (largest - offset) * scale * scale;
            let near = |site: &Point| *site == point || distance_sq(site, &point) < SAME_PLACE * SAME_PLACE;
            sites.iter().position(|site| site.1 == deficit && near(&site.0)).unwrap_or_else(|| {
                sites.push((point, deficit));
                sites.len() - 1
            })
        };
        let of_point = cloud.points().iter().zip(offsets).map(&mut site_of).collect();
        let ((points, deficits), grid) = (sites.into_iter().unzip(), Grid { r_max: grid.r_max * scale });
        Self { dims: cloud.dims(), points, of_point, scale, grid, lift: largest * scale * scale, deficits }
    }

    /// The largest lifted squared radius that counts at grid point `index`.
    pub fn limit_sq(&self, index: usize) -> f64 {
        self.grid.limit(index).powi(2) + self.lift
    }

    /// The radius on the grid at which a simplex with this lifted squared radius appears.
    #[inline(always)]
    pub fn radius(&self, lifted_sq: f64) -> f64 {
        (lifted_sq - self.lift).max(0.0).sqrt()
    }
}

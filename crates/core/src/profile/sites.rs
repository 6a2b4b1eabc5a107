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
}

impl Sites {
    pub fn new(cloud: &Cloud, grid: Grid) -> Self {
        assert!(cloud.points().len() <= MAX_POINTS, "a cloud has at most {MAX_POINTS} points");
        let exponent = (grid.r_max.to_bits() >> 52) as i32 - 1023;
        let scale = 2f64.powi((R_MAX_EXPONENT - exponent).clamp(-1000, 1000));
        let quantum = 2f64.powi(-FRACTION_BITS);
        let mut points: Vec<Point> = Vec::new();
        let mut site_of = |point: &Point| {
            let point = point.map(|x| (x * scale / quantum).round() * quantum);
            let same = |site: &Point| *site == point || distance_sq(site, &point) < SAME_PLACE * SAME_PLACE;
            points.iter().position(same).unwrap_or_else(|| {
                points.push(point);
                points.len() - 1
            })
        };
        let of_point = cloud.points().iter().map(&mut site_of).collect();
        Self { dims: cloud.dims(), points, of_point, scale, grid: Grid { r_max: grid.r_max * scale } }
    }
}

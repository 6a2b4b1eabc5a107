//! What a user can set, with the defaults and limits.

use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const POINTS: RangeInclusive<usize> = 2..=2_000;
pub const DIMS: RangeInclusive<usize> = 1..=6;
pub const RELABELINGS: RangeInclusive<usize> = 0..=9_999;
/// Radii on the grid, from 0 to `r_max` inclusive.
pub const GRID_POINTS: usize = 200;
/// An analysis starts on this many of the largest classes.
pub const DEFAULT_CLASSES: usize = 12;
pub const MAX_CLASSES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Points per class, m.
    pub points: usize,
    /// Dimensions of the projection, d₀.
    pub dims: usize,
    /// Random relabelings, B. With 0 only the profile is computed.
    pub relabelings: usize,
    pub projection: Projection,
    pub sample: Sample,
    pub seed: u32,
    /// False discovery rate, q.
    pub fdr: f64,
    pub adjustment: Adjustment,
    /// The end of the grid. By default, half the median distance between a test's points.
    pub r_max: Option<f64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            points: 200,
            dims: 5,
            relabelings: 199,
            projection: Projection::Pair,
            sample: Sample::Random,
            seed: 0,
            fdr: 0.05,
            adjustment: Adjustment::Bh,
            r_max: None,
        }
    }
}

impl Settings {
    /// Names the first setting that is out of range.
    pub fn check(&self) -> Result<(), String> {
        let counts = [
            ("points per class", self.points, POINTS),
            ("dimensions", self.dims, DIMS),
            ("relabelings", self.relabelings, RELABELINGS),
        ];
        if let Some((name, value, range)) = counts.iter().find(|(_, value, range)| !range.contains(value)) {
            return Err(format!("The {name} must be from {} to {}, not {value}.", range.start(), range.end()));
        }
        if !(self.fdr > 0.0 && self.fdr <= 0.5) {
            return Err(format!("The false discovery rate must be above 0 and at most 0.5, not {}.", self.fdr));
        }
        match self.r_max {
            Some(r_max) if !(r_max > 0.0 && r_max.is_finite()) => {
                Err(format!("The largest radius must be a positive number, not {r_max}."))
            }
            _ => Ok(()),
        }
    }
}

/// Which rows the principal axes are fitted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Projection {
    /// The pooled rows of each test.
    Pair,
    /// All the layer's rows, or a seeded 10,000.
    Layer,
}

/// Which rows of a class take part in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sample {
    Random,
    First,
    /// Every row as it stands, repeats included.
    All,
}

/// How p-values are adjusted over a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    /// Benjamini–Hochberg.
    Bh,
    /// Benjamini–Yekutieli, valid under any dependence.
    By,
}

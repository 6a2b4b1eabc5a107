//! What a user can set, with the defaults and limits.

use crate::range::within;
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};
use std::ops::RangeInclusive;

pub const POINTS: RangeInclusive<usize> = 2..=2_000;
pub const DIMS: RangeInclusive<usize> = 1..=6;
pub const RELABELINGS: RangeInclusive<usize> = 0..=9_999;
pub const FOLDS: RangeInclusive<usize> = 2..=16;
/// A fold takes up to the second number of rows a class, and is untestable below the first.
pub const FOLD_SIZES: RangeInclusive<usize> = 20..=100;
/// Radii on the grid, from 0 to `r_max` inclusive.
pub const GRID_POINTS: usize = 200;
/// An analysis starts on this many of the largest classes.
pub const DEFAULT_CLASSES: usize = 12;
pub const MAX_CLASSES: usize = 100;
/// These make 4,060 triples.
pub const MAX_TRIPLE_CLASSES: usize = 30;
pub const DEFAULT_SPECTRUM_CLASSES: usize = 5;
pub const MAX_SPECTRUM_CLASSES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
    /// Folds of a paired test, F, and the relabelings of each.
    pub folds: usize,
    pub fold_relabelings: usize,
    /// The control: deal the labels out at random before anything else.
    pub shuffle_labels: bool,
    /// The variant in which a sparser class starts with larger balls.
    pub density_offset: bool,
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
            folds: 8,
            fold_relabelings: 19,
            shuffle_labels: false,
            density_offset: false,
        }
    }
}

impl Settings {
    /// The defaults for triples.
    pub fn for_triples() -> Self {
        Self { dims: 4, projection: Projection::Layer, ..Self::default() }
    }

    /// The defaults for a spectrum, whose cost doubles with each class.
    pub fn for_spectrum(classes: usize) -> Self {
        Self { relabelings: if classes <= DEFAULT_SPECTRUM_CLASSES { 99 } else { 19 }, ..Self::for_triples() }
    }

    /// Names the first setting that is out of range.
    pub fn check(&self) -> Result<(), String> {
        within("points per class", self.points, POINTS)?;
        within("dimensions", self.dims, DIMS)?;
        within("relabelings", self.relabelings, RELABELINGS)?;
        within("folds", self.folds, FOLDS)?;
        within("relabelings of a fold", self.fold_relabelings, RELABELINGS)?;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Projection {
    /// The pooled rows of each test.
    Pair,
    /// All the layer's rows, or a seeded 10,000.
    Layer,
}

/// Which rows of a class take part in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Sample {
    Random,
    First,
    /// Every row as it stands, repeats included.
    All,
}

/// How p-values are adjusted over a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    /// Benjamini–Hochberg.
    Bh,
    /// Benjamini–Yekutieli, valid under any dependence.
    By,
}

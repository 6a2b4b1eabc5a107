//! The results for three and more classes.

use crate::{LayerReport, Note, Verdict};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

/// The triples of some layers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scan {
    pub layers: Vec<LayerReport>,
    pub floor: Option<NullFloor>,
}

/// A triple beside its pairs, all with one projection and class size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Dominance {
    pub pairs: Vec<PairOfTriple>,
    /// The largest of the pairs' quotients.
    pub strongest: Option<f64>,
    /// For the largest ratios, from more relabelings. It changes no verdict.
    pub refined: Option<Refined>,
    /// All three pairs are well separated, and yet the triple overlaps.
    pub falsifier: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct PairOfTriple {
    pub classes: Vec<String>,
    pub quotient: Option<f64>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Refined {
    pub relabelings: usize,
    pub quotient: f64,
    pub ratio: f64,
}

/// A layer's dominance ratios in a few numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Ratios {
    pub median: Option<f64>,
    /// Triples with a ratio of at most 1, above 1, and without one.
    pub dominated: usize,
    pub exceptions: usize,
    pub undefined: usize,
}

/// The ratios that data without structure gives, at a scan's own settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct NullFloor {
    /// Points in each of a null's four classes.
    pub points: usize,
    /// The median ratio for each seed, of Gaussian clouds and of the layers with shuffled labels.
    pub gaussian: Vec<f64>,
    pub shuffled: Vec<f64>,
    /// Every null triple's ratio, and their summary.
    pub ratios: Vec<f64>,
    pub pooled: Ratios,
    /// The scanned layers' names and median ratios.
    pub layers: Vec<(String, f64)>,
    /// That the layers' medians lie below the nulls'. Descriptive, since layers are not independent.
    pub p: Option<f64>,
}

/// For each j from 2 up, the region that at least j of the classes cover.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Spectrum {
    pub name: String,
    /// Why the layer could not be analysed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub classes: Vec<String>,
    pub sizes: Vec<usize>,
    pub r_max: Option<f64>,
    pub floors: Vec<Floor>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Floor {
    /// j, the least number of classes that cover the region.
    pub level: usize,
    /// The radius at which the region appears, if that is within the grid.
    pub onset: Option<f64>,
    pub profile: Vec<i32>,
    pub mass: f64,
    pub quotient: Option<f64>,
    /// Unadjusted.
    pub p_down: Option<f64>,
    pub p_up: Option<f64>,
    /// As in `Evidence`.
    pub band: Vec<[i32; 3]>,
}

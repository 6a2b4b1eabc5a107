//! The results of an analysis. Serialized, a `Report` is the command's JSON.

use crate::{Dominance, Example, Ratios, Settings, Simplices, Spread, Summary, SweepCell};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

pub const REPORT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report<Findings> {
    pub version: u32,
    pub settings: Settings,
    #[serde(flatten)]
    pub findings: Findings,
}

/// Findings that are just a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Layers<List> {
    pub layers: List,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LayerReport {
    pub name: String,
    /// Why the layer could not be analysed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The classes that were compared, in natural order.
    pub classes: Vec<String>,
    pub tests: Vec<Test>,
    pub notes: Vec<Note>,
    /// Empty unless the data has predictions or a confusion matrix.
    pub rankings: Vec<Ranking>,
    /// These two are checks on request.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub redraws: Vec<Spread>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stability: Vec<SweepCell>,
    /// In an analysis of depth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<Summary>,
    /// In a scan of triples.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratios: Option<Ratios>,
}

/// Something to know about a layer's results. Its `Display` says it in plain words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Note {
    /// No classes were chosen, and there were too many to take them all.
    LargestClasses {
        taken: usize,
        of: usize,
    },
    RepeatedRows {
        left_out: usize,
    },
    /// Rows with NaN or infinity refused the layer. `Choice::SkipBadRows` leaves them out.
    BadRows {
        count: usize,
    },
    SkippedBadRows {
        left_out: usize,
    },
    ConstantLayer,
    /// One feature holds most of the variance. `Choice::Scaling` evens that out.
    DominantFeature {
        feature: usize,
        share: f64,
    },
    /// One row holds most of the variance.
    DominantRow {
        row: usize,
        share: f64,
    },
    /// The adjustment held back tests whose p-value is already the least that B allows.
    TooFewRelabelings {
        tests: usize,
        needed: Option<usize>,
    },
    /// The adjustment held back pairs at the least p that F allows, where only so many can pass `together`, if any.
    TooFewFolds {
        pairs: usize,
        together: Option<usize>,
    },
    /// Pairs whose classes are too small to be cut into folds.
    SmallFolds {
        pairs: usize,
    },
    ShuffledLabels,
}

/// One permutation test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Test {
    pub classes: Vec<String>,
    /// Points taken from each class.
    pub sizes: Vec<usize>,
    pub r_max: Option<f64>,
    pub first_contact: Option<f64>,
    /// Δχ at each radius of the grid. Empty where there is no grid.
    pub profile: Vec<i32>,
    pub mass: Option<f64>,
    pub scale_free_mass: Option<f64>,
    pub peak: Option<u32>,
    pub quotient: Option<f64>,
    pub p_down: Option<f64>,
    pub p_up: Option<f64>,
    pub p_down_adjusted: Option<f64>,
    pub p_up_adjusted: Option<f64>,
    /// True when the guard fires.
    pub guard: bool,
    /// Absent until the whole family has finished.
    pub verdict: Option<Verdict>,
    pub untestable: Option<Untestable>,
    /// A smaller `r_max` to try, when one step of the grid exceeds the median nearest-neighbour distance.
    pub finer_r_max: Option<f64>,
    pub cheap: Option<CheapStatistics>,
    pub projection: Option<ProjectionSummary>,
    pub unprojected: Option<Unprojected>,
    /// How often the network took one class for the other, where the data says.
    pub confusions: Option<f64>,
    /// A triple's quotient over the largest of its pairs'. At most 1 is dominated.
    pub ratio: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dominance: Option<Dominance>,
    /// The rows that make the overlap, where they were asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Example>,
}

/// The tests that have a quotient, the highest first.
pub fn by_overlap(tests: &[Test]) -> Vec<&Test> {
    let mut ranked: Vec<&Test> = tests.iter().filter(|test| test.quotient.is_some()).collect();
    ranked.sort_by(|a, b| b.quotient.unwrap_or(0.0).total_cmp(&a.quotient.unwrap_or(0.0)));
    ranked
}

/// The largest ratio first.
pub fn by_ratio(tests: &[Test]) -> Vec<&Test> {
    let mut ranked: Vec<&Test> = tests.iter().collect();
    ranked.sort_by(|a, b| b.ratio.unwrap_or(-1.0).total_cmp(&a.ratio.unwrap_or(-1.0)));
    ranked
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Untestable,
    Withheld,
    Separated,
    Excess,
    NotCertified,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Untestable {
    TooFewRows,
    PointsCoincide,
    NoRelabelings,
    NoNullMass,
}

/// Plain measures of separation, on the projected clouds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct CheapStatistics {
    /// Absent when neither class has any spread.
    pub fisher_ratio: Option<f64>,
    pub mean_distance_ratio: Option<f64>,
    pub energy_distance: f64,
    /// The share of each point's 5 nearest neighbours that carry the other label.
    pub neighbour_rate: f64,
    /// The 5-fold error of a logistic probe.
    pub probe_error: f64,
}

/// What the projection kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct ProjectionSummary {
    pub dims: usize,
    /// The share of the variance of the test's rows.
    pub variance_kept: f64,
    /// The share of ‖μ₁−μ₂‖². Absent when the means coincide, and for more than two classes.
    pub mean_gap_kept: Option<f64>,
    /// False when the last axis and the next hold nearly the same variance.
    pub well_defined: bool,
}

/// Measures on the test's rows before the projection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Unprojected {
    pub neighbour_rate: f64,
    /// The first percentile of the cross-class distances over their minimum, minus 1.
    pub scale_window: Option<f64>,
    /// The ambient first contact: half the least distance between the classes.
    pub first_contact: f64,
    /// How often a relabeling's is at least as large.
    pub first_contact_p: Option<f64>,
    /// The projected first contact over the ambient one.
    pub tightness: Option<f64>,
}

/// What a certificate's figures need, beyond its `Test`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Evidence {
    /// The mass under each relabeling.
    pub null_masses: Vec<f64>,
    /// At each radius, the 2.5th, 50th and 97.5th percentile of the relabelings' profiles.
    pub band: Vec<[i32; 3]>,
    pub scatter: Scatter,
    /// For each point of the scatter, as in [`Example`]. Without ids in the data, `ids` is empty.
    pub simplices: Vec<Simplices>,
    pub neighbour_rates: Vec<f64>,
    pub ids: Vec<String>,
}

/// Rows on their first two principal axes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Scatter {
    /// For a test, class after class, as counted by `Test::sizes`.
    pub points: Vec<[f64; 2]>,
    /// The row of each point in its layer, from 0.
    pub rows: Vec<usize>,
}

/// How well one statistic ranks the pairs by how often the network confuses them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Ranking {
    pub statistic: String,
    pub spearman: f64,
}

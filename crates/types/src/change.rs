//! The results of paired tests between layers, checkpoints or models.

use crate::{LayerReport, Note};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

/// Every pair of classes, on two sides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Comparison {
    /// The name that the two layers share within their checkpoints, or else both names.
    pub name: String,
    /// The two layers, by their full names.
    pub before: String,
    pub after: String,
    /// Why the sides could not be compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub classes: Vec<String>,
    pub tests: Vec<PairChange>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct PairChange {
    pub classes: Vec<String>,
    /// Rows of each class in a fold.
    pub fold_size: usize,
    /// The verdict rests on this.
    #[serde(flatten)]
    pub quotient: Paired,
    /// The overlap mass, S. It follows the clouds' shape too, so its fall is not disentangling.
    pub scale_free: Paired,
    pub neighbour_rate: Paired,
    pub fisher_ratio: Paired,
    pub mean_distance_ratio: Paired,
    pub energy_distance: Paired,
    pub probe_error: Paired,
    /// The quotient or the neighbour rate certifiably moved, and the other went the opposite way.
    pub disagrees: bool,
}

/// One statistic on the same folds of two sides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Paired {
    /// One value for each fold, or none at all if some fold has none.
    pub before: Vec<f64>,
    pub after: Vec<f64>,
    /// The mean of after less before, and its 95% t-interval.
    pub difference: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub p: Option<f64>,
    pub p_adjusted: Option<f64>,
    pub verdict: Trend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    #[default]
    Untestable,
    Decreased,
    Increased,
    NotCertified,
}

/// Layers in order, and the change from each to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Depth {
    pub layers: Vec<LayerReport>,
    pub steps: Vec<Comparison>,
}

/// A layer's pairs in a few numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Summary {
    pub separated: usize,
    /// These six are means over the pairs.
    pub quotient: Option<f64>,
    pub neighbour_rate: Option<f64>,
    pub fisher_ratio: Option<f64>,
    pub mean_distance_ratio: Option<f64>,
    pub energy_distance: Option<f64>,
    pub probe_error: Option<f64>,
    /// (Σλ)² / Σλ² of the layer's covariance.
    pub effective_rank: Option<f64>,
    /// These three are medians over the pairs.
    pub scale_window: Option<f64>,
    pub ambient_first_contact: Option<f64>,
    pub tightness: Option<f64>,
    /// The pairs whose ambient first contact has a p-value of at most 0.05, unadjusted.
    pub ambient_apart: usize,
    /// Absent from the saved results of releases that did not measure them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baselines: Option<Baselines>,
}

/// The baselines take an equal part of at most this many rows from each class.
pub const BASELINE_ROWS: usize = 3_000;

/// The usual measures of a whole layer, on the rows of all its compared classes before any projection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Baselines {
    pub rows: usize,
    /// The 5-fold accuracy of a multinomial logistic probe. Absent for a constant layer, like the other two.
    pub probe_accuracy: Option<f64>,
    /// Neural collapse: the spread within the classes over that between them.
    pub nc1: Option<f64>,
    /// Linear CKA to the last layer of the request.
    pub cka: Option<f64>,
}

impl Depth {
    pub fn has_baselines(&self) -> bool {
        self.layers.iter().flat_map(|layer| &layer.summary).any(|summary| summary.baselines.is_some())
    }

    pub fn forget_baselines(&mut self) {
        self.layers.iter_mut().flat_map(|layer| &mut layer.summary).for_each(|summary| summary.baselines = None);
    }
}

impl Comparison {
    /// How many pairs have `trend` in one statistic.
    pub fn count(&self, statistic: impl Fn(&PairChange) -> &Paired, trend: Trend) -> usize {
        self.tests.iter().filter(|test| statistic(test).verdict == trend).count()
    }
}

/// None without values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

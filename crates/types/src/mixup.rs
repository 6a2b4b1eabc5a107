//! The mixup barcode: how much sooner one class's components and loops end once the other class joins it.

use crate::Note;
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

/// Every pair of classes in one layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct MixupReport {
    pub name: String,
    /// Why the layer could not be analysed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub classes: Vec<String>,
    pub tests: Vec<Mixup>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Mixup {
    /// A and B.
    pub classes: Vec<String>,
    /// Points taken from each class.
    pub sizes: Vec<usize>,
    /// The length that the bars lose, Σ(d − d′), in the layer's own unit.
    pub total: ByDegree<f64>,
    /// A bar's share is (d − d′) / (d − b). Without bars there is no mean.
    pub share_sum: ByDegree<f64>,
    pub share_mean: ByDegree<Option<f64>>,
    /// Each as [b, d′, d]. They are kept only where the request is of one pair.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bars: Option<ByDegree<Vec<[f64; 3]>>>,
}

/// In each degree, of A in A ∪ B and of B in A ∪ B.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct ByDegree<T> {
    pub degree0: [T; 2],
    pub degree1: [T; 2],
}

impl<T> ByDegree<T> {
    pub fn degrees(&self) -> [&[T; 2]; 2] {
        [&self.degree0, &self.degree1]
    }

    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> ByDegree<U> {
        let [degree0, degree1] = self.degrees().map(|sides| sides.each_ref().map(&change));
        ByDegree { degree0, degree1 }
    }
}

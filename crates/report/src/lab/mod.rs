//! The lab's runs and comparisons. A saved result may hold any numbers, so nothing here trusts an index.

mod chapter;
mod comparison;
mod course;
mod run;

pub use chapter::chapter;
pub use run::{history, twin};

use crate::numbers::grouped;
use crate::{Table, Titled};
use eulerscope_types::{LabCheck, LabExamples, LabReport, LabScores};

pub const CREDIT: &str = "MNIST is by LeCun, Cortes and Burges (CC BY-SA 3.0).";

/// What `docs/controller.md` reports.
pub const OUTCOME: &str = "In the manual's experiment, on MNIST over 10 seeds, the controller was no more accurate than \
                           no growth or any other widening. Its COM came earlier than theirs, and its reconstruction \
                           was worse.";

/// A run or a comparison, as far as it has come, in the order in which it is read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Account {
    pub finding: String,
    pub details: Vec<String>,
    pub figures: Vec<Titled>,
    pub tables: Vec<Table>,
    pub caveats: Vec<String>,
}

/// `others` may hold the same run with or without a penalty.
pub fn account(report: &LabReport, others: &[LabReport]) -> Account {
    if report.state.compare { comparison::account(report) } else { run::account(report, others) }
}

pub fn title(compare: bool) -> &'static str {
    if compare { "All the arms" } else { "One network" }
}

/// What was trained on, in a line.
pub fn examples(examples: &LabExamples) -> String {
    let LabExamples { name, features, classes, training_rows, validation_rows, test_rows } = examples;
    let [features, classes, training, validation, test] =
        [features, classes, training_rows, validation_rows, test_rows].map(|&count| grouped(count as u64));
    format!(
        "{name}: {features} features, {classes} classes; {training} training, {validation} validation and {test} test rows"
    )
}

/// The input first.
fn layer_names(check: &LabCheck) -> Vec<String> {
    ["input".into()].into_iter().chain(check.layers.iter().map(|layer| layer.name.clone())).collect()
}

fn accuracy(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

fn topology_share(scores: &LabScores) -> Option<f64> {
    (scores.training_seconds > 0.0).then(|| scores.topology_seconds / scores.training_seconds)
}

const SCORES_KEY: &str = "Reconstruction error is the share of the test inputs' variance that a ridge decoder cannot \
                          recover from the last hidden layer. Ê is that layer's mean over the pairs of up to 12 classes, the largest: 0 is \
                          no overlap, and 1 as much as random labels give. Topology is the time spent measuring, over \
                          that of the training steps.";

//! What became of the lab's networks.

use super::settings::MAX_CHECKS;
use crate::range::within;
use crate::{Arm, Decision, LabSettings, LabState, Simplification, View};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

/// Past so many, the page forgets its oldest run.
pub const MAX_LAB_REPORTS: usize = 50;
/// The lab's own Ê takes this many points a class and this many relabelings, as a fold of the paired test does.
pub const LAB_POINTS: usize = 100;
pub const LAB_RELABELINGS: usize = 19;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
pub struct LabLayer {
    pub name: String,
    /// Of a residual block, the inner ones.
    pub units: usize,
    pub is_block: bool,
}

/// A network at one step, before any decision there is carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LabCheck {
    pub step: usize,
    /// The mean since the last check, penalty included.
    pub loss: Option<f64>,
    /// On the first 1,000 training rows, unshifted.
    pub training_accuracy: f64,
    pub validation_accuracy: f64,
    /// The hidden ones.
    pub layers: Vec<LabLayer>,
    pub parameters: u64,
    pub simplification: Simplification,
    /// The controller's, at its interventions.
    pub decision: Option<Decision>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LabRun {
    pub seed: u32,
    pub arm: Arm,
    pub checks: Vec<LabCheck>,
    /// Present once the run has finished.
    pub scores: Option<LabScores>,
}

impl LabRun {
    /// Its hidden layers at the last check.
    pub fn depth(&self) -> usize {
        self.checks.last().map_or(0, |check| check.layers.len())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LabScores {
    pub test_accuracy: f64,
    /// On up to 10,000 training rows, unshifted.
    pub training_accuracy: f64,
    /// The share of the test rows' variance that a ridge decoder of the last hidden layer leaves unexplained.
    pub reconstruction_error: Option<f64>,
    pub com: f64,
    pub parameters: u64,
    /// The mean Ê over the pairs in the last hidden layer: on test rows, and in a single run on training rows.
    pub quotient: Option<f64>,
    pub training_quotient: Option<f64>,
    /// Spent on the training steps alone, and on measuring the topology of the validation rows' activations.
    pub training_seconds: f64,
    pub topology_seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum LabMeasure {
    TestAccuracy,
    ReconstructionError,
    Com,
}

impl LabMeasure {
    pub const ALL: [Self; 3] = [Self::TestAccuracy, Self::ReconstructionError, Self::Com];

    pub fn of(self, scores: &LabScores) -> Option<f64> {
        match self {
            Self::TestAccuracy => Some(scores.test_accuracy),
            Self::ReconstructionError => scores.reconstruction_error,
            Self::Com => Some(scores.com),
        }
    }
}

/// The controller less another arm, over the seeds on which both have finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LabContrast {
    pub arm: Arm,
    pub measure: LabMeasure,
    pub seeds: usize,
    /// The mean, its 95% t-interval, and the sign-flip test's p, unadjusted.
    pub difference: f64,
    pub interval: [f64; 2],
    pub p: f64,
}

/// What the networks were trained on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
pub struct LabExamples {
    pub name: String,
    pub features: usize,
    pub classes: usize,
    pub training_rows: usize,
    pub validation_rows: usize,
    pub test_rows: usize,
}

/// One run or one comparison, as far as it has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LabReport {
    #[serde(flatten)]
    pub state: LabState,
    pub examples: LabExamples,
    /// In the order of [`LabState::plan`].
    pub runs: Vec<LabRun>,
    pub contrasts: Vec<LabContrast>,
}

impl LabCheck {
    fn is_sound(&self, settings: &LabSettings) -> bool {
        let Simplification { beta0, beta1, complexity, running_minimum, drops, com, target, .. } = &self.simplification;
        let (hidden, lists) = (self.layers.len(), [beta0, beta1, complexity, running_minimum]);
        let accuracies = [&self.training_accuracy, &self.validation_accuracy];
        (1..=settings.depth + MAX_CHECKS).contains(&hidden)
            && self.step <= settings.steps
            && drops.len() == hidden
            && lists.iter().all(|list| list.len() == hidden + 1)
            && are_moderate(lists.into_iter().flatten().chain(drops).chain([com, target]).chain(accuracies))
    }
}

/// Figures cannot span much more.
fn are_moderate<'a>(values: impl IntoIterator<Item = &'a f64>) -> bool {
    values.into_iter().all(|value| value.abs() < 1e100)
}

impl LabReport {
    fn check(&self) -> Result<(), String> {
        self.state.check()?;
        let is_sound = |run: &LabRun| {
            let scores = run.scores.iter().flat_map(|scores| LabMeasure::ALL.map(|measure| measure.of(scores)));
            run.checks.is_sorted_by(|one, next| one.step < next.step)
                && run.checks.len() <= 2 * MAX_CHECKS + 2
                && run.checks.iter().all(|check| check.is_sound(&self.state.settings))
                && are_moderate(&Vec::from_iter(scores.flatten()))
        };
        let is_whole = self.runs.iter().map(|run| (run.seed, run.arm)).eq(self.state.plan())
            && self.runs.iter().all(is_sound)
            && are_moderate(self.contrasts.iter().flat_map(|found| found.interval.iter().chain([&found.difference])));
        if is_whole { Ok(()) } else { Err("The lab's runs do not fit their settings.".into()) }
    }

    pub fn is_finished(&self) -> bool {
        self.runs.iter().all(|run| run.scores.is_some())
    }
}

/// What the lab adds to a saved result and to a report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LabRecord {
    /// Single runs and at most one comparison, the latest last.
    pub reports: Vec<LabReport>,
}

impl LabRecord {
    /// Holds a saved record to what the lab can make.
    pub fn check(&self) -> Result<(), String> {
        within("number of the lab's reports", self.reports.len(), 1..=MAX_LAB_REPORTS)?;
        self.reports.iter().try_for_each(LabReport::check)
    }

    /// Sets the view's settings to those of the latest report.
    pub fn show_in(&self, view: &mut View) {
        view.lab = self.reports.last().map(|report| report.state.clone()).unwrap_or_default();
    }

    /// The comparison, or else the latest single run.
    pub fn latest(&self, compare: bool) -> Option<&LabReport> {
        self.reports.iter().rfind(|report| report.state.compare == compare)
    }
}

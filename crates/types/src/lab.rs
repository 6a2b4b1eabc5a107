//! The lab: how its networks are trained, and what became of them.

use crate::controller::within;
use crate::{Decision, Rules, Simplification, View};
use serde::{Deserialize, Serialize};

/// The most checks in a run, and the most checkpoints.
const MAX_CHECKS: usize = 1_000;
const MAX_CHECKPOINTS: usize = 12;
const MAX_NAME_BYTES: usize = 1_000;
/// Past so many, the page forgets its oldest run.
pub const MAX_LAB_REPORTS: usize = 50;
/// The names of a run's checkpoints on test rows, and on training rows.
pub const CHECKPOINT_FILES: [&str; 2] = ["lab_test_rows.npz", "lab_training_rows.npz"];
/// The lab's own Ê takes this many points a class and this many relabelings, as a fold of the paired test does.
pub const LAB_POINTS: usize = 100;
pub const LAB_RELABELINGS: usize = 19;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LabSettings {
    /// Of the weights, the batches and all other draws. A comparison counts up from it.
    pub seed: u32,
    /// Hidden layers at the start, and the units of each.
    pub depth: usize,
    pub width: usize,
    pub steps: usize,
    pub batch: usize,
    pub learning_rate: f64,
    /// Decoupled, as in AdamW.
    pub weight_decay: f64,
    /// Each training image moves by up to this many pixels along both axes.
    pub shift: usize,
    pub random_labels: bool,
    /// By default, all.
    pub training_rows: Option<usize>,
    /// The weight λ of the overlap penalty, and whether its gradient passes through σ².
    pub penalty: f64,
    pub penalty_through_scale: bool,
    /// Whether a single run follows the controller's decisions.
    pub controller: bool,
    pub rules: Rules,
    /// The most parameters, as a multiple of those at the start.
    pub budget: f64,
    pub check_every: usize,
    pub intervene_every: usize,
    pub intervene_until: usize,
    /// The steps at which a single run is kept, beside its last. By default 0, a sixteenth and a quarter of the run.
    pub checkpoints: Option<Vec<usize>>,
}

impl Default for LabSettings {
    fn default() -> Self {
        Self {
            seed: 0,
            depth: 6,
            width: 128,
            steps: 8_000,
            batch: 128,
            learning_rate: 1e-3,
            weight_decay: 0.0,
            shift: 0,
            random_labels: false,
            training_rows: None,
            penalty: 0.0,
            penalty_through_scale: false,
            controller: true,
            rules: Rules::default(),
            budget: 1.25,
            check_every: 250,
            intervene_every: 1_000,
            intervene_until: 5_000,
            checkpoints: None,
        }
    }
}

impl LabSettings {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        within("depth", self.depth, 1..=24)?;
        within("width", self.width, 2..=1_024)?;
        within("number of steps", self.steps, 1..=200_000)?;
        within("batch size", self.batch, 2..=1_024)?;
        within("learning rate", self.learning_rate, 1e-6..=0.1)?;
        within("weight decay", self.weight_decay, 0.0..=10.0)?;
        within("shift", self.shift, 0..=16)?;
        self.training_rows.iter().try_for_each(|&rows| within("number of training rows", rows, 10..=1_000_000))?;
        within("weight of the penalty", self.penalty, 0.0..=100.0)?;
        within("budget, as a multiple,", self.budget, 1.0..=10.0)?;
        let least = self.steps.div_ceil(MAX_CHECKS);
        within("number of steps between checks", self.check_every, least..=200_000)?;
        within("number of steps between interventions", self.intervene_every, least..=200_000)?;
        within("step of the last intervention", self.intervene_until, 0..=200_000)?;
        let checkpoints = self.checkpoints.as_deref().unwrap_or_default();
        within("number of checkpoints", checkpoints.len(), 0..=MAX_CHECKPOINTS)?;
        checkpoints.iter().try_for_each(|&step| within("step of a checkpoint", step, 0..=200_000))?;
        self.rules.check()
    }

    pub fn intervenes_at(&self, step: usize) -> bool {
        step.is_multiple_of(self.intervene_every) && (1..self.steps).contains(&step) && step <= self.intervene_until
    }

    pub fn checks_at(&self, step: usize) -> bool {
        step.is_multiple_of(self.check_every) || step == self.steps || self.intervenes_at(step)
    }

    pub fn keeps(&self, step: usize) -> bool {
        self.checkpoints.as_deref().unwrap_or(&[0, self.steps / 16, self.steps / 4]).contains(&step)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LabData {
    #[default]
    Mnist,
    /// The user's own files.
    Loaded,
}

/// The settings of the Lab view. Links hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LabState {
    pub data: LabData,
    /// Of the user's data, the layer to train on. By default, the first.
    pub layer: Option<String>,
    pub settings: LabSettings,
    /// Whether all the arms are run, on so many seeds, or one network.
    pub compare: bool,
    pub seeds: u32,
}

impl Default for LabState {
    fn default() -> Self {
        Self { data: LabData::Mnist, layer: None, settings: LabSettings::default(), compare: false, seeds: 5 }
    }
}

impl LabState {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        within("number of seeds", self.seeds, 2..=20)?;
        within("length of the layer's name", self.layer.as_ref().map_or(0, String::len), 0..=MAX_NAME_BYTES)?;
        self.settings.check()
    }

    pub fn uses_loaded_data(&self) -> bool {
        self.data == LabData::Loaded
    }

    /// Whether `other` differs only in what does not bear on this single run, or on this comparison.
    pub fn same_run(&self, other: &Self) -> bool {
        let mut other = Self { compare: self.compare, ..other.clone() };
        if self.compare {
            other.settings.controller = self.settings.controller;
            other.settings.checkpoints.clone_from(&self.settings.checkpoints);
        } else {
            other.seeds = self.seeds;
        }
        *self == other
    }

    pub fn without_penalty(&self) -> Self {
        let settings = LabSettings { penalty: 0.0, penalty_through_scale: false, ..self.settings.clone() };
        Self { settings, ..self.clone() }
    }

    /// The seed and the arm of each run.
    pub fn plan(&self) -> Vec<(u32, Arm)> {
        let LabSettings { seed, controller, .. } = self.settings;
        match self.compare {
            true => (0..self.seeds).flat_map(|later| Arm::ALL.map(|arm| (seed.wrapping_add(later), arm))).collect(),
            false => vec![(seed, if controller { Arm::Controller } else { Arm::Plain })],
        }
    }
}

/// A way to give a network its capacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    Controller,
    /// No growth.
    Plain,
    /// These three change size when the controller did on the same seed, and to the same size.
    Uniform,
    Random,
    FirstLayer,
    /// The controller's final shape, from the start.
    Scratch,
}

impl Arm {
    pub const ALL: [Self; 6] =
        [Self::Controller, Self::Plain, Self::Uniform, Self::Random, Self::FirstLayer, Self::Scratch];
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabLayer {
    pub name: String,
    /// Of a residual block, the inner ones.
    pub units: usize,
    pub is_block: bool,
}

/// A network at one step, before any decision there is carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabExamples {
    pub name: String,
    pub features: usize,
    pub classes: usize,
    pub training_rows: usize,
    pub validation_rows: usize,
    pub test_rows: usize,
}

/// One run or one comparison, as far as it has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabReport {
    #[serde(flatten)]
    pub state: LabState,
    pub examples: LabExamples,
    /// In the order of [`LabState::plan`].
    pub runs: Vec<LabRun>,
    pub contrasts: Vec<LabContrast>,
}

/// What a short stretch of training changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabAdvance {
    /// With their places in the report.
    pub runs: Vec<(usize, LabRun)>,
    pub contrasts: Vec<LabContrast>,
    pub fraction: f64,
    pub seconds_left: Option<f64>,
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

/// The lab holds one single run and one comparison at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LabTask {
    /// Reads the job's files, which for MNIST are its one file.
    Start(Box<LabState>),
    Advance {
        compare: bool,
    },
    /// The single run's activations, on test rows or else on training rows.
    Checkpoints {
        training_rows: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LabReply {
    Started(Box<LabReport>),
    Advanced(LabAdvance),
}

/// What the lab adds to a saved result and to a report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

//! How the lab's networks are trained.

use crate::Rules;
use crate::range::within;
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

/// The most checks in a run, and the most checkpoints.
pub(super) const MAX_CHECKS: usize = 1_000;
const MAX_CHECKPOINTS: usize = 12;
const MAX_NAME_BYTES: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum LabData {
    #[default]
    Mnist,
    /// The user's own files.
    Loaded,
}

/// The settings of the Lab view. Links hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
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

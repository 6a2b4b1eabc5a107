//! The capacity controller: what it measures, what it is told of a network, and what it decides.
//!
//! Layers are numbered from 0, the input, to L.

use crate::{LayerInfo, Note, Reading, Tab, View};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The sweep is η = 1/32, 2/32, …, 1, in median distances.
pub const THRESHOLDS: usize = 32;
pub const NEIGHBOURS: RangeInclusive<usize> = 2..=50;
pub const CONTROLLER_POINTS: RangeInclusive<usize> = 16..=2_048;
pub const RESAMPLES: RangeInclusive<usize> = 0..=100;
pub const BETTI_WEIGHTS: RangeInclusive<f64> = 0.0..=100.0;
pub const LAYER_WIDTHS: RangeInclusive<usize> = 1..=1 << 25;
/// JavaScript's numbers hold these exactly.
pub const PARAMETERS: RangeInclusive<u64> = 1..=1_000_000_000_000_000;
/// The longest list of widths, accuracies or layers that can be given.
pub const MAX_LISTED: usize = 10_000;
/// Pruning leaves a layer at least this many units.
pub const LEAST_WIDTH: usize = 16;

/// How layers are measured, and what is done about the result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// Each point is joined to its k nearest.
    pub neighbours: usize,
    /// The weights of β₀ and β₁ in B.
    pub component_weight: f64,
    pub loop_weight: f64,
    /// The target τ, as a share of L + 1.
    pub target_share: f64,
    pub growth: Growth,
}

impl Default for Rules {
    fn default() -> Self {
        Self { neighbours: 15, component_weight: 1.0, loop_weight: 0.25, target_share: 0.6, growth: Growth::Widen }
    }
}

impl Rules {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        within("number of neighbours", self.neighbours, NEIGHBOURS)?;
        within("weight of β₀", self.component_weight, BETTI_WEIGHTS)?;
        within("weight of β₁", self.loop_weight, BETTI_WEIGHTS)?;
        within("target, as a share of the depth,", self.target_share, 0.0..=1.0)
    }
}

pub(crate) fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<(), String> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("The {name} must be from {} to {}, not {value}.", range.start(), range.end())),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Growth {
    Widen,
    Insert,
}

/// One layer's Betti numbers at each threshold of the sweep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BettiCurves {
    pub beta0: [u32; THRESHOLDS],
    pub beta1: [u32; THRESHOLDS],
    /// All its points coincide: one component, and no distance to scale by.
    pub constant: bool,
}

/// Where along its depth a network simplifies its data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simplification {
    /// For each layer, the means over the sweep.
    pub beta0: Vec<f64>,
    pub beta1: Vec<f64>,
    /// B, with B(0) raised to B(1) if it is lower.
    pub complexity: Vec<f64>,
    pub running_minimum: Vec<f64>,
    /// Δ(1) to Δ(L).
    pub drops: Vec<f64>,
    /// The drops' centre of mass, or L + 1 without any.
    pub com: f64,
    pub target: f64,
    /// ℓ*, the layer of the largest drop.
    pub dominant: Option<usize>,
    /// The layers whose points all coincide.
    pub constant: Vec<usize>,
}

/// A network, as far as its parameter count goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Architecture {
    /// One for each measured layer, the input first.
    pub layers: Vec<LayerShape>,
    /// Parameters that no width changes: embeddings, attention, the head's biases.
    pub other_parameters: u64,
}

impl Architecture {
    /// Whether it is of so many layers, with widths and wiring that a network can have.
    pub fn fits(&self, layers: usize) -> bool {
        let fits = |shape: &LayerShape| {
            LAYER_WIDTHS.contains(&shape.width) && shape.wiring.iter().all(|wiring| wiring.layer < layers)
        };
        self.layers.len() == layers && self.layers.iter().all(fits)
    }
}

/// A layer's units: neurons, channels, or the hidden units of a residual or transformer block.
///
/// Its parameters are `width × (per_unit + Σ weights × the width of that layer)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LayerShape {
    pub width: usize,
    /// What a unit costs whatever the other widths: its bias, its norm, its weights to a head or a fixed stream.
    pub per_unit: u64,
    pub wiring: Vec<Wiring>,
    /// False where the width is tied, as the input's is.
    pub resizable: bool,
    /// The cost of one residual block after this layer, where one can go.
    pub block_parameters: Option<u64>,
}

/// The weights between each unit of a layer and each unit of an earlier one, or of the layer itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wiring {
    pub layer: usize,
    /// 1 in a dense layer, 9 in a 3 × 3 convolution, 2 in a residual block that reads and writes `layer`.
    pub weights: u64,
}

/// Validation accuracies, as shares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    pub now: f64,
    /// At the last check.
    pub before: Option<f64>,
    pub chance: f64,
}

/// What to do to a network, what it costs, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub action: Action,
    pub reason: Reason,
    /// The layer to widen, or after which to insert or prune. In a hold, the layer that the reason is about.
    pub layer: Option<usize>,
    /// The new width of each present layer, with any pruning that pays for growth.
    pub widths: Vec<usize>,
    /// Parameters that the growth alone would add, and that pruning then removes. Both are 0 in a hold.
    pub added: u64,
    pub removed: u64,
    /// The network's size afterwards.
    pub parameters: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Hold,
    Widen,
    Insert,
    Prune,
}

/// The branch of the decision table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// COM is before its target: grow.
    Early,
    /// COM has reached its target and the accuracy has settled: prune.
    Settled,
    /// This and the rest are reasons to hold.
    NoDrop,
    ConstantLayer,
    /// Growth is due, and pruning the later layers cannot pay for it.
    OverBudget,
    /// Growth is due, and the layer's width is tied or no block fits after it.
    CannotGrow,
    /// COM has reached its target, and no layer follows ℓ*.
    NothingFollows,
    /// It takes the accuracy now and at the last check.
    AccuracyUnknown,
    AccuracyAtChance,
    AccuracyMoving,
    /// The later layers are tied, or at the least width.
    NothingToPrune,
}

/// The most parameters that a network may have. It is written as `230000` or `1.25x`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Budget {
    Parameters(u64),
    /// Times the size at the first checkpoint.
    Times(f64),
}

impl FromStr for Budget {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let budget = match text.trim().strip_suffix(['x', '×']) {
            Some(times) => times.trim().parse().ok().map(Self::Times),
            None => text.trim().parse().ok().map(Self::Parameters),
        };
        budget.ok_or_else(|| "A budget is a number of parameters, such as 230000, or a multiple, such as 1.25x.".into())
    }
}

impl Display for Budget {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parameters(count) => write!(f, "{count}"),
            Self::Times(times) => write!(f, "{times}x"),
        }
    }
}

/// What made a layer of a dump, for counting its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LayerKind {
    Dense,
    Convolutional,
    Transformer,
}

/// The settings for a dump, with what the user knows of its network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ControllerSettings {
    pub rules: Rules,
    pub points: usize,
    pub seed: u32,
    /// How often the points are drawn again, to see how stable the result is.
    pub resamples: usize,
    /// By default, each layer's follows from its axes.
    pub kind: Option<LayerKind>,
    /// Of layers 1 to L, or one for them all. By default, they follow from the features.
    pub widths: Vec<usize>,
    /// The network's true size. By default, the count that the widths give.
    pub parameters: Option<u64>,
    pub budget: Option<Budget>,
    /// At each checkpoint, as shares. One more in front is that of the check before them.
    pub accuracies: Vec<f64>,
    /// By default one over the number of classes, or 0 without labels.
    pub chance: Option<f64>,
}

impl Default for ControllerSettings {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            points: 512,
            seed: 0,
            resamples: 10,
            kind: None,
            widths: Vec::new(),
            parameters: None,
            budget: None,
            accuracies: Vec::new(),
            chance: None,
        }
    }
}

impl ControllerSettings {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        self.rules.check()?;
        within("number of points", self.points, CONTROLLER_POINTS)?;
        within("number of resamples", self.resamples, RESAMPLES)?;
        within("number of widths", self.widths.len(), 0..=MAX_LISTED)?;
        within("number of accuracies", self.accuracies.len(), 0..=MAX_LISTED)?;
        self.widths.iter().try_for_each(|&width| within("width of a layer", width, LAYER_WIDTHS))?;
        self.parameters.iter().try_for_each(|&count| within("number of parameters", count, PARAMETERS))?;
        let mut accuracies = self.accuracies.iter().chain(&self.chance);
        accuracies.try_for_each(|&share| within("accuracy, as a share,", share, 0.0..=1.0))?;
        match self.budget {
            Some(Budget::Parameters(count)) => within("budget", count, PARAMETERS),
            Some(Budget::Times(times)) => within("budget, as a multiple,", times, 0.01..=1_000.0),
            None => Ok(()),
        }
    }
}

/// The settings and picks of the Controller view. Links hold it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ControllerState {
    pub settings: ControllerSettings,
    /// The layers to measure, as [`Reading::layers_named`] takes them.
    pub layers: Vec<String>,
    /// The checkpoint that is shown in full. By default, the last.
    pub checkpoint: Option<String>,
}

impl ControllerState {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        within("number of layers", self.layers.len(), 0..=MAX_LISTED)?;
        self.settings.check()
    }

    /// Without what was said of one network, for when another takes its place.
    pub fn for_other_data(&self) -> Self {
        let ControllerSettings { rules, points, seed, resamples, .. } = self.settings;
        Self {
            settings: ControllerSettings { rules, points, seed, resamples, ..Default::default() },
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ControllerRequest {
    /// Of all the checkpoints, each in the order of depth.
    pub layers: Vec<String>,
    pub settings: ControllerSettings,
}

impl ControllerRequest {
    /// Makes the page ask for just this.
    pub fn show_in(&self, view: &mut View) {
        view.tab = Tab::Controller;
        (view.controller.layers, view.controller.settings) = (self.layers.clone(), self.settings.clone());
    }
}

impl Reading {
    /// The full names of these layers, or of all if none is named. A name within the checkpoints stands for that
    /// layer in each of them. Unknown names are kept.
    pub fn layers_named(&self, names: &[String]) -> Vec<String> {
        let those = |wanted: &dyn Fn(&LayerInfo) -> bool| -> Vec<String> {
            self.layers.iter().filter(|layer| wanted(layer)).map(|layer| layer.name.clone()).collect()
        };
        let meant = |name: &String| match those(&|layer| layer.name == *name || layer.short_name() == name) {
            found if found.is_empty() => vec![name.clone()],
            found => found,
        };
        if names.is_empty() { those(&|_| true) } else { names.iter().flat_map(meant).collect() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ControllerReport {
    /// One for each checkpoint, or a single one.
    pub checks: Vec<ControllerCheck>,
}

impl ControllerReport {
    /// Refuses lengths and numbers that no analysis gives, as a damaged file may hold.
    pub fn check(&self) -> Result<(), String> {
        let fits = |check: &ControllerCheck| check.advice.as_ref().is_none_or(|advice| advice.fits(check.layers.len()));
        match self.checks.iter().all(fits) {
            true => Ok(()),
            false => Err("The controller's numbers do not fit its layers.".into()),
        }
    }

    /// The check of this checkpoint. Failing that, the last that has advice, or else the last.
    pub fn shown(&self, checkpoint: Option<&str>) -> Option<&ControllerCheck> {
        let named = self.checks.iter().find(|check| checkpoint.is_some() && check.checkpoint.as_deref() == checkpoint);
        named.or_else(|| self.checks.iter().rfind(|check| check.advice.is_some())).or(self.checks.last())
    }
}

/// The controller at one checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ControllerCheck {
    pub checkpoint: Option<String>,
    /// Their names within the checkpoint.
    pub layers: Vec<String>,
    pub notes: Vec<Note>,
    /// Why there is no `advice`.
    pub error: Option<String>,
    pub advice: Option<Advice>,
}

/// A decision, with all that it rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// Points measured in each layer, and in each of its resamples.
    pub points: usize,
    pub resampled_points: usize,
    pub measured: Vec<MeasuredLayer>,
    pub simplification: Simplification,
    pub resampled: Vec<Resampled>,
    pub architecture: Architecture,
    pub budget: Option<u64>,
    pub validation: Option<Validation>,
    pub decision: Decision,
    /// The architecture is the model's own, and no estimate from the widths.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub counted: bool,
    /// A live controller carried the decision out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub applied: bool,
}

impl Advice {
    fn fits(&self, layers: usize) -> bool {
        let Simplification { beta0, beta1, complexity, running_minimum, drops, com, target, dominant, .. } =
            &self.simplification;
        let numbers = [beta0, beta1, complexity, running_minimum];
        let others = [drops.len() + 1, self.measured.len(), self.architecture.layers.len(), self.decision.widths.len()];
        let resampled = self.resampled.iter().flat_map(|other| [other.com, other.dominant.unwrap_or(0) as f64]);
        let mut depths = resampled.chain([*com, *target, dominant.unwrap_or(0) as f64]);
        numbers.map(Vec::len).iter().chain(&others).all(|&length| length == layers)
            && numbers.into_iter().chain([drops]).flatten().all(|number| (0.0..1e12).contains(number))
            && depths.all(|depth| (0.0..=layers as f64).contains(&depth))
            && RESAMPLES.contains(&self.resampled.len())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeasuredLayer {
    pub kind: LayerKind,
    pub features: usize,
    /// Tokens or positions in an example; 1 where the example is the point.
    pub positions: usize,
    pub curves: BettiCurves,
}

/// The result on other points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resampled {
    pub com: f64,
    pub dominant: Option<usize>,
    pub action: Action,
}

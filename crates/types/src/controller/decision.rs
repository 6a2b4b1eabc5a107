//! What the controller measures, what it is told of a network, and what it decides.

use crate::range::within;
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};
use std::ops::RangeInclusive;

/// The sweep is η = 1/32, 2/32, …, 1, in median distances.
pub const THRESHOLDS: usize = 32;
pub const NEIGHBOURS: RangeInclusive<usize> = 2..=50;
const BETTI_WEIGHTS: RangeInclusive<f64> = 0.0..=100.0;
pub(super) const LAYER_WIDTHS: RangeInclusive<usize> = 1..=1 << 25;
/// Pruning leaves a layer at least this many units.
pub const LEAST_WIDTH: usize = 16;

/// How layers are measured, and what is done about the result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Growth {
    Widen,
    Insert,
}

/// One layer's Betti numbers at each threshold of the sweep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
pub struct BettiCurves {
    pub beta0: [u32; THRESHOLDS],
    pub beta1: [u32; THRESHOLDS],
    /// All its points coincide: one component, and no distance to scale by.
    pub constant: bool,
}

/// Where along its depth a network simplifies its data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
pub struct Wiring {
    pub layer: usize,
    /// 1 in a dense layer, 9 in a 3 × 3 convolution, 2 in a residual block that reads and writes `layer`.
    pub weights: u64,
}

/// Validation accuracies, as shares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Validation {
    pub now: f64,
    /// At the last check.
    pub before: Option<f64>,
    pub chance: f64,
}

/// What to do to a network, what it costs, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Hold,
    Widen,
    Insert,
    Prune,
}

/// The branch of the decision table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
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

//! What a user asks of the controller, and says of the network.

use super::decision::LAYER_WIDTHS;
use crate::range::within;
use crate::{Rules, Tab, View};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::str::FromStr;

pub const CONTROLLER_POINTS: RangeInclusive<usize> = 16..=2_048;
pub const RESAMPLES: RangeInclusive<usize> = 0..=100;
/// JavaScript's numbers hold these exactly.
pub const PARAMETERS: RangeInclusive<u64> = 1..=1_000_000_000_000_000;
/// The longest list of widths, accuracies or layers that can be given.
pub const MAX_LISTED: usize = 10_000;

/// The most parameters that a network may have. It is written as `230000` or `1.25x`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum LayerKind {
    Dense,
    Convolutional,
    Transformer,
}

/// The settings for a dump, with what the user knows of its network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(default)]
pub struct ControllerState {
    pub settings: ControllerSettings,
    /// The layers to measure, as [`crate::Reading::layers_named`] takes them.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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

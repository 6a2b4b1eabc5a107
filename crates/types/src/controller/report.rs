//! The controller's findings at each checkpoint.

use crate::{Action, Architecture, BettiCurves, Decision, LayerKind, Note, RESAMPLES, Simplification, Validation};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
pub struct MeasuredLayer {
    pub kind: LayerKind,
    pub features: usize,
    /// Tokens or positions in an example; 1 where the example is the point.
    pub positions: usize,
    pub curves: BettiCurves,
}

/// The result on other points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Resampled {
    pub com: f64,
    pub dominant: Option<usize>,
    pub action: Action,
}

//! What a front end asks of the analysis, and what it hears while that runs.

use crate::{Comparison, ControllerCheck, Evidence, LayerReport, Settings, SweepCell, Test};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

/// An analysis of one layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LayerRequest {
    pub layer: String,
    /// By default all classes, or the largest where there are many.
    pub classes: Option<Vec<String>>,
    pub settings: Settings,
}

/// An analysis of several layers, in this order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct SeriesRequest {
    pub layers: Vec<String>,
    pub classes: Option<Vec<String>>,
    pub settings: Settings,
}

/// Paired tests, each from one layer to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct CompareRequest {
    pub steps: Vec<[String; 2]>,
    pub classes: Option<Vec<String>>,
    pub settings: Settings,
}

impl SeriesRequest {
    pub fn of(&self, layer: &str) -> LayerRequest {
        LayerRequest { layer: layer.into(), classes: self.classes.clone(), settings: self.settings.clone() }
    }
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub enum Event {
    Progress(Progress),
    /// The classes whose pairs or triples are about to be tested.
    Planned(Vec<String>),
    /// One test has finished. It has no verdict yet.
    Tested(Box<Test>, Box<Evidence>),
    /// Parts of longer analyses, as they finish. Those send neither of the two events above.
    Layer(Box<LayerReport>),
    Compared(Box<Comparison>),
    Swept(SweepCell),
    Checked(Box<ControllerCheck>),
}

#[derive(Clone, Copy, Debug, PartialEq, Readable, Writable)]
pub struct Progress {
    pub stage: Stage,
    /// The finished share of this stage, from 0 to 1; of the whole, in an analysis of many parts.
    pub fraction: f64,
    /// For this stage; absent until enough has run to tell.
    pub seconds_left: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Opening,
    /// Looking for repeated rows, NaN and infinity.
    Checking,
    Reading,
    Projecting,
    Testing,
    Training,
}

/// Work that will take longer than this is announced with its estimate.
pub const LONG_WORK_SECONDS: f64 = 60.0;

//! What a front end asks of the analysis, and what it hears while that runs.

use crate::{Evidence, Settings, Test};
use serde::{Deserialize, Serialize};

/// Test every pair of classes in one layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairsRequest {
    pub layer: String,
    /// By default all classes, or the largest where there are many.
    pub classes: Option<Vec<String>>,
    pub settings: Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Progress(Progress),
    /// The classes whose pairs are about to be tested.
    Planned(Vec<String>),
    /// One test has finished. It has no verdict yet.
    Tested(Box<Test>, Box<Evidence>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    /// The finished share of this stage, from 0 to 1.
    pub fraction: f64,
    /// For this stage; absent until enough has run to tell.
    pub seconds_left: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Opening,
    /// Looking for repeated rows, NaN and infinity.
    Checking,
    Reading,
    Projecting,
    Testing,
}

/// Work that will take longer than this is announced with its estimate.
pub const LONG_WORK_SECONDS: f64 = 60.0;

//! A whole analysis, as it is saved, verified and reported.

use crate::{
    Choice, CompareRequest, Comparison, ControllerReport, ControllerRequest, Depth, Evidence, LabRecord, LayerReport,
    LayerRequest, NullFloor, Reading, SeriesRequest, Spectrum, Spread, SweepCell, Task, View,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    pub reading: Reading,
    pub choices: Vec<Choice>,
    pub sources: Vec<Fingerprint>,
    /// What the page shows first.
    pub view: View,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub name: String,
    /// Of the whole file, in hexadecimal.
    pub sha256: String,
}

/// One request, and what it found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    /// There is evidence for each test of the report, in the same order.
    Pairs {
        request: LayerRequest,
        report: LayerReport,
        evidence: Vec<Evidence>,
    },
    Triples {
        request: LayerRequest,
        report: LayerReport,
        evidence: Vec<Evidence>,
    },
    NullFloor {
        request: SeriesRequest,
        scans: Vec<LayerReport>,
        floor: NullFloor,
    },
    Spectrum {
        request: LayerRequest,
        spectrum: Spectrum,
    },
    Depth {
        request: SeriesRequest,
        depth: Depth,
    },
    Compare {
        request: CompareRequest,
        comparisons: Vec<Comparison>,
    },
    Redraws {
        request: LayerRequest,
        spreads: Vec<Spread>,
    },
    Stability {
        request: LayerRequest,
        cells: Vec<SweepCell>,
    },
    Controller {
        request: ControllerRequest,
        report: ControllerReport,
    },
    Lab(LabRecord),
}

/// What the page needs to know of a saved result that it has opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedInfo {
    pub view: View,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SavedTask {
    /// The answers to these tasks, as the sections of one analysis.
    Gather(Vec<Task>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SavedReply {
    Gathered(Analysis),
}

//! A whole analysis, as it is saved, verified and reported.

use crate::{
    Choice, CompareRequest, Comparison, ControllerReport, ControllerRequest, Depth, Evidence, LabRecord, LayerReport,
    LayerRequest, MixupReport, NullFloor, Reading, SeriesRequest, Settings, Spectrum, Spread, SweepCell, Tab, Task,
    View, counted,
};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

pub const SAVED_EXTENSION: &str = ".eulerscope";
/// Part of the refusal of a task that a saved result cannot answer without its sources.
pub const NOT_SAVED: &str = "the saved result does not hold this";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Analysis {
    pub reading: Reading,
    pub choices: Vec<Choice>,
    pub sources: Vec<Fingerprint>,
    /// Of the labels and the ids, by which a study tells that its models list the examples alike.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub listings: Vec<Listing>,
    /// What the page shows first.
    pub view: View,
    pub sections: Vec<Section>,
}

impl Analysis {
    /// What it says of the data.
    pub fn without_results(&self) -> Self {
        let Self { reading, choices, sources, listings, view: _, sections: _ } = self;
        let (reading, choices, sources, listings) =
            (reading.clone(), choices.clone(), sources.clone(), listings.clone());
        Self { reading, choices, sources, listings, ..Self::default() }
    }

    /// Whether it is the log of a live controller, which has layers but was made from no file.
    pub fn is_log(&self) -> bool {
        self.sources.is_empty() && matches!(self.sections[..], [Section::Controller { .. }])
    }
}

/// Two hashes of a column: of its entries in any order, and of their order.
pub type Listing = [String; 2];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Fingerprint {
    pub name: String,
    /// Of the whole file, in hexadecimal.
    pub sha256: String,
}

/// One request, and what it found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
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
    Mixup {
        request: LayerRequest,
        report: MixupReport,
    },
    Controller {
        request: ControllerRequest,
        report: ControllerReport,
    },
    Lab(LabRecord),
}

impl Section {
    /// The task that it answers. A run of the lab answers none.
    pub fn task(&self) -> Option<Task> {
        Some(match self {
            Self::Pairs { request, .. } => Task::Pairs(request.clone()),
            Self::Triples { request, .. } => Task::Triples(request.clone()),
            Self::NullFloor { request, .. } => Task::NullFloor(request.clone()),
            Self::Spectrum { request, .. } => Task::Spectrum(request.clone()),
            Self::Depth { request, .. } => Task::Depth(request.clone()),
            Self::Compare { request, .. } => Task::Compare(request.clone()),
            Self::Redraws { request, .. } => Task::Redraws(request.clone()),
            Self::Stability { request, .. } => Task::Stability(request.clone()),
            Self::Mixup { request, .. } => Task::Mixup(request.clone()),
            Self::Controller { request, .. } => Task::Controller(request.clone()),
            Self::Lab(_) => return None,
        })
    }

    pub fn title(&self) -> String {
        self.task().and_then(|task| task.title()).unwrap_or_else(|| LAB_TITLE.into())
    }
}

pub const LAB_TITLE: &str = "A run of the lab";

impl Task {
    /// The name of the section that answers it, such as "Pairs in fc1". None if no section does.
    pub fn title(&self) -> Option<String> {
        let among = |layers: &[String]| match layers {
            [only] => only.clone(),
            _ => counted(layers.len(), "layer"),
        };
        Some(match self {
            Self::Pairs(request) => format!("Pairs in {}", request.layer),
            Self::Triples(request) => format!("Triples in {}", request.layer),
            Self::NullFloor(request) => format!("Null floor of {}", among(&request.layers)),
            Self::Spectrum(request) => format!("Spectrum in {}", request.layer),
            Self::Depth(request) => format!("Depth through {}", among(&request.layers)),
            Self::Compare(request) => match &request.steps[..] {
                [[before, after]] => format!("Change from {before} to {after}"),
                steps => format!("Changes in {}", counted(steps.len(), "step")),
            },
            Self::Redraws(request) => format!("Redrawn samples in {}", request.layer),
            Self::Stability(request) => format!("Stability sweep in {}", request.layer),
            Self::Mixup(request) => match request.classes.as_deref() {
                Some([one, other]) => format!("Mixup of {one} and {other} in {}", request.layer),
                _ => format!("Mixup in {}", request.layer),
            },
            Self::Controller(_) => "Controller".into(),
            _ => return None,
        })
    }

    /// The classes and the settings, if it is a test of classes.
    pub fn terms(&self) -> Option<(&Option<Vec<String>>, &Settings)> {
        match self {
            Self::Pairs(request)
            | Self::Triples(request)
            | Self::Spectrum(request)
            | Self::Redraws(request)
            | Self::Mixup(request)
            | Self::Stability(request) => Some((&request.classes, &request.settings)),
            Self::NullFloor(request) | Self::Depth(request) => Some((&request.classes, &request.settings)),
            Self::Compare(request) => Some((&request.classes, &request.settings)),
            _ => None,
        }
    }
}

/// What the page needs to know of a saved result that it has opened.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct SavedInfo {
    /// The name of the saved result itself.
    pub file: String,
    pub view: View,
    pub choices: Vec<Choice>,
    pub sources: Vec<SourceFile>,
    /// One for each section, with the view that shows it.
    pub entries: Vec<(Entry, View)>,
    /// The tasks that it answers without computing: those of its sections, and of parts of them.
    pub answered: Vec<Task>,
}

impl SavedInfo {
    /// Whether every source is at hand, so that more can be computed.
    pub fn has_sources(&self) -> bool {
        !self.sources.is_empty() && self.sources.iter().all(|source| source.state == SourceState::Matches)
    }
}

impl View {
    /// If this view asks for none of what the `held` views show in its tab, the one of them to show in its place.
    pub fn nearest_of(&self, held: impl Iterator<Item = Self>) -> Option<Self> {
        let in_tab: Vec<Self> = held.filter(|other| other.tab == self.tab).collect();
        let same_layer = |other: &Self| other.selection.layer == self.selection.layer;
        let same_classes = |other: &Self| other.selection.classes == self.selection.classes;
        let asks_for = |other: &Self| match self.tab {
            Tab::Pairs => other.settings == self.settings && same_classes(other) && same_layer(other),
            Tab::Triples => other.triple_settings == self.triple_settings && same_classes(other) && same_layer(other),
            Tab::Depth | Tab::Training => other.settings == self.settings && same_classes(other),
            Tab::Controller => {
                (&other.controller.layers, &other.controller.settings)
                    == (&self.controller.layers, &self.controller.settings)
            }
            _ => true,
        };
        if in_tab.iter().any(asks_for) { None } else { in_tab.into_iter().max_by_key(same_layer) }
    }
}

/// Names a section to a worker that may never have seen it.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub enum Entry {
    Answer(Box<Task>),
    Lab(Box<LabRecord>),
}

/// A file from which a saved result was made, beside the files that came with that.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct SourceFile {
    pub name: String,
    pub sha256: String,
    pub state: SourceState,
    /// The file that matches it or differs from it. It may have been renamed.
    pub given: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum SourceState {
    Missing,
    Matches,
    /// A file has its name, and other contents.
    Differs,
}

/// What is to go into an analysis.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Contents {
    pub entries: Vec<Entry>,
    /// An open saved result has its own.
    pub sources: Vec<Fingerprint>,
    pub view: View,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub enum SavedTask {
    Gather(Box<Contents>),
    /// Answered by `Reply::Made`, with a file of this name.
    Write(Box<Contents>, String),
    Verify,
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub enum SavedReply {
    Gathered(Box<Analysis>),
    Verified(Verification),
}

/// Serialized, this is the JSON of `eulerscope verify`.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Verification {
    pub version: u32,
    /// Nothing differs, and if any file came with the saved result, every source did.
    pub passed: bool,
    pub sources: Vec<SourceFile>,
    pub sections: Vec<Checked>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Checked {
    pub title: String,
    pub basis: Basis,
    /// Permutation tests, paired tests and floors of a spectrum.
    pub certificates: usize,
    /// The first few, and how many there are in all.
    pub differences: Vec<Difference>,
    pub difference_count: usize,
}

/// What a section was computed from again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Sources,
    Clouds,
    /// Of a null floor: the layers' scans have clouds, and the nulls have none.
    ScansOnly,
    /// It has no clouds, and the sources are not at hand.
    NeedsSources,
    /// It is a run of the lab.
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Difference {
    /// A path within the section, such as `pairs.report.tests[cat, dog].quotient`.
    pub place: String,
    pub saved: String,
    pub recomputed: String,
}

//! Where a user stands in the page. Links and saved results hold it, so a field keeps its name and its default.

use crate::{ControllerState, LabState, LearnState, Settings, StudyState, Tab};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(default)]
pub struct View {
    pub tab: Tab,
    /// Of Pairs, Depth, Training and Models.
    pub settings: Settings,
    pub triple_settings: Settings,
    pub selection: Selection,
    pub controller: ControllerState,
    pub study: StudyState,
    pub lab: LabState,
    pub learn: LearnState,
}

/// What the user singled out. Where there is no pick, or the data no longer has it, the page picks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(default)]
pub struct Selection {
    pub layer: Option<String>,
    pub classes: Option<Vec<String>>,
    pub pair: Option<Vec<String>>,
    pub triple: Option<Vec<String>>,
    pub checkpoint: Option<String>,
    pub followed_layer: Option<String>,
    pub step: Option<Vec<String>>,
    pub sides: Option<[String; 2]>,
    pub spectrum_classes: Option<Vec<String>>,
    pub spectrum_relabelings: Option<usize>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            tab: Tab::default(),
            settings: Settings::default(),
            triple_settings: Settings::for_triples(),
            selection: Selection::default(),
            controller: ControllerState::default(),
            study: StudyState::default(),
            lab: LabState::default(),
            learn: LearnState::default(),
        }
    }
}

impl View {
    /// Whether what it shows depends on files.
    pub fn needs_data(&self) -> bool {
        self.tab.shows_data() || self.tab == Tab::Models || self.tab == Tab::Lab && self.lab.uses_loaded_data()
    }

    /// Whether the two differ only in what is singled out among the same results.
    pub fn has_the_tasks_of(&self, other: &Self) -> bool {
        let bare = |view: &Self| {
            let Selection { layer, classes, checkpoint, .. } = view.selection.clone();
            let study = StudyState { scope: view.study.scope.clone(), ..StudyState::default() };
            Self { selection: Selection { layer, classes, checkpoint, ..Selection::default() }, study, ..view.clone() }
        };
        bare(self) == bare(other)
    }

    /// Holds every value to the limits of a typed one.
    pub fn check(&self) -> Result<(), String> {
        self.settings.check()?;
        self.triple_settings.check()?;
        Settings { relabelings: self.selection.spectrum_relabelings.unwrap_or(0), ..Settings::default() }.check()?;
        self.controller.check()?;
        self.study.scope.check()?;
        self.lab.check()?;
        self.learn.check()
    }
}

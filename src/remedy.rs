//! The one-click answers to notes about a result.

use crate::changes::Change;
use crate::state::App;
use eulerscope_report::{grouped, significant};
use eulerscope_types::{Choice, Note, Scaling, Settings};
use leptos::prelude::*;

/// Enough relabelings for a p of 0.001.
pub const SHARP_RELABELINGS: usize = 999;

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Relabelings(usize),
    Sharpen,
    /// The end of the grid, or `None` for each pair's own.
    Range(Option<f64>),
    SkipBadRows,
    /// Turns the shuffled-label control on or off.
    Shuffle(bool),
    NoDensityOffset,
    /// Scales the array of this name.
    Scale(String, Scaling),
}

impl Remedy {
    /// For a note about a layer that comes from `array`, where that is known.
    pub fn for_note(note: &Note, array: Option<&str>) -> Vec<Self> {
        match (note, array) {
            (Note::BadRows { .. }, _) => vec![Self::SkipBadRows],
            (&Note::TooFewRelabelings { needed: Some(needed), .. }, _) => vec![Self::Relabelings(needed)],
            (Note::DominantFeature { .. }, Some(array)) => {
                [Scaling::Zscore, Scaling::Unit].map(|scaling| Self::Scale(array.into(), scaling)).into()
            }
            _ => Vec::new(),
        }
    }

    pub fn label(&self) -> String {
        match *self {
            Self::Relabelings(count) => format!("Rerun with {} relabelings", grouped(count as u64)),
            Self::Sharpen => format!("Sharpen to B = {SHARP_RELABELINGS}"),
            Self::Range(Some(r_max)) => format!("Rerun all pairs up to r = {}", significant(r_max)),
            Self::Range(None) => "Give each pair its own range".into(),
            Self::Shuffle(true) => "Run the control".into(),
            Self::Shuffle(false) => "Back to the true labels".into(),
            Self::NoDensityOffset => "Turn it off".into(),
            Self::SkipBadRows => "Leave those rows out".into(),
            Self::Scale(_, Scaling::Zscore) => "Z-score the features".into(),
            Self::Scale(..) => "Scale rows to length 1".into(),
        }
    }

    pub fn apply(self, app: App) {
        let settings = app.settings.get_untracked();
        match self {
            Self::Relabelings(relabelings) => app.use_settings(Settings { relabelings, ..settings }),
            Self::Sharpen => Self::Relabelings(SHARP_RELABELINGS).apply(app),
            Self::Range(r_max) => app.use_settings(Settings { r_max, ..settings }),
            Self::Shuffle(shuffle_labels) => app.use_settings(Settings { shuffle_labels, ..settings }),
            Self::NoDensityOffset => app.use_settings(Settings { density_offset: false, ..settings }),
            Self::SkipBadRows => app.change(Change::Choose(Choice::SkipBadRows(true))),
            Self::Scale(array, scaling) => app.change(Change::Choose(Choice::Scaling { array: Some(array), scaling })),
        }
    }
}

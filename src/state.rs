//! Everything that the views show. `actions` holds the only code that starts work.

use crate::changes::{Change, Loaded};
use crate::engine::Engine;
use crate::family::{Family, Pair};
use eulerscope_report::by_overlap;
use eulerscope_types::{LayerInfo, LayerReport, Progress, Reading, Scatter, Settings};
use futures::future::AbortHandle;
use leptos::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    /// The data may be about to change, so results are hidden.
    Opening,
    Analysing,
}

#[derive(Clone, Copy)]
pub struct App {
    pub engine: Engine,
    pub loaded: RwSignal<Loaded>,
    pub settings: RwSignal<Settings>,
    /// The user's picks. Without one, the page or the analysis picks.
    pub chosen_layer: RwSignal<Option<String>>,
    pub chosen_classes: RwSignal<Option<Vec<String>>>,
    pub chosen_pair: RwSignal<Option<Vec<String>>>,
    pub activity: RwSignal<Activity>,
    pub progress: RwSignal<Option<Progress>>,
    /// Why the last change or job failed.
    pub failure: RwSignal<Option<String>>,
    pub results: Results,
    pub(crate) work: StoredValue<Option<AbortHandle>>,
    /// Changes that have not been applied yet.
    pub(crate) changes: StoredValue<Vec<Change>>,
}

/// What is known so far about one layer.
#[derive(Clone, Copy, Default)]
pub struct Results {
    pub layer: RwSignal<Option<String>>,
    /// Later layers that the automatic pick found useless.
    pub passed_over: RwSignal<Vec<LayerReport>>,
    pub family: RwSignal<Option<Family>>,
    pub tested: RwSignal<usize>,
    /// Present once the family has finished.
    pub report: RwSignal<Option<LayerReport>>,
    /// In place of tests, for rows without labels.
    pub scatter: RwSignal<Option<Scatter>>,
}

impl App {
    pub fn start() -> Self {
        Self {
            engine: Engine::start(),
            loaded: RwSignal::default(),
            settings: RwSignal::default(),
            chosen_layer: RwSignal::default(),
            chosen_classes: RwSignal::default(),
            chosen_pair: RwSignal::default(),
            activity: RwSignal::new(Activity::Idle),
            progress: RwSignal::default(),
            failure: RwSignal::default(),
            results: Results::default(),
            work: StoredValue::default(),
            changes: StoredValue::default(),
        }
    }

    pub fn reading<T>(self, part: impl FnOnce(&Reading) -> T) -> T {
        self.loaded.with(|loaded| part(&loaded.reading))
    }

    pub fn has_data(self) -> bool {
        self.loaded.with(|loaded| !loaded.dataset.files.is_empty())
    }

    pub fn is_busy(self) -> bool {
        self.activity.get() != Activity::Idle
    }

    /// Whether a drop is being opened, which may replace the arrays that the rail shows.
    pub fn is_dropping(self) -> bool {
        let changes = self.changes.read_value();
        let is_listing_or_fetching = changes.is_empty();
        self.activity.get() == Activity::Opening
            && (is_listing_or_fetching || changes.iter().any(|change| matches!(change, Change::Drop(_))))
    }

    pub fn layer_named(self, name: &str) -> Option<LayerInfo> {
        self.reading(|reading| reading.layers.iter().find(|layer| layer.name == name).cloned())
    }

    /// The value of `data-state`, on which scripts wait.
    pub fn state_name(self) -> &'static str {
        let refused = self.results.report.with(|report| report.as_ref().is_some_and(|report| report.error.is_some()));
        if self.is_busy() {
            "running"
        } else if refused || self.failure.read().is_some() {
            "error"
        } else if self.has_data() {
            "done"
        } else {
            "empty"
        }
    }

    /// The classes that the user chose, or else those that the analysis did.
    pub fn compared_classes(self) -> Vec<String> {
        self.chosen_classes.get().or_else(|| Some(self.results.family.get()?.classes.to_vec())).unwrap_or_default()
    }

    pub fn has_too_few_classes(self) -> bool {
        self.chosen_classes.with(|classes| classes.as_ref().is_some_and(|classes| classes.len() < 2))
    }

    /// The pair whose certificate is open: the user's, or else the one that overlaps most.
    pub fn open_pair(self) -> Option<Pair> {
        let family = self.results.family.get()?;
        self.chosen_pair.get().and_then(|classes| family.pair_of(&classes)).or_else(|| {
            let report = self.results.report.read();
            let tests = &report.as_ref()?.tests;
            family.pair_of(&by_overlap(tests).first().copied().or(tests.first())?.classes)
        })
    }
}

impl Results {
    /// Forgets every number. The empty matrix stays, so that the page does not jump when it fills again.
    pub fn blank(self) {
        if let Some(family) = self.family.get_untracked() {
            family.blank();
        }
        self.tested.set(0);
        self.report.set(None);
        self.scatter.set(None);
    }
}

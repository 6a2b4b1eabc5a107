//! Everything that the views show. Nothing here starts work.

use crate::answers::Answers;
use crate::changes::Change;
use crate::engine::Engine;
use crate::family::Family;
use crate::fingerprints::Fingerprints;
use crate::lab::Lab;
use crate::learn::Learn;
use crate::link::Linking;
use crate::loaded::Loaded;
use crate::models::Models;
use crate::saved::Saved;
use eulerscope_types::{
    ControllerState, DEFAULT_CLASSES, FileKey, LayerInfo, LayerReport, Progress, Reading, Scatter, Settings, Tab, Task,
    by_overlap, by_ratio, largest_classes,
};
use futures::future::AbortHandle;
use leptos::prelude::*;
use std::ops::Deref;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    /// The data may be about to change, so results are hidden.
    Opening,
    Analysing,
}

/// A pointer, since hundreds of closures each hold a copy.
#[derive(Clone, Copy)]
pub struct App(&'static State);

impl Deref for App {
    type Target = State;

    fn deref(&self) -> &State {
        self.0
    }
}

pub struct State {
    pub engine: Engine,
    pub loaded: RwSignal<Loaded>,
    pub tab: RwSignal<Tab>,
    /// Those of the view in hand: one of the next two.
    pub settings: Memo<Settings>,
    pub(crate) pair_settings: RwSignal<Settings>,
    pub(crate) triple_settings: RwSignal<Settings>,
    /// The user's picks. Without one, the page or the analysis picks.
    pub chosen_layer: RwSignal<Option<String>>,
    pub chosen_classes: RwSignal<Option<Vec<String>>>,
    pub picks: Picks,
    pub controller: RwSignal<ControllerState>,
    pub models: Models,
    pub lab: Lab,
    pub learn: Learn,
    pub saved: Saved,
    pub linking: Linking,
    pub hashes: Fingerprints,
    /// Those of the data sets and studies that were opened, the latest first.
    pub(crate) recent_files: StoredValue<Vec<Vec<FileKey>>>,
    pub activity: RwSignal<Activity>,
    pub progress: RwSignal<Option<Progress>>,
    /// Why the last change or job failed.
    pub failure: RwSignal<Option<String>>,
    pub results: Results,
    pub answers: Answers,
    /// The task whose answer is being filled in.
    pub running: RwSignal<Option<Task>>,
    pub(crate) work: StoredValue<Option<AbortHandle>>,
    /// Changes that have not been applied yet.
    pub(crate) changes: StoredValue<Vec<Change>>,
}

/// What the user singled out within the views. A pick that the data no longer has counts as none.
#[derive(Clone, Copy, Default)]
pub struct Picks {
    pub pair: RwSignal<Option<Vec<String>>>,
    pub triple: RwSignal<Option<Vec<String>>>,
    pub checkpoint: RwSignal<Option<String>>,
    /// The layer that is followed through training, by its name within a checkpoint.
    pub followed_layer: RwSignal<Option<String>>,
    /// The two layers of the step whose pairs are shown.
    pub step: RwSignal<Option<Vec<String>>>,
    /// The two layers of a free comparison.
    pub sides: RwSignal<Option<[String; 2]>>,
    pub spectrum_classes: RwSignal<Option<Vec<String>>>,
    pub spectrum_relabelings: RwSignal<Option<usize>>,
}

/// What is known so far about the pairs or triples of one layer.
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
        let tab = RwSignal::default();
        let [pair_settings, triple_settings] = [Tab::Pairs, Tab::Triples].map(|tab| RwSignal::new(tab.defaults()));
        let state = State {
            engine: Engine::start(),
            loaded: RwSignal::default(),
            tab,
            settings: Memo::new(move |_| match tab.get() {
                Tab::Triples => triple_settings.get(),
                // It has its own, so no variant of the tests is announced there.
                Tab::Controller => Settings::default(),
                _ => pair_settings.get(),
            }),
            pair_settings,
            triple_settings,
            chosen_layer: RwSignal::default(),
            chosen_classes: RwSignal::default(),
            picks: Picks::default(),
            controller: RwSignal::default(),
            models: Models::default(),
            lab: Lab::default(),
            learn: Learn::default(),
            saved: Saved::default(),
            linking: Linking::default(),
            hashes: Fingerprints::default(),
            recent_files: StoredValue::default(),
            activity: RwSignal::new(Activity::Idle),
            progress: RwSignal::default(),
            failure: RwSignal::default(),
            results: Results::default(),
            answers: Answers::default(),
            running: RwSignal::default(),
            work: StoredValue::default(),
            changes: StoredValue::default(),
        };
        Self(Box::leak(Box::new(state)))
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
        let refused = || {
            self.results.report.with(|report| report.as_ref().is_some_and(|report| report.error.is_some()))
                || self.answers.get(self.usual_task()).is_refused()
        };
        if self.is_busy() {
            "running"
        } else if refused() || self.failure.read().is_some() {
            "error"
        } else if self.has_data() || self.shows_models() && !self.models.files.read().is_empty() {
            "done"
        } else {
            "empty"
        }
    }

    /// The `count` largest among some classes, in natural order.
    pub fn largest(self, among: impl Fn(&String) -> bool, count: usize) -> Vec<String> {
        self.reading(|Reading { classes, .. }| {
            largest_classes(classes, among, count).into_iter().map(|place| classes[place].name.clone()).collect()
        })
    }

    /// The classes that the user chose, or else those that the analysis takes, in natural order.
    pub fn compared_classes(self) -> Vec<String> {
        match self.chosen_classes.get() {
            Some(chosen) => self.largest(|name| chosen.contains(name), chosen.len()),
            None => self.largest(|_| true, DEFAULT_CLASSES),
        }
    }

    /// Why the view in hand cannot take the classes that the user chose.
    pub fn class_problem(self) -> Option<String> {
        let (count, (least, most)) =
            (self.chosen_classes.read().as_ref()?.len(), self.tab.get().classes().into_inner());
        match count {
            _ if self.tab.get() == Tab::Controller => None,
            _ if count < least => {
                Some(format!("Choose at least {} classes.", if least == 2 { "two" } else { "three" }))
            }
            _ if count > most => Some(format!("Choose at most {most} classes for this view, not {count}.")),
            _ => None,
        }
    }

    /// The classes whose certificate is open: the user's, or else the pair that overlaps most, or the triple with the
    /// largest ratio.
    pub fn open_classes(self) -> Option<Vec<String>> {
        let (family, of_triples) = (self.results.family.get()?, self.tab.get() == Tab::Triples);
        let chosen = if of_triples { self.picks.triple } else { self.picks.pair }.get();
        chosen.filter(|classes| family.cell_of(classes).is_some()).or_else(|| {
            let report = self.results.report.read();
            let tests = &report.as_ref()?.tests;
            let ranked = if of_triples { by_ratio(tests) } else { by_overlap(tests) };
            Some(ranked.first().copied().or(tests.first())?.classes.clone())
        })
    }
}

impl Picks {
    pub fn forget_classes(self) {
        [self.pair, self.triple, self.spectrum_classes].iter().for_each(|pick| pick.set(None));
    }

    pub fn forget_layers(self) {
        [self.checkpoint, self.followed_layer].iter().for_each(|pick| pick.set(None));
        self.step.set(None);
        self.sides.set(None);
    }
}

impl Results {
    /// For another view or other data.
    pub fn clear(self) {
        self.family.set(None);
        self.passed_over.set(Vec::new());
        self.blank();
    }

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

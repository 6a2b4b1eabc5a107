//! The lab: its state, and what the user can do. Its work runs on an engine of its own, whatever the tab.

mod work;

use crate::engine::Engine;
use crate::files::Picked;
use crate::loaded::Loaded;
use crate::state::App;
use eulerscope_types::{Choice, LabRecord, LabState, MadeFile, Tab};
use leptos::prelude::*;
use std::rc::Rc;

/// Of the single run, or of the comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The worker does not hold it.
    #[default]
    Absent,
    Running,
    Paused,
    /// Finished, cancelled or failed.
    Ended,
}

#[derive(Clone, Copy, Default)]
pub struct Course {
    pub phase: RwSignal<Phase>,
    pub fraction: RwSignal<f64>,
    pub seconds_left: RwSignal<Option<f64>>,
}

/// A wish for the single run's checkpoints.
#[derive(Clone)]
struct Export {
    training_rows: bool,
    take: Rc<dyn Fn(Vec<MadeFile>) -> Result<(), String>>,
}

/// Files to train on, and how to read them.
type Examples = (Vec<Picked>, Vec<Choice>);

#[derive(Clone, Copy, Default)]
pub struct Lab {
    /// The address follows it, and a link, Back or Forward may set it at any time.
    pub state: RwSignal<LabState>,
    pub results: RwSignal<LabRecord>,
    /// What waits for its examples to be read.
    pub starting: RwSignal<Option<LabState>>,
    pub failure: RwSignal<Option<String>>,
    courses: [Course; 2],
    export: RwSignal<Option<Export>, LocalStorage>,
    engine: Engine,
    is_working: StoredValue<bool>,
    mnist: StoredValue<Option<Vec<Picked>>, LocalStorage>,
    /// The user's data as it was last trained on, which outlasts the lab's own checkpoints being opened.
    table: StoredValue<Option<(Vec<Picked>, Loaded)>, LocalStorage>,
}

impl Lab {
    pub fn course(self, compare: bool) -> Course {
        self.courses[usize::from(compare)]
    }

    /// Whether it is the comparison that starts or runs, if anything does.
    pub fn under_way(self) -> Option<bool> {
        self.starting.read().as_ref().map(|state| state.compare).or_else(|| self.running())
    }

    fn running(self) -> Option<bool> {
        [false, true].into_iter().find(|&compare| self.course(compare).phase.get() == Phase::Running)
    }

    pub fn is_exporting(self) -> bool {
        self.export.read().is_some()
    }

    /// What there is to save or report.
    pub fn record(self) -> Option<LabRecord> {
        Some(self.results.get()).filter(|record| !record.reports.is_empty())
    }

    /// Shows the record of a saved result, in place of the lab's own runs.
    pub fn show(self, record: LabRecord) {
        if *self.results.read_untracked() != record {
            self.starting.set(None);
            self.export.set(None);
            self.courses.iter().for_each(|course| course.phase.set(Phase::Absent));
            self.engine.cancel();
            self.engine.close();
            self.results.set(record);
        }
    }

    /// The run that is going on waits, and can be resumed.
    pub fn pause(self) {
        untrack(|| self.running()).into_iter().for_each(|compare| self.course(compare).phase.set(Phase::Paused));
    }

    pub fn resume(self, compare: bool) {
        self.pause();
        self.course(compare).phase.set(Phase::Running);
        self.work();
    }

    /// What it has shown so far stays.
    pub fn cancel(self, compare: bool) {
        if self.starting.write().take_if(|state| state.compare == compare).is_none() {
            self.course(compare).phase.set(Phase::Ended);
        }
    }

    /// Has the checkpoints written between two stretches of training, and hands them to `take`.
    pub fn export(self, training_rows: bool, take: impl Fn(Vec<MadeFile>) -> Result<(), String> + 'static) {
        self.export.set(Some(Export { training_rows, take: Rc::new(take) }));
        self.work();
    }
}

impl App {
    /// Whether the loaded files are the user's, and not the lab's checkpoints or a saved result alone.
    pub fn has_table(self) -> bool {
        let is_from_lab = |name: &str| eulerscope_types::CHECKPOINT_FILES.contains(&name);
        self.reading(|reading| {
            reading.saved.as_ref().is_none_or(|saved| saved.has_sources())
                && reading.files.iter().any(|file| !is_from_lab(&file.name))
        })
    }

    /// Whether another table has been loaded, or the same one read in another way, since the last training on one.
    pub fn has_other_table(self) -> bool {
        let differs = |(_, kept): &(_, Loaded)| {
            let loaded = self.loaded.read();
            kept.data_files() != loaded.data_files() || kept.choices() != loaded.choices()
        };
        self.has_table() && self.lab.table.read_value().as_ref().is_some_and(differs)
    }

    /// The data that the view in hand stands on. The lab keeps to its table when its checkpoints are loaded.
    pub fn data_of_view<T>(self, part: impl FnOnce(&Loaded) -> T) -> T {
        let (table, loaded) = (self.lab.table.read_value(), self.loaded.read());
        let kept = table.as_ref().filter(|_| self.tab.get() == Tab::Lab && !self.has_table());
        part(kept.map_or(&loaded, |(_, kept)| kept))
    }

    /// Trains one network or all the arms, with the lab's settings.
    pub fn train(self, compare: bool) {
        let lab = self.lab;
        let mut state = LabState { compare, ..lab.state.get_untracked() };
        if state.uses_loaded_data() && untrack(|| self.has_table()) {
            state.layer.take_if(|layer| untrack(|| self.layer_named(layer)).is_none());
            let loaded = self.loaded.get_untracked();
            let files = loaded
                .data_files()
                .into_iter()
                .filter_map(|key| self.engine.picked(&key).map(|file| Picked { name: key.name, ..file }))
                .collect();
            lab.table.set_value(Some((files, loaded)));
        }
        lab.pause();
        lab.failure.set(None);
        lab.state.set(state.clone());
        lab.starting.set(Some(state));
        lab.work();
    }

    /// What is under way starts again with the new settings.
    pub fn set_lab(self, state: LabState) {
        let old = self.lab.state.get_untracked();
        let is_affected = |&compare: &bool| !LabState { compare, ..old }.same_run(&state);
        let affected = untrack(|| self.lab.under_way()).filter(is_affected);
        self.lab.state.set(state);
        affected.into_iter().for_each(|compare| self.train(compare));
    }
}

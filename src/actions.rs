//! What the user can do. Each action gives up the work in hand, so no stale result can arrive.

use crate::analysing::WRONG_REPLY;
use crate::changes::{self, Change, Loaded};
use crate::files::Picked;
use crate::message_of;
use crate::state::{Activity, App};
use eulerscope_types::{Dataset, FileKey, Reply, Settings, Tab, Task};
use futures::future::{AbortHandle, Abortable};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;

impl App {
    /// Takes files as `Change::Drop` or `Change::Add`.
    pub fn take(self, picked: Vec<Picked>, change: fn(Vec<FileKey>) -> Change) {
        if !picked.is_empty() {
            self.change(change(self.engine.register(picked)));
        }
    }

    /// Drops files that have yet to be listed or fetched.
    pub fn drop_when_ready(self, picked: impl Future<Output = Result<Vec<Picked>, JsValue>> + 'static) {
        self.begin(Activity::Opening, async move {
            let picked = picked.await.map_err(|error| format!("The files did not arrive: {}", message_of(&error)))?;
            if picked.is_empty() {
                return Err("There are no files in what was dropped.".into());
            }
            self.changes.write_value().push(Change::Drop(self.engine.register(picked)));
            self.apply_changes().await
        });
    }

    /// Drops files that an engine made, and opens them in a view.
    pub fn open_made(self, files: Vec<eulerscope_types::MadeFile>, tab: Tab) {
        self.drop_when_ready(async move { files.iter().map(crate::files::made).collect() });
        self.show(tab);
    }

    /// Opens a toy data set in a view.
    pub fn open_toy(self, toy: eulerscope_types::Toy, tab: Tab) {
        self.drop_when_ready(async move {
            match self.run(Dataset::default(), Task::Learn(eulerscope_types::LearnTask::File(toy))).await? {
                Reply::Made(files) => files.iter().map(crate::files::made).collect(),
                _ => Err(WRONG_REPLY.into()),
            }
        });
        self.show(tab);
    }

    pub fn change(self, change: Change) {
        self.changes.write_value().push(change);
        self.begin(Activity::Opening, self.apply_changes());
    }

    pub fn show(self, tab: Tab) {
        if tab == self.tab.get_untracked() {
            return;
        }
        self.tab.set(tab);
        self.results.family.set(None);
        self.results.passed_over.set(Vec::new());
        self.results.blank();
        // Files that are on their way go on to the new view by themselves.
        if self.activity.get_untracked() != Activity::Opening {
            self.restart();
        }
    }

    /// Runs a task that waits to be asked for. Work that the view had in hand goes on afterwards.
    pub fn ask(self, task: Task) {
        let interrupts = self.activity.get_untracked() == Activity::Analysing;
        self.begin(Activity::Analysing, async move {
            self.answer(task).await?;
            if interrupts { self.analyse().await } else { Ok(()) }
        });
    }

    pub fn choose_checkpoint(self, checkpoint: String) {
        self.picks.checkpoint.set(Some(checkpoint));
        self.restart();
    }

    pub fn choose_layer(self, layer: String) {
        self.chosen_layer.set(Some(layer));
        self.restart();
    }

    pub fn choose_classes(self, classes: Option<Vec<String>>) {
        self.chosen_classes.set(classes);
        self.results.family.set(None);
        self.restart();
    }

    pub fn use_settings(self, settings: Settings) {
        if self.tab.get_untracked() == Tab::Triples { self.triple_settings } else { self.pair_settings }.set(settings);
        self.restart();
    }

    /// Brings the results up to date with the data, the picks and the settings.
    pub fn restart(self) {
        self.results.blank();
        if self.changes.read_value().is_empty() {
            self.begin(Activity::Analysing, self.analyse());
        } else {
            self.begin(Activity::Opening, self.apply_changes());
        }
    }

    pub fn cancel(self) {
        self.stop();
        self.settle();
    }

    fn stop(self) {
        if let Some(work) = self.work.write_value().take() {
            work.abort();
        }
        self.engine.cancel();
        self.progress.set(None);
        self.running.set(None);
    }

    /// Gives up the work in hand for this. Its error becomes the failure on screen.
    pub fn begin(self, activity: Activity, work: impl Future<Output = Result<(), String>> + 'static) {
        self.stop();
        self.failure.set(None);
        self.activity.set(activity);
        let (handle, registration) = AbortHandle::new_pair();
        self.work.set_value(Some(handle));
        spawn_local(async move {
            if let Ok(outcome) = Abortable::new(work, registration).await {
                self.failure.set(outcome.err());
                self.settle();
            }
        });
    }

    fn settle(self) {
        if !self.changes.read_value().is_empty() {
            self.changes.set_value(Vec::new());
            // Controls that the user moved go back to what is still loaded.
            self.loaded.notify();
        }
        self.engine.forget_all_but(&self.loaded.read_untracked().dataset.files);
        self.progress.set(None);
        self.running.set(None);
        self.activity.set(Activity::Idle);
    }

    async fn apply_changes(self) -> Result<(), String> {
        let open = async |dataset: Dataset| match self.run(dataset.clone(), Task::Open).await? {
            Reply::Opened(reading) => Ok(Loaded { dataset, reading }),
            _ => Err(WRONG_REPLY.into()),
        };
        let loaded = changes::apply(&self.loaded.get_untracked(), &self.changes.get_value(), &open).await?;
        self.changes.set_value(Vec::new());
        self.adopt(loaded);
        self.progress.set(None);
        self.activity.set(Activity::Analysing);
        self.analyse().await
    }

    /// Keeps those of the user's picks that still mean something.
    fn adopt(self, loaded: Loaded) {
        let earlier = self.loaded.get_untracked();
        let replaced = loaded.replaces(&earlier);
        let layers = &loaded.reading.layers;
        self.chosen_layer.write().take_if(|name| replaced || layers.iter().all(|layer| layer.name != *name));
        if replaced || loaded.reading.classes != earlier.reading.classes {
            self.chosen_classes.set(None);
            self.picks.forget_classes();
        }
        if replaced {
            self.picks.forget_layers();
            // A range belongs to its data, and new data is not taken for the control unasked.
            for settings in [self.pair_settings, self.triple_settings] {
                settings.update(|settings| (settings.r_max, settings.shuffle_labels) = (None, false));
            }
        }
        if let Some(saved) = loaded.reading.saved.as_ref().filter(|_| replaced) {
            self.set_view(saved.view.clone());
        }
        self.answers.clear();
        self.results.family.set(None);
        self.results.blank();
        self.loaded.set(loaded);
    }
}

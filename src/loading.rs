//! From files that the user gives to the loaded data.

use crate::analysing::WRONG_REPLY;
use crate::changes::{self, Change};
use crate::files::{self, Picked};
use crate::link::{Awaited, Origin};
use crate::loaded::Loaded;
use crate::state::{Activity, App};
use eulerscope_types::{Choice, Dataset, FileKey, LearnTask, MadeFile, Reply, Tab, Task, Toy, View};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

/// Back and Forward find the files of so many data sets without asking.
const DATA_SETS_KEPT: usize = 8;

impl App {
    /// Takes files as `Change::Drop` or `Change::Add`.
    pub fn take(self, picked: Vec<Picked>, change: fn(Vec<FileKey>) -> Change) {
        if picked.is_empty() {
            return;
        }
        match self.awaits_own_files() {
            true => self.begin(Activity::Opening, self.supply(picked)),
            false if untrack(|| self.shows_models()) => self.begin(Activity::Opening, self.take_models(picked)),
            false => self.change(change(self.engine.register(picked))),
        }
    }

    fn awaits_own_files(self) -> bool {
        let is_for_this_tab = |awaited: &Awaited| (awaited.link.view.tab == Tab::Models) == self.shows_models();
        untrack(|| {
            self.linking.awaited.read().as_ref().is_some_and(|one| is_for_this_tab(one) && one.lacks_own_files())
        })
    }

    /// Drops files that have yet to be listed or fetched.
    pub fn drop_when_ready(self, picked: impl Future<Output = Result<Vec<Picked>, JsValue>> + 'static) {
        let are_models = untrack(|| self.shows_models());
        self.begin(Activity::Opening, async move {
            let picked = picked.await.map_err(files::not_arrived)?;
            if picked.is_empty() {
                return Err("There are no files in what was dropped.".into());
            }
            if self.awaits_own_files() && picked.iter().all(|file| file.origin.is_none()) {
                return self.supply(picked).await;
            }
            if are_models {
                return self.take_models(picked).await;
            }
            self.changes.write_value().push(Change::Drop(self.engine.register(picked)));
            self.apply_changes().await
        });
    }

    /// Drops files that an engine made, and opens them in a view.
    pub fn open_made(self, made: Vec<MadeFile>, tab: Tab) {
        self.linking.awaited.set(None);
        self.drop_when_ready(async move { made.iter().map(files::made).collect() });
        self.show(tab);
    }

    /// Opens a toy data set in a view.
    pub fn open_toy(self, toy: Toy, tab: Tab) {
        self.drop_when_ready(self.toy_file(toy));
        self.show(tab);
    }

    pub(crate) async fn toy_file(self, toy: Toy) -> Result<Vec<Picked>, JsValue> {
        let reply = self.run(Dataset::default(), Task::Learn(LearnTask::File(toy.clone()))).await?;
        let Reply::Made(made) = reply else { return Err(WRONG_REPLY.into()) };
        made.iter().map(|file| Ok(Picked { origin: Some(Origin::Toy(toy.clone())), ..files::made(file)? })).collect()
    }

    pub fn change(self, change: Change) {
        self.changes.write_value().push(change);
        self.begin(Activity::Opening, self.apply_changes());
    }

    /// The files that are loaded, those that Back may need, and those that a link has gathered. The latest first.
    pub(crate) fn kept_files(self) -> Vec<FileKey> {
        let gathered = self.linking.awaited.get_untracked().into_iter().flat_map(|awaited| awaited.found).flatten();
        let present = [self.loaded.read_untracked().dataset.files.clone(), self.models.files.get_untracked()];
        self.recent_files.get_value().into_iter().chain(present).flatten().chain(gathered).collect()
    }

    pub(crate) fn remember(self, files: &[FileKey]) {
        self.recent_files.update_value(|recent| {
            recent.retain(|earlier| earlier != files);
            recent.insert(0, files.into());
            recent.truncate(DATA_SETS_KEPT);
        });
    }

    pub(crate) async fn open(self, dataset: Dataset) -> Result<Loaded, String> {
        if dataset.files.is_empty() {
            return Ok(Loaded::default());
        }
        match self.run(dataset.clone(), Task::Open).await? {
            Reply::Opened(reading) => Ok(Loaded { dataset, reading }),
            _ => Err(WRONG_REPLY.into()),
        }
    }

    pub(crate) async fn apply_changes(self) -> Result<(), String> {
        let open = async |mut dataset: Dataset| {
            if self.tab.get_untracked() == Tab::Controller && dataset.choices.is_empty() {
                dataset.choices.push(Choice::OptionalLabels);
            }
            self.open(dataset).await
        };
        let loaded = changes::apply(&self.loaded.get_untracked(), &self.changes.get_value(), &open).await?;
        self.adopt(loaded, None);
        self.analyse().await
    }

    /// Takes the `view` that comes with the data, or else keeps those of the user's picks that still mean something.
    pub(crate) fn adopt(self, loaded: Loaded, view: Option<View>) {
        let (earlier, reading) = (self.loaded.get_untracked(), &loaded.reading);
        let replaced = loaded.replaces(&earlier);
        if replaced || reading.classes != earlier.reading.classes {
            self.chosen_classes.set(None);
            self.picks.forget_classes();
        }
        if replaced {
            self.chosen_layer.set(None);
            self.picks.forget_layers();
            self.controller.update(|state| *state = state.for_other_data());
            // A range belongs to its data, and new data is not taken for the control unasked.
            for settings in [self.pair_settings, self.triple_settings] {
                settings.update(|settings| (settings.r_max, settings.shuffle_labels) = (None, false));
            }
        }
        let forgets_lab_layer = replaced && view.is_none();
        if let Some(view) = view.or_else(|| Some(reading.saved.as_ref().filter(|_| replaced)?.view.clone())) {
            self.set_view(view);
        }
        let is_class = |name: &String| reading.classes.iter().any(|class| class.name == *name);
        self.chosen_classes.write().take_if(|names| !names.iter().all(is_class));
        self.chosen_layer.write().take_if(|name| reading.layers.iter().all(|layer| layer.name != *name));

        self.remember(&loaded.dataset.files);
        self.linking.awaited.set(None);
        self.linking.remark.set(None);
        self.linking.extras_due.set(Vec::new());
        self.changes.set_value(Vec::new());
        self.answers.clear();
        self.results.clear();
        self.loaded.set(loaded);
        if forgets_lab_layer && untrack(|| self.has_table()) {
            self.lab.state.maybe_update(|state| state.layer.take().is_some());
        }
        self.progress.set(None);
        self.activity.set(Activity::Analysing);
        self.start_fingerprints();
    }
}

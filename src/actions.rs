//! What the user can do. Each action gives up the work in hand, so no stale result can arrive.

use crate::changes::{self, Change, Loaded};
use crate::family::Family;
use crate::files::Picked;
use crate::message_of;
use crate::state::{Activity, App};
use eulerscope_types::{Dataset, Event, FileKey, LayerReport, LayerRequest, Note, Reply, Settings, Task};
use futures::future::{AbortHandle, Abortable};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;

const WRONG_REPLY: &str = "The engine answered another question than it was asked. Reloading the page may help.";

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

    pub fn change(self, change: Change) {
        self.changes.write_value().push(change);
        self.begin(Activity::Opening, self.apply_changes());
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
        self.settings.set(settings);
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
    }

    fn begin(self, activity: Activity, work: impl Future<Output = Result<(), String>> + 'static) {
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
        self.activity.set(Activity::Idle);
    }

    async fn run(self, dataset: Dataset, task: Task) -> Result<Reply, String> {
        self.engine.run(dataset, task, move |event| self.hear(event)).await
    }

    fn hear(self, event: Event) {
        let results = self.results;
        match event {
            Event::Progress(progress) => self.progress.set(Some(progress)),
            Event::Planned(classes) => {
                if results.family.get_untracked().is_none_or(|family| *family.classes != classes) {
                    results.family.set(Some(Family::new(classes)));
                }
            }
            Event::Layer(_) | Event::Compared(_) | Event::Swept(_) => {}
            Event::Tested(test, evidence) => {
                if let Some(family) = results.family.get_untracked() {
                    family.record(*test, Some(*evidence));
                    *results.tested.write() += 1;
                }
            }
        }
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
            self.chosen_pair.set(None);
        }
        if replaced {
            self.settings.write().r_max = None;
        }
        self.results.family.set(None);
        self.results.blank();
        self.loaded.set(loaded);
    }

    async fn analyse(self) -> Result<(), String> {
        let (Loaded { dataset, reading }, results) = (self.loaded.get_untracked(), self.results);
        let candidates: Vec<String> = match self.chosen_layer.get_untracked() {
            Some(layer) => vec![layer],
            None => reading.layers.into_iter().rev().map(|layer| layer.name).collect(),
        };
        results.layer.set(candidates.first().cloned());
        results.passed_over.set(Vec::new());
        let too_few_classes = untrack(|| self.has_too_few_classes());
        let Some(first) = candidates.first().filter(|_| reading.questions.is_empty() && !too_few_classes) else {
            return Ok(());
        };
        if reading.classes.is_empty() {
            let Reply::Scatter(scatter) = self.run(dataset, Task::Scatter { layer: first.clone() }).await? else {
                return Err(WRONG_REPLY.into());
            };
            results.scatter.set(Some(scatter));
            return Ok(());
        }
        for layer in &candidates {
            let report = self.test_pairs(&dataset, layer).await?;
            if candidates.len() == 1 || !is_useless(&report) {
                self.publish(report);
                return Ok(());
            }
            results.passed_over.write().push(report);
        }
        // With no layer to turn to, the first pick shows what is wrong.
        results.passed_over.set(Vec::new());
        self.publish(self.test_pairs(&dataset, first).await?);
        Ok(())
    }

    async fn test_pairs(self, dataset: &Dataset, layer: &str) -> Result<LayerReport, String> {
        self.results.layer.set(Some(layer.into()));
        self.results.blank();
        let (classes, settings) = (self.chosen_classes.get_untracked(), self.settings.get_untracked());
        match self.run(dataset.clone(), Task::Pairs(LayerRequest { layer: layer.into(), classes, settings })).await? {
            Reply::Family(report) => Ok(*report),
            _ => Err(WRONG_REPLY.into()),
        }
    }

    fn publish(self, report: LayerReport) {
        match self.results.family.get_untracked() {
            Some(family) if report.error.is_none() => {
                report.tests.iter().for_each(|test| family.record(test.clone(), None));
            }
            _ => self.results.family.set(None),
        }
        self.results.report.set(Some(report));
    }
}

fn is_useless(report: &LayerReport) -> bool {
    report.error.is_some() || report.notes.contains(&Note::ConstantLayer)
}

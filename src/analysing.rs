//! The work behind the view in hand, and where its results go.

use crate::family::Family;
use crate::loaded::Loaded;
use crate::state::App;
use eulerscope_types::{Dataset, Event, LayerReport, LayerRequest, Note, Reply, Tab, Task};
use leptos::prelude::*;

pub const WRONG_REPLY: &str = "The engine answered another question than it was asked. Reloading the page may help.";

impl App {
    /// Does whatever the view in hand still lacks.
    pub(crate) async fn analyse(self) -> Result<(), String> {
        let tab = self.tab.get_untracked();
        if tab == Tab::Models {
            return self.study().await;
        }
        let lacks_labels = tab != Tab::Controller && untrack(|| self.reading(|reading| reading.classes.is_empty()));
        let needs_layer = lacks_labels || untrack(|| tab.has_family() && self.has_input());
        if needs_layer && self.results.report.read_untracked().is_none() {
            self.analyse_layer().await?;
        }
        match untrack(|| self.usual_task()) {
            Some(task) => self.answer(task).await,
            None => Ok(()),
        }
    }

    /// Fills in the answer to a task, unless that is complete.
    pub(crate) async fn answer(self, task: Task) -> Result<(), String> {
        let answer = untrack(|| self.answers.of(&task));
        if answer.read_untracked().finished {
            return Ok(());
        }
        self.progress.set(None);
        self.running.set(Some(task.clone()));
        let (dataset, growing) = (self.loaded.read_untracked().dataset.clone(), answer.clone());
        let hear = move |event| match event {
            Event::Progress(progress) => self.progress.set(Some(progress)),
            part => growing.write().add(part),
        };
        let reply = self.engine.run(dataset, task.clone(), hear).await?;
        self.note_finished(&task);
        answer.write().finish(reply);
        self.running.set(None);
        Ok(())
    }

    pub(crate) async fn run(self, dataset: Dataset, task: Task) -> Result<Reply, String> {
        let reply = self.engine.run(dataset, task.clone(), move |event| self.hear(event)).await?;
        self.note_finished(&task);
        Ok(reply)
    }

    fn hear(self, event: Event) {
        let results = self.results;
        match event {
            Event::Progress(progress) => self.progress.set(Some(progress)),
            Event::Planned(classes) => {
                if results.family.get_untracked().is_none_or(|family| *family.classes != classes) {
                    results.family.set(Some(Family::new(classes, *self.tab.get_untracked().classes().start())));
                }
            }
            Event::Tested(test, evidence) => {
                if let Some(family) = results.family.get_untracked() {
                    family.record(*test, Some(*evidence));
                    *results.tested.write() += 1;
                }
            }
            _ => {}
        }
    }

    async fn analyse_layer(self) -> Result<(), String> {
        let (Loaded { dataset, reading }, results) = (self.loaded.get_untracked(), self.results);
        let candidates: Vec<String> = match self.chosen_layer.get_untracked() {
            Some(layer) => vec![layer],
            None => reading.layers.into_iter().rev().map(|layer| layer.name).collect(),
        };
        results.layer.set(candidates.first().cloned());
        results.passed_over.set(Vec::new());
        let classes_fit = untrack(|| self.class_problem().is_none());
        let Some(first) = candidates.first().filter(|_| reading.questions.is_empty() && classes_fit) else {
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
            let report = self.test_family(&dataset, layer).await?;
            if candidates.len() == 1 || !is_useless(&report) {
                self.publish(report).await;
                return Ok(());
            }
            results.passed_over.write().push(report);
        }
        // With no layer to turn to, the first pick shows what is wrong.
        results.passed_over.set(Vec::new());
        self.publish(self.test_family(&dataset, first).await?).await;
        Ok(())
    }

    async fn test_family(self, dataset: &Dataset, layer: &str) -> Result<LayerReport, String> {
        self.results.layer.set(Some(layer.into()));
        self.results.blank();
        let request = LayerRequest {
            layer: layer.into(),
            classes: self.chosen_classes.get_untracked(),
            settings: self.settings.get_untracked(),
        };
        let task = if self.tab.get_untracked() == Tab::Triples { Task::Triples } else { Task::Pairs };
        match self.run(dataset.clone(), task(request)).await? {
            Reply::Family(report) => Ok(*report),
            _ => Err(WRONG_REPLY.into()),
        }
    }

    async fn publish(self, report: LayerReport) {
        match self.results.family.get_untracked() {
            Some(family) if report.error.is_none() => family.conclude(&report.tests).await,
            _ => self.results.family.set(None),
        }
        self.results.report.set(Some(report));
    }
}

fn is_useless(report: &LayerReport) -> bool {
    report.error.is_some() || report.notes.contains(&Note::ConstantLayer)
}

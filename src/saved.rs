//! Saving, and saved results.

use crate::analysing::WRONG_REPLY;
use crate::download;
use crate::state::App;
use eulerscope_types::{
    Analysis, Contents, Dataset, Entry, NOT_SAVED, Reply, SAVED_EXTENSION, SavedInfo, SavedReply, SavedTask, Settings,
    Task, Verification, View, base_name,
};
use futures::FutureExt;
use leptos::prelude::*;

/// Both belong to the data set beside them, and count as nothing once another is loaded.
#[derive(Clone, Copy, Default)]
pub struct Saved {
    /// In the order in which they first finished.
    finished: RwSignal<(Dataset, Vec<Task>)>,
    verified: RwSignal<Option<(Dataset, Verification)>>,
}

impl App {
    pub fn saved_info<T>(self, part: impl FnOnce(&SavedInfo) -> T) -> Option<T> {
        self.reading(|reading| reading.saved.as_deref().map(part))
    }

    /// Remembers that a task has its answer, since the worker that gave it may be gone by the time of saving.
    pub(crate) fn note_finished(self, task: &Task) {
        let is_from_file = untrack(|| self.saved_info(|info| !info.has_sources() || info.answered.contains(task)));
        if task.title().is_none() || is_from_file == Some(true) {
            return;
        }
        let (dataset, finished) = (&self.loaded.read_untracked().dataset, &mut *self.saved.finished.write());
        if finished.0 != *dataset {
            *finished = (dataset.clone(), Vec::new());
        }
        if !finished.1.contains(task) {
            finished.1.push(task.clone());
        }
    }

    /// All that could be saved, and whether it is unless the user says otherwise: not if its settings were given up.
    pub fn savable(self) -> Vec<(Entry, bool)> {
        let in_file = self.saved_info(|info| info.entries.iter().map(|(entry, _)| (entry.clone(), true)).collect());
        let (mut entries, (dataset, tasks)): (Vec<_>, _) = (in_file.unwrap_or_default(), self.saved.finished.get());
        let (classes, [of_pairs, of_triples]) =
            (self.chosen_classes.get(), [self.pair_settings, self.triple_settings].map(|settings| settings.get()));
        let is_current = |task: &Task| match task {
            Task::Controller(request) => *request == self.controller_request(),
            Task::Redraws(request) | Task::Mixup(request) => request.settings == of_pairs,
            Task::Spectrum(request) => {
                of_triples == Settings { relabelings: of_triples.relabelings, ..request.settings.clone() }
            }
            Task::Triples(_) | Task::NullFloor(_) => task.terms() == Some((&classes, &of_triples)),
            _ => task.terms() == Some((&classes, &of_pairs)),
        };
        if self.loaded.read().dataset == dataset {
            entries.extend(tasks.iter().map(|task| (Entry::Answer(task.clone().into()), is_current(task))));
        }
        // The lab's record grows from that of the saved result, and then takes its place.
        if let Some(record) = self.lab.record() {
            entries.retain(|(entry, _)| match entry {
                Entry::Lab(earlier) => !earlier.reports.iter().all(|report| record.reports.contains(report)),
                Entry::Answer(_) => true,
            });
            entries.push((Entry::Lab(record.into()), true));
        }
        entries
    }

    /// Everything that has finished at the present settings, as one analysis. Call it within `begin`.
    pub async fn gather(self) -> Result<Analysis, String> {
        let entries =
            untrack(|| self.savable()).into_iter().filter(|&(_, is_current)| is_current).map(|(entry, _)| entry);
        let (dataset, contents) = self.contents(entries.collect()).await?;
        match self.run(dataset, Task::Saved(SavedTask::Gather(contents))).await? {
            Reply::Saved(reply) => match *reply {
                SavedReply::Gathered(analysis) => Ok(*analysis),
                SavedReply::Verified(_) => Err(WRONG_REPLY.into()),
            },
            _ => Err(WRONG_REPLY.into()),
        }
    }

    /// Calls `ended` once the file is handed over, or has failed.
    pub fn save(self, entries: Vec<Entry>, ended: impl FnOnce() + 'static) {
        let save = async move {
            let (dataset, contents) = self.contents(entries).await?;
            let task = SavedTask::Write(contents, untrack(|| self.name_for(&dataset)));
            let Reply::Made(files) = self.run(dataset, Task::Saved(task)).await? else {
                return Err(WRONG_REPLY.into());
            };
            download::made(&files, "application/octet-stream")
        };
        self.interrupt(save.inspect(|_| ended()));
    }

    pub fn verify(self) {
        self.saved.verified.set(None);
        self.interrupt(async move {
            let dataset = self.loaded.read_untracked().dataset.clone();
            let Reply::Saved(reply) = self.run(dataset.clone(), Task::Saved(SavedTask::Verify)).await? else {
                return Err(WRONG_REPLY.into());
            };
            let SavedReply::Verified(verification) = *reply else { return Err(WRONG_REPLY.into()) };
            self.saved.verified.set(Some((dataset, verification)));
            Ok(())
        });
    }

    pub fn verification(self) -> Option<Verification> {
        self.saved.verified.get().filter(|(dataset, _)| self.loaded.read().dataset == *dataset).map(|(_, found)| found)
    }

    /// Whether the saved result has the answer, and the page is free to take it.
    pub fn can_replay(self, task: &Task) -> bool {
        !self.is_busy()
            && self.failure.read().as_ref().is_none_or(|failure| failure.contains(NOT_SAVED))
            && self.saved_info(|info| info.answered.contains(task)) == Some(true)
    }

    /// Where nothing can be computed, a tab opens on what the saved result has for it.
    pub fn show_saved_part_of_tab(self) {
        let held = |info: &SavedInfo| self.view().nearest_of(info.entries.iter().map(|(_, view)| view.clone()));
        if let Some(view) = untrack(|| self.saved_info(|info| held(info).filter(|_| !info.has_sources()))?) {
            self.go_to(view);
        }
    }

    /// Shows a section of the saved result.
    pub fn show_entry(self, entry: Entry, view: View) {
        self.go_to(view);
        if let Entry::Lab(record) = entry {
            self.lab.show(*record);
        }
    }

    /// Runs of the lab alone say nothing of whatever data is loaded.
    async fn contents(self, entries: Vec<Entry>) -> Result<(Dataset, Box<Contents>), String> {
        let (mut view, mut sources) = (untrack(|| self.view()), Vec::new());
        view.selection.layer = view.selection.layer.or(self.results.layer.get_untracked());
        if entries.iter().all(|entry| matches!(entry, Entry::Lab(_))) {
            view = View { tab: view.tab, lab: view.lab, ..View::default() };
            return Ok((Dataset::default(), Contents { entries, sources, view }.into()));
        }
        if untrack(|| self.saved_info(|_| ())).is_none() {
            sources = self.fingerprints().await?;
        }
        Ok((self.loaded.read_untracked().dataset.clone(), Contents { entries, sources, view }.into()))
    }

    /// That of the open saved result, or else of the first file or its folder.
    fn name_for(self, dataset: &Dataset) -> String {
        let saved = self.saved_info(|info| base_name(&info.file).to_string());
        let first = || self.reading(|reading| Some(reading.files.first()?.name.split('/').next()?.to_string()));
        let name = saved.or_else(first).filter(|_| !dataset.files.is_empty()).unwrap_or("lab".into());
        name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_string() + SAVED_EXTENSION
    }
}

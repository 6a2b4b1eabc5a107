//! The study of many models. Its files are its own, beside whatever the other views have loaded.

use crate::analysing::WRONG_REPLY;
use crate::files::Picked;
use crate::state::{Activity, App};
use eulerscope_types::{
    Dataset, FileKey, Reply, Roster, StudyReport, StudyRequest, StudyScope, StudyState, StudyTask, Tab, Task, View,
};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
pub struct Models {
    pub state: RwSignal<StudyState>,
    pub files: RwSignal<Vec<FileKey>>,
    pub roster: RwSignal<Roster>,
    /// Drops that have yet to open.
    arriving: StoredValue<Vec<Vec<FileKey>>>,
    /// The answer for `files`.
    found: RwSignal<Option<(StudyRequest, Arc<StudyReport>)>>,
}

impl Models {
    /// Without those that have no row.
    pub fn files_in_use(self) -> Vec<FileKey> {
        let strays = &self.roster.read().files_without_row;
        let mut files = Vec::from_iter(self.files.get().into_iter().filter(|key| !strays.contains(&key.name)));
        files.sort_by(|one, other| one.name.cmp(&other.name));
        files
    }
}

impl App {
    pub fn shows_models(self) -> bool {
        self.tab.get() == Tab::Models
    }

    pub(crate) fn study_request(self) -> StudyRequest {
        StudyRequest { scope: self.models.state.read().scope.clone(), settings: self.pair_settings.get() }
    }

    /// The answer to the request as it stands.
    pub fn study_report(self) -> Option<Arc<StudyReport>> {
        self.models.found.get().filter(|(request, _)| *request == self.study_request()).map(|(_, report)| report)
    }

    pub fn set_scope(self, scope: StudyScope) {
        self.models.state.write().scope = scope;
        self.follow_change();
    }

    pub fn close_models(self) {
        let view = View { study: StudyState::default(), ..untrack(|| self.view()) };
        self.begin(Activity::Opening, self.adopt_models(Vec::new(), view));
    }

    async fn ask_study(self, files: Vec<FileKey>, task: StudyTask) -> Result<StudyReport, String> {
        match self.run(Dataset { files, choices: Vec::new() }, Task::Study(task)).await? {
            Reply::Study(report) => Ok(*report),
            _ => Err(WRONG_REPLY.into()),
        }
    }

    async fn roster_of(self, files: &[FileKey], scope: &StudyScope) -> Result<Roster, String> {
        if files.is_empty() {
            return Ok(Roster::default());
        }
        Ok(self.ask_study(files.into(), StudyTask::List(scope.columns.clone())).await?.roster)
    }

    /// Nothing changes unless the files can be read. Earlier drops that had not opened yet are taken first.
    pub(crate) async fn take_models(self, picked: Vec<Picked>) -> Result<(), String> {
        let dropped = self.engine.register(picked);
        // The files of a drop that failed or was cancelled are forgotten.
        self.models.arriving.write_value().retain(|files| files.iter().all(|key| self.engine.picked(key).is_some()));
        self.models.arriving.write_value().push(dropped);
        let (mut files, mut table) = (self.models.files.get_untracked(), self.models.roster.get_untracked().table);
        let mut scope = None;
        for dropped in self.models.arriving.get_value() {
            let alone = self.roster_of(&dropped, &StudyScope::default()).await?;
            // A table with some of its models replaces the study. Other files join it, in place of their namesakes.
            if !alone.models.is_empty() {
                files.clear();
                scope =
                    Some(StudyScope { mixup: self.models.state.read_untracked().scope.mixup, ..Default::default() });
            }
            let is_old_table = |key: &FileKey| alone.table.is_some() && Some(&key.name) == table.as_ref();
            files.retain(|key| !is_old_table(key) && dropped.iter().all(|new| new.name != key.name));
            files.extend(dropped);
            table = alone.table.or(table);
        }
        let roles = scope.clone().unwrap_or_else(|| self.models.state.get_untracked().scope);
        let roster = self.roster_of(&files, &roles).await?;
        if let Some(scope) = scope {
            self.models.state.set(StudyState { scope, ..Default::default() });
        }
        self.keep_models(files, roster);
        self.analyse().await
    }

    /// Nothing changes unless the files can be read. The `view` comes with them.
    pub(crate) async fn adopt_models(self, files: Vec<FileKey>, view: View) -> Result<(), String> {
        let roster = self.roster_of(&files, &view.study.scope).await?;
        self.set_view(View { tab: self.tab.get_untracked(), ..view });
        self.keep_models(files, roster);
        Ok(())
    }

    fn keep_models(self, files: Vec<FileKey>, roster: Roster) {
        self.models.arriving.write_value().clear();
        self.linking.awaited.write().take_if(|awaited| awaited.link.view.tab == Tab::Models);
        self.linking.remark.set(None);
        self.remember(&files);
        self.models.files.set(files);
        self.models.roster.set(roster);
        self.models.found.set(None);
        self.activity.set(Activity::Analysing);
        self.start_fingerprints();
    }

    /// Does what the study still lacks. The worker keeps the models that it has measured.
    pub(crate) async fn study(self) -> Result<(), String> {
        let (files, request) = untrack(|| (self.models.files.get(), self.study_request()));
        self.models.roster.set(self.roster_of(&files, &request.scope).await?);
        if untrack(|| self.study_report().is_none() && !self.models.roster.read().models.is_empty()) {
            let report = self.ask_study(files, StudyTask::Run(request.clone())).await?;
            self.models.found.set(Some((request, report.into())));
        }
        Ok(())
    }
}

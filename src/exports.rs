//! The report and the command line of the view in hand.

use crate::state::{Activity, App};
use crate::{download, message_of};
use eulerscope_report::command_line::{Line, of_lab, of_study, of_task};
use eulerscope_report::{document, export::file_name};
use eulerscope_types::{Reading, Tab, Task};
use leptos::prelude::*;

impl App {
    pub fn can_report(self) -> bool {
        match self.shows_models() {
            true => self.study_report().is_some(),
            false => self.savable().iter().any(|&(_, is_current)| is_current),
        }
    }

    pub fn save_report(self) {
        self.begin(Activity::Analysing, async move {
            let (subject, html) = self.report().await?;
            download::bytes(&file_name(&format!("{subject} report"), "html"), "text/html", html.as_bytes())
                .map_err(|error| message_of(&error))
        });
    }

    /// What it is of, and its HTML.
    async fn report(self) -> Result<(String, String), String> {
        if let Some(study) = untrack(|| self.study_report().filter(|_| self.shows_models())) {
            let html = untrack(|| document::study_html(&study, &self.models.state.read(), self.command_line()));
            return Ok((study.roster.table.clone().unwrap_or_default(), html?));
        }
        let analysis = self.gather().await?;
        Ok((document::subject(&analysis), document::html(&analysis)?))
    }

    /// Empty if the view has nothing that the command could repeat.
    pub fn command_line(self) -> String {
        if self.shows_models() {
            return self.study_command().unwrap_or_default();
        }
        self.data_of_view(|data| {
            Vec::from_iter(self.lines().iter().map(|line| line.text(&data.reading, data.choices()))).join("\n")
        })
    }

    /// It names the files and folders that were dropped, the table first.
    fn study_command(self) -> Option<String> {
        let (table, mut paths) = (self.models.roster.read().table.clone()?, Vec::new());
        for name in [table].into_iter().chain(self.models.files_in_use().into_iter().map(|key| key.name)) {
            let top = name.split('/').next()?.to_string();
            if !paths.contains(&top) {
                paths.push(top);
            }
        }
        let has_models = !self.models.roster.read().models.is_empty();
        has_models.then(|| of_study(paths, &self.study_request()).text(&Reading::default(), &[]))
    }

    /// The view's own task, then those of its parts that the user asked for.
    fn tasks_shown(self) -> Vec<Task> {
        let request = self.layer_request().filter(|_| self.has_input() && self.class_problem().is_none());
        let (own, on_request) = match self.tab.get() {
            Tab::Pairs => {
                let [redraws, mixup] =
                    [Self::redraws_task, Self::mixup_task].map(|task| task(self, self.open_classes()?));
                (request.clone().map(Task::Pairs), vec![redraws, mixup, request.map(Task::Stability)])
            }
            Tab::Triples => {
                let all_layers = self.floor_task(self.reading(|reading| reading.layers.clone()));
                (
                    request.map(Task::Triples),
                    vec![all_layers.filter(|all| self.usual_task().as_ref() != Some(all)), self.spectrum_task()],
                )
            }
            Tab::Training => (self.usual_task(), vec![self.sides().and_then(|sides| self.compare_task(vec![sides]))]),
            _ => (self.usual_task(), Vec::new()),
        };
        let is_shown = |task: &Task| own.as_ref() != Some(task) && self.answers.of(task).read().finished;
        own.iter().cloned().chain(on_request.into_iter().flatten().filter(is_shown)).collect()
    }

    fn lines(self) -> Vec<Line> {
        if self.tab.get() == Tab::Lab {
            return vec![of_lab(&self.lab.state.read())];
        }
        self.reading(|reading| self.tasks_shown().iter().flat_map(|task| of_task(task, reading)).collect())
    }
}

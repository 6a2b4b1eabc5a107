//! Hands the lab's engine one short task after another.
//!
//! None is ever given up, since without isolation that would end the worker and lose the networks.

use super::{Examples, Export, Lab, Phase};
use crate::analysing::WRONG_REPLY;
use crate::files;
use eulerscope_types::{Dataset, LabReply, LabReport, LabState, LabTask, MAX_LAB_REPORTS, Reply, Task};
use leptos::{prelude::*, task::spawn_local};

impl Lab {
    /// Works until nothing is wanted any more.
    pub(super) fn work(self) {
        if std::mem::replace(&mut *self.is_working.write_value(), true) {
            return;
        }
        spawn_local(async move {
            loop {
                let outcome = match untrack(|| (self.export.get(), self.starting.get(), self.running())) {
                    (Some(export), ..) => self.write(export).await,
                    (_, Some(state), _) => self.start(state).await,
                    (.., Some(compare)) => self.advance(compare).await,
                    _ => break,
                };
                outcome.err().into_iter().for_each(|message| self.failure.set(Some(message)));
            }
            self.is_working.set_value(false);
        });
    }

    async fn ask(self, (files, choices): Examples, task: LabTask) -> Result<Reply, String> {
        self.engine.forget_all_but(&[]);
        self.engine.run(Dataset { files: self.engine.register(files), choices }, Task::Lab(task), |_| {}).await
    }

    async fn examples(self, state: &LabState) -> Result<Examples, String> {
        if state.uses_loaded_data() {
            let table = self.table.get_value().map(|(files, loaded)| (files, loaded.choices().to_vec()));
            return table.ok_or("No table is loaded. Open a labelled one, or choose MNIST.".into());
        }
        let file = match self.mnist.get_value() {
            Some(file) => file,
            None => files::fetched(&["mnist.npz"]).await.map_err(files::not_arrived)?,
        };
        self.mnist.set_value(Some(file.clone()));
        Ok((file, Vec::new()))
    }

    async fn start(self, state: LabState) -> Result<(), String> {
        let is_wanted = || self.starting.read_untracked().as_ref() == Some(&state);
        let reply = match self.examples(&state).await {
            // The download may have taken long.
            _ if !is_wanted() => return Ok(()),
            Ok(examples) => self.ask(examples, LabTask::Start(state.clone().into())).await,
            Err(message) => Err(message),
        };
        let is_wanted = is_wanted();
        if is_wanted {
            self.starting.set(None);
        }
        let report = match reply.and_then(lab_reply) {
            Ok(LabReply::Started(report)) => *report,
            Ok(_) => return Err(WRONG_REPLY.into()),
            Err(message) => return if is_wanted { Err(message) } else { Ok(()) },
        };
        let course = self.course(state.compare);
        course.phase.set(if is_wanted { Phase::Running } else { Phase::Absent });
        if is_wanted {
            self.add(report);
        }
        course.fraction.set(0.0);
        course.seconds_left.set(None);
        Ok(())
    }

    /// Of the earlier ones of its kind, only finished single runs on other settings stay.
    fn add(self, report: LabReport) {
        let reports = &mut self.results.write().reports;
        let is_other = |old: &LabReport| !old.state.same_run(&report.state) || old.examples != report.examples;
        reports.retain(|old| match (old.state.compare, report.state.compare) {
            (false, false) => old.is_finished() && is_other(old),
            (old, new) => old != new,
        });
        if reports.len() >= MAX_LAB_REPORTS {
            reports.remove(usize::from(reports[0].state.compare));
        }
        reports.push(report);
    }

    async fn advance(self, compare: bool) -> Result<(), String> {
        let (course, reply) = (self.course(compare), self.ask(Examples::default(), LabTask::Advance { compare }).await);
        if course.phase.get_untracked() == Phase::Absent {
            return Ok(());
        }
        let Ok(LabReply::Advanced(advance)) = reply.clone().and_then(lab_reply) else {
            course.phase.set(Phase::Ended);
            return Err(reply.err().unwrap_or(WRONG_REPLY.into()));
        };
        course.fraction.set(advance.fraction);
        course.seconds_left.set(advance.seconds_left);
        let reports = &mut self.results.write().reports;
        if let Some(report) = reports.iter_mut().rfind(|report| report.state.compare == compare) {
            advance.runs.into_iter().for_each(|(place, run)| report.runs[place] = run);
            report.contrasts = advance.contrasts;
            if report.is_finished() {
                course.phase.set(Phase::Ended);
            }
        }
        Ok(())
    }

    async fn write(self, Export { training_rows, take }: Export) -> Result<(), String> {
        let reply = self.ask(Examples::default(), LabTask::Checkpoints { training_rows }).await;
        let is_wanted = self.export.write().take().is_some();
        match reply {
            _ if !is_wanted => Ok(()),
            Ok(Reply::Made(files)) => take(files),
            other => Err(other.err().unwrap_or(WRONG_REPLY.into())),
        }
    }
}

fn lab_reply(reply: Reply) -> Result<LabReply, String> {
    if let Reply::Lab(reply) = reply { Ok(*reply) } else { Err(WRONG_REPLY.into()) }
}

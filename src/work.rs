//! The one piece of work in hand. Starting another gives it up, so no stale result can arrive.

use crate::state::{Activity, App};
use futures::future::{AbortHandle, Abortable, FutureExt, LocalBoxFuture};
use leptos::{prelude::*, task::spawn_local};

impl App {
    /// Work that the view had in hand goes on afterwards.
    pub fn interrupt(self, work: impl Future<Output = Result<(), String>> + 'static) {
        let resumes = self.activity.get_untracked() == Activity::Analysing;
        self.begin(Activity::Analysing, async move {
            work.await?;
            if resumes { self.analyse().await } else { Ok(()) }
        });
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
        self.begin_boxed(activity, work.boxed_local());
    }

    /// Not generic, so that it is compiled once.
    fn begin_boxed(self, activity: Activity, work: LocalBoxFuture<'static, Result<(), String>>) {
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
        self.engine.forget_all_but(&self.kept_files());
        self.progress.set(None);
        self.running.set(None);
        self.activity.set(Activity::Idle);
    }
}

//! Keeps one open lesson's findings up with its controls.
//!
//! Without isolation, giving up a job ends the worker. So a job that the controls have overtaken is left to finish,
//! unless it is a long one.

use super::{Findings, Learn};
use crate::analysing::WRONG_REPLY;
use crate::engine::Engine;
use eulerscope_types::{Dataset, LearnState, LearnTask, Lesson, Reply, Task};
use futures::future::{AbortHandle, Abortable};
use leptos::{prelude::*, task::spawn_local};
use std::time::Duration;

const LONG_JOB: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Work {
    /// The page's, for as long as that is in this lesson.
    pub state: Memo<LearnState>,
    pub findings: Findings,
    pub failure: RwSignal<Option<String>>,
    wanted: Memo<Option<LearnTask>>,
    running: StoredValue<Option<Running>>,
    engine: Engine,
}

struct Running {
    task: LearnTask,
    is_long: bool,
    abort: AbortHandle,
    timer: Option<TimeoutHandle>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.abort.abort();
        self.timer.inspect(TimeoutHandle::clear);
    }
}

impl Work {
    /// It stops when the view that started it goes.
    pub fn start(learn: Learn, lesson: Lesson) -> Self {
        let state = Memo::new(move |earlier: Option<&LearnState>| {
            let now = learn.state.get();
            earlier.filter(|_| now.lesson != lesson).cloned().unwrap_or(now)
        });
        let (findings, failure) = (Findings::default(), RwSignal::new(None::<String>));
        let wanted = Memo::new(move |_| failure.read().is_none().then(|| findings.next_task(&state.read()))?);
        let work = Self { state, findings, failure, wanted, running: StoredValue::new(None), engine: learn.engine };
        Effect::watch(move || state.track(), move |(), _, _| work.resume(), false);
        Effect::watch(move || wanted.track(), move |(), _, _| work.proceed(), true);
        on_cleanup(move || work.stop());
        work
    }

    pub fn is_busy(self) -> bool {
        self.wanted.read().is_some()
    }

    /// Goes on after a pause or a failure.
    pub fn resume(self) {
        self.findings.paused.set(false);
        self.failure.set(None);
    }

    fn stop(self) {
        self.running.set_value(None);
        self.engine.cancel();
    }

    fn proceed(self) {
        let wanted = self.wanted.get_untracked();
        let may_finish = |running: &Running| !running.is_long || Some(&running.task) == wanted.as_ref();
        if self.running.read_value().as_ref().is_some_and(may_finish) {
            return;
        }
        self.stop();
        let Some(task) = wanted else { return };
        let (abort, registration) = AbortHandle::new_pair();
        let timer = set_timeout_with_handle(move || self.turn_long(), LONG_JOB).ok();
        self.running.set_value(Some(Running { task: task.clone(), is_long: false, abort, timer }));
        spawn_local(async move {
            let job = self.engine.run(Dataset::default(), Task::Learn(task), |_| {});
            let Ok(reply) = Abortable::new(job, registration).await else { return };
            match reply {
                Ok(Reply::Learn(reply)) => self.findings.add(*reply),
                other => self.failure.set(Some(other.err().unwrap_or(WRONG_REPLY.into()))),
            }
            self.running.set_value(None);
            self.proceed();
        });
    }

    fn turn_long(self) {
        self.running.write_value().iter_mut().for_each(|running| running.is_long = true);
        self.proceed();
    }
}

//! Python as the subcommands' front. The work has threads of its own, and Python's thread looks in on it.

use crate::Error;
use eulerscope_analysis::{Input, Watch};
use eulerscope_cli::{Front, Text, printable, status};
use eulerscope_types::{Event, Progress};
use pyo3::prelude::*;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, panic, thread};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub struct Caller {
    held: Vec<Input>,
    /// Has the methods `warn(line)` and `progress(fraction, status)`.
    listener: Py<PyAny>,
    news: Mutex<News>,
    cancelled: AtomicBool,
}

#[derive(Default)]
struct News {
    text: String,
    warnings: Vec<String>,
    title: String,
    layers_after: usize,
    progress: Option<Progress>,
}

impl Caller {
    pub fn new(held: Vec<Input>, listener: Py<PyAny>) -> Self {
        Self { held, listener, news: Mutex::default(), cancelled: AtomicBool::new(false) }
    }

    /// The report, as the command prints it.
    pub fn text(&self) -> String {
        mem::take(&mut locked(&self.news).text)
    }

    /// Does the work without the GIL. An exception from a signal's handler or the listener cancels it.
    pub fn wait<T: Send>(&self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = scope.spawn(|| {
                    let _running = running;
                    work()
                });
                let mut looked = Ok(());
                while looked.is_ok() && ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                    looked = Python::attach(|py| self.look(py));
                }
                self.cancelled.store(looked.is_err(), Relaxed);
                let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                looked.map(|()| result)
            })
        })?;
        self.look(py).map(|()| result)
    }

    fn look(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        let mut news = locked(&self.news);
        let (warnings, progress) = (mem::take(&mut news.warnings), news.progress.take());
        let progress = progress.map(|now| (now.fraction, news.title.clone() + &status(&now, news.layers_after)));
        drop(news);
        for warning in warnings {
            self.listener.call_method1(py, "warn", (warning,))?;
        }
        progress.map_or(Ok(()), |progress| self.listener.call_method1(py, "progress", progress).map(drop))
    }
}

impl Front for Caller {
    fn begin(&self, title: &str, layers_after: usize) {
        let mut news = locked(&self.news);
        (news.title, news.layers_after, news.progress) = (format!("{}: ", printable(title)), layers_after, None);
    }

    fn show(&self, text: Text) {
        locked(&self.news).text += &text.0;
    }

    fn warn(&self, line: &str) {
        locked(&self.news).warnings.push(printable(line));
    }

    fn note(&self, _: &str) {}

    fn has_reader(&self) -> bool {
        true
    }

    fn keeps_results(&self) -> bool {
        true
    }

    fn held(&self, path: &Path) -> Option<Input> {
        self.held.iter().find(|input| path.as_os_str() == input.name.as_str()).cloned()
    }
}

impl Watch for Caller {
    fn emit(&self, event: Event) {
        if let Event::Progress(progress) = event {
            locked(&self.news).progress = Some(progress);
        }
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// With the command's message. A path that cannot be reached gives the `OSError` of its kind.
pub fn exception(error: &anyhow::Error) -> PyErr {
    match error.downcast_ref::<io::Error>() {
        Some(cause) => io::Error::new(cause.kind(), error.to_string()).into(),
        None => Error::new_err(error.to_string()),
    }
}

/// A panic has already reached Python as an exception, so a poisoned lock has nothing to add.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

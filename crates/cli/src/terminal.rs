//! The command's front: the report on standard output, and a progress bar and notes on standard error.

use crate::front::{Front, seconds_left, status};
use crate::output::{Text, printable};
use eulerscope_analysis::{Input, Watch};
use eulerscope_types::{Event, LONG_WORK_SECONDS, spoken_duration};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Once, OnceLock};

const BAR_STEPS: f64 = 1000.0;

pub struct Terminal {
    /// Hidden when standard error is not a terminal.
    bar: ProgressBar,
    layers_after: AtomicUsize,
    warning: Once,
    wants_json: bool,
    write_error: OnceLock<io::Error>,
}

impl Terminal {
    pub fn new(wants_json: bool) -> Self {
        let style =
            ProgressStyle::with_template("{prefix}{bar:24} {percent:>3}%  {wide_msg}").expect("a valid template");
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        Self { bar, layers_after: AtomicUsize::new(0), warning: Once::new(), wants_json, write_error: OnceLock::new() }
    }

    pub fn show_json(&self, json: &str) {
        if self.wants_json {
            self.print(&format!("{json}\n"));
        }
    }

    /// Whether all was printed, or at least as much as a reader such as `head` wanted.
    pub fn finish(self) -> io::Result<()> {
        self.bar.finish_and_clear();
        self.write_error.into_inner().filter(|error| error.kind() != io::ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }

    fn print(&self, text: &str) {
        self.clear();
        if let Err(error) = io::stdout().write_all(text.as_bytes()) {
            self.write_error.get_or_init(|| error);
        }
    }

    /// Clears the bar, until the next event.
    fn clear(&self) {
        self.bar.finish_and_clear();
        self.bar.reset();
    }
}

impl Front for Terminal {
    fn begin(&self, title: &str, layers_after: usize) {
        self.bar.set_prefix(format!("{}  ", printable(title)));
        self.layers_after.store(layers_after, Relaxed);
    }

    fn show(&self, text: Text) {
        if !self.wants_json {
            self.print(&text.0);
        }
    }

    fn warn(&self, line: &str) {
        self.note(line);
    }

    fn note(&self, line: &str) {
        self.clear();
        eprintln!("{}", printable(line));
    }

    fn has_reader(&self) -> bool {
        self.write_error.get().is_none()
    }

    fn keeps_results(&self) -> bool {
        false
    }

    fn held(&self, _: &Path) -> Option<Input> {
        None
    }
}

impl Watch for Terminal {
    fn emit(&self, event: Event) {
        let Event::Progress(progress) = event else { return };
        let layers_after = self.layers_after.load(Relaxed);
        self.bar.set_position((progress.fraction * BAR_STEPS) as u64);
        self.bar.set_message(status(&progress, layers_after));
        if let Some(left) = seconds_left(&progress, layers_after).filter(|&left| left > LONG_WORK_SECONDS) {
            let warn = || eprintln!("This will take about {}. Ctrl-C stops it.", spoken_duration(left));
            self.warning.call_once(|| self.bar.suspend(warn));
        }
    }

    fn cancelled(&self) -> bool {
        false
    }
}

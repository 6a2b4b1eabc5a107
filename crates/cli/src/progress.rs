//! A progress bar on a terminal, and a warning before long work anywhere.

use crate::output::printable;
use eulerscope_analysis::Watch;
use eulerscope_types::{Event, LONG_WORK_SECONDS, Progress, Stage, spoken_duration};
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const BAR_STEPS: f64 = 1000.0;

pub struct Terminal {
    /// Hidden when standard error is not a terminal.
    bar: ProgressBar,
    layers_after: AtomicUsize,
    warning: Once,
}

impl Terminal {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{prefix}{bar:24} {percent:>3}%  {wide_msg}").expect("a valid template");
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        Self { bar, layers_after: AtomicUsize::new(0), warning: Once::new() }
    }

    pub fn begin(&self, title: &str, layers_after: usize) {
        self.bar.set_prefix(format!("{}  ", printable(title)));
        self.layers_after.store(layers_after, Relaxed);
    }

    /// Clears the bar, until the next event.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
        self.bar.reset();
    }
}

impl Watch for Terminal {
    fn emit(&self, event: Event) {
        let Event::Progress(Progress { stage, fraction, seconds_left }) = event else { return };
        // Later layers are taken to cost as much as this one.
        let later = if stage == Stage::Testing { self.layers_after.load(Relaxed) as f64 } else { 0.0 };
        let seconds_left = seconds_left.filter(|_| fraction < 1.0).map(|left| left * (1.0 + later / (1.0 - fraction)));
        self.bar.set_position((fraction * BAR_STEPS) as u64);
        let left = seconds_left.map_or(String::new(), |left| format!(", about {} left", spoken_duration(left)));
        self.bar.set_message(format!("{stage}{left}"));
        if let Some(left) = seconds_left.filter(|&left| left > LONG_WORK_SECONDS) {
            let warn = || eprintln!("This will take about {}. Ctrl-C stops it.", spoken_duration(left));
            self.warning.call_once(|| self.bar.suspend(warn));
        }
    }

    fn cancelled(&self) -> bool {
        false
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

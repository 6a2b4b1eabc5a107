//! Whoever runs a subcommand: the terminal, or Python.

use crate::output::Text;
use eulerscope_analysis::{Input, Watch};
use eulerscope_types::{Progress, Stage, spoken_duration};
use std::path::Path;

pub trait Front: Watch {
    /// Names the work that the next events are about.
    fn begin(&self, title: &str, layers_after: usize);
    /// A piece of the printed report.
    fn show(&self, text: Text);
    /// Something in the files that the user should know.
    fn warn(&self, line: &str);
    /// What was done, beside the report.
    fn note(&self, line: &str);
    /// False once nobody reads the report any more.
    fn has_reader(&self) -> bool;
    /// Whether results may be drawn or saved later, though no flag asks for it.
    fn keeps_results(&self) -> bool;
    /// The file in memory that a path on the command line stands for.
    fn held(&self, path: &Path) -> Option<Input>;
}

/// The time left of all the work, if later layers cost as much as this one.
pub fn seconds_left(&Progress { stage, fraction, seconds_left }: &Progress, layers_after: usize) -> Option<f64> {
    let later = if stage == Stage::Testing { layers_after as f64 } else { 0.0 };
    seconds_left.filter(|_| fraction < 1.0).map(|left| left * (1.0 + later / (1.0 - fraction)))
}

/// The words beside a progress bar.
pub fn status(progress: &Progress, layers_after: usize) -> String {
    let left = seconds_left(progress, layers_after).map(|left| format!(", about {} left", spoken_duration(left)));
    format!("{}{}", progress.stage, left.unwrap_or_default())
}

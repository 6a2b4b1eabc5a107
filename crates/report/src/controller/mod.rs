//! The capacity controller's results. `names` are always those of the layers, the input first.

mod chapter;
pub(crate) mod figures;
mod tables;
mod titled;
mod words;

pub use chapter::chapter;
pub use figures::{complexity_figure, drops_figure};
pub use tables::{layer_table, plan_table, resample_table, sweep_table, trajectory_table};
pub use titled::{measured_figures, stability, sweeps, trajectory};
pub use words::{
    HEURISTIC, caveats, cost_sentence, decision_paragraph, decision_sentence, finding, reason_sentence,
    stability_sentence, trajectory_sentence,
};

use eulerscope_types::{Advice, ControllerCheck, ControllerReport};

pub fn checkpoint_name(check: &ControllerCheck) -> &str {
    check.checkpoint.as_deref().unwrap_or("no checkpoint")
}

fn advised(report: &ControllerReport) -> impl DoubleEndedIterator<Item = (&ControllerCheck, &Advice)> + Clone {
    report.checks.iter().filter_map(|check| Some((check, check.advice.as_ref()?)))
}

/// The least and the largest COM of the resamples.
fn com_range(advice: &Advice) -> Option<(f64, f64)> {
    let coms = advice.resampled.iter().map(|resampled| resampled.com);
    coms.clone().reduce(f64::min).zip(coms.reduce(f64::max))
}

/// A saved result may hold any number here.
fn layer_name(names: &[String], layer: Option<usize>) -> &str {
    layer.and_then(|layer| names.get(layer)).map_or("none", String::as_str)
}

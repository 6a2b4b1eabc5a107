//! The controller in a report.

use super::{checkpoint_name, tables, titled, words};
use crate::document::{Block, Chapter};
use eulerscope_types::{Advice, ControllerReport, ControllerRequest, ControllerSettings, Rules, THRESHOLDS, counted};

/// The course of training, and the last checkpoint in full.
pub fn chapter(request: &ControllerRequest, report: &ControllerReport) -> Chapter {
    let (mut blocks, shown) = (vec![Block::Note(words::HEURISTIC.into())], report.shown(None));
    for check in &report.checks {
        let prefix = if report.checks.len() > 1 { format!("{}. ", checkpoint_name(check)) } else { String::new() };
        let notes = check.error.iter().cloned().chain(check.notes.iter().map(ToString::to_string));
        blocks.extend(notes.map(|note| Block::Note(format!("{prefix}{note}"))));
    }
    if let Some((figure, check)) = titled::trajectory(report).zip(shown) {
        blocks.extend(words::trajectory_sentence(report).map(Block::Text));
        blocks.extend([Block::Figure(figure), Block::Table(tables::trajectory_table(report))]);
        blocks.push(Block::Heading(format!("At {}", checkpoint_name(check))));
    }
    blocks.extend(shown.iter().filter_map(|check| Some(in_full(check.advice.as_ref()?, &check.layers))).flatten());
    Chapter {
        title: "The capacity controller".into(),
        finding: shown.map(words::finding).unwrap_or_default(),
        blocks,
        method: method(&request.settings),
    }
}

fn in_full(advice: &Advice, names: &[String]) -> Vec<Block> {
    let (simplification, mut blocks) =
        (&advice.simplification, vec![Block::Text(words::decision_paragraph(advice, names))]);
    blocks.extend(titled::measured_figures(simplification, names).map(Block::Figure));
    blocks.extend(Some(tables::plan_table(advice, names)).filter(|plan| !plan.rows.is_empty()).map(Block::Table));
    blocks.push(Block::Table(tables::layer_table(simplification, names)));
    blocks.extend(words::stability_sentence(advice, names).map(Block::Text));
    blocks.extend(titled::stability(advice, names).into_iter().chain(titled::sweeps(advice, names)).map(Block::Figure));
    blocks.push(Block::Caveats(words::caveats(advice, names)));
    blocks
}

fn method(settings: &ControllerSettings) -> String {
    let &ControllerSettings { rules, points, seed, resamples, .. } = settings;
    let Rules { neighbours, component_weight, loop_weight, target_share, .. } = rules;
    format!(
        "From each layer, up to {points} points were drawn (seed {seed}), with tokens and positions as points, and \
         each feature was z-scored. Each point was joined to its {neighbours} nearest, and lengths were divided by \
         the median distance. β₀ and β₁ of that graph's clique complex were averaged over {THRESHOLDS} thresholds up \
         to 1, and B = {component_weight} β₀ + {loop_weight} β₁. COM is the centre of mass (Shaw, Li, Sperling, Kim \
         and Jin, arXiv 2608.02816) of the drops of B's running minimum, and its target was {target_share} (L + 1). \
         Stability was judged on {}. The decision follows the note Topology-Guided Capacity Allocation, and is a \
         heuristic.",
        counted(resamples, "resample"),
    )
}

//! The lab in a report.

use super::{Account, CREDIT, account, examples, history, title};
use crate::document::{Block, Chapter};
use eulerscope_types::{LAB_POINTS, LAB_RELABELINGS, LabData, LabRecord, LabReport, LabSettings, LabState, name_of};

/// The latest single run and the comparison, the later first, and then all the single runs' scores.
pub fn chapter(record: &LabRecord) -> Chapter {
    let mut chapter = Chapter { title: "The lab".into(), ..Chapter::default() };
    let later = record.reports.last().is_some_and(|report| report.state.compare);
    let shown: Vec<&LabReport> = [later, !later].into_iter().filter_map(|compare| record.latest(compare)).collect();
    for report in &shown {
        let Account { finding, details, figures, tables, caveats } = account(report, &record.reports);
        if chapter.finding.is_empty() {
            chapter.finding = finding;
        } else {
            chapter.blocks.extend([Block::Heading(title(report.state.compare).into()), Block::Text(finding)]);
        }
        chapter.blocks.extend(details.into_iter().map(Block::Text).chain(figures.into_iter().map(Block::Figure)));
        chapter.blocks.extend(tables.into_iter().map(Block::Table).chain([Block::Caveats(caveats)]));
    }
    chapter.blocks.extend(history(&record.reports).map(Block::Table));
    chapter.method = Vec::from_iter(shown.into_iter().map(method)).join(" ");
    chapter
}

fn method(report: &LabReport) -> String {
    let LabState { data, settings, compare, seeds, .. } = &report.state;
    let LabSettings { seed, depth, width, steps, batch, learning_rate, weight_decay, shift, penalty, rules, .. } =
        settings;
    let LabSettings { budget, check_every, intervene_every, intervene_until, .. } = settings;
    let through = if settings.penalty_through_scale { "with" } else { "without" };
    let sentences = [
        (
            true,
            format!(
                "A ReLU network of {depth} hidden layers of {width} units was trained for {steps} steps of AdamW (learning \
             rate {learning_rate}, weight decay {weight_decay}, batches of {batch}, seed {seed}) on {}.",
                examples(&report.examples)
            ),
        ),
        (*shift > 0, format!("Training images were shifted by up to {shift} pixels.")),
        (settings.random_labels, "All labels were shuffled.".into()),
        (*penalty > 0.0, format!("The overlap penalty had weight {penalty}, {through} a gradient through σ².")),
        (
            true,
            format!(
                "Every {check_every} steps, β₀ and β₁ of each layer's {}-nearest-neighbour graph on up to 512 validation \
             rows gave the centre of mass of Shaw, Li, Sperling, Kim and Jin (arXiv 2608.02816). Ê took {LAB_POINTS} \
             points a class and {LAB_RELABELINGS} relabelings.",
                rules.neighbours
            ),
        ),
        (
            settings.controller || *compare,
            format!(
                "Every {intervene_every} steps up to step {intervene_until}, the controller could {} or prune, within \
             {budget} times the starting size.",
                name_of(rules.growth)
            ),
        ),
        (*compare, format!("Six arms were run on each of {seeds} seeds, and compared by paired 95% t-intervals.")),
        (*data == LabData::Mnist, CREDIT.into()),
    ];
    Vec::from_iter(sentences.into_iter().filter(|sentence| sentence.0).map(|sentence| sentence.1)).join(" ")
}

//! A study of many models as a report.

use super::blocks::{PAIRS_LISTED, figures};
use super::markup::Typesetter;
use super::{Block, methods, page};
use crate::sentences::headline;
use crate::study;
use eulerscope_types::{MAX_MODELS, StudyReport, StudyState};

/// `command` gives the same numbers. Each contrast is set out in the chosen layer, or else in the strongest one's.
pub fn study_html(report: &StudyReport, state: &StudyState, command: String) -> Result<String, String> {
    let notes = [study::unmatched(&report.roster), report.notes.clone(), study::limits(report)].concat();
    let mut blocks = Vec::from_iter(notes.into_iter().map(Block::Note));
    blocks.extend(study::effect_figures(report).into_iter().map(Block::Figure));
    blocks.extend([study::contrast_table(report), study::score_table(report)].map(Block::Table));
    blocks.push(Block::Command(command));
    let mut chapters =
        vec![("Factor contrasts".to_string(), headline(&study::finding(report), &report.settings), blocks)];

    let layer = study::chosen_case(report, state).map(|(_, layer)| &layer.name);
    for case in study::cases(report).filter(|case| Some(&case.1.name) == layer) {
        let mut blocks = figures([study::pairs_figure(case)]);
        blocks.extend([Block::Excerpt(study::pair_table(case), PAIRS_LISTED), Block::Table(study::match_table(case))]);
        chapters.push((case.0.name(), study::contrast_finding(case), blocks));
    }
    for prediction in &report.predictions {
        let mut blocks =
            figures([study::chosen_fit(prediction, state).map(|fit| study::prediction_figure(prediction, fit))]);
        blocks.push(Block::Table(study::fit_table(prediction)));
        chapters.push((format!("Predicting {}", prediction.score), study::prediction_finding(prediction), blocks));
    }
    let models = crate::Table { key: "", ..study::model_table(report) };
    chapters.push(("Data".into(), format!("{}.", study::extent(report)), vec![Block::Excerpt(models, MAX_MODELS)]));
    let mut blocks = methods::of_paragraphs(true, &[methods::of_pairs(&report.settings), study::METHOD.into()]);
    blocks.extend([Block::Heading("Reading a study".into()), Block::caveats(study::CAVEATS)]);
    chapters.push(("Methods".into(), String::new(), blocks));

    chapters.iter_mut().flat_map(|chapter| &mut chapter.2).for_each(|block| block.mark_control(&report.settings));
    let mut typesetter = Typesetter::default();
    let set = |(title, finding, blocks): (_, _, Vec<Block>)| Ok((title, finding, typesetter.set(&blocks)?));
    Ok(page(
        report.roster.table.as_deref().unwrap_or_default(),
        chapters.into_iter().map(set).collect::<Result<_, String>>()?,
    ))
}

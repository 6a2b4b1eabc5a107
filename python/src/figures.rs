//! The report's findings and figures, for notebooks.

use eulerscope_cli::Outcome;
use eulerscope_report::document::{self, Block};
use eulerscope_report::{headline, matrix, study};
use eulerscope_types::StudyState;

/// A title, a caption and the SVG.
type Figure = (String, &'static str, String);
/// A title, the finding and the figures.
pub type Chapter = (String, String, Vec<Figure>);

/// Up to `count` of them, each with up to so many `figures`.
pub fn chapters(outcome: &Outcome, count: usize, figures: usize) -> Result<Vec<Chapter>, String> {
    let drawn = |title, finding, blocks: Vec<Block>| {
        Ok((title, finding, blocks.iter().filter_map(figure).take(figures).collect::<Result<_, _>>()?))
    };
    if let Some(report) = &outcome.study {
        let drawn = |title, finding, mut blocks: Vec<Block>| {
            blocks.iter_mut().for_each(|block| block.mark_control(&report.settings));
            drawn(title, finding, blocks)
        };
        let finding = headline(&study::finding(report), &report.settings);
        let blocks = study::effect_figures(report).into_iter().map(Block::Figure).collect();
        let predictions = report.predictions.iter().take(count.saturating_sub(1)).map(|prediction| {
            let fit = study::chosen_fit(prediction, &StudyState::default());
            let blocks = Vec::from_iter(fit.map(|fit| Block::Figure(study::prediction_figure(prediction, fit))));
            drawn(prediction.score.clone(), study::prediction_finding(prediction), blocks)
        });
        return [drawn("Factor contrasts".into(), finding, blocks)].into_iter().chain(predictions).collect();
    }
    let Some(analysis) = outcome.analysis() else { return Ok(Vec::new()) };
    let of_section = |section| {
        let document::Chapter { title, finding, blocks, .. } = document::chapter(section, analysis);
        drawn(title, finding, blocks)
    };
    analysis.sections[analysis.sections.len().saturating_sub(count)..].iter().map(of_section).collect()
}

fn figure(block: &Block) -> Option<Result<Figure, String>> {
    let (title, caption, picture) = match block {
        Block::Figure(titled) => (titled.title.as_str(), titled.caption, titled.figure.picture(&titled.title)),
        Block::Matrix(classes, tests, settings) => {
            (matrix::TITLE, matrix::CAPTION, matrix::picture(classes, &Vec::from_iter(tests), settings))
        }
        _ => return None,
    };
    Some(picture.map(|picture| (title.into(), caption, picture.svg)))
}

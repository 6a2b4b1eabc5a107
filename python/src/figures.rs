//! The report's findings and figures, for notebooks.

use eulerscope_report::document::{self, Block};
use eulerscope_report::matrix;
use eulerscope_types::Analysis;

/// A title, a caption and the SVG.
type Figure = (String, &'static str, String);
/// A title, the finding and the figures.
pub type Chapter = (String, String, Vec<Figure>);

/// Of the last `count` sections, each with up to so many `figures`.
pub fn chapters(analysis: &Analysis, count: usize, figures: usize) -> Result<Vec<Chapter>, String> {
    let of_section = |section| {
        let document::Chapter { title, finding, blocks, .. } = document::chapter(section, analysis);
        Ok((title, finding, blocks.iter().filter_map(figure).take(figures).collect::<Result<_, _>>()?))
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

//! An analysis as one HTML file, with no script and no request for anything else.

mod blocks;
mod changes;
mod data;
mod families;
mod markup;
mod methods;
mod study;

pub use blocks::{Block, Chapter};
pub use study::study_html;

use crate::export::escaped;
use crate::sentences::{headline, shortened};
use crate::{command_line, controller, lab};
use eulerscope_types::{Analysis, Section, Task};
use markup::{Typesetter, element};

const STYLE: &str = include_str!("style.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const LONGEST_SUBJECT: usize = 80;

pub fn html(analysis: &Analysis) -> Result<String, String> {
    let (mut chapters, mut methods, mut typesetter) = (Vec::new(), Vec::new(), Typesetter::default());
    // From the end, so that where figures must be left out, the last layers keep theirs.
    for section in analysis.sections.iter().rev() {
        let chapter = chapter(section, analysis);
        chapters.push((chapter.title, chapter.finding, typesetter.set(&chapter.blocks)?));
        methods.push(chapter.method);
    }
    chapters.reverse();
    methods.reverse();
    for (title, blocks) in [("Data", data::blocks(analysis)), ("Methods", methods::blocks(analysis, &methods))] {
        if !blocks.is_empty() {
            chapters.push((title.into(), String::new(), typesetter.set(&blocks)?));
        }
    }
    Ok(page(&subject(analysis), chapters))
}

/// A chapter is its title, its finding and its HTML.
fn page(subject: &str, chapters: Vec<(String, String, String)>) -> String {
    let (mut contents, mut body) = (String::new(), String::new());
    for (number, (title, finding, blocks)) in (1..).zip(chapters) {
        contents += &format!("<li><a href=\"#part-{number}\">{}</a> {}</li>\n", escaped(&title), escaped(&finding));
        let (title, finding) = (element("h2", "", &format!("{number}. {title}")), element("p", "finding", &finding));
        body += &format!("<section id=\"part-{number}\">\n{title}{finding}{blocks}</section>\n");
    }
    let (subject, version) = (escaped(subject), env!("CARGO_PKG_VERSION"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{subject}: Eulerscope report</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <header><p class=\"hint\">Report by Eulerscope {version}</p><h1>{subject}</h1></header>\n\
         <nav aria-label=\"Contents\"><ol>\n{contents}</ol></nav>\n<main>\n{body}</main>\n</body>\n</html>\n"
    )
}

/// What the analysis is of, in a few words.
pub fn subject(analysis: &Analysis) -> String {
    match &analysis.reading.files[..] {
        [] => "The lab".into(),
        [only] => shortened(&only.name, LONGEST_SUBJECT),
        [first, rest @ ..] => format!("{} and {} more", shortened(&first.name, LONGEST_SUBJECT), rest.len()),
    }
}

pub fn chapter(section: &Section, analysis: &Analysis) -> Chapter {
    let (reading, selection) = (&analysis.reading, &analysis.view.selection);
    let mut chapter = match section {
        Section::Pairs { request, report, evidence } => families::pairs(request, report, evidence, selection),
        Section::Triples { request, report, evidence } => families::triples(request, report, evidence, analysis),
        Section::NullFloor { request, scans, floor } => families::floor(request, scans, floor),
        Section::Spectrum { request, spectrum } => families::spectrum(request, spectrum),
        Section::Redraws { request, spreads } => families::redraws(request, spreads),
        Section::Stability { request, cells } => families::stability(request, cells),
        Section::Mixup { request, report } => families::mixup(request, report),
        Section::Depth { request, depth } => changes::depth(request, depth, reading, selection),
        Section::Compare { request, comparisons } => changes::compare(request, comparisons, reading, selection),
        Section::Controller { request, report } => controller::chapter(request, report),
        Section::Lab(record) => lab::chapter(record),
    };
    if chapter.title.is_empty() {
        chapter.title = section.title();
    }
    let task = section.task();
    if let Some((_, settings)) = task.as_ref().and_then(Task::terms) {
        chapter.finding = headline(&chapter.finding, settings);
        chapter.blocks.iter_mut().for_each(|block| block.mark_control(settings));
    }
    let lines: Vec<_> = match section {
        Section::Lab(record) => {
            let shown = [false, true].into_iter().filter_map(|compare| record.latest(compare));
            // A run on a table that is no part of this analysis has no files to name.
            let is_here = |name: &String| reading.layers.iter().any(|layer| layer.name == *name);
            let named = shown.filter(|report| !report.state.uses_loaded_data() || is_here(&report.examples.name));
            named.map(|report| command_line::of_lab(&report.state)).collect()
        }
        _ => task.iter().flat_map(|task| command_line::of_task(task, reading)).collect(),
    };
    chapter.blocks.extend(lines.iter().map(|line| Block::Command(line.text(reading, &analysis.choices))));
    chapter
}

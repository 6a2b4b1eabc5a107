//! `eulerscope pairs`.

use crate::args::Pairs;
use crate::output::printable;
use crate::progress::Terminal;
use crate::{inputs, inspect, output};
use anyhow::{Result, bail};
use eulerscope_types::{LayerReport, Note, PairsRequest, REPORT_VERSION, Reading, Report, Test, Verdict, counted};
use std::io;

const KEY: [&str; 2] = [
    "A quotient near 1 is as much overlap as random labels give; near 0 is none.",
    "`separated` does not mean disjoint, and `not certified` is no evidence of overlap.",
];

pub fn run(arguments: &Pairs) -> Result<()> {
    let settings = arguments.settings.settings();
    settings.check().map_err(anyhow::Error::msg)?;
    rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0).into()).build_global()?;
    let terminal = Terminal::new();
    let mut session = inputs::open(&arguments.files, &terminal)?;
    terminal.clear();
    let reading = session.reading();
    let missing = inspect::missing(reading);
    if !missing.is_empty() {
        bail!(missing.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"));
    }
    reading.notes.iter().for_each(|note| eprintln!("{}", printable(note)));
    let all_layers = reading.layers.iter().map(|layer| layer.name.clone()).collect();
    let names = if arguments.layer.is_empty() { all_layers } else { arguments.layer.clone() };
    let classes = chosen_classes(&arguments.classes, reading);

    let mut layers = Vec::new();
    for (place, name) in names.iter().enumerate() {
        terminal.begin_layer(name, place, names.len());
        let request = PairsRequest { layer: name.clone(), classes: classes.clone(), settings: settings.clone() };
        let layer = session.pairs(&request, &terminal)?;
        terminal.clear();
        if !arguments.files.json {
            print(&layer)?;
        }
        layers.push(layer);
    }
    let errors: Option<Vec<String>> = layers.iter().map(|layer| layer.error.as_deref().map(printable)).collect();
    if arguments.files.json {
        output::json(&Report { version: REPORT_VERSION, settings, layers })?;
    } else if errors.is_none() {
        output::lines(KEY)?;
    }
    match errors {
        Some(errors) => bail!("No layer could be analysed.\n{}", errors.join("\n")),
        None => Ok(()),
    }
}

/// A value that is a class's whole name is not split at its commas.
fn chosen_classes(values: &[String], reading: &Reading) -> Option<Vec<String>> {
    let is_class = |name: &str| reading.classes.iter().any(|class| class.name == name);
    let names = |value: &String| match is_class(value) {
        true => vec![value.clone()],
        false => value.split(',').map(|name| name.trim().into()).collect(),
    };
    (!values.is_empty()).then(|| values.iter().flat_map(names).collect())
}

fn print(layer: &LayerReport) -> io::Result<()> {
    let separated = layer.tests.iter().filter(|test| test.verdict == Some(Verdict::Separated)).count();
    let finding = format!("{separated} of {} separated", counted(layer.tests.len(), "pair"));
    output::lines([format!("{}: {}", layer.name, layer.error.as_ref().unwrap_or(&finding))])?;
    if layer.error.is_none() {
        let heads = ["classes", "points", "quotient", "p↓", "adjusted", "p↑", "adjusted", "verdict"];
        output::table(heads, layer.tests.iter().map(row))?;
    }
    let notes = layer.notes.iter().map(|note| format!("  {note}{}", remedy(note)));
    let ranked = layer.rankings.iter().map(|ranking| format!("{} {:.2}", ranking.statistic, ranking.spearman));
    let ranked = ranked.reduce(|a, b| format!("{a}, {b}")).map(|all| format!("  Spearman with the confusions: {all}."));
    output::lines(notes.chain(ranked).chain([String::new()]))
}

fn row(test: &Test) -> [String; 8] {
    let number = |value: Option<f64>, digits: usize| value.map_or("–".into(), |value| format!("{value:.digits$}"));
    let [down, down_adjusted, up, up_adjusted] =
        [test.p_down, test.p_down_adjusted, test.p_up, test.p_up_adjusted].map(|p| number(p, 4));
    let remarks = [
        test.verdict.map(|verdict| verdict.to_string()),
        test.untestable.map(|cause| cause.to_string()),
        test.finer_r_max.map(|r_max| format!("the grid is coarse, try --r-max {r_max:.2e}")),
        test.projection.as_ref().filter(|kept| !kept.well_defined).map(|_| "the last axis is not well defined".into()),
    ];
    let points = test.sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("+");
    let verdict = remarks.into_iter().flatten().collect::<Vec<_>>().join("; ");
    [test.classes.join(", "), points, number(test.quotient, 3), down, down_adjusted, up, up_adjusted, verdict]
}

fn remedy(note: &Note) -> String {
    match note {
        Note::LargestClasses { .. } => " Choose others with --classes.".into(),
        Note::BadRows { .. } => " Add --skip-bad-rows.".into(),
        Note::DominantFeature { .. } => " Try --scale zscore or --scale unit.".into(),
        Note::TooFewRelabelings { needed: Some(needed), .. } => format!(" Add --relabelings {needed}."),
        _ => String::new(),
    }
}

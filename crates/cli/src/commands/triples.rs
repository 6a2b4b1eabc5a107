//! `eulerscope triples`.

use crate::args::{Common, Examples, Files};
use crate::front::Front;
use crate::outcome::Outcome;
use crate::output::Text;
use crate::text::{VERDICT_KEY, number};
use crate::work::Work;
use anyhow::Result;
use clap::Args;
use eulerscope_types::{LayerReport, NullFloor, Ratios, Scan, Section, Settings, Task, counted};

const KEY: &str =
    "A ratio is a triple's quotient over its strongest pair's. Data without structure scores below 1 too.";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    examples: Examples,
    /// Skip the null floor, which is measured for 4 classes or more
    #[arg(long)]
    no_floor: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let mut work = Work::start(&arguments.files.files, &arguments.common, Settings::for_triples(), front)?;
    let analyse =
        |work: &mut Work, layer: &str| work.family(&Task::Triples(work.request.of(layer)), arguments.examples.examples);
    let layers = work.each_layer(analyse, print)?;
    // One triple is no distribution.
    let has_ratios = layers.iter().any(|layer| layer.tests.iter().filter(|test| test.ratio.is_some()).count() > 1);
    let mut floor = None;
    if has_ratios && !arguments.no_floor {
        front.begin("the null floor", 0);
        let measured = floor.insert(work.session.floor_under(&layers, &work.request.settings, front)?);
        let (request, scans) = (work.request.clone(), layers.iter().map(without_examples));
        work.keep(|| Section::NullFloor { request, scans: scans.collect(), floor: measured.clone() });
        work.show(|out| print_floor(measured, out));
    }
    let scan = Scan { layers, floor };
    work.finish(&scan, scan.layers.iter().map(|layer| &layer.error), &[KEY, VERDICT_KEY])
}

fn without_examples(scan: &LayerReport) -> LayerReport {
    let mut scan = scan.clone();
    scan.tests.iter_mut().for_each(|test| test.examples.clear());
    scan
}

fn described(&Ratios { median, dominated, exceptions, undefined }: &Ratios) -> String {
    let (median, triples) = (number(median, 2), counted(dominated + exceptions + undefined, "triple"));
    format!("median ratio {median}; of {triples}, {dominated} dominated, {exceptions} not, {undefined} without a ratio")
}

fn print(layer: &LayerReport, out: &mut Text) {
    let finding = layer.ratios.as_ref().map(described).unwrap_or_default();
    out.section((&layer.name, &finding, &layer.error), &layer.notes, |out| {
        out.tests(&layer.tests, &["strongest pair", "ratio", "refined"], |place| {
            let test = &layer.tests[place];
            let strongest = test.dominance.as_ref().and_then(|dominance| dominance.strongest);
            let refined = test.dominance.as_ref().and_then(|dominance| Some(dominance.refined.as_ref()?.ratio));
            vec![number(strongest, 3), number(test.ratio, 2), number(refined, 2)]
        })
    })
}

fn print_floor(floor: &NullFloor, out: &mut Text) {
    out.lines([format!("The null floor, at {} points a class: {}", floor.points, described(&floor.pooled))]);
    let distance = |median: f64| number(floor.pooled.median.map(|floor| median - floor), 2);
    let rows = floor.layers.iter().map(|&(ref name, median)| [name.clone(), number(median, 2), distance(median)]);
    out.table(&["layer", "median ratio", "from the floor"], rows);
    let p = number(floor.p, 4);
    out.lines([
        &format!("  Mann–Whitney p = {p} that they lie below it; descriptive, as layers are not independent."),
        "",
    ])
}

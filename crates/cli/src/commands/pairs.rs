//! `eulerscope pairs`.

use crate::args::{Common, Examples, Files};
use crate::front::Front;
use crate::outcome::Outcome;
use crate::output::Text;
use crate::text::{QUOTIENT_KEY, VERDICT_KEY, number};
use crate::work::Work;
use anyhow::Result;
use clap::Args;
use eulerscope_types::{LayerReport, Layers, Section, Settings, SweepCell, Task, Verdict, counted};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    examples: Examples,
    /// Add each quotient's spread over 10 other samples
    #[arg(long)]
    redraws: bool,
    /// Add how the ranking of the pairs holds up over other numbers of points and dimensions
    #[arg(long)]
    stability: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let mut work = Work::start(&arguments.files.files, &arguments.common, Settings::default(), front)?;
    let analyse = |work: &mut Work, layer: &str| {
        let request = work.request.of(layer);
        let mut report = work.family(&Task::Pairs(request.clone()), arguments.examples.examples)?;
        if arguments.redraws && report.error.is_none() {
            report.redraws = work.session.redraws(&request, front)?;
            work.keep(|| Section::Redraws { request: request.clone(), spreads: report.redraws.clone() });
        }
        if arguments.stability && report.error.is_none() {
            report.stability = work.session.stability(&request, front)?;
            work.keep(|| Section::Stability { request, cells: report.stability.clone() });
        }
        Ok(report)
    };
    let layers = work.each_layer(analyse, print)?;
    work.finish(Layers { layers: &layers }, layers.iter().map(|layer| &layer.error), &[QUOTIENT_KEY, VERDICT_KEY])
}

fn print(layer: &LayerReport, out: &mut Text) {
    let separated = layer.tests.iter().filter(|test| test.verdict == Some(Verdict::Separated)).count();
    let finding = format!("{separated} of {} separated", counted(layer.tests.len(), "pair"));
    out.section((&layer.name, &finding, &layer.error), &layer.notes, |out| {
        let redrawn = |place: usize| {
            let spread = layer.redraws.get(place).into_iter();
            let share = |share: f64| format!("{:.0}%", 100.0 * share);
            spread
                .flat_map(|s| [format!("{} ± {}", number(s.mean, 3), number(s.deviation, 3)), share(s.share_of_rows)])
                .collect()
        };
        out.tests(&layer.tests, if layer.redraws.is_empty() { &[] } else { &["redrawn", "rows taken"] }, redrawn);
        let ranked = layer.rankings.iter().map(|ranking| format!("{} {:.2}", ranking.statistic, ranking.spearman));
        out.lines(
            ranked.reduce(|a, b| format!("{a}, {b}")).map(|all| format!("  Spearman with the confusions: {all}.")),
        );
        if !layer.stability.is_empty() {
            stability(&layer.stability, out);
        }
    })
}

fn stability(cells: &[SweepCell], out: &mut Text) {
    out.lines(["", "  Spearman with this ranking of the pairs, at other settings:"]);
    let rows = cells.iter().map(|cell| {
        let [points, taken, dims] = [cell.points, cell.points_taken, cell.dims].map(|count| count.to_string());
        [points, taken, dims, number(cell.quotient, 2), number(cell.mass, 2)]
    });
    out.table(&["points", "taken", "dims", "by quotient", "by mass"], rows)
}

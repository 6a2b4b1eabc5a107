//! `eulerscope depth`.

use crate::args::{Common, Files, FoldFlags};
use crate::front::Front;
use crate::outcome::Outcome;
use crate::output::Text;
use crate::text::{QUOTIENT_KEY, length, number};
use crate::work::Work;
use anyhow::{Result, ensure};
use clap::Args;
use eulerscope_types::{Comparison, Depth, LayerReport, Note, Section, Summary, Trend};

const KEY: &str = "Figures are means over the pairs, or medians under Reach. `--json` has each pair.";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// The checkpoint whose layers to follow [default: the last]
    #[arg(long, value_name = "NAME")]
    checkpoint: Option<String>,
    #[command(flatten)]
    folds: FoldFlags,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let mut work = Work::start(&arguments.files.files, &arguments.common, arguments.folds.defaults(), front)?;
    let layers = &work.session.reading().layers;
    let checkpoint = arguments.checkpoint.as_ref().or_else(|| work.session.reading().last_checkpoint());
    let is_known = checkpoint.is_none() || layers.iter().any(|layer| layer.checkpoint.as_ref() == checkpoint);
    ensure!(is_known, "There is no such checkpoint. `eulerscope inspect` lists the layers.");
    // A step in depth must not also be one in time, unless the user named the layers in full.
    let elsewhere = layers.iter().filter(|layer| !layer.belongs_to(checkpoint));
    let unwanted: Vec<&String> =
        elsewhere.map(|layer| &layer.name).filter(|name| !arguments.common.layer.contains(name)).collect();
    work.request.layers.retain(|name| !unwanted.contains(&name));
    ensure!(!work.request.layers.is_empty(), "That checkpoint has no such layer. Choose another with --checkpoint.");
    let request = work.request.clone();
    let depth = work.session.depth(&request, front)?;
    work.keep(|| Section::Depth { request, depth: depth.clone() });
    work.show(|out| print(&depth, out));
    work.finish(&depth, depth.layers.iter().map(|layer| &layer.error), &[QUOTIENT_KEY, KEY])
}

fn print(Depth { layers, steps }: &Depth, out: &mut Text) {
    let summaries = || layers.iter().filter_map(|layer| Some((layer, layer.summary.as_ref()?)));
    let heads = ["layer", "quotient", "separated", "neighbour rate", "probe error", "Fisher ratio", "energy distance"];
    out.lines(["Separation"]);
    out.table(&heads, summaries().map(separation));
    out.lines(["", "Baselines, before the projection"]);
    out.table(&["layer", "probe accuracy", "NC1", "CKA to the last layer", "rows"], summaries().filter_map(baselines));
    let heads = ["layer", "effective rank", "scale window", "ambient first contact", "at p ≤ 0.05", "tightness"];
    out.lines(["", "Reach"]);
    out.table(&heads, summaries().map(reach));
    if steps.iter().any(|step| step.error.is_none()) {
        let heads = ["step", "decreased", "increased", "neighbour rate down", "up", "pairs on which they disagree"];
        out.lines(["", "Certified changes of the quotient"]);
        out.table(&heads, steps.iter().filter(|step| step.error.is_none()).map(changes));
    }
    out.lines([""]);

    // A note that holds everywhere is said once.
    let mut said: Vec<&Note> = Vec::new();
    let of_steps = steps.iter().map(|step| (&step.name, &None, &step.notes));
    for (name, error, notes) in layers.iter().map(|layer| (&layer.name, &layer.error, &layer.notes)).chain(of_steps) {
        let new: Vec<Note> = notes.iter().filter(|note| !said.contains(note)).cloned().collect();
        if error.is_some() || !new.is_empty() {
            out.section((name, "", error), &new, |_| ());
        }
        said.extend(notes);
    }
}

fn separation((layer, summary): (&LayerReport, &Summary)) -> Vec<String> {
    let untestable = layer.tests.iter().filter(|test| test.untestable.is_some()).count();
    let remark = if untestable > 0 { format!(", {untestable} untestable") } else { String::new() };
    let cheap = [summary.neighbour_rate, summary.probe_error, summary.fisher_ratio, summary.energy_distance];
    let first = [
        layer.name.clone(),
        number(summary.quotient, 3),
        format!("{} of {}{remark}", summary.separated, layer.tests.len()),
    ];
    [&first[..], &cheap.map(|value| number(value, 3))].concat()
}

fn baselines((layer, summary): (&LayerReport, &Summary)) -> Option<[String; 5]> {
    let found = summary.baselines.as_ref()?;
    let (accuracy, cka) = (number(found.probe_accuracy, 3), number(found.cka, 3));
    Some([layer.name.clone(), accuracy, length(found.nc1), cka, found.rows.to_string()])
}

fn reach((layer, summary): (&LayerReport, &Summary)) -> [String; 6] {
    [
        layer.name.clone(),
        number(summary.effective_rank, 1),
        number(summary.scale_window, 3),
        length(summary.ambient_first_contact),
        format!("{} of {}", summary.ambient_apart, layer.tests.len()),
        number(summary.tightness, 3),
    ]
}

fn changes(step: &Comparison) -> Vec<String> {
    let trends = [Trend::Decreased, Trend::Increased];
    let quotient = trends.map(|trend| step.count(|test| &test.quotient, trend).to_string());
    let neighbours = trends.map(|trend| step.count(|test| &test.neighbour_rate, trend).to_string());
    let disputed: Vec<String> =
        step.tests.iter().filter(|test| test.disagrees).map(|test| test.classes.join(", ")).collect();
    [&[step.name.clone()][..], &quotient, &neighbours, &[disputed.join("; ")]].concat()
}

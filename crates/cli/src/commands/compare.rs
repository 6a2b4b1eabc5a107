//! `eulerscope compare` and `eulerscope training`.

use crate::args::{Common, Files, Folds};
use crate::front::Front;
use crate::outcome::Outcome;
use crate::output::Text;
use crate::text::{QUOTIENT_KEY, number};
use crate::work::Work;
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use eulerscope_types::{
    CompareRequest, Comparison, LayerInfo, Layers, PairChange, Section, Settings, Trend, counted, mean,
};
use std::path::PathBuf;

const KEY: &str =
    "The verdict rests on the quotient. The overlap mass follows the clouds' shape too: its fall is not disentangling.";

#[derive(Args)]
pub struct Training {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    folds: Folds,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Compare {
    /// A file or a folder
    before: PathBuf,
    /// Another, with the same examples, or the same one again
    after: PathBuf,
    /// The layer of AFTER to set against the one --layer of BEFORE [default: its namesake]
    #[arg(long, value_name = "NAME", requires = "layer")]
    after_layer: Option<String>,
    #[command(flatten)]
    folds: Folds,
    #[command(flatten)]
    common: Common,
}

pub fn compare(arguments: &Compare, front: &dyn Front) -> Result<Outcome> {
    let work = start(&[arguments.before.clone(), arguments.after.clone()], &arguments.common, &arguments.folds, front)?;
    let reading = work.session.reading();
    let [before, after] = [0, 1].map(|side| {
        let arrays: Vec<_> = reading.arrays.iter().filter(|array| work.files[side].contains(&array.file)).collect();
        reading.layers.iter().filter(|layer| arrays.iter().any(|array| array.name == layer.array)).collect::<Vec<_>>()
    });
    for (side, path) in [(&before, &arguments.before), (&after, &arguments.after)] {
        ensure!(!side.is_empty(), "{} has no layer with a row for each label.", path.display());
        let one_checkpoint = side.iter().all(|layer| layer.checkpoint == side[0].checkpoint);
        let in_full = |name: &String| reading.layers.iter().any(|layer| layer.name == *name);
        let named_in_full = arguments.after_layer.iter().any(in_full) && arguments.common.layer.iter().all(in_full);
        let advice = "Give one on each side, or use `eulerscope training`.";
        ensure!(one_checkpoint || named_in_full, "{} holds several checkpoints. {advice}", path.display());
    }
    let steps = matched(&before, &after, &arguments.common.layer, arguments.after_layer.as_ref())?;
    run(work, steps, front)
}

pub fn training(arguments: &Training, front: &dyn Front) -> Result<Outcome> {
    let work = start(&arguments.files.files, &arguments.common, &arguments.folds, front)?;
    let mut steps = work.session.reading().training_steps();
    ensure!(
        !steps.is_empty(),
        "No layer is in two checkpoints. Give one file for each, such as epoch_1.npz and epoch_2.npz."
    );
    steps.retain(|step| step.iter().all(|layer| work.request.layers.contains(layer)));
    ensure!(!steps.is_empty(), "--layer names no layer that is in two checkpoints. `eulerscope inspect` lists them.");
    run(work, steps, front)
}

/// Here `--relabelings` are those of a fold, since there are no others.
fn start<'a>(paths: &[PathBuf], common: &Common, &Folds { folds }: &Folds, front: &'a dyn Front) -> Result<Work<'a>> {
    let defaults = Settings { folds, relabelings: Settings::default().fold_relabelings, ..Settings::default() };
    let mut work = Work::start(paths, common, defaults, front)?;
    work.request.settings.fold_relabelings = work.request.settings.relabelings;
    Ok(work)
}

/// The `wanted` layers, or else all, each with its namesake or with `after_layer`.
fn matched(
    before: &[&LayerInfo],
    after: &[&LayerInfo],
    wanted: &[String],
    after_layer: Option<&String>,
) -> Result<Vec<[String; 2]>> {
    let find = |side: &[&LayerInfo], name: &str| {
        side.iter().find(|layer| layer.is_called(name)).map(|layer| layer.name.clone())
    };
    let step = |name: &str| Some([find(before, name)?, find(after, after_layer.map_or(name, String::as_str))?]);
    let names = |side: &[&LayerInfo]| side.iter().map(|layer| layer.short_name()).collect::<Vec<_>>().join(", ");
    let advice = format!("Before: {}. After: {}. Choose with --layer and --after-layer.", names(before), names(after));
    if !wanted.is_empty() {
        return wanted.iter().map(|name| step(name).context(format!("A side lacks that layer. {advice}"))).collect();
    }
    if let ([before], [after]) = (before, after) {
        return Ok(vec![[before.name.clone(), after.name.clone()]]);
    }
    let steps: Vec<_> =
        before.iter().filter_map(|layer| Some([layer.name.clone(), find(after, layer.short_name())?])).collect();
    if steps.is_empty() {
        bail!("No layer is on both sides. {advice}");
    }
    Ok(steps)
}

fn run(mut work: Work, steps: Vec<[String; 2]>, front: &dyn Front) -> Result<Outcome> {
    let request =
        CompareRequest { steps, classes: work.request.classes.clone(), settings: work.request.settings.clone() };
    let layers = work.session.compare(&request, front)?;
    work.keep(|| Section::Compare { request, comparisons: layers.clone() });
    work.show(|out| layers.iter().for_each(|step| print(step, out)));
    work.finish(Layers { layers: &layers }, layers.iter().map(|layer| &layer.error), &[QUOTIENT_KEY, KEY])
}

fn print(step: &Comparison, out: &mut Text) {
    let [down, up] = [Trend::Decreased, Trend::Increased].map(|trend| step.count(|test| &test.quotient, trend));
    let finding = format!("of {}, {down} decreased and {up} increased", counted(step.tests.len(), "pair"));
    let heads = [
        "classes",
        "before",
        "after",
        "difference",
        "95% interval",
        "p",
        "adjusted",
        "verdict",
        "overlap mass",
        "neighbour rate",
    ];
    out.section((&format!("{} → {}", step.before, step.after), &finding, &step.error), &step.notes, |out| {
        out.table(&heads, step.tests.iter().map(row))
    })
}

fn row(test: &PairChange) -> [String; 10] {
    let quotient = &test.quotient;
    let [before, after] = [&quotient.before, &quotient.after].map(|folds| number(mean(folds.iter().copied()), 3));
    [
        test.classes.join(", "),
        before,
        after,
        number(quotient.difference, 3),
        quotient.interval.map_or("–".into(), |[low, high]| format!("{low:.3} to {high:.3}")),
        number(quotient.p, 4),
        number(quotient.p_adjusted, 4),
        quotient.verdict.to_string(),
        test.scale_free.verdict.to_string(),
        format!("{}{}", test.neighbour_rate.verdict, if test.disagrees { "; it disagrees" } else { "" }),
    ]
}

//! `eulerscope controller`.

use crate::args::{Files, ReadingFlags};
use crate::front::Front;
use crate::keeping::{KeepFlags, Keeper};
use crate::outcome::Outcome;
use crate::output::Text;
use crate::work;
use anyhow::{Result, ensure};
use clap::Args;
use eulerscope_report::{Table, controller as report};
use eulerscope_types::{
    Advice, Budget, ControllerCheck, ControllerReport, ControllerRequest, ControllerSettings, Growth, LayerKind,
    REPORT_VERSION, Rules, Section, named,
};
use serde_json::{Value, json};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// Measure only these layers, in this order, the input first; may be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// The checkpoint to give in full [default: the last]
    #[arg(long, value_name = "NAME")]
    checkpoint: Option<String>,
    #[command(flatten)]
    keep: KeepFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten, next_help_heading = "The measurement and the decision")]
    rules: RuleFlags,
    /// Points from each layer, from 16 to 2048
    #[arg(long, value_name = "N", default_value_t = ControllerSettings::default().points)]
    points: usize,
    /// Further draws of the points, to see how stable the result is, from 0 to 100
    #[arg(long, value_name = "N", default_value_t = ControllerSettings::default().resamples)]
    resamples: usize,
    /// Seed of the points
    #[arg(long, value_name = "N", default_value_t = ControllerSettings::default().seed)]
    seed: u32,
    #[command(flatten, next_help_heading = "The network")]
    network: NetworkFlags,
}

#[derive(Args)]
pub struct RuleFlags {
    /// Join each point to its K nearest, from 2 to 50
    #[arg(short = 'k', long, value_name = "K", default_value_t = Rules::default().neighbours)]
    neighbours: usize,
    /// The weight of β₀ in B
    #[arg(long, value_name = "W", default_value_t = Rules::default().component_weight)]
    component_weight: f64,
    /// The weight of β₁ in B
    #[arg(long, value_name = "W", default_value_t = Rules::default().loop_weight)]
    loop_weight: f64,
    /// Where COM should lie, as a share of L + 1
    #[arg(long, value_name = "SHARE", default_value_t = Rules::default().target_share)]
    target: f64,
    /// What to do where the data simplifies early
    #[arg(long, value_name = "widen|insert", value_parser = named::<Growth>, default_value = "widen")]
    growth: Growth,
}

impl RuleFlags {
    pub fn rules(&self) -> Rules {
        let &Self { neighbours, component_weight, loop_weight, target, growth } = self;
        Rules { neighbours, component_weight, loop_weight, target_share: target, growth }
    }
}

#[derive(Args)]
struct NetworkFlags {
    /// Units of each layer after the first, or one number for all [default: by the features]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    widths: Vec<usize>,
    /// The most parameters, as 230000 or as 1.25x [default: no limit]
    #[arg(long, value_name = "N|Nx")]
    budget: Option<Budget>,
    /// Validation accuracies from 0 to 1: one for each checkpoint, and perhaps an earlier one first
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    accuracies: Vec<f64>,
    /// The accuracy of guessing [default: one over the number of classes, or 0 without labels]
    #[arg(long, value_name = "SHARE")]
    chance: Option<f64>,
    /// What made the layers, which says what a unit costs [default: by their axes]
    #[arg(long, value_name = "dense|convolutional|transformer", value_parser = named::<LayerKind>)]
    kind: Option<LayerKind>,
    /// The network's true size [default: the count that the widths give]
    #[arg(long, value_name = "N")]
    parameters: Option<u64>,
}

impl Arguments {
    fn settings(&self) -> ControllerSettings {
        let (&Self { points, seed, resamples, .. }, rules) = (self, self.rules.rules());
        let NetworkFlags { budget, chance, kind, parameters, .. } = self.network;
        let (widths, accuracies) = (self.network.widths.clone(), self.network.accuracies.clone());
        ControllerSettings { rules, points, seed, resamples, kind, widths, parameters, budget, accuracies, chance }
    }
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let settings = arguments.settings();
    settings.check().map_err(anyhow::Error::msg)?;
    let mut opened = work::open(&arguments.files.files, &arguments.reading, false, front)?;
    let mut keeper = Keeper::start(&arguments.keep, Some(&opened), front)?;
    let (reading, checkpoint) = (opened.session.reading(), arguments.checkpoint.as_deref());
    let request = ControllerRequest { layers: reading.layers_named(&arguments.layer), settings };
    let mut measured = reading.layers.iter().filter(|layer| request.layers.contains(&layer.name));
    let is_known = checkpoint.is_none() || measured.any(|layer| layer.checkpoint.as_deref() == checkpoint);
    ensure!(is_known, "There is no such checkpoint. `eulerscope inspect` lists the layers.");

    let found = opened.session.controller(&request, front)?;
    let shown = found.shown(checkpoint).expect("a request has a layer");
    keeper.keep(|| Section::Controller { request: request.clone(), report: found.clone() });
    front.show(Text::of(|out| print(&found, shown, out)));
    let failure = shown.error.clone().map(anyhow::Error::msg);
    let outcome = Outcome::of(&document(&request.settings, &found, shown))?.failing(failure);
    Ok(outcome.kept(keeper, Some(opened.session), front))
}

fn document(settings: &ControllerSettings, found: &ControllerReport, shown: &ControllerCheck) -> Value {
    let mut document = of_check(shown);
    (document["version"], document["settings"]) = (json!(REPORT_VERSION), json!(settings));
    if found.checks.len() > 1 {
        document["trajectory"] = found.checks.iter().map(of_check).collect();
    }
    document
}

/// With layers by their names.
fn of_check(ControllerCheck { checkpoint, layers, notes, error, advice }: &ControllerCheck) -> Value {
    let Some(advice @ Advice { simplification: found, decision, .. }) = advice else {
        return json!({"checkpoint": checkpoint, "layers": layers, "notes": notes, "error": error});
    };
    let name = |layer: Option<usize>| layer.map(|layer| &layers[layer]);
    let resampled = advice.resampled.iter();
    let resampled = resampled.map(|of| json!({"com": of.com, "dominant": name(of.dominant), "action": of.action}));
    json!({
        "checkpoint": checkpoint,
        "layers": layers,
        "notes": notes,
        "points": advice.points,
        "beta0": found.beta0,
        "beta1": found.beta1,
        "complexity": found.complexity,
        "running_minimum": found.running_minimum,
        "drops": found.drops,
        "com": found.com,
        "target": found.target,
        "dominant": name(found.dominant),
        "constant": Vec::from_iter(found.constant.iter().map(|&layer| &layers[layer])),
        "widths": Vec::from_iter(advice.architecture.layers.iter().map(|layer| layer.width)),
        "budget": advice.budget,
        "validation": advice.validation,
        "decision": {
            "action": decision.action,
            "reason": decision.reason,
            "layer": name(decision.layer),
            "widths": decision.widths,
            "added": decision.added,
            "removed": decision.removed,
            "parameters": decision.parameters,
            "text": report::decision_paragraph(advice, layers),
        },
        "resampled_points": advice.resampled_points,
        "resampled": Vec::from_iter(resampled),
        "measured": advice.measured,
    })
}

fn print(found: &ControllerReport, shown: &ControllerCheck, out: &mut Text) {
    if let Some(course) = report::trajectory_sentence(found) {
        out.lines([course]);
        table(&report::trajectory_table(found), out);
    }
    for check in found.checks.iter().filter(|&check| check != shown && check.error.is_some()) {
        out.section((report::checkpoint_name(check), "", &check.error), &check.notes, |_| ());
    }
    let title = shown.checkpoint.as_deref().unwrap_or("The controller");
    out.section((title, &report::finding(shown), &None), &shown.notes, |out| {
        let (Some(advice), names) = (&shown.advice, &shown.layers) else { return };
        let layers = report::layer_table(&advice.simplification, names);
        table(&layers, out);
        out.lines([layers.key]);
        out.lines([report::decision_paragraph(advice, names)]);
        table(&report::plan_table(advice, names), out);
        out.lines(report::stability_sentence(advice, names).into_iter().chain(report::caveats(advice, names)));
        out.lines([report::HEURISTIC])
    })
}

fn table(table: &Table, out: &mut Text) {
    if !table.rows.is_empty() {
        out.report_table(table);
    }
    out.lines([""]);
}

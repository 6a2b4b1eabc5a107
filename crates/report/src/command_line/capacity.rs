//! The lines for the controller and the lab, which share the flags of the rules.

use super::Line;
use crate::with_commas;
use eulerscope_types::{
    ControllerRequest, ControllerSettings, LabData, LabSettings, LabState, Reading, Rules, name_of,
};

pub(super) fn of_controller(request: &ControllerRequest, reading: &Reading) -> Line {
    let (settings, usual) = (&request.settings, ControllerSettings::default());
    let is_all = request.layers.iter().eq(reading.layers.iter().map(|layer| &layer.name));
    rule_flags(
        Line::on_files("controller").options("layer", request.layers.iter().filter(|_| !is_all)),
        &settings.rules,
    )
    .changed("points", settings.points, usual.points)
    .changed("seed", settings.seed, usual.seed)
    .changed("resamples", settings.resamples, usual.resamples)
    .options("kind", settings.kind.map(name_of))
    .changed("widths", with_commas(&settings.widths), String::new())
    .options("parameters", settings.parameters)
    .options("budget", settings.budget)
    .changed("accuracies", with_commas(&settings.accuracies), String::new())
    .options("chance", settings.chance)
}

pub fn of_lab(state: &LabState) -> Line {
    let (settings, usual) = (&state.settings, LabSettings::default());
    let line = match state.data {
        LabData::Mnist => Line::new("lab"),
        LabData::Loaded => Line::on_files("lab").options("layer", &state.layer),
    };
    // The last step is always kept, and stands for an empty list.
    let listed = |steps: &Vec<usize>| match steps[..] {
        [] => settings.steps.to_string(),
        _ => with_commas(steps),
    };
    let line = line
        .switch("compare", state.compare)
        .options("seeds", state.compare.then_some(state.seeds))
        .switch("plain", !settings.controller && !state.compare)
        .changed("seed", settings.seed, usual.seed)
        .changed("depth", settings.depth, usual.depth)
        .changed("width", settings.width, usual.width)
        .changed("steps", settings.steps, usual.steps)
        .changed("batch", settings.batch, usual.batch)
        .changed("learning-rate", settings.learning_rate, usual.learning_rate)
        .changed("weight-decay", settings.weight_decay, usual.weight_decay)
        .changed("shift", settings.shift, usual.shift)
        .switch("random-labels", settings.random_labels)
        .options("training-rows", settings.training_rows)
        .changed("penalty", settings.penalty, usual.penalty)
        .switch("penalty-through-scale", settings.penalty_through_scale)
        .changed("budget", settings.budget, usual.budget)
        .changed("check-every", settings.check_every, usual.check_every)
        .changed("intervene-every", settings.intervene_every, usual.intervene_every)
        .changed("intervene-until", settings.intervene_until, usual.intervene_until)
        .options("checkpoints", settings.checkpoints.as_ref().filter(|_| !state.compare).map(listed));
    rule_flags(line, &settings.rules)
}

fn rule_flags(line: Line, rules: &Rules) -> Line {
    let usual = Rules::default();
    line.changed("neighbours", rules.neighbours, usual.neighbours)
        .changed("component-weight", rules.component_weight, usual.component_weight)
        .changed("loop-weight", rules.loop_weight, usual.loop_weight)
        .changed("target", rules.target_share, usual.target_share)
        .changed("growth", name_of(rules.growth), name_of(usual.growth))
}

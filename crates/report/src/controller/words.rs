//! A decision in plain words.

use super::{advised, checkpoint_name, com_range, layer_name};
use crate::numbers::{grouped, percent};
use eulerscope_types::{
    Action, Advice, ControllerCheck, ControllerReport, Decision, LEAST_WIDTH, LayerKind, MeasuredLayer, Reason,
    Resampled, Simplification, counted,
};

pub const HEURISTIC: &str = "This is a heuristic, not a certificate: no test stands behind it, and it does not \
                             promise that the change will help.";

pub fn finding(check: &ControllerCheck) -> String {
    let Some(Advice { simplification, decision, applied, .. }) = &check.advice else {
        return "These layers cannot be measured.".into();
    };
    let (Simplification { com, target, dominant, .. }, names) = (simplification, &check.layers);
    let measured = match decision.reason {
        Reason::NoDrop if names.len() < 2 => "There is only one layer.".into(),
        Reason::NoDrop => "The data is nowhere simpler than at the start.".into(),
        Reason::ConstantLayer => format!("{} is constant.", layer_name(names, decision.layer)),
        _ => format!(
            "The network simplifies its data {}, most in {} (centre of mass {com:.2}, target {target:.2}).",
            if com < target { "early" } else { "late" },
            layer_name(names, *dominant)
        ),
    };
    let status = if *applied { "Carried out" } else { "Suggested" };
    format!("{measured} {status}: {}", lower_first(&decision_sentence(decision, names)))
}

fn lower_first(sentence: &str) -> String {
    sentence[..1].to_lowercase() + &sentence[1..]
}

/// What to do.
pub fn decision_sentence(decision: &Decision, names: &[String]) -> String {
    let layer = layer_name(names, decision.layer);
    let paying = if decision.removed > 0 { ", and prune the later layers to pay for it" } else { "" };
    match decision.action {
        Action::Hold => "Hold.".into(),
        Action::Widen => {
            let width = decision.layer.and_then(|layer| decision.widths.get(layer)).copied().unwrap_or_default();
            format!("Widen {layer} to {} units{paying}.", grouped(width as u64))
        }
        Action::Insert => format!("Insert a residual block after {layer}{paying}."),
        Action::Prune => format!("Prune the layers after {layer}."),
    }
}

/// Why.
pub fn reason_sentence(decision: &Decision, simplification: &Simplification, names: &[String]) -> String {
    let (Simplification { com, target, .. }, layer) = (simplification, layer_name(names, decision.layer));
    let early = format!("COM, {com:.2}, is before its target of {target:.2}, and the largest drop is at {layer}");
    let late = format!("COM, {com:.2}, has reached its target of {target:.2}");
    match decision.reason {
        Reason::Early => format!("{early}: that is where more capacity should go."),
        Reason::OverBudget => format!("{early}. Growth there would pass the budget, whatever is pruned after it."),
        Reason::CannotGrow => format!("{early}, which cannot grow in that way."),
        Reason::NoDrop if names.len() < 2 => {
            "A drop lies between two layers, and there is only one. If it is a stack of them, say so in its layout."
                .into()
        }
        Reason::NoDrop => "Only a new low of B counts as a drop, and B never falls below its first value.".into(),
        Reason::ConstantLayer => {
            format!("All the points of {layer} coincide. That is a fault to look into, which capacity will not mend.")
        }
        Reason::Settled => format!("{late} and the accuracy has settled, so the layers after {layer} can give way."),
        Reason::NothingFollows => format!("{late}, and no layer follows {layer} to be pruned."),
        Reason::AccuracyUnknown => {
            format!("{late}. Pruning waits for the validation accuracies of this check and the one before.")
        }
        Reason::AccuracyAtChance => format!("{late}, but the accuracy is no better than chance."),
        Reason::AccuracyMoving => format!("{late}, but the accuracy moved by over 0.5 points since the last check."),
        Reason::NothingToPrune => {
            format!("{late}, but the layers after {layer} are fixed, or have {LEAST_WIDTH} units or fewer.")
        }
    }
}

/// What it costs.
pub fn cost_sentence(decision: &Decision, budget: Option<u64>) -> String {
    let &Decision { added, removed, parameters, .. } = decision;
    let before = parameters.saturating_add(removed).saturating_sub(added);
    let budget = match budget {
        Some(budget) if parameters > budget => format!(", above the budget of {}", grouped(budget)),
        Some(budget) => format!(", within the budget of {}", grouped(budget)),
        None => String::new(),
    };
    let change = match (added, removed) {
        (0, 0) => return format!("The network stays at {} parameters{budget}.", grouped(parameters)),
        (_, 0) => format!("Adds {} parameters ({})", grouped(added), percent(added as f64 / before as f64)),
        (0, _) => format!("Removes {} parameters ({})", grouped(removed), percent(removed as f64 / before as f64)),
        _ => format!("Adds {} parameters and prunes {}", grouped(added), grouped(removed)),
    };
    format!("{change}: from {} to {}{budget}.", grouped(before), grouped(parameters))
}

/// What to do, why, and what it costs.
pub fn decision_paragraph(Advice { simplification, decision, budget, .. }: &Advice, names: &[String]) -> String {
    let why = reason_sentence(decision, simplification, names);
    format!("{} {why} {}", decision_sentence(decision, names), cost_sentence(decision, *budget))
}

/// None without resamples.
pub fn stability_sentence(advice: &Advice, names: &[String]) -> Option<String> {
    let ((low, high), all, dominant) = (com_range(advice)?, advice.resampled.len(), advice.simplification.dominant);
    let count = |agrees: &dyn Fn(&&Resampled) -> bool| advice.resampled.iter().filter(agrees).count();
    let same_layer = count(&|other| other.dominant == dominant);
    let same_action = count(&|other| other.action == advice.decision.action);
    let layer = dominant.map_or("There is no drop".into(), |_| format!("ℓ* is {}", layer_name(names, dominant)));
    let warning = match [same_action, same_layer].map(|same| 5 * same < 4 * all) {
        [true, _] => " So the action rests on which points were drawn.",
        [false, true] => " So the choice of layer rests on which points were drawn.",
        _ => "",
    };
    Some(format!(
        "Over {} of {} points, COM runs from {low:.2} to {high:.2}. {layer} in {same_layer} of them, and the action is \
         the same in {same_action}.{warning}",
        counted(all, "resample"),
        grouped(advice.resampled_points as u64),
    ))
}

/// None with fewer than two checkpoints.
pub fn trajectory_sentence(report: &ControllerReport) -> Option<String> {
    let mut checks = advised(report);
    let [from, to] = [checks.next()?, checks.next_back()?]
        .map(|(check, advice)| format!("{:.2} at {}", advice.simplification.com, checkpoint_name(check)));
    Some(format!("COM goes from {from} to {to}. It tends to rise in plain training, with no controller."))
}

/// What was measured and assumed.
pub fn caveats(advice: &Advice, names: &[String]) -> Vec<String> {
    let has = |kind| advice.measured.iter().skip(1).any(|layer| layer.kind == kind);
    let has_positions = |layer: &MeasuredLayer| layer.positions > 1;
    let what = match advice.measured.iter().any(has_positions) {
        true => "Each token or position is a point of its own, whatever the reduction, and padding is left out",
        false => "Each example is a point",
    };
    let constant = advice.simplification.constant.iter().map(|&layer| {
        format!("{} is constant: its points coincide, and count as one component.", layer_name(names, Some(layer)))
    });
    let counts = [
        (LayerKind::Dense, "a dense layer as reading the one before it"),
        (LayerKind::Convolutional, "a feature map as one 3 × 3 convolution, whose units are its channels"),
        (LayerKind::Transformer, "a layer of tokens as a transformer block, whose units are its feed-forward ones"),
    ];
    let counts: Vec<&str> = counts.into_iter().filter(|&(kind, _)| has(kind)).map(|(_, how)| how).collect();
    let counting = (!counts.is_empty()).then(|| match advice.counted {
        true => "Parameters are counted in the model itself. A block's units are those that it can change.".into(),
        false => format!("Parameters are estimated from the widths, taking {}.", counts.join(", and ")),
    });
    let points = format!(
        "{what}. Each layer gave {} points, and layer 0, before any drop, is {}.",
        grouped(advice.points as u64),
        layer_name(names, Some(0))
    );
    let mixed = advice.measured.iter().any(has_positions) && !advice.measured.iter().all(has_positions);
    let hidden = (mixed && advice.simplification.dominant.is_none()).then(|| {
        "Single positions or tokens are often simpler than whole examples, which can hide a drop in the later layers. \
         Try measuring only the layers whose points are examples."
            .into()
    });
    let budget = advice.budget.is_none().then(|| "No budget is set, so growth need not be paid for.".into());
    constant.chain([points]).chain(hidden).chain(counting).chain(budget).collect()
}

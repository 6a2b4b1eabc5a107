//! The decision table, and the budget.

use super::capacity::{layer_parameters, parameters};
use eulerscope_types::{Action, Architecture, Decision, Growth, LEAST_WIDTH, Reason, Simplification, Validation};

/// Widening adds one unit for so many, and pruning removes one parameter in so many.
const WIDENED: usize = 4;
const PRUNED: u64 = 10;
/// Half a point of accuracy. The rest keeps a difference of just that within it, whatever the rounding.
const SETTLED: f64 = 0.005 + 1e-12;

/// What to do to `network`, whose layers are those that were measured. Growth never ends above `budget`.
pub fn decide(
    measured: &Simplification,
    network: &Architecture,
    growth: Growth,
    budget: Option<u64>,
    validation: Option<Validation>,
) -> Decision {
    assert_eq!(measured.complexity.len(), network.layers.len(), "each measured layer has a shape");
    // A dead layer would be the largest drop, and copies of its units would be as dead.
    if let Some(&layer) = measured.constant.iter().find(|&&layer| layer > 0) {
        return hold(network, Some(layer), Reason::ConstantLayer);
    }
    let Some(layer) = measured.dominant else { return hold(network, None, Reason::NoDrop) };
    if measured.com < measured.target {
        return grow(network, layer, growth, budget);
    }
    let reason = match validation {
        _ if layer + 1 == network.layers.len() => Reason::NothingFollows,
        Some(Validation { now, chance, .. }) if now <= chance => Reason::AccuracyAtChance,
        Some(Validation { now, before: Some(before), .. }) if (now - before).abs() <= SETTLED => {
            return prune(network, layer);
        }
        Some(Validation { before: Some(_), .. }) => Reason::AccuracyMoving,
        _ => Reason::AccuracyUnknown,
    };
    hold(network, Some(layer), reason)
}

/// Grows at `layer`, and prunes the layers after it by just what the budget needs. Holds if they cannot pay.
pub fn grow(network: &Architecture, layer: usize, growth: Growth, budget: Option<u64>) -> Decision {
    let (mut grown, shape) = (network.clone(), &network.layers[layer]);
    let action = match (growth, shape.block_parameters) {
        (Growth::Widen, _) if shape.resizable => {
            grown.layers[layer].width += shape.width.div_ceil(WIDENED);
            Action::Widen
        }
        (Growth::Insert, Some(block)) => {
            grown.other_parameters = grown.other_parameters.saturating_add(block);
            Action::Insert
        }
        _ => return hold(network, Some(layer), Reason::CannotGrow),
    };
    let budget = budget.unwrap_or(u64::MAX);
    match change(network, &grown, &thinned(&grown, layer, budget)) {
        paid if paid.parameters <= budget => Decision { action, reason: Reason::Early, layer: Some(layer), ..paid },
        _ => hold(network, Some(layer), Reason::OverBudget),
    }
}

fn prune(network: &Architecture, layer: usize) -> Decision {
    let later = (layer + 1..network.layers.len()).map(|later| layer_parameters(network, later));
    let goal = parameters(network) - later.fold(0, u64::saturating_add).div_ceil(PRUNED);
    match change(network, network, &thinned(network, layer, goal)) {
        Decision { removed: 0, .. } => hold(network, Some(layer), Reason::NothingToPrune),
        pruned => Decision { action: Action::Prune, reason: Reason::Settled, layer: Some(layer), ..pruned },
    }
}

fn hold(network: &Architecture, layer: Option<usize>, reason: Reason) -> Decision {
    Decision { reason, layer, ..change(network, network, network) }
}

/// The sizes of a decision. Its action, reason and layer are left to the caller.
fn change(before: &Architecture, grown: &Architecture, after: &Architecture) -> Decision {
    Decision {
        action: Action::Hold,
        reason: Reason::NoDrop,
        layer: None,
        widths: after.layers.iter().map(|layer| layer.width).collect(),
        added: parameters(grown) - parameters(before),
        removed: parameters(grown) - parameters(after),
        parameters: parameters(after),
    }
}

/// Takes the same share of units from each layer after `layer`, until at most `goal` parameters are left, or no
/// more units can go.
fn thinned(network: &Architecture, layer: usize, goal: u64) -> Architecture {
    let later: Vec<usize> = (layer + 1..network.layers.len()).filter(|&at| network.layers[at].resizable).collect();
    let widest = later.iter().map(|&at| network.layers[at].width as u64).fold(1, u64::max);
    // The layers take turns, the last one first, and give up at most one unit in a turn.
    let after = |turns: u64| {
        let mut thinned = network.clone();
        for (place, &at) in later.iter().enumerate() {
            let (rounds, width) = ((turns + place as u64) / later.len() as u64, &mut thinned.layers[at].width);
            *width = (*width - (*width as u64 * rounds / widest) as usize).max(LEAST_WIDTH.min(*width));
        }
        thinned
    };
    let (mut too_few, mut enough) = (0, widest * later.len() as u64);
    while too_few < enough {
        let middle = too_few.midpoint(enough);
        if parameters(&after(middle)) <= goal { enough = middle } else { too_few = middle + 1 }
    }
    after(enough)
}

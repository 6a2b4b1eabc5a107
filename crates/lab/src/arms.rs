//! A network's parameters as the controller counts them, and the growth of the arms that it is compared with.

use eulerscope_core::controller::{grow, parameters};
use eulerscope_core::random::Stream;
use eulerscope_types::{Action, Architecture, Arm, Decision, Growth, LabLayer, LayerShape, Wiring};

/// An arm whose own layers' units are too coarse to come within one part in so many of its size takes others too.
const NEAR: u64 = 200;
/// Past these a network stops growing, since its activations and its records would outgrow the page.
const MOST_UNITS: usize = 4_096;
const MOST_LAYERS: usize = 48;

pub fn architecture(features: usize, hidden: &[LabLayer], classes: usize) -> Architecture {
    let input = LayerShape { width: features, per_unit: 0, wiring: vec![], resizable: false, block_parameters: None };
    // The last layer that is no block. The blocks after it read its units and add to them.
    let (mut layers, mut plain) = (vec![input], 0);
    for &LabLayer { units, is_block, .. } in hidden {
        let wiring = vec![Wiring { layer: plain, weights: 1 + u64::from(is_block) }];
        let outputs = if is_block { layers[plain].width } else { units } as u64;
        let block_parameters = (hidden.len() < MOST_LAYERS).then_some(2 * outputs * (outputs + 1));
        layers.push(LayerShape { width: units, per_unit: 1, wiring, resizable: units < MOST_UNITS, block_parameters });
        if is_block { layers[plain].per_unit += 1 } else { plain = layers.len() - 1 }
    }
    layers[plain].per_unit += classes as u64;
    Architecture { layers, other_parameters: classes as u64 }
}

/// The widths, the input's first, with which `arm` reaches the size that the controller's `decision` left.
///
/// One chosen layer is first widened and paid for as the controller's would be. No layer goes under `least` units.
pub fn follow(
    arm: Arm,
    mut network: Architecture,
    decision: &Decision,
    least: usize,
    stream: &mut Stream,
) -> Vec<usize> {
    let (all, size) = (Vec::from_iter(1..network.layers.len()), decision.parameters);
    let chosen = match arm {
        Arm::Random => Some(all[stream.below(all.len())]),
        Arm::FirstLayer => Some(1),
        _ => None,
    };
    if let (Some(layer), Action::Widen | Action::Insert) = (chosen, decision.action) {
        let widths = grow(&network, layer, Growth::Widen, Some(size)).widths;
        network.layers.iter_mut().zip(widths).for_each(|(layer, width)| layer.width = width);
    }
    while parameters(&network) > size {
        let thick = all.iter().copied().filter(|&layer| network.layers[layer].width > least);
        let Some(widest) = thick.max_by_key(|&layer| (Some(layer) != chosen, network.layers[layer].width)) else {
            break;
        };
        network.layers[widest].width -= 1;
    }
    fill(&mut network, chosen.as_slice(), size);
    if chosen.is_none() || parameters(&network) < size - size / NEAR {
        fill(&mut network, &all, size);
    }
    network.layers.iter().map(|layer| layer.width).collect()
}

/// Gives a unit to the narrowest of `layers` that can take one within `size`, until none can.
fn fill(network: &mut Architecture, layers: &[usize], size: u64) {
    let mut open = layers.to_vec();
    while let Some(&narrowest) = open.iter().min_by_key(|&&layer| network.layers[layer].width) {
        network.layers[narrowest].width += 1;
        if parameters(network) > size || network.layers[narrowest].width > MOST_UNITS {
            network.layers[narrowest].width -= 1;
            open.retain(|&layer| layer != narrowest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_ends_at_the_limits_whatever_the_budget() {
        let layers = |count, units| vec![LabLayer { name: String::new(), units, is_block: false }; count];
        let action = |hidden: &[LabLayer], growth| grow(&architecture(3, hidden, 2), 1, growth, None).action;
        let widths = [MOST_UNITS - 1, MOST_UNITS].map(|units| action(&layers(2, units), Growth::Widen));
        let depths = [MOST_LAYERS - 1, MOST_LAYERS].map(|count| action(&layers(count, 8), Growth::Insert));
        assert_eq!([widths, depths], [[Action::Widen, Action::Hold], [Action::Insert, Action::Hold]]);
        let mut network = architecture(3, &layers(1, 8), 2);
        fill(&mut network, &[1], u64::MAX);
        assert_eq!(network.layers[1].width, MOST_UNITS);
    }
}

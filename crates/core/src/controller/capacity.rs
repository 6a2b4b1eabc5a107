//! Counting parameters. Counts saturate, and so stay in order however large a description is.

use eulerscope_types::{Architecture, LayerKind, LayerShape, Wiring};

/// The weights of a 3 × 3 convolution between two channels.
const KERNEL: u64 = 9;

pub fn parameters(network: &Architecture) -> u64 {
    (0..network.layers.len())
        .map(|layer| layer_parameters(network, layer))
        .fold(network.other_parameters, u64::saturating_add)
}

/// Those of one layer's units: their incoming weights, and what each costs by itself.
pub fn layer_parameters(network: &Architecture, layer: usize) -> u64 {
    let LayerShape { width, per_unit, wiring, .. } = &network.layers[layer];
    let wired = wiring.iter().map(|wiring| wiring.weights.saturating_mul(network.layers[wiring.layer].width as u64));
    wired.fold(*per_unit, u64::saturating_add).saturating_mul(*width as u64)
}

/// Dense layers of these widths, the input's first, and a head with so many outputs.
pub fn mlp(widths: &[usize], outputs: usize) -> Architecture {
    architecture(&widths.iter().map(|&width| (LayerKind::Dense, width, width)).collect::<Vec<_>>(), outputs)
}

/// A chain of layers, the input first, each with its kind, its features and its width, and then a dense head.
///
/// A dense or convolutional layer's width is its number of features, and a block after it has two such layers.
/// A transformer block's features are its stream, which stays, and its width is that of its feed-forward part.
pub fn architecture(chain: &[(LayerKind, usize, usize)], outputs: usize) -> Architecture {
    let mut network = Architecture { layers: Vec::new(), other_parameters: 0 };
    // Each new unit reads the units of the last layer, or else a stream of a fixed size.
    let read = |layer: usize, weights: u64| match chain[layer] {
        (LayerKind::Transformer, stream, _) if layer > 0 => (weights * stream as u64, Vec::new()),
        _ => (0, vec![Wiring { layer, weights }]),
    };
    for (layer, &(kind, features, width)) in chain.iter().enumerate() {
        let (features, units) = (features as u64, width as u64);
        let (per_unit, wiring, block) = match kind {
            _ if layer == 0 => (0, Vec::new(), None),
            LayerKind::Transformer => {
                // Attention's four projections with their biases, two norms, and the feed-forward part's last bias.
                let (fixed, per_unit) = (4 * features * features + 9 * features, 2 * features + 1);
                network.other_parameters = network.other_parameters.saturating_add(fixed);
                (per_unit, Vec::new(), Some(fixed + units * per_unit))
            }
            LayerKind::Dense | LayerKind::Convolutional => {
                let weights = if kind == LayerKind::Dense { 1 } else { KERNEL };
                let (from_stream, wiring) = read(layer - 1, weights);
                (from_stream + 1, wiring, Some(2 * units * (weights * units + 1)))
            }
        };
        network.layers.push(LayerShape { width, per_unit, wiring, resizable: layer > 0, block_parameters: block });
    }
    let (from_stream, wiring) = read(chain.len() - 1, outputs as u64);
    wiring.iter().for_each(|head| network.layers[head.layer].per_unit += head.weights);
    network.other_parameters = network.other_parameters.saturating_add(from_stream + outputs as u64);
    network
}

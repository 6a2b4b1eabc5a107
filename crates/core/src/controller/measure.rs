//! From the layers' points to their Betti numbers, the drops and their centre of mass.

use super::distances::Distances;
use super::neighbours;
use super::standard::{NotFinite, Points};
use crate::persistence::{Barcode, Edge, betti};
use eulerscope_types::{BettiCurves, Rules, Simplification, THRESHOLDS};

/// η at a place of the sweep, from 0.
pub fn threshold(place: usize) -> f64 {
    (place + 1) as f64 / THRESHOLDS as f64
}

/// The z-scored points' neighbour graph, with lengths in median distances. None if all the points coincide.
///
/// Takes 1 to 2,048 points, and at least one neighbour.
pub fn graph(points: Points, neighbours: usize) -> Result<Option<Vec<Edge>>, NotFinite> {
    Ok(neighbours::graph(&Distances::new(points)?, neighbours))
}

/// The bars of that [`graph`].
pub fn barcode(points: Points, neighbours: usize) -> Result<Option<Barcode>, NotFinite> {
    Ok(graph(points, neighbours)?.map(|edges| Barcode::new(points.count(), edges)))
}

/// The Betti numbers of the [`barcode`] across the sweep. It runs on the calling thread alone.
pub fn measure(points: Points, neighbours: usize) -> Result<BettiCurves, NotFinite> {
    let curve = |bars| std::array::from_fn(|place| betti(bars, threshold(place)));
    Ok(match &barcode(points, neighbours)? {
        Some(bars) => BettiCurves { beta0: curve(&bars.components), beta1: curve(&bars.loops), constant: false },
        None => BettiCurves { beta0: [1; THRESHOLDS], beta1: [0; THRESHOLDS], constant: true },
    })
}

/// Of one or more layers in the order of depth, the input first.
pub fn summarise(layers: &[BettiCurves], rules: &Rules) -> Simplification {
    let mean = |curve: &[u32]| f64::from(curve.iter().sum::<u32>()) / THRESHOLDS as f64;
    let (beta0, beta1): (Vec<f64>, Vec<f64>) =
        layers.iter().map(|layer| (mean(&layer.beta0), mean(&layer.beta1))).unzip();
    let weighed = |(beta0, beta1)| rules.component_weight * beta0 + rules.loop_weight * beta1;
    let mut complexity: Vec<f64> = beta0.iter().zip(&beta1).map(weighed).collect();
    // An input of few channels would hide every drop.
    complexity[0] = complexity.iter().take(2).copied().fold(0.0, f64::max);
    let mut running_minimum = complexity.clone();
    for layer in 1..layers.len() {
        running_minimum[layer] = running_minimum[layer].min(running_minimum[layer - 1]);
    }
    let drops: Vec<f64> = running_minimum.windows(2).map(|step| step[0] - step[1]).collect();
    let largest = drops.iter().copied().fold(0.0, f64::max);
    let dominant = drops.iter().position(|&drop| drop == largest && drop > 0.0).map(|place| place + 1);
    let moment: f64 = drops.iter().zip(1..).map(|(drop, layer)| drop * f64::from(layer)).sum();
    let com = if dominant.is_some() { moment / drops.iter().sum::<f64>() } else { layers.len() as f64 };
    let target = rules.target_share * layers.len() as f64;
    let constant = (0..layers.len()).filter(|&layer| layers[layer].constant).collect();
    Simplification { beta0, beta1, complexity, running_minimum, drops, com, target, dominant, constant }
}

//! A toy network's layers, as the controller sees them.

use super::clouds::{reach_of, scatter};
use crate::figure::{Figure, Point, Shape, mark};
use crate::numbers::percent;
use crate::palette::Ink;
use eulerscope_types::{LearnState, STEPS_BETWEEN_SNAPSHOTS, Snapshot, Study, THRESHOLDS, TOY_LAYERS, counted};

/// A layer whose points coincide still gets a frame.
const LEAST_REACH: f64 = 0.01;

pub fn layer_names() -> Vec<String> {
    TOY_LAYERS.map(|layer| if layer == 0 { "input".into() } else { layer.to_string() }).collect()
}

pub fn snapshot<'a>(study: &'a Study, state: &LearnState) -> Option<&'a Snapshot> {
    study.snapshots.get(state.trained() / STEPS_BETWEEN_SNAPSHOTS)
}

/// The nearest threshold of the sweep: its place, and its value.
fn on_sweep(state: &LearnState) -> (usize, f64) {
    let count = (state.radius() * THRESHOLDS as f64).round().max(1.0);
    (count as usize - 1, count / THRESHOLDS as f64)
}

pub fn finding(study: &Study, state: &LearnState) -> Option<String> {
    let (Snapshot { steps, accuracy, layers, simplification }, (place, threshold)) =
        (snapshot(study, state)?, on_sweep(state));
    let curves = &layers[state.layer].curves;
    let subject = if state.layer == 0 { "the input".into() } else { format!("layer {}", state.layer) };
    let drops = match simplification.dominant {
        Some(layer) => format!("the complexity drops most at layer {layer}, and COM is {:.2}", simplification.com),
        None => "the complexity drops at no layer".into(),
    };
    Some(format!(
        "At η = {threshold:.2}, {subject} has {} and {}. After {} the network gets {} of the points right; {drops}.",
        counted(curves.beta0[place] as usize, "piece"),
        counted(curves.beta1[place] as usize, "loop"),
        counted(*steps, "step"),
        percent(*accuracy)
    ))
}

/// The chosen layer, with the edges that the threshold lets in.
pub fn graph_figure(study: &Study, state: &LearnState) -> Option<Figure> {
    let (layer, (_, threshold)) = (&snapshot(study, state)?.layers[state.layer], on_sweep(state));
    let places = layer.clouds.concat();
    let mut figure = scatter(&layer.clouds, reach_of(places.iter().copied(), [LEAST_REACH; 2]));
    (figure.x.label, figure.y.label) = ("axis 1", "axis 2");
    let edges = layer.edges.iter().filter(|edge| edge.2 <= threshold);
    let edges = edges.map(|&(from, to, _)| [from, to].map(|end| Point::from(places[end]))).collect();
    figure.marks.insert(0, mark("joined", Ink::Muted, Shape::Edges(edges)));
    Some(figure)
}

//! A toy network, measured as the controller measures any other while it trains.

use eulerscope_core::controller::{self, Points};
use eulerscope_core::pca::{Axes, Row};
use eulerscope_core::{Cancelled, Pace, toys};
use eulerscope_lab::{Matrix, Network, Training};
use eulerscope_types::{Rules, STEPS_BETWEEN_SNAPSHOTS, Snapshot, TOY_LAYERS, TOY_TRAINING, Toy, ToyLayer};
use rayon::prelude::*;

const WIDTH: usize = 32;
const RATE: f32 = 0.02;
/// Without it, so small a task is learnt before the layers have simplified anything.
const WEIGHT_DECAY: f32 = 0.5;
const FINITE: &str = "Adam's steps are bounded";

pub fn snapshots(toy: &Toy, pace: Pace) -> Result<Vec<Snapshot>, Cancelled> {
    let points = toys::classes(toy).concat();
    let inputs = Matrix::new(toy.dims, points.iter().flat_map(|point| &point[..toy.dims]).map(|&x| x as f32).collect());
    let labels: Vec<u32> = (0..points.len()).map(|row| (row / toy.points) as u32).collect();
    let mut network = Network::new(toy.dims, &[WIDTH; *TOY_LAYERS.end()], toy.classes, toy.seed);
    let mut kept = vec![(0, network.clone())];
    for steps in 1..=*TOY_TRAINING.end() {
        pace(0.0).then_some(()).ok_or(Cancelled)?;
        network.train(&inputs, &labels, &Training { rate: RATE, weight_decay: WEIGHT_DECAY, ..Training::default() });
        kept.extend((steps % STEPS_BETWEEN_SNAPSHOTS == 0).then(|| (steps, network.clone())));
    }
    let snapshot = |(steps, network): (usize, Network)| {
        let hidden = network.activations(&inputs);
        let layers = [&inputs].into_iter().chain(&hidden).map(|layer| measured(layer, toy.points, pace));
        let layers: Vec<ToyLayer> = layers.collect::<Result<_, _>>()?;
        let curves: Vec<_> = layers.iter().map(|layer| layer.curves.clone()).collect();
        let accuracy = network.hits(&inputs, &labels) as f64 / labels.len() as f64;
        Ok(Snapshot { steps, accuracy, layers, simplification: controller::summarise(&curves, &Rules::default()) })
    };
    kept.into_par_iter().map(snapshot).collect()
}

fn measured(layer: &Matrix, class_size: usize, pace: Pace) -> Result<ToyLayer, Cancelled> {
    let (points, neighbours) = (Points::Single(layer.values(), layer.columns()), Rules::default().neighbours);
    let edges = controller::graph(points, neighbours).expect(FINITE).unwrap_or_default();
    let rows: Vec<Row> = layer.rows().map(|row| Row::new(&Vec::from_iter(row.iter().map(|&x| f64::from(x))))).collect();
    let rows: Vec<&Row> = rows.iter().collect();
    let (_, places) = Axes::fit(&rows, None, 2, pace)?.project(&rows);
    Ok(ToyLayer {
        clouds: places.chunks(class_size).map(Vec::from).collect(),
        edges: edges.iter().map(|edge| (edge.ends[0], edge.ends[1], edge.length)).collect(),
        curves: controller::measure(points, neighbours).expect(FINITE),
    })
}

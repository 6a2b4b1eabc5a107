//! The network against a plain rewriting of its loss in doubles.

use crate::dense::{Dense, Parameters};
use crate::{Matrix, Network, Penalty, Training};
use eulerscope_core::random::Stream;

const FEATURES: usize = 7;

fn stream() -> Stream {
    Stream::new(1, "test", &[])
}

fn batch() -> (Matrix, Vec<u32>) {
    let mut stream = stream();
    (Matrix::new(FEATURES, (0..21 * FEATURES).map(|_| stream.normal() as f32).collect()), [0, 1, 2].repeat(7))
}

fn train(network: &mut Network, steps: usize) {
    let (inputs, labels) = batch();
    (0..steps).for_each(|_| _ = network.train(&inputs, &labels, &Training::default()));
}

/// Trained a little, so that no weight or moment is still 0. The blocks make it layer, block, block, layer, block.
fn network(with_blocks: bool) -> Network {
    let mut network = Network::new(FEATURES, &[9, 8], 3, 0);
    for (after, units) in [(1, 5), (0, 6), (0, 9)].into_iter().filter(|_| with_blocks) {
        network.insert(after, units, &mut stream());
    }
    train(&mut network, 20);
    network
}

fn doubles(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

/// The loss and σ², given each map's weights followed by its biases. `held_scale` stands in for σ².
fn plain_loss(network: &Network, maps: &[Vec<f64>], weight: f64, held_scale: Option<f64>) -> (f64, f64) {
    let affine = |map: &[f64], x: &[f64]| -> Vec<f64> {
        let outputs = map.len() / (x.len() + 1);
        (0..outputs).map(|o| x.iter().chain(&[1.0]).enumerate().map(|(i, x)| x * map[i * outputs + o]).sum()).collect()
    };
    let ((inputs, labels), mut loss, mut points) = (batch(), 0.0, Vec::new());
    for (row, &label) in inputs.rows().zip(&labels) {
        let (mut x, mut maps) = (doubles(row), maps.iter());
        for layer in &network.layers {
            let units: Vec<f64> = affine(maps.next().unwrap(), &x).iter().map(|unit| unit.max(0.0)).collect();
            x = match layer.back {
                Some(_) => affine(maps.next().unwrap(), &units).iter().zip(&x).map(|(a, b)| a + b).collect(),
                None => units,
            };
        }
        let scores = affine(maps.next().unwrap(), &x);
        loss += scores.iter().map(|score| score.exp()).sum::<f64>().ln() - scores[label as usize];
        points.push(x);
    }
    let (mut same, mut cross) = (Vec::new(), Vec::new());
    for (a, b) in (0..points.len()).flat_map(|a| (0..points.len()).map(move |b| (a, b))).filter(|(a, b)| a != b) {
        let distance_sq: f64 = points[a].iter().zip(&points[b]).map(|(a, b)| (a - b).powi(2)).sum();
        if labels[a] == labels[b] { &mut same } else { &mut cross }.push(distance_sq);
    }
    same.sort_by(f64::total_cmp);
    let scale = held_scale.unwrap_or((same[same.len() / 2 - 1] + same[same.len() / 2]) / 2.0);
    let kernels = cross.iter().flat_map(|d| [0.5, 1.0, 2.0].map(|s| (-d / (2.0 * s * (scale + 1e-8))).exp()));
    (loss / labels.len() as f64 + weight * kernels.sum::<f64>() / (3 * cross.len()) as f64, scale)
}

#[test]
fn gradients_agree_with_finite_differences() {
    let penalties = [(0.0, false), (2.0, false), (2.0, true)];
    for (with_blocks, (weight, through_scale)) in [false, true].into_iter().flat_map(|b| penalties.map(|p| (b, p))) {
        let (network, (inputs, labels)) = (network(with_blocks), batch());
        let (loss, gradients) = network.gradients(&inputs, &labels, Penalty { weight, through_scale });
        let flat = |weights: &Matrix, biases: &Matrix| doubles(&[weights.values(), biases.values()].concat());
        let maps: Vec<_> = network.maps().map(|map| flat(&map.weights.values, &map.biases.values)).collect();
        let (expected, scale) = plain_loss(&network, &maps, weight.into(), None);
        assert!((f64::from(loss) - expected).abs() < 1e-5, "the loss is {loss}, not {expected}");
        assert_eq!(gradients.len(), maps.len());
        for (map, gradient) in gradients.iter().enumerate() {
            for (place, slope) in flat(&gradient.weights, &gradient.biases).into_iter().enumerate() {
                let moved = |by: f64| {
                    let mut maps = maps.clone();
                    maps[map][place] += by;
                    plain_loss(&network, &maps, weight.into(), (!through_scale).then_some(scale)).0
                };
                let expected = (moved(1e-7) - moved(-1e-7)) / 2e-7;
                let case = format!("blocks {with_blocks}, λ {weight}, through σ² {through_scale}, {map}/{place}");
                assert!((slope - expected).abs() < 1e-5, "{case}: {slope}, not {expected}");
            }
        }
    }
}

#[test]
fn a_step_is_that_of_adamw() {
    let (mut network, (inputs, labels)) = (Network::new(FEATURES, &[9], 3, 0), batch());
    let training = Training { rate: 0.01, weight_decay: 0.5, ..Training::default() };
    let mut state: Vec<_> = doubles(network.head.weights.values.values()).iter().map(|&w| (w, 0.0, 0.0)).collect();
    for step in 1..=5 {
        let gradient = network.gradients(&inputs, &labels, training.penalty).1.pop().unwrap();
        network.train(&inputs, &labels, &training);
        for ((w, m, v), g) in state.iter_mut().zip(doubles(gradient.weights.values())) {
            (*m, *v) = (0.9 * *m + 0.1 * g, 0.999 * *v + 0.001 * g * g);
            let (m, v) = (*m / (1.0 - 0.9f64.powi(step)), *v / (1.0 - 0.999f64.powi(step)));
            *w -= 0.01 * (0.5 * *w + m / (v.sqrt() + 1e-8));
        }
    }
    let found = doubles(network.head.weights.values.values());
    assert!(state.iter().zip(found).all(|(expected, found)| (expected.0 - found).abs() < 1e-5));
}

fn largest_gap(one: &[f32], other: &[f32]) -> f32 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn incoming(map: &Dense, unit: usize) -> Vec<f32> {
    map.weights.values.rows().map(|row| row[unit]).collect()
}

#[test]
fn widening_keeps_the_outputs_and_the_copies_then_diverge() {
    let (before, inputs) = (network(true), batch().0);
    for place in 0..before.layers.len() {
        let (mut after, old) = (before.clone(), before.layers[place].units.outputs());
        after.resize(place, 2 * old, &mut stream());
        assert!(largest_gap(before.scores(&inputs).values(), after.scores(&inputs).values()) < 1e-5);
        let gap = |network: &Network, [one, other]: [usize; 2]| {
            largest_gap(&incoming(&network.layers[place].units, one), &incoming(&network.layers[place].units, other))
        };
        let source = |copy| (0..old).map(|unit| [unit, copy]).find(|&pair| gap(&after, pair) == 0.0).expect("a copy");
        let pairs: Vec<_> = (old..2 * old).map(source).collect();
        train(&mut after, 100);
        // A unit that no row excites has no gradient, and neither has its copy.
        let is_live = |pair: &[usize; 2]| after.layers[place].units.biases.moments[1].row(0)[pair[0]] > 0.0;
        let gaps: Vec<f32> = pairs.into_iter().filter(is_live).map(|pair| gap(&after, pair)).collect();
        assert!(gaps.len() > 1 && gaps.iter().all(|&gap| gap > 1e-4), "layer {place}: {gaps:?}");
    }
}

#[test]
fn insertion_keeps_the_outputs_and_the_rest_and_the_block_then_learns() {
    let (before, inputs) = (network(true), batch().0);
    for place in 0..before.layers.len() {
        let mut after = before.clone();
        after.insert(place, 6, &mut stream());
        assert!(largest_gap(before.scores(&inputs).values(), after.scores(&inputs).values()) < 1e-5);
        let mut rest = after.clone();
        assert_eq!(rest.layers.remove(place + 1).name, "block_4");
        assert_eq!(rest, before);
        train(&mut after, 20);
        let activations = after.activations(&inputs);
        assert!(largest_gap(activations[place].values(), activations[place + 1].values()) > 1e-2);
    }
}

/// Whether `after` starts with these rows and columns of the moments in `before`.
fn keeps_moments(before: &Parameters, after: &Parameters, rows: &[usize], columns: &[usize]) -> bool {
    let (first_rows, first_columns) = (Vec::from_iter(0..rows.len()), Vec::from_iter(0..columns.len()));
    let same = |(old, new): (&Matrix, &Matrix)| old.select(rows, columns) == new.select(&first_rows, &first_columns);
    before.moments[1].values().iter().any(|&square| square > 0.0) && before.moments.iter().zip(&after.moments).all(same)
}

#[test]
fn widening_keeps_the_optimizer_state() {
    let before = network(true);
    let mut after = before.clone();
    after.resize(0, 14, &mut stream());
    for (old, new) in before.maps().zip(after.maps()) {
        let (rows, columns) = (Vec::from_iter(0..old.inputs()), Vec::from_iter(0..old.outputs()));
        assert!(keeps_moments(&old.weights, &new.weights, &rows, &columns));
        assert!(keeps_moments(&old.biases, &new.biases, &[0], &columns));
    }
}

#[test]
fn pruning_takes_the_units_of_least_norm_and_keeps_the_state_of_the_others() {
    let mut before = network(false);
    for row in before.layers[0].units.weights.values.rows_mut() {
        (row[2], row[5]) = (row[2] * 1e-3, row[5] * -1e-3);
    }
    let (mut after, kept) = (before.clone(), [0, 1, 3, 4, 6, 7, 8]);
    after.resize(0, 7, &mut stream());
    let (features, outputs) = (Vec::from_iter(0..FEATURES), Vec::from_iter(0..8));
    for (layer, rows, columns) in [(0, &features[..], &kept[..]), (1, &kept[..], &outputs[..])] {
        let (old, new) = (&before.layers[layer].units.weights, &after.layers[layer].units.weights);
        assert_eq!(old.values.select(rows, columns), new.values);
        assert!(keeps_moments(old, new, rows, columns));
    }
}

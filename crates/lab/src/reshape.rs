//! Widening, pruning and insertion on a live network. Places count the hidden layers from 0.

use crate::dense::Dense;
use crate::matrix::Matrix;
use crate::network::{Layer, Network};
use eulerscope_core::random::Stream;
use std::cmp::Ordering;

/// The noise that parts a unit's copies, over the root mean square of the weights that they share out.
const NOISE: f64 = 0.1;

impl Network {
    /// Widens or prunes a layer to this many units.
    pub fn resize(&mut self, place: usize, units: usize, stream: &mut Stream) {
        let (layer, now) = (&self.layers[place], self.layers[place].units.outputs());
        let sources = match units.cmp(&now) {
            Ordering::Equal => return,
            Ordering::Greater => (0..now).chain((now..units).map(|_| stream.below(now))).collect(),
            Ordering::Less => strongest(&layer.units, units),
        };
        let mut read = |map: &mut Dense| {
            map.select_inputs(&sources);
            share_out(&mut map.weights.values, &sources, stream);
        };
        let (layer, later) = self.layers[place..].split_first_mut().expect("the layer exists");
        layer.units.select_outputs(&sources);
        if let Some(back) = &mut layer.back {
            return read(back);
        }
        // The blocks after a layer add to its units, and so have to follow them.
        for next in later {
            read(&mut next.units);
            let Some(back) = &mut next.back else { return };
            back.select_outputs(&sources);
        }
        read(&mut self.head);
    }

    /// Puts a residual block of this many units after a layer. It starts as the identity.
    pub fn insert(&mut self, after: usize, units: usize, stream: &mut Stream) {
        let width = self.outputs(after);
        let number = self.layers.iter().filter(|layer| layer.back.is_some()).count() + 1;
        let (inner, back) = (Dense::random(width, units, stream), Dense::of(Matrix::zeros(units, width)));
        self.layers.insert(after + 1, Layer { name: format!("block_{number}"), units: inner, back: Some(back) });
    }
}

/// The `count` outputs whose incoming weights have the largest L1 norms, ascending.
fn strongest(map: &Dense, count: usize) -> Vec<usize> {
    let norm = |unit: usize| map.weights.values.rows().map(|row| row[unit].abs()).sum();
    let norms: Vec<f32> = (0..map.outputs()).map(norm).collect();
    let mut units = Vec::from_iter(0..map.outputs());
    units.sort_by(|&one, &other| norms[other].total_cmp(&norms[one]));
    units.truncate(count);
    units.sort_unstable();
    units
}

/// Makes the rows that have one source sum to what each was, with noise that sums to zero.
fn share_out(weights: &mut Matrix, sources: &[usize], stream: &mut Stream) {
    let mut rows: Vec<_> = sources.iter().zip(weights.rows_mut()).collect();
    rows.sort_by_key(|row| row.0);
    for copies in rows.chunk_by_mut(|one, other| one.0 == other.0).filter(|copies| copies.len() > 1) {
        let (count, outputs) = (copies.len() as f64, copies[0].1.len());
        let squares: f64 = copies[0].1.iter().map(|&weight| f64::from(weight * weight)).sum();
        let deviation = NOISE * (squares / outputs as f64).sqrt();
        for output in 0..outputs {
            let noise: Vec<f64> = copies.iter().map(|_| deviation * stream.normal()).collect();
            let shared = (f64::from(copies[0].1[output]) - noise.iter().sum::<f64>()) / count;
            copies.iter_mut().zip(noise).for_each(|((_, row), noise)| row[output] = (shared + noise) as f32);
        }
    }
}

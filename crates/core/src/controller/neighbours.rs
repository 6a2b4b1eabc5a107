//! The graph that joins each point to its nearest, with lengths in median distances.

use super::distances::{Distances, LANES};
use crate::persistence::Edge;
use eulerscope_types::CONTROLLER_POINTS;

/// A key is a squared distance with a point's number in its last bits. So distances that differ by rounding alone
/// count as equal, and go to the earlier point.
const NUMBER: u64 = CONTROLLER_POINTS.end().next_power_of_two() as u64 - 1;

fn key(square: f64, point: usize) -> u64 {
    (square.to_bits() + NUMBER / 2) & !NUMBER | point as u64
}

/// None if all the points coincide.
pub fn graph(distances: &Distances, neighbours: usize) -> Option<Vec<Edge>> {
    let (count, median) = (distances.count, median(distances)?);
    assert!(count <= *CONTROLLER_POINTS.end(), "too many points for a key");
    let neighbours = neighbours.min(count - 1);
    let (mut edges, mut farthest, mut keys) = (Vec::new(), Vec::new(), Vec::new());
    for point in 0..count {
        let squares = distances.from(point);
        nearest(squares, point, neighbours, &mut keys);
        farthest.push(keys[neighbours - 1]);
        for other in keys[..neighbours].iter().map(|key| (key & NUMBER) as usize) {
            if other > point || key(squares[other], point) > farthest[other] {
                // In singles, as Ripser has them: a length that is on a threshold but for rounding is then on it.
                edges.push(Edge { ends: [point, other], length: f64::from((squares[other].sqrt() / median) as f32) });
            }
        }
    }
    Some(edges)
}

/// Puts the keys of the nearest others first in `keys`, with the farthest of them last.
fn nearest(squares: &[f64], point: usize, neighbours: usize, keys: &mut Vec<u64>) {
    // Deal the points into groups. The nearest of each are distinct points, and so bound the search.
    let groups = (2 * neighbours + 2).next_multiple_of(LANES);
    keys.clear();
    keys.resize(groups, f64::INFINITY.to_bits());
    for squares in squares.chunks(groups) {
        for (least, &square) in bytemuck::cast_slice_mut::<u64, f64>(keys).iter_mut().zip(squares) {
            *least = if square < *least { square } else { *least };
        }
    }
    let bound = f64::from_bits(*keys.select_nth_unstable(neighbours).1) * (1.0 + 1e-9);
    keys.clear();
    for (word, squares) in squares.chunks(64).enumerate() {
        let mut near =
            squares.iter().enumerate().fold(0, |near, (bit, &square)| near | u64::from(square <= bound) << bit);
        while near != 0 {
            let bit = near.trailing_zeros() as usize;
            if 64 * word + bit != point {
                keys.push(key(squares[bit], 64 * word + bit));
            }
            near &= near - 1;
        }
    }
    keys.select_nth_unstable(neighbours - 1);
}

/// Of the distances that are not 0.
fn median(distances: &Distances) -> Option<f64> {
    // As integers, which are in the same order and quicker to compare.
    let mut squares: Vec<u64> = Vec::with_capacity(distances.count * distances.count / 2);
    for point in 0..distances.count {
        squares.extend_from_slice(bytemuck::cast_slice(&distances.from(point)[..point]));
    }
    let zeros = squares.iter().filter(|&&square| square == 0).count();
    let apart = Some(squares.len() - zeros).filter(|&apart| apart > 0)?;
    let (below, &mut high, _) = squares.select_nth_unstable(zeros + apart / 2);
    let low = if apart % 2 == 1 { high } else { *below.iter().max()? };
    Some(f64::from_bits(low).sqrt().midpoint(f64::from_bits(high).sqrt()))
}

//! The graph that joins each point to its nearest, with lengths in median distances.

use super::distances::{Distances, LANES};
use crate::persistence::Edge;
use eulerscope_types::CONTROLLER_POINTS;
use fearless_simd::{Level, dispatch};

/// A key is a squared distance with a point's number in its last bits. So distances that differ by rounding alone
/// count as equal, and go to the earlier point.
const NUMBER: u64 = CONTROLLER_POINTS.end().next_power_of_two() as u64 - 1;
const SAMPLED: u32 = 1_500;
/// 2³² over the plastic number and over its square: steps that cover a square evenly.
const STEPS: [u32; 2] = [3_242_174_889, 2_447_445_414];

fn key(square: f64, point: usize) -> u64 {
    (square.to_bits() + NUMBER / 2) & !NUMBER | point as u64
}

/// None if all the points coincide.
pub fn graph(distances: &Distances, neighbours: usize) -> Option<Vec<Edge>> {
    dispatch!(Level::new(), _simd => edges(distances, neighbours))
}

#[inline(always)]
fn edges(distances: &Distances, neighbours: usize) -> Option<Vec<Edge>> {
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
#[inline(always)]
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
#[inline(always)]
fn median(distances: &Distances) -> Option<f64> {
    // As bits, which are in the same order and quicker to compare.
    for range in likely_range(distances).into_iter().chain([[1, u64::MAX]]) {
        if let Some(median) = median_within(distances, range) {
            return Some(median);
        }
    }
    None
}

/// The middle tenth of a sample of the squares. It all but always holds the median, and spares selecting among all.
fn likely_range(distances: &Distances) -> Option<[u64; 2]> {
    let point = |turn: u32, step: u32| ((u64::from(turn.wrapping_mul(step)) * distances.count as u64) >> 32) as usize;
    let squares = (0..SAMPLED).map(|turn| distances.from(point(turn, STEPS[0]))[point(turn, STEPS[1])]);
    let mut sample: Vec<u64> = squares.map(f64::to_bits).filter(|&square| square > 0).collect();
    let last = sample.len().checked_sub(1)?;
    Some([45, 55].map(|percent| *sample.select_nth_unstable(last * percent / 100).1))
}

/// None if the median's squares are not in this range.
#[inline(always)]
fn median_within(distances: &Distances, [from, to]: [u64; 2]) -> Option<f64> {
    let (mut zeros, mut below, mut within, mut found) = (0, 0, Vec::new(), vec![0; distances.count]);
    for point in 0..distances.count {
        let (squares, mut kept): (&[u64], _) = (bytemuck::cast_slice(&distances.from(point)[..point]), 0);
        zeros += squares.iter().filter(|&&square| square == 0).count();
        below += squares.iter().filter(|&&square| square < from).count();
        for &square in squares {
            found[kept] = square;
            kept += usize::from(square.wrapping_sub(from) <= to - from);
        }
        within.extend_from_slice(&found[..kept]);
    }
    let apart = distances.count * (distances.count - 1) / 2 - zeros;
    let place = (zeros + apart / 2).checked_sub(below).filter(|&place| place < within.len())?;
    let (lower, &mut high, _) = within.select_nth_unstable(place);
    let low = if apart % 2 == 1 { high } else { *lower.iter().max()? };
    Some(f64::from_bits(low).sqrt().midpoint(f64::from_bits(high).sqrt()))
}

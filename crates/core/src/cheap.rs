//! Plain measures of how far two classes are apart. The first `split` points are the first class.

use crate::cloud::{Point, centroid, distance_sq, scatter};
use crate::order::quantile;
use crate::{Cloud, probe};
use eulerscope_types::{CheapStatistics, Unprojected};

const NEIGHBOURS: usize = 5;

/// Each class needs two points, and not all points may coincide. Only the probe depends on `unit`, the size of the
/// cloud's unit of length in the layer's own.
pub fn statistics(cloud: &Cloud, split: usize, unit: f64) -> CheapStatistics {
    let (first, second) = cloud.points().split_at(split);
    let variance = |points: &[Point]| scatter(points) / (points.len() - 1) as f64;
    let spread = variance(first).midpoint(variance(second));
    let fisher_ratio = (spread > 0.0).then(|| distance_sq(&centroid(first), &centroid(second)) / spread);
    let across = mean_distance(first, second);
    CheapStatistics {
        fisher_ratio,
        mean_distance_ratio: fisher_ratio.map(f64::sqrt),
        energy_distance: (2.0 * across - mean_distance(first, first) - mean_distance(second, second)) / across,
        neighbour_rate: neighbour_rate(cloud.points().len(), split, |a, b| cloud.distance_sq(a, b)),
        probe_error: probe::error(cloud, split, unit),
    }
}

/// Measures on `count` points that are known by their distances.
pub fn unprojected(count: usize, split: usize, distance_sq: impl Fn(usize, usize) -> f64 + Copy) -> Unprojected {
    let across = (0..split).flat_map(|a| (split..count).map(move |b| distance_sq(a, b).sqrt()));
    Unprojected {
        neighbour_rate: neighbour_rate(count, split, distance_sq),
        scale_window: scale_window(&mut across.collect::<Vec<_>>()),
    }
}

fn scale_window(across: &mut [f64]) -> Option<f64> {
    let floor = [0.0, 0.001].into_iter().filter_map(|share| quantile(across, share)).find(|&floor| floor > 0.0)?;
    Some(quantile(across, 0.01)? / floor - 1.0)
}

fn mean_distance(from: &[Point], to: &[Point]) -> f64 {
    let total: f64 = from.iter().map(|a| to.iter().map(|b| distance_sq(a, b).sqrt()).sum::<f64>()).sum();
    total / (from.len() * to.len()) as f64
}

/// Points at the same distance as the last neighbour share its place, so that the order of the rows is of no account.
fn neighbour_rate(count: usize, split: usize, distance_sq: impl Fn(usize, usize) -> f64) -> f64 {
    let neighbours = NEIGHBOURS.min(count - 1);
    let mut distances = vec![0.0; count];
    let mut foreign_neighbours = |point: usize| {
        let mut nearest = [f64::INFINITY; NEIGHBOURS];
        for (other, distance) in distances.iter_mut().enumerate() {
            *distance = if other == point { f64::INFINITY } else { distance_sq(point, other) };
            if *distance < nearest[NEIGHBOURS - 1] {
                nearest[NEIGHBOURS - 1] = *distance;
                nearest.sort_unstable_by(f64::total_cmp);
            }
        }
        let last = nearest[neighbours - 1];
        let foreign = if point < split { &distances[split..] } else { &distances[..split] };
        let closer = |among: &[f64]| among.iter().filter(|&&distance| distance < last).count() as f64;
        let level = |among: &[f64]| among.iter().filter(|&&distance| distance == last).count() as f64;
        closer(foreign) + (neighbours as f64 - closer(&nearest)) * level(foreign) / level(&distances)
    };
    (0..count).map(&mut foreign_neighbours).sum::<f64>() / (count * neighbours) as f64
}

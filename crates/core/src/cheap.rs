//! Plain measures of how far two classes are apart. The first `split` points are the first class.

use crate::cloud::{Point, centroid, distance_sq, scatter};
use crate::{Cloud, probe};
use eulerscope_types::{CheapStatistics, mean};
use std::ops::Range;

const NEIGHBOURS: usize = 5;

/// Each class needs two points, and not all points may coincide. Only the probe depends on `unit`, the size of the
/// cloud's unit of length in the layer's own.
pub fn statistics(cloud: &Cloud, split: usize, unit: f64) -> CheapStatistics {
    statistics_and_rates(cloud, split, unit).0
}

/// With each point's own neighbour rate.
pub fn statistics_and_rates(cloud: &Cloud, split: usize, unit: f64) -> (CheapStatistics, Vec<f64>) {
    let (first, second) = cloud.points().split_at(split);
    let variance = |points: &[Point]| scatter(points) / (points.len() - 1) as f64;
    let spread = variance(first).midpoint(variance(second));
    let fisher_ratio = (spread > 0.0).then(|| distance_sq(&centroid(first), &centroid(second)) / spread);
    let across = mean_distance(first, second);
    let rates = neighbour_rates(&[split, second.len()], |a, b| cloud.distance_sq(a, b));
    let statistics = CheapStatistics {
        fisher_ratio,
        mean_distance_ratio: fisher_ratio.map(f64::sqrt),
        energy_distance: (2.0 * across - mean_distance(first, first) - mean_distance(second, second)) / across,
        neighbour_rate: mean(rates.iter().copied()).expect("there are points"),
        probe_error: probe::error(cloud, split, unit),
    };
    (statistics, rates)
}

fn mean_distance(from: &[Point], to: &[Point]) -> f64 {
    let total: f64 = from.iter().map(|a| to.iter().map(|b| distance_sq(a, b).sqrt()).sum::<f64>()).sum();
    total / (from.len() * to.len()) as f64
}

pub(crate) fn neighbour_rate(sizes: &[usize], distance_sq: impl Fn(usize, usize) -> f64) -> f64 {
    mean(neighbour_rates(sizes, distance_sq)).expect("there are points")
}

/// For each point of classes that come one after the other, the share of its nearest neighbours in other classes.
///
/// Points at the same distance as the last neighbour share its place, so that the order of the rows is of no account.
pub fn neighbour_rates(sizes: &[usize], distance_sq: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let count: usize = sizes.iter().sum();
    let (neighbours, mut distances) = (NEIGHBOURS.min(count - 1), vec![0.0; count]);
    let mut rate = |(point, class): (usize, Range<usize>)| {
        let mut nearest = [f64::INFINITY; NEIGHBOURS];
        for (other, distance) in distances.iter_mut().enumerate() {
            *distance = if other == point { f64::INFINITY } else { distance_sq(point, other) };
            if *distance < nearest[NEIGHBOURS - 1] {
                nearest[NEIGHBOURS - 1] = *distance;
                nearest.sort_unstable_by(f64::total_cmp);
            }
        }
        let (last, own) = (nearest[neighbours - 1], &distances[class]);
        let closer = |among: &[f64]| among.iter().filter(|&&distance| distance < last).count() as f64;
        let level = |among: &[f64]| among.iter().filter(|&&distance| distance == last).count() as f64;
        let kin = closer(own) + (neighbours as f64 - closer(&nearest)) * level(own) / level(&distances);
        (neighbours as f64 - kin) / neighbours as f64
    };
    let classes = sizes.iter().scan(0, |end, size| Some(std::mem::replace(end, *end + size)..*end));
    classes.flat_map(|class| class.clone().map(move |point| (point, class.clone()))).map(&mut rate).collect()
}

//! Plain measures of how far two classes are apart. The first `split` points are the first class.

use crate::cloud::{Point, centroid, class_runs, distance_sq, scatter};
use crate::{Cloud, probe};
use eulerscope_types::{CheapStatistics, mean};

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
    let [within_first, across, within_second] = mean_distances(cloud, split);
    let rates = neighbour_rates(cloud, &[split, second.len()]);
    let statistics = CheapStatistics {
        fisher_ratio,
        mean_distance_ratio: fisher_ratio.map(f64::sqrt),
        energy_distance: (2.0 * across - within_first - within_second) / across,
        neighbour_rate: mean(rates.iter().copied()).expect("there are points"),
        probe_error: probe::error(cloud, split, unit),
    };
    (statistics, rates)
}

/// Within the first class, across, and within the second, the diagonal included.
fn mean_distances(cloud: &Cloud, split: usize) -> [f64; 3] {
    let (count, mut totals) = (cloud.points().len(), [0.0; 3]);
    cloud.each_row(
        |_| count,
        #[inline(always)]
        |point, row| {
            let (first, second) = row.split_at_mut(split);
            if point < split {
                totals[0] += sum_of_roots(first);
            }
            totals[1 + usize::from(point >= split)] += sum_of_roots(second);
        },
    );
    let pairs = [split * split, split * (count - split), (count - split) * (count - split)];
    std::array::from_fn(|kind| totals[kind] / pairs[kind] as f64)
}

/// The roots are taken first, since a sum in order keeps its loop from running in vectors.
#[inline(always)]
fn sum_of_roots(squares: &mut [f64]) -> f64 {
    squares.iter_mut().for_each(|square| *square = square.sqrt());
    squares.iter().sum()
}

/// For each point of classes that come one after the other, the share of its nearest neighbours in other classes.
pub fn neighbour_rates(cloud: &Cloud, sizes: &[usize]) -> Vec<f64> {
    let mut rates = Vec::new();
    cloud.each_row(
        |_| cloud.points().len(),
        #[inline(always)]
        |point, row| rates.push(neighbour_rate(sizes, point, row)),
    );
    rates
}

/// That of one point, from its squared distances to all.
///
/// Points at the same distance as the last neighbour share its place, so that the order of the rows is of no account.
#[inline(always)]
pub(crate) fn neighbour_rate(sizes: &[usize], point: usize, distances: &mut [f64]) -> f64 {
    distances[point] = f64::INFINITY;
    let (neighbours, mut nearest) = (NEIGHBOURS.min(distances.len() - 1), [f64::INFINITY; NEIGHBOURS]);
    for stretch in distances.chunks(16) {
        if stretch.iter().fold(false, |any, &distance| any | (distance < nearest[NEIGHBOURS - 1])) {
            for &distance in stretch {
                if distance >= nearest[NEIGHBOURS - 1] {
                    continue;
                }
                // It sinks to its place, without a branch to mispredict.
                nearest.iter_mut().fold(distance, |sinking, kept| {
                    let (low, high) = if sinking < *kept { (sinking, *kept) } else { (*kept, sinking) };
                    *kept = low;
                    high
                });
            }
        }
    }
    let own = &distances[class_runs(sizes).find(|class| class.contains(&point)).expect("the point has a class")];
    let last = nearest[neighbours - 1];
    let closer = |among: &[f64]| among.iter().filter(|&&distance| distance < last).count() as f64;
    let level = |among: &[f64]| among.iter().filter(|&&distance| distance == last).count() as f64;
    let kin = closer(own) + (neighbours as f64 - closer(&nearest)) * level(own) / level(distances);
    (neighbours as f64 - kin) / neighbours as f64
}

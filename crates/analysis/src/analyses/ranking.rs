//! How well each statistic ranks the pairs by their confusions.

use eulerscope_core::order::spearman;
use eulerscope_types::{LEAST_RANKED_PAIRS, Ranking, Test};

type Statistic = fn(&Test) -> Option<f64>;

/// Named as in a test's JSON.
const STATISTICS: [(&str, Statistic); 7] = [
    ("quotient", |test| test.quotient),
    ("mass", |test| test.mass),
    ("fisher_ratio", |test| test.cheap.as_ref()?.fisher_ratio),
    ("mean_distance_ratio", |test| test.cheap.as_ref()?.mean_distance_ratio),
    ("energy_distance", |test| Some(test.cheap.as_ref()?.energy_distance)),
    ("neighbour_rate", |test| Some(test.cheap.as_ref()?.neighbour_rate)),
    ("probe_error", |test| Some(test.cheap.as_ref()?.probe_error)),
];

pub fn rankings(tests: &[Test]) -> Vec<Ranking> {
    let rank = |(name, statistic): (&str, Statistic)| {
        let spearman = correlation(tests.iter().map(|test| (statistic(test), test.confusions)))?;
        Some(Ranking { statistic: name.into(), spearman })
    };
    STATISTICS.into_iter().filter_map(rank).collect()
}

/// Spearman's, over the pairs that have both values.
pub fn correlation(values: impl Iterator<Item = (Option<f64>, Option<f64>)>) -> Option<f64> {
    let (x, y): (Vec<_>, Vec<_>) = values.filter_map(|(x, y)| x.zip(y)).unzip();
    spearman(&x, &y).filter(|_| x.len() >= LEAST_RANKED_PAIRS)
}

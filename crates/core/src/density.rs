//! The density offset, by which a sparser class starts with larger balls.

use crate::Cloud;
use crate::grid::median_root;

/// For each point, its class's squared spacing less the least of any class. A class's spacing is the median
/// distance from its points to their nearest neighbours within it.
pub fn offsets(cloud: &Cloud, labels: &[u8]) -> Vec<f64> {
    let spacing_sq = |class: u8| {
        let members: Vec<usize> = (0..labels.len()).filter(|&point| labels[point] == class).collect();
        let nearest_sq =
            |&a: &usize| members.iter().filter(|&&b| b != a).map(|&b| cloud.distance_sq(a, b)).min_by(f64::total_cmp);
        median_root(members.iter().filter_map(nearest_sq).collect()).map_or(0.0, |spacing| spacing * spacing)
    };
    let squares: Vec<f64> = (0..=labels.iter().copied().max().unwrap_or(0)).map(spacing_sq).collect();
    let least = squares.iter().copied().fold(f64::INFINITY, f64::min);
    labels.iter().map(|&class| squares[usize::from(class)] - least).collect()
}

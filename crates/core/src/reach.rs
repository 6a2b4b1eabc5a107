//! How far the method reaches in a layer, measured on rows before any projection.

use crate::cheap::neighbour_rate;
use crate::order::straddle;
use crate::permutation::Labelings;
use eulerscope_types::{Unprojected, mean};

/// Measures on two classes whose points are known by their distances. The tightness is left to the caller.
pub fn unprojected(labelings: &Labelings, distance_sq: impl Fn(usize, usize) -> f64 + Copy) -> Unprojected {
    let observed = labelings.observed();
    let (count, split) = (observed.len(), observed.partition_point(|&class| class == 0));
    let (mut row, mut across_sq) = (vec![0.0; count], Vec::with_capacity(split * (count - split)));
    let rates = (0..count).map(|a| {
        row.iter_mut().enumerate().for_each(|(b, entry)| *entry = distance_sq(a, b));
        if a < split {
            across_sq.extend_from_slice(&row[split..]);
        }
        neighbour_rate(&[split, count - split], a, &mut row)
    });
    let neighbour_rate = mean(rates).expect("there are points");
    // The nearest two points of different classes are always joined in a minimum spanning tree.
    let tree = spanning_tree(count, distance_sq);
    let gap_sq = |labels: &[u8]| tree.iter().find(|&&(_, a, b)| labels[a] != labels[b]).map_or(0.0, |edge| edge.0);
    let observed_sq = gap_sq(observed);
    Unprojected {
        neighbour_rate,
        scale_window: scale_window(&mut across_sq),
        first_contact: observed_sq.sqrt() / 2.0,
        first_contact_p: labelings.p_value(labelings.shuffled().iter().filter(|y| gap_sq(y) >= observed_sq).count()),
        tightness: None,
    }
}

/// Quantiles interpolate linearly between neighbours, as in NumPy.
fn scale_window(across_sq: &mut [f64]) -> Option<f64> {
    let mut quantile =
        |share| straddle(across_sq, share).map(|(low, high, weight)| low.sqrt() + weight * (high.sqrt() - low.sqrt()));
    let floor = [0.0, 0.001].into_iter().filter_map(&mut quantile).find(|&floor| floor > 0.0)?;
    Some(quantile(0.01)? / floor - 1.0)
}

/// The squared length and the ends of each edge, shortest first, by Prim's algorithm.
fn spanning_tree(count: usize, distance_sq: impl Fn(usize, usize) -> f64) -> Vec<(f64, usize, usize)> {
    let mut edges: Vec<_> = (1..count).map(|point| (f64::INFINITY, 0, point)).collect();
    let mut newest = 0;
    for joined in 0..edges.len() {
        let mut nearest = (f64::INFINITY, joined);
        for (place, edge) in (joined..).zip(&mut edges[joined..]) {
            let through_newest = distance_sq(newest, edge.2);
            if through_newest < edge.0 {
                *edge = (through_newest, newest, edge.2);
            }
            if edge.0 < nearest.0 {
                nearest = (edge.0, place);
            }
        }
        edges.swap(joined, nearest.1);
        newest = edges[joined].2;
    }
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    edges
}

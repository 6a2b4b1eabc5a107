//! How far the method reaches in a layer, measured on rows before any projection.

use crate::cheap::neighbour_rate;
use crate::order::quantile;
use crate::permutation::Labelings;
use eulerscope_types::Unprojected;

/// Measures on two classes whose points are known by their distances. The tightness is left to the caller.
pub fn unprojected(labelings: &Labelings, distance_sq: impl Fn(usize, usize) -> f64 + Copy) -> Unprojected {
    let observed = labelings.observed();
    let (count, split) = (observed.len(), observed.partition_point(|&class| class == 0));
    let across = (0..split).flat_map(|a| (split..count).map(move |b| distance_sq(a, b).sqrt()));
    // The nearest two points of different classes are always joined in a minimum spanning tree.
    let tree = spanning_tree(count, distance_sq);
    let gap_sq = |labels: &[u8]| tree.iter().find(|&&(_, a, b)| labels[a] != labels[b]).map_or(0.0, |edge| edge.0);
    let observed_sq = gap_sq(observed);
    Unprojected {
        neighbour_rate: neighbour_rate(&[split, count - split], distance_sq),
        scale_window: scale_window(&mut across.collect::<Vec<_>>()),
        first_contact: observed_sq.sqrt() / 2.0,
        first_contact_p: labelings.p_value(labelings.shuffled().iter().filter(|y| gap_sq(y) >= observed_sq).count()),
        tightness: None,
    }
}

fn scale_window(across: &mut [f64]) -> Option<f64> {
    let floor = [0.0, 0.001].into_iter().filter_map(|share| quantile(across, share)).find(|&floor| floor > 0.0)?;
    Some(quantile(across, 0.01)? / floor - 1.0)
}

/// The squared length and the ends of each edge, shortest first, by Prim's algorithm.
fn spanning_tree(count: usize, distance_sq: impl Fn(usize, usize) -> f64) -> Vec<(f64, usize, usize)> {
    let mut edges: Vec<_> = (1..count).map(|point| (distance_sq(0, point), 0, point)).collect();
    for joined in 0..edges.len() {
        let nearest = (joined..edges.len()).min_by(|&a, &b| edges[a].0.total_cmp(&edges[b].0)).unwrap_or(joined);
        edges.swap(joined, nearest);
        let newest = edges[joined].2;
        for edge in &mut edges[joined + 1..] {
            let through_newest = distance_sq(newest, edge.2);
            if through_newest < edge.0 {
                *edge = (through_newest, newest, edge.2);
            }
        }
    }
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    edges
}

//! The mixup barcode of Wagner, Arustamyan, Wheeler and Bubenik: how much sooner the Vietoris–Rips classes of one cloud
//! die once another joins it.

use super::{Bar, Edge, sweep};
use crate::cloud::{Point, distance_sq};
use crate::{Cancelled, Pace};

/// The share of the work that the cloud's own barcode takes, roughly.
const OWN_SHARE: f64 = 0.5;

/// In degrees 0 and 1, each finite bar of `own` as its birth, its death beside `other`, and its death alone.
///
/// Bars of no length are left out. Among equal lengths, points are born in their order, and edges in that of their
/// later and then their earlier end.
pub fn mixup(own: &[Point], other: &[Point], pace: Pace) -> Result<[Vec<[f64; 3]>; 2], Cancelled> {
    let alone = sweep::bars(own.len(), own.len(), &edges(own, f64::INFINITY), &|done| pace(OWN_SHARE * done))?;
    let is_finite_bar = |bar: &Bar| bar.birth < bar.death && bar.death.is_finite();
    // No class dies later in the union than alone, so longer edges tell nothing.
    let deaths = alone.components.iter().chain(&alone.loops).filter(|bar| is_finite_bar(bar)).map(|bar| bar.death);
    let union = edges(&[own, other].concat(), deaths.fold(0.0, f64::max));
    let pace = |done| pace(OWN_SHARE + (1.0 - OWN_SHARE) * done);
    let image = sweep::bars(own.len() + other.len(), own.len(), &union, &pace)?;
    Ok([(alone.components, image.components), (alone.loops, image.loops)].map(|(alone, image)| {
        let both = alone.into_iter().zip(image).filter(|(alone, _)| is_finite_bar(alone));
        both.map(|(alone, image)| [alone.birth, image.death, alone.death]).collect()
    }))
}

/// Those up to the `longest`, in order.
fn edges(points: &[Point], longest: f64) -> Vec<Edge> {
    let all = (0..points.len()).flat_map(|later| (0..later).map(move |earlier| [later, earlier]));
    let edge = |ends @ [a, b]: [usize; 2]| Edge { ends, length: distance_sq(&points[a], &points[b]).sqrt() };
    let mut edges: Vec<Edge> = all.map(edge).filter(|edge| edge.length <= longest).collect();
    edges.sort_unstable_by_key(|edge| (edge.length.to_bits(), edge.ends));
    edges
}

//! Persistent homology in degrees 0 and 1, modulo 2, of a graph's clique complex filtered by edge length.
//!
//! On a complete graph, that is the Vietoris–Rips filtration.

mod boundaries;
mod graph;
mod mixup;
mod sweep;

pub use mixup::mixup;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub ends: [usize; 2],
    pub length: f64,
}

/// A class that lives from `birth` up to, and not at, `death`, which may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub birth: f64,
    pub death: f64,
}

/// Bars of no length are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Barcode {
    /// In the order of their deaths.
    pub components: Vec<Bar>,
    /// In the order of their births.
    pub loops: Vec<Bar>,
}

impl Barcode {
    /// Every vertex is born at 0. Edges must be distinct, join two vertices, and have a length of 0 or more.
    pub fn new(vertices: usize, mut edges: Vec<Edge>) -> Self {
        edges.sort_unstable_by_key(|edge| edge.length.to_bits());
        let Self { mut components, mut loops } =
            sweep::bars(vertices, vertices, &edges, &|_| true).expect("nothing cancels it");
        components.sort_unstable_by_key(|bar| bar.death.to_bits());
        components.retain(|bar| bar.birth < bar.death);
        loops.retain(|bar| bar.birth < bar.death);
        Self { components, loops }
    }
}

/// How many of the bars are alive at `threshold`.
pub fn betti(bars: &[Bar], threshold: f64) -> u32 {
    bars.iter().filter(|bar| (bar.birth <= threshold) & (threshold < bar.death)).count() as u32
}

//! Persistent homology in degrees 0 and 1, modulo 2, of a graph's clique complex filtered by edge length.
//!
//! On a complete graph, that is the Vietoris–Rips filtration.

mod cocycles;
mod graph;

use cocycles::Reduction;
use graph::Graph;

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
        let bar = |birth: Option<usize>, death: Option<usize>| Bar {
            birth: birth.map_or(0.0, |edge| edges[edge].length),
            death: death.map_or(f64::INFINITY, |edge| edges[edge].length),
        };
        let (merging, closing) = spanning_forest(vertices, &edges);
        let mut components: Vec<Bar> = (0..vertices).map(|place| bar(None, merging.get(place).copied())).collect();

        let graph = Graph::new(vertices, &edges);
        let mut reduction = Reduction::new(&graph);
        let lasting = closing.into_iter().rev().filter(|&edge| graph.filled_at_once(edge).is_none());
        let mut loops: Vec<Bar> = lasting.map(|edge| bar(Some(edge), reduction.death(edge))).collect();
        loops.reverse();

        components.retain(|bar| bar.birth < bar.death);
        loops.retain(|bar| bar.birth < bar.death);
        Self { components, loops }
    }
}

/// How many of the bars are alive at `threshold`.
pub fn betti(bars: &[Bar], threshold: f64) -> u32 {
    bars.iter().filter(|bar| (bar.birth <= threshold) & (threshold < bar.death)).count() as u32
}

/// The places of the edges that merge two components, and of those that close a cycle, by Kruskal's algorithm.
fn spanning_forest(vertices: usize, edges: &[Edge]) -> (Vec<usize>, Vec<usize>) {
    let mut parents: Vec<usize> = (0..vertices).collect();
    (0..edges.len()).partition(|&edge| {
        let [a, b] = edges[edge].ends.map(|mut vertex| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        parents[a.max(b)] = a.min(b);
        a != b
    })
}

//! The reduction of the coboundary matrix from edges to triangles, as in Bauer's Ripser.
//!
//! The graph orders the rows, and the caller the columns.

use super::graph::{Graph, Triangle};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub struct Reduction<'a> {
    graph: &'a Graph<'a>,
    /// For the pivot of each reduced column, the edges whose coboundaries sum to that column.
    cochains: BTreeMap<Triangle, Vec<usize>>,
    /// The column in work. Equal entries cancel when they reach the top.
    column: BinaryHeap<Reverse<Triangle>>,
}

impl<'a> Reduction<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        Self { graph, cochains: BTreeMap::new(), column: BinaryHeap::new() }
    }

    /// The edge at which the loop born at `edge` is filled, if ever.
    ///
    /// Edges must come latest first, without those that merge components or are filled at once.
    pub fn death(&mut self, edge: usize) -> Option<usize> {
        self.column.clear();
        let (mut cochain, mut summed, mut pivot) = (vec![edge], 0, Triangle::FIRST);
        loop {
            for &edge in &cochain[summed..] {
                // Whatever comes up to the pivot cancels.
                self.graph.coboundary(edge, |triangle| {
                    if triangle > pivot {
                        self.column.push(Reverse(triangle));
                    }
                });
            }
            (summed, pivot) = (cochain.len(), self.pop_pivot()?);
            if self.graph.filled_at_once(pivot.last_edge()) == Some(pivot) {
                cochain.push(pivot.last_edge());
            } else if let Some(earlier) = self.cochains.get(&pivot) {
                cochain.extend(earlier);
            } else {
                cochain.sort_unstable();
                let odd = cochain.chunk_by(usize::eq).filter(|run| run.len() % 2 == 1);
                self.cochains.insert(pivot, odd.map(|run| run[0]).collect());
                return Some(pivot.last_edge());
            }
        }
    }

    fn pop_pivot(&mut self) -> Option<Triangle> {
        loop {
            let first = self.column.pop()?;
            if self.column.peek() != Some(&first) {
                return Some(first.0);
            }
            self.column.pop();
        }
    }
}

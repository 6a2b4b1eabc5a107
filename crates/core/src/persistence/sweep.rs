//! One pass over a graph's edges, which pairs each birth with its death.

use super::boundaries::{Boundaries, NO_ROW};
use super::graph::{Forest, Graph};
use super::{Bar, Barcode, Edge};
use crate::{Cancelled, Pace};

const EDGES_BETWEEN_REPORTS: usize = 1 << 12;

/// Follows the classes of the first `inner` vertices' own complex until they die in that of all the `vertices`: the
/// barcode of the image, as in Bauer and Schmahl. With all the vertices inner, that is the plain barcode.
///
/// The `edges` come shortest first. There is a bar for each inner vertex, and one for each inner edge that closes a
/// loop which no inner triangle fills at once, in their order. So the other vertices change only the deaths.
pub fn bars(vertices: usize, inner: usize, edges: &[Edge], pace: Pace) -> Result<Barcode, Cancelled> {
    let is_inner = |edge: &Edge| edge.ends[0].max(edge.ends[1]) < inner;
    let (mut graph, mut boundaries) = (Graph::new(vertices), Boundaries::new(edges.len()));
    let (mut whole_forest, mut inner_forest) = (Forest::new(vertices), Forest::new(inner));
    let mut components = vec![Bar { birth: 0.0, death: f64::INFINITY }; vertices];
    let (mut loops, mut births, mut open_loops) = (Vec::new(), Vec::new(), 0);
    // Inner edges take the first rows, so a reduced column with an inner pivot is a cycle of the inner complex.
    let mut last_rows = [edges.iter().filter(|edge| is_inner(edge)).count() as u32, 0];
    let mut rows = vec![NO_ROW; vertices * (vertices + 1) / 2];

    for (place, edge @ &Edge { ends, length }) in edges.iter().enumerate() {
        if place % EDGES_BETWEEN_REPORTS == 0 && !pace(place as f64 / edges.len() as f64) {
            return Err(Cancelled);
        }
        let is_inner = is_inner(edge);
        last_rows[usize::from(is_inner)] += 1;
        let mut row = last_rows[usize::from(is_inner)];
        let cell = |a: usize, b: usize| a.max(b) * (a.max(b) + 1) / 2 + a.min(b);
        let sides = |apex: usize| ends.map(|end| rows[cell(end, apex)]);

        let apex = graph.join(ends).filter(|&apex| apex < inner || !is_inner);
        if let Some(apex) = apex {
            boundaries.add_reduced(row, sides(apex));
        } else {
            match whole_forest.merge(ends) {
                Some(vertex) => components[vertex].death = length,
                None => open_loops += 1,
            }
            if is_inner && inner_forest.merge(ends).is_some() {
                row = NO_ROW;
            } else if is_inner {
                births.push(row);
                loops.push(Bar { birth: length, death: f64::INFINITY });
            }
        }
        while open_loops > 0
            && let Some(vertex) = graph.next_piece()
        {
            let sides = (Some(vertex) != apex).then(|| sides(vertex));
            if let Some(birth) = sides.and_then(|[one, other]| boundaries.add([row, one, other])) {
                open_loops -= 1;
                births.binary_search(&birth).into_iter().for_each(|place| loops[place].death = length);
            }
        }
        rows[cell(ends[0], ends[1])] = row;
    }
    components.truncate(inner);
    Ok(Barcode { components, loops })
}

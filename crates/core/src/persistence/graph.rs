//! A graph whose edges come in order, and its triangles, which are enumerated and never stored.

use super::Edge;

const WORD: usize = u64::BITS as usize;

/// Triangles are ordered by their last edge, then by the vertex opposite it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Triangle(u64);

impl Triangle {
    pub const FIRST: Self = Self(0);

    fn new(edge: usize, opposite: usize) -> Self {
        Self((edge as u64) << 32 | opposite as u64)
    }

    pub fn last_edge(self) -> usize {
        (self.0 >> 32) as usize
    }
}

/// An edge is known by its place in the order.
pub struct Graph<'a> {
    edges: &'a [Edge],
    vertices: usize,
    /// The edge between each two vertices that have one.
    between: Vec<u32>,
    /// For each vertex, the bit set of its neighbours.
    neighbours: Vec<u64>,
    /// For each edge, the first vertex that earlier edges join to both its ends.
    apexes: Vec<Option<u32>>,
}

impl<'a> Graph<'a> {
    pub fn new(vertices: usize, edges: &'a [Edge]) -> Self {
        let words = vertices.div_ceil(WORD);
        let (between, neighbours) = (vec![0; vertices * vertices], vec![0; vertices * words]);
        let mut graph = Self { edges, vertices, between, neighbours, apexes: Vec::with_capacity(edges.len()) };
        for (edge, &Edge { ends: [a, b], .. }) in edges.iter().enumerate() {
            let first = graph.shared(a, b).find(|&(_, bits)| bits != 0);
            graph.apexes.push(first.map(|(start, bits)| start as u32 + bits.trailing_zeros()));
            for (from, to) in [(a, b), (b, a)] {
                graph.between[from * vertices + to] = edge as u32;
                graph.neighbours[from * words + to / WORD] |= 1 << (to % WORD);
            }
        }
        graph
    }

    /// The common neighbours, a word at a time, each with the vertex of its lowest bit.
    fn shared(&self, a: usize, b: usize) -> impl Iterator<Item = (usize, u64)> {
        let words = self.vertices.div_ceil(WORD);
        let [a, b] = [a, b].map(|vertex| &self.neighbours[vertex * words..][..words]);
        a.iter().zip(b).enumerate().map(|(word, (a, b))| (word * WORD, a & b))
    }

    /// The triangle that fills the edge's cycle as it appears: an apparent pair, in Bauer's terms. Most edges have one.
    pub fn filled_at_once(&self, edge: usize) -> Option<Triangle> {
        self.apexes[edge].map(|apex| Triangle::new(edge, apex as usize))
    }

    /// Visits the triangles that have this edge.
    pub fn coboundary(&self, edge: usize, mut visit: impl FnMut(Triangle)) {
        let [a, b] = self.edges[edge].ends;
        for (start, mut bits) in self.shared(a, b) {
            while bits != 0 {
                let c = start + bits.trailing_zeros() as usize;
                let [ac, bc] = [a, b].map(|end| self.between[end * self.vertices + c] as usize);
                visit(Triangle::new(edge, c).max(Triangle::new(ac, b)).max(Triangle::new(bc, a)));
                bits &= bits - 1;
            }
        }
    }
}

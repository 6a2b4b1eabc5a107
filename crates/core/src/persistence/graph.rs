//! A growing graph, and the triangles that each new edge completes, which are enumerated and never stored.

const WORD: usize = u64::BITS as usize;

/// Sets of vertices are bit sets.
pub struct Graph {
    words: usize,
    neighbours: Vec<u64>,
    /// What is left of the newest edge's link, the vertices that earlier edges join to both its ends: the words that
    /// are not empty, each with its place.
    link: Vec<(usize, u64)>,
    /// Room for a stack of the words that are taken from the link, and not yet followed.
    reached: Vec<(usize, u64)>,
}

fn lowest(&(word, bits): &(usize, u64)) -> usize {
    word * WORD + bits.trailing_zeros() as usize
}

impl Graph {
    pub fn new(vertices: usize) -> Self {
        let words = vertices.div_ceil(WORD);
        Self { words, neighbours: vec![0; vertices * words], link: Vec::new(), reached: vec![(0, 0); vertices] }
    }

    /// Adds an edge, and returns the first vertex of its link.
    pub fn join(&mut self, [a, b]: [usize; 2]) -> Option<usize> {
        let [of_a, of_b] = [a, b].map(|end| &self.neighbours[end * self.words..][..self.words]);
        self.link.resize(self.words, (0, 0));
        let mut kept = 0;
        for (word, (a, b)) in of_a.iter().zip(of_b).enumerate() {
            self.link[kept] = (word, a & b);
            kept += usize::from(a & b != 0);
        }
        self.link.truncate(kept);
        for (from, to) in [(a, b), (b, a)] {
            self.neighbours[from * self.words + to / WORD] |= 1 << (to % WORD);
        }
        self.link.first().map(lowest)
    }

    /// The first vertex of the link's next connected piece.
    ///
    /// One triangle can stand for a whole piece: two joined vertices of the link make a tetrahedron with the edge, so
    /// the boundaries of their triangles differ by those of two older ones.
    pub fn next_piece(&mut self) -> Option<usize> {
        let start = lowest(self.link.first()?);
        self.link[0].1 &= self.link[0].1 - 1;
        let (mut vertex, mut waiting) = (start, 0);
        loop {
            let (neighbours, mut kept) = (&self.neighbours[vertex * self.words..][..self.words], 0);
            for place in 0..self.link.len() {
                let (word, bits) = self.link[place];
                self.reached[waiting] = (word, bits & neighbours[word]);
                waiting += usize::from(bits & neighbours[word] != 0);
                self.link[kept] = (word, bits & !neighbours[word]);
                kept += usize::from(bits & !neighbours[word] != 0);
            }
            self.link.truncate(kept);
            if kept.min(waiting) == 0 {
                return Some(start);
            }
            let next = &mut self.reached[waiting - 1];
            vertex = lowest(next);
            next.1 &= next.1 - 1;
            waiting -= usize::from(next.1 == 0);
        }
    }
}

/// The connected components of a growing graph, each known by its first vertex.
pub struct Forest {
    parents: Vec<usize>,
}

impl Forest {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices).collect() }
    }

    /// If the edge merges two components, the later of them.
    pub fn merge(&mut self, ends: [usize; 2]) -> Option<usize> {
        let parents = &mut self.parents;
        let [a, b] = ends.map(|mut vertex| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        parents[a.max(b)] = a.min(b);
        (a != b).then_some(a.max(b))
    }
}

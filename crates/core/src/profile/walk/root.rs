//! The frame of a lone vertex, from which its edges start.

use super::level::{Level, Node, Tables, Used};
use super::simplex::Simplex;
use super::vector::WIDEST;
use super::{Real, Visitor, Whole};
use crate::cloud::distance_sq;
use crate::profile::Stop;
use crate::profile::lanes::TERM_BITS;
use crate::profile::vertices::Vertices;
use fearless_simd::prelude::*;

impl Visitor<'_> {
    /// Makes `root` the one node of `level`, and counts it.
    #[inline(always)]
    pub(super) fn plant<S: Simd>(&mut self, simd: S, root: usize, level: &mut Level) -> Result<(), Stop> {
        let (len, candidates) = (self.find_neighbours(root), self.fill_frame(root, &mut level.tables));
        let lanes = self.members.plant(simd, self.job.lanes, root, &self.neighbours);
        let (Tables { frames, candidates: table, .. }, padded) = (&mut *level.tables, len.next_multiple_of(WIDEST));
        frames.held[..padded].copy_from_slice(&self.members.column(&lanes, 0)[TERM_BITS..][..padded]);
        for place in 0..candidates {
            table.apex.held[place] = frames.held[table.origin[place] as usize];
        }

        level.used = Used { nodes: 1, ..Used::default() };
        level.nodes[0] = Node {
            vertices: Vertices::default().with(root),
            simplex: Simplex::vertex(self.job.deficit(root), self.limits.rounding),
            points: 0..len,
            candidates: 0..candidates,
            witnesses: 0..len,
            lanes,
            ..Node::default()
        };
        let node = &level.nodes[0];
        self.find_empty_lanes(level, node);
        self.add(simd, node, (0, 0.0));
        Ok(())
    }

    fn find_neighbours(&mut self, root: usize) -> usize {
        let (points, farthest_sq) = (&self.job.sites.points, 4.001 * f64::from(self.limits.radius_sq));
        let distances = points.iter().map(|point| distance_sq(point, &points[root])).zip(0..);
        let near = distances.filter(|&(distance_sq, site)| distance_sq <= farthest_sq && site != root);
        self.neighbours.clear();
        self.neighbours.extend(near.map(|(distance_sq, site)| (distance_sq.to_bits(), site)));
        self.neighbours.sort_unstable_by_key(|&(bits, _)| bits);
        self.neighbours.len()
    }

    /// Returns the number of candidates.
    fn fill_frame(&self, root: usize, Tables { frames, candidates, witnesses, .. }: &mut Tables) -> usize {
        let (sites, apex, mut found) = (self.job.sites, &mut candidates.apex, 0);
        for (at, &(bits, site)) in self.neighbours.iter().enumerate() {
            let power = (f64::from_bits(bits) + (self.job.deficit(site) - self.job.deficit(root))) as Real;
            (frames.site[at], frames.normal_sq[at], witnesses[at]) =
                (site as Whole, f64::from_bits(bits) as Real, at as Whole);
            (frames.power[at], apex.power[found], candidates.origin[found]) = (power, power, at as Whole);
            for axis in 0..sites.dims {
                let offset = (sites.points[site][axis] - sites.points[root][axis]) as Real;
                (frames.coordinates[axis][at], apex.coordinates[axis][found]) = (offset, offset);
            }
            // Alternating, so that every root gets about half of its edges.
            found += usize::from((site > root) == (site + root).is_multiple_of(2));
        }
        found
    }

    /// How many of the root's points can matter below an edge.
    #[inline(always)]
    pub(super) fn reach_of_edge<const D: usize>(&self, radius_sq: Real) -> usize {
        // By Jung's theorem, no ball below an edge has a diameter of more than this many of its radii, in squares.
        let widest_sq = f64::from(radius_sq) * 8.008 * D as f64 / (D + 1) as f64;
        self.neighbours.partition_point(|&(bits, _)| bits <= widest_sq.to_bits())
    }
}

//! The frame of a lone vertex, from which its edges start.

use super::level::{Level, Node, Tables, Used};
use super::shells::Scale;
use super::vector::{WIDEST, get, load, places, set, vectors};
use super::{Real, Reals, Visitor, Whole};
use crate::profile::Stop;
use crate::profile::vertices::Vertices;
use fearless_simd::prelude::*;

/// Of squared distances, up to 2⁴⁶: a lifted radius is below 2^21.5.
const DISTANCES: Scale<1024> = Scale { least: 1.0 / (1 << 18) as Real, bits: 4 };

impl Visitor<'_> {
    /// Makes `root` the one node of `level`, and counts it.
    #[inline(always)]
    pub(super) fn plant<S: Simd>(&mut self, simd: S, root: usize, level: &mut Level) -> Result<(), Stop> {
        let len = self.sort_neighbours(simd, root, &mut level.tables);
        let candidates = self.fill_frame(root, len, &mut level.tables);
        let (sites, order) = (self.job.sites.count(), &self.scratch.sorter.order[..len]);
        let fresh = self.members.pack(simd, &self.members.of_sites(), sites, self.job.lanes.holding(root));
        let (held, to) = (self.members.held(&fresh), &mut level.tables.frames.held);
        to.iter_mut().zip(order).for_each(|(to, &site)| *to = held[site as usize]);
        to[len..][..WIDEST].fill(0);
        let lanes = self.members.keep_in_order(fresh, order, level.members.start);

        let (radius_sq, table) = (self.job.deficit(root) as Real, &mut level.tables.candidates);
        table.node[..candidates].fill(0);
        table.radius_sq[..candidates].fill(radius_sq);
        table.centre[0][..candidates].fill(1.0);
        table.inv_height_sq[0][..candidates].fill(0.0);
        level.used = Used { nodes: 1, candidates, ..Used::default() };
        level.nodes[0] = Node {
            vertices: Vertices::default().with(root),
            radius_sq,
            error: 4.0 * self.limits.rounding,
            points: 0..len,
            candidates: 0..candidates,
            witnesses: 0..inside(&level.tables, radius_sq),
            lanes,
            ..Node::default()
        };
        let node = &level.nodes[0];
        self.find_empty_lanes(level, node);
        self.add(simd, node, (0, 0.0));
        level.nodes[0].witnesses = 0..len;
        Ok(())
    }

    /// Sorts the sites that a ball through `root` can hold, and returns their number.
    #[inline(always)]
    fn sort_neighbours<S: Simd>(&mut self, simd: S, root: usize, tables: &mut Tables) -> usize {
        let (sites, scratch, mut len) = (self.job.sites, &mut *self.scratch, 0);
        sites.cloud.distances_sq(root, &mut self.distances_sq);
        scratch.power.iter_mut().zip(&self.distances_sq).for_each(|(to, &distance_sq)| *to = distance_sq as Real);
        scratch.power[sites.count()..][..WIDEST].fill(Real::INFINITY);
        scratch.power[root] = Real::INFINITY;
        for at in vectors::<S>(0..sites.count()) {
            let distance_sq: Reals<S> = load(simd, &scratch.power, at);
            let is_near = distance_sq.simd_le(4.001 * self.limits.radius_sq);
            scratch.sorter.list(simd, DISTANCES, (places(simd, at), distance_sq), is_near, &mut len);
        }
        scratch.sorter.sort::<1024>(len, tables.shell_ends.first_chunk_mut().expect("a column is longer"));
        len
    }

    /// Returns the number of candidates.
    #[inline(always)]
    fn fill_frame(&self, root: usize, len: usize, Tables { frames, candidates, witnesses, .. }: &mut Tables) -> usize {
        let (sites, mut found) = (self.job.sites, 0);
        let (origin, deficit) = (&sites.cloud.points()[root], self.job.deficit(root));
        for at in 0..len {
            let site = get(&self.scratch.sorter.order, at) as usize;
            let distance_sq = self.distances_sq[site];
            set(&mut frames.site, at, site as Whole);
            set(&mut frames.normal_sq, at, distance_sq as Real);
            set(&mut frames.power, at, (distance_sq + (self.job.deficit(site) - deficit)) as Real);
            for (column, (x, from)) in frames.coordinates.iter_mut().zip(sites.cloud.points()[site].iter().zip(origin))
            {
                set(column, at, (x - from) as Real);
            }
            set(witnesses, at, at as Whole);
            set(&mut candidates.origin, found, at as Whole);
            // Alternating, so that every root gets about half of its edges. Saved onsets depend on this rule in their
            // last bits, since a radius is measured from the root.
            found += usize::from((site > root) == (site + root).is_multiple_of(2));
        }
        found
    }
}

/// How many of the root's points can be in a ball through it.
#[inline(always)]
pub fn inside(root: &Tables, radius_sq: Real) -> usize {
    DISTANCES.end_at(root.shell_ends.first_chunk().expect("a column is longer"), 4.004 * radius_sq)
}

/// How many can matter below an edge. Jung's theorem bounds the balls there.
#[inline(always)]
pub fn reach<const D: usize>(root: &Tables, radius_sq: Real) -> usize {
    inside(root, radius_sq * (2.0 * D as Real / (D + 1) as Real))
}

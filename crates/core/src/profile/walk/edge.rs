//! The frame of an edge. An edge has many children, so it pays to sort its points and to strike more of its lanes.

use super::frame::Pivot;
use super::level::{BATCH, Level, Tables};
use super::shells::Scale;
use super::vector::{get, load_words, places, set, store, unrolled, vectors, width};
use super::{Real, Scratch, Visitor, Whole, Wholes, root};
use fearless_simd::prelude::*;

const SHELLS: usize = 32;
const SHARES: Scale<SHELLS> = Scale { least: 1.0, bits: SHELLS.ilog2() };

/// These take shares up to 1 to the scale, with the points inside first.
const SHARE_SCALE: Real = (SHELLS - 2) as Real / SHELLS as Real;
const SHARE_OFFSET: Real = 1.0 + 1.0 / SHELLS as Real;

/// How many of an edge's points can matter below its child, which is a candidate of the same level.
#[inline(always)]
pub fn reach(edges: &Level, place: usize, candidate: usize) -> usize {
    let (edge, table) = (&edges.nodes[place % BATCH], &edges.tables.candidates);
    let slope = get(&table.slope, candidate) + 4.0 * (get(&table.radius_sq, candidate) - edge.radius_sq);
    // A share of the edge's reach has only that share of its margin, and these two terms make up for it.
    let share = 1.02 * slope / edge.slope + 32.0 * get(&table.error, candidate);
    SHARES.end_at(&edges.tables.shell_ends.as_chunks().0[place % BATCH], share * SHARE_SCALE + SHARE_OFFSET)
}

impl Visitor<'_> {
    /// Builds the frame and the lanes of the next node of `to`, from the first `len` points of the root. False if none
    /// of the `sifted` lanes lives.
    #[inline(always)]
    pub(super) fn build_edge<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        (from, len): (&Level, usize),
        (pivot, sifted): (&Pivot, &[u32]),
        to: &mut Level,
    ) -> bool {
        let (root, place) = (&from.nodes[0], to.used.nodes % BATCH);
        let (Scratch { opposed, sorter, .. }, living) = (&mut *self.scratch, &mut self.living[..sifted.len()]);
        living.copy_from_slice(sifted);
        let inside = (&from.tables.frames, root::inside(&from.tables, to.nodes[place].radius_sq));
        if opposed.find::<S, D>(simd, inside, (pivot, if let [word] = *sifted { word } else { u32::MAX }), sorter) {
            for (word, lanes) in living.iter_mut().enumerate().filter(|(_, lanes)| **lanes != 0) {
                *lanes &= !opposed.struck(simd, from.column(root, word, &self.members));
            }
            if living.iter().all(|&lanes| lanes == 0) {
                return false;
            }
        }

        let (mut lanes, holders, mask) = self.members.narrow(simd, (from, root, len), living);
        let kept = sort_points::<S, D>(simd, (&from.tables, len), (pivot, holders, mask), &mut self.scratch, to);
        if root.lanes.words > 1 {
            let order = &self.scratch.sorter.order[..kept];
            lanes = self.members.keep_in_order(lanes, order, to.members.start + to.used.members);
        }
        let node = &mut to.nodes[place];
        (node.points, node.slope, node.lanes) = (to.used.points..to.used.points + kept, pivot.slope, lanes);
        true
    }
}

/// Copies the points that the edge can reach and that `living` lanes hold to the end of `to`. Returns their number.
#[inline(always)]
fn sort_points<S: Simd, const D: usize>(
    simd: S,
    (Tables { frames: from, .. }, len): (&Tables, usize),
    (pivot, holders, living): (&Pivot, &[Whole], u32),
    Scratch { sorter, power: powers, held: helds, .. }: &mut Scratch,
    to: &mut Level,
) -> usize {
    let (mut kept, mut place) = (0, places(simd, 0));
    for at in vectors::<S>(0..len) {
        let held = load_words(simd, holders, at) & Whole::from(living);
        let (power, share, can_matter) = pivot.sight::<S, D>(simd, from, at, held);
        store(power, powers, at);
        store(held, helds, at);
        sorter.list(simd, SHARES, (place, share.mul_add(SHARE_SCALE, SHARE_OFFSET)), can_matter, &mut kept);
        place += width::<S>() as Whole;
    }
    let Tables { frames, shell_ends, .. } = &mut *to.tables;
    sorter.sort::<SHELLS>(kept, &mut shell_ends.as_chunks_mut().0[to.used.nodes % BATCH]);
    for (at, &origin) in (to.used.points..).zip(&sorter.order[..kept]) {
        set(&mut frames.site, at, get(&from.site, origin as usize));
        set(&mut frames.held, at, get(helds, origin as usize));
        set(&mut frames.power, at, get(powers, origin as usize));
        unrolled!(for j below D => set(&mut frames.coordinates[j], at, get(&from.coordinates[j], origin as usize)));
    }
    store(Wholes::<S>::splat(simd, 0), &mut frames.held, to.used.points + kept);
    kept
}

//! From a parent's frame to its child's. `N` is the number of the parent's normal coordinates, and `D` the dimension.
//!
//! Comparisons are written so that a NaN rules nothing out.

use super::level::{Candidates, Node, Points, Tables, bary, vertex_count};
use super::vector::{Column, count, dot, get, load, load_words, pick, places, store, union, unrolled, vectors, width};
use super::{Mask, Real, Reals, Whole, Wholes};
use crate::profile::MAX_POINTS;
use crate::profile::vertices::MAX_VERTICES;
use fearless_simd::prelude::*;
use std::ops::Range;

/// A point whose power is below this share of the squared radius is a witness.
const WITNESS_POWER: Real = 0.1;

/// The step to one candidate's child, as the parent's points see it.
pub struct Pivot {
    apex: Whole,
    pub normal: [Real; MAX_VERTICES],
    pub inv_normal_sq: Real,
    pub twice_weight: Real,
    pub slope: Real,
    pub margin: Real,
}

impl Pivot {
    #[inline(always)]
    pub fn to<const N: usize>(Tables { candidates: table, .. }: &Tables, candidate: usize) -> Self {
        let (mut normal, inv_normal_sq) = ([0.0; MAX_VERTICES], get(&table.inv_normal_sq, candidate));
        unrolled!(for j below N => normal[j] = get(&table.apex.coordinates[j], candidate));
        Self {
            apex: get(&table.apex.site, candidate),
            normal,
            inv_normal_sq,
            twice_weight: get(&table.apex.power, candidate) * inv_normal_sq,
            slope: get(&table.slope, candidate),
            margin: get(&table.margin, candidate),
        }
    }

    /// For a vector of the parent's points: their powers to the child's ball, their [shares](super::shells), and
    /// whether they can matter at or below it.
    #[inline(always)]
    pub fn sight<S: Simd, const N: usize>(
        &self,
        simd: S,
        from: &Points,
        at: usize,
        held: Wholes<S>,
    ) -> (Reals<S>, Reals<S>, Mask<S>) {
        let product = dot!(for j below N => load::<S, Reals<S>>(simd, &from.coordinates[j], at), self.normal[j]);
        let power = product.mul_add(-self.twice_weight, load::<S, Reals<S>>(simd, &from.power, at));
        let whole = load::<S, Reals<S>>(simd, &from.normal_sq, at).mul_add(self.slope, self.margin);
        let bound = (product * product).mul_add(-self.slope * self.inv_normal_sq, whole);
        let is_apex = load::<S, Wholes<S>>(simd, &from.site, at).simd_eq(self.apex);
        let signed_sq = power * power.abs();
        (power, signed_sq / bound, !(signed_sq.simd_gt(bound) | held.simd_eq(0) | is_apex))
    }
}

/// Picks those of the parent's `points` that `living` lanes hold, and that are not outside every ball at or below a
/// candidate's child. Notes in `picked` which they are, and returns where they end in `to`.
#[inline(always)]
pub fn pick_points<S: Simd, const D: usize, const N: usize>(
    simd: S,
    (from, points): (&Points, Range<usize>),
    (held, living): (&[Whole], u32),
    pivot: &Pivot,
    (to, mut end, picked): (&mut Points, usize, &mut Column<Whole>),
) -> usize {
    let start = points.start;
    // Said here, it need not be checked within the loop.
    assert!(held.len() >= width::<S>());
    for at in vectors::<S>(points) {
        let held = load_words(simd, held, at - start) & Whole::from(living);
        let (power, _, keep) = pivot.sight::<S, N>(simd, from, at, held);
        picked[at % MAX_POINTS] = keep.to_bitmask() as Whole;
        pick(load::<S, Wholes<S>>(simd, &from.site, at), keep, &mut to.site, end);
        pick(held, keep, &mut to.held, end);
        pick(power, keep, &mut to.power, end);
        if N > 1 {
            unrolled!(for j below N => pick(load::<S, Reals<S>>(simd, &from.coordinates[j], at), keep, &mut to.coordinates[j], end));
            unrolled!(for i below vertex_count(D, N) => if i > 0 {
                pick(load::<S, Reals<S>>(simd, &from.coordinates[bary(i)], at), keep, &mut to.coordinates[bary(i)], end);
            });
        }
        end += count::<S>(keep);
    }
    // No lane holds the points that pad the last vector.
    store(Wholes::<S>::splat(simd, 0), &mut to.held, end);
    end
}

/// Turns the picked points into the child's frame, and lists its candidates and witnesses from the starts of their
/// ranges on. Returns the union of `held` over the points that are surely inside its ball.
#[inline(always)]
pub fn turn_points<S: Simd, const D: usize, const N: usize>(
    simd: S,
    parent: &Candidates,
    (child, place_in_level): (&mut Node, usize),
    Tables { frames, candidates, witnesses, .. }: &mut Tables,
) -> u32 {
    let inv_normal_sq = get(&parent.inv_normal_sq, child.candidate);
    let (size, last, slack) = (vertex_count(D, N), N.saturating_sub(1), child.error * child.radius_sq);
    let (mut apex, mut least_room) = ([0.0; MAX_VERTICES], [0.0; MAX_VERTICES]);
    unrolled!(for j below N => apex[j] = get(&parent.apex.coordinates[j], child.candidate));
    unrolled!(for i below vertex_count(D, N) => if i > 0 {
        apex[bary(i)] = get(&parent.apex.coordinates[bary(i)], child.candidate);
    });
    let (mut centre, mut inv_height_sq) = ([0.0; MAX_VERTICES], [0.0; MAX_VERTICES]);
    unrolled!(for i below vertex_count(D, N) + 1 => {
        centre[i] = get(&parent.centre[i], child.candidate);
        inv_height_sq[i] = get(&parent.inv_height_sq[i], child.candidate);
        least_room[i] = 16.0 * slack * (centre[i].abs() + child.error);
    });
    // A Householder reflection takes the apex's normal to the last normal axis, which is then dropped.
    let (height, inv_span) = (get(&parent.height, child.candidate), get(&parent.inv_span, child.candidate));
    let witness_power = child.radius_sq * WITNESS_POWER + slack;

    let (zero, none) = (Reals::<S>::splat(simd, 0.0), Wholes::<S>::splat(simd, 0));
    let (mut found, mut witnessed) = (child.candidates.start, child.witnesses.start);
    let (mut struck, mut place) = (none, places(simd, child.points.start));
    for at in vectors::<S>(child.points.clone()) {
        let (power, held): (Reals<S>, Wholes<S>) = (load(simd, &frames.power, at), load(simd, &frames.held, at));
        struck |= power.simd_lt(-slack).select(held, none);
        let is_witness = !(power.simd_gt(witness_power) | held.simd_eq(0));
        pick(place, is_witness, witnesses, witnessed);
        witnessed += count::<S>(is_witness);

        if N > 1 {
            let mut row = [zero; MAX_VERTICES];
            unrolled!(for j below N => row[j] = load(simd, &frames.coordinates[j], at));
            let weight = dot!(for j below N => row[j], apex[j]) * inv_normal_sq;
            let along = weight.mul_add(height, row[last]) * inv_span;
            unrolled!(for j below N.saturating_sub(1) => {
                row[j] = along.mul_add(-apex[j], row[j]);
                store(row[j], &mut frames.coordinates[j], at);
            });
            let normal_sq = dot!(for j below N.saturating_sub(1) => row[j], row[j]);
            store(normal_sq, &mut frames.normal_sq, at);
            (row[bary(size)], row[bary(0)]) = (weight, zero + 1.0 - weight);
            store(weight, &mut frames.coordinates[bary(size)], at);
            unrolled!(for i below vertex_count(D, N) => if i > 0 {
                row[bary(i)] = weight.mul_add(-apex[bary(i)], load::<S, Reals<S>>(simd, &frames.coordinates[bary(i)], at));
                store(row[bary(i)], &mut frames.coordinates[bary(i)], at);
                let other = row[bary(i)];
                row[bary(0)] -= other;
            });
            let mut ruled_out = power.simd_lt(-slack) | held.simd_eq(0);
            unrolled!(for i below vertex_count(D, N) + 1 => {
                let room = normal_sq.mul_add(centre[i] * centre[i], least_room[i]);
                ruled_out |= room.simd_lt(row[bary(i)].mul_add(centre[i], power * (0.25 * inv_height_sq[i])) * power);
            });
            pick(place, !ruled_out, &mut candidates.origin, found);
            found += count::<S>(!ruled_out);
        }
        place += width::<S>() as Whole;
    }
    // At least once, which spares most nodes a branch.
    for at in vectors::<S>(child.candidates.start..found.max(child.candidates.start + usize::from(N > 1))) {
        store(Wholes::<S>::splat(simd, place_in_level as Whole), &mut candidates.node, at);
        store(Reals::<S>::splat(simd, child.radius_sq), &mut candidates.radius_sq, at);
        unrolled!(for i below vertex_count(D, N) + 1 => {
            store(Reals::<S>::splat(simd, centre[i]), &mut candidates.centre[i], at);
            store(Reals::<S>::splat(simd, inv_height_sq[i]), &mut candidates.inv_height_sq[i], at);
        });
    }
    (child.candidates.end, child.witnesses.end) = (found, witnessed);
    union::<S>(struck)
}

//! From a parent's frame to its child's. `N` is the number of the parent's normal coordinates, and `D` the dimension.
//!
//! Comparisons are written so that a NaN rules nothing out.

use super::level::{Candidates, Node, Points, Tables, bary};
use super::simplex::{Simplex, vertex_count};
use super::vector::{Column, count, dot, get, load, load_words, pick, places, store, union, unrolled, vectors, width};
use super::{Real, Reals, Whole, Wholes};
use crate::profile::MAX_POINTS;
use crate::profile::vertices::MAX_VERTICES;
use fearless_simd::prelude::*;
use std::ops::Range;

/// A point whose power is below this share of the squared radius is a witness.
const WITNESS_POWER: Real = 0.1;

/// Sets `child` to `simplex` with a candidate added.
#[inline(always)]
pub fn child<const D: usize, const N: usize>(
    table: &Candidates,
    candidate: usize,
    simplex: &Simplex,
    child: &mut Simplex,
) {
    let (size, inv_normal_sq) = (vertex_count(D, N), get(&table.inv_normal_sq, candidate));
    let weight = 0.5 * get(&table.apex.power, candidate) * inv_normal_sq;
    (child.radius_sq, child.error) = (get(&table.radius_sq, candidate), get(&table.error, candidate));
    unrolled!(for i below vertex_count(D, N) => {
        let bary = get(&table.apex.coordinates[bary(i)], candidate);
        child.centre[i] = simplex.centre[i] - weight * bary;
        child.inv_height_sq[i] = simplex.inv_height_sq[i] + bary * bary * inv_normal_sq;
    });
    (child.centre[size], child.inv_height_sq[size]) = (weight, inv_normal_sq);
}

/// Picks those of the parent's `points` that `living` lanes hold, and that are not outside every ball at or below a
/// candidate's child. Notes in `picked` which they are, and returns where they end in `to`.
#[inline(always)]
pub fn pick_points<S: Simd, const D: usize, const N: usize>(
    simd: S,
    (Tables { frames: from, candidates: table, .. }, points): (&Tables, Range<usize>),
    (held, living): (&[Whole], u32),
    (candidate, apex_site): (usize, Whole),
    (to, mut end, picked): (&mut Points, usize, &mut Column<Whole>),
) -> usize {
    let (mut normal, inv_normal_sq) = ([0.0; MAX_VERTICES], get(&table.inv_normal_sq, candidate));
    unrolled!(for j below N => normal[j] = get(&table.apex.coordinates[j], candidate));
    let twice_weight = get(&table.apex.power, candidate) * inv_normal_sq;
    let (slope, margin, start) = (get(&table.slope, candidate), get(&table.margin, candidate), points.start);
    // Said here, it need not be checked within the loop.
    assert!(held.len() >= width::<S>());
    for at in vectors::<S>(points) {
        let product = dot!(for j below N => load::<S, Reals<S>>(simd, &from.coordinates[j], at), normal[j]);
        let power = product.mul_add(-twice_weight, load::<S, Reals<S>>(simd, &from.power, at));
        let bound = (product * product)
            .mul_add(-slope * inv_normal_sq, load::<S, Reals<S>>(simd, &from.normal_sq, at).mul_add(slope, margin));
        let (site, held) =
            (load::<S, Wholes<S>>(simd, &from.site, at), load_words(simd, held, at - start) & Whole::from(living));
        let keep = !((power * power.abs()).simd_gt(bound) | held.simd_eq(0) | site.simd_eq(apex_site));

        picked[at % MAX_POINTS] = keep.to_bitmask() as Whole;
        pick(site, keep, &mut to.site, end);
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
    child: &mut Node,
    Tables { frames, candidates, witnesses, .. }: &mut Tables,
) -> u32 {
    let (simplex, inv_normal_sq) = (&child.simplex, get(&parent.inv_normal_sq, child.candidate));
    let (size, last, slack) = (vertex_count(D, N), N.saturating_sub(1), simplex.power_error());
    let (mut apex, mut least_room) = ([0.0; MAX_VERTICES], [0.0; MAX_VERTICES]);
    unrolled!(for j below N => apex[j] = get(&parent.apex.coordinates[j], child.candidate));
    unrolled!(for i below vertex_count(D, N) => apex[bary(i)] = get(&parent.apex.coordinates[bary(i)], child.candidate));
    unrolled!(for i below vertex_count(D, N) + 1 => least_room[i] = 16.0 * slack * (simplex.centre[i].abs() + simplex.error));
    // A Householder reflection takes the apex's normal to the last normal axis, which is then dropped.
    let height = get(&parent.apex.normal_sq, child.candidate).sqrt().copysign(apex[last]);
    let inv_span = 1.0 / (height + apex[last]);
    let witness_power = simplex.radius_sq * WITNESS_POWER + slack;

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
                let (centre, flatness) = (simplex.centre[i], 0.25 * simplex.inv_height_sq[i]);
                let room = normal_sq.mul_add(centre * centre, least_room[i]);
                ruled_out |= room.simd_lt(row[bary(i)].mul_add(centre, power * flatness) * power);
            });

            let (keep, to) = (!ruled_out, &mut candidates.apex);
            pick(place, keep, &mut candidates.origin, found);
            pick(held, keep, &mut to.held, found);
            pick(power, keep, &mut to.power, found);
            unrolled!(for j below N.saturating_sub(1) => pick(row[j], keep, &mut to.coordinates[j], found));
            unrolled!(for i below vertex_count(D, N) => pick(row[bary((i + 1) % MAX_VERTICES)], keep, &mut to.coordinates[bary((i + 1) % MAX_VERTICES)], found));
            found += count::<S>(keep);
        }
        place += width::<S>() as Whole;
    }
    (child.candidates.end, child.witnesses.end) = (found, witnessed);
    union::<S>(struck)
}

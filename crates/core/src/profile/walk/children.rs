//! The children that a level's candidates would make, and how far their descendants can reach.

use super::level::{Candidates, Points, Tables, bary, vertex_count};
use super::vector::{dot, get, load, set, store, unrolled, vectors};
use super::{Mask, Real, Reals, Wholes};
use crate::profile::vertices::MAX_VERTICES;
use fearless_simd::prelude::*;

/// Above this, a first-order bound means nothing, and the judge makes every decision.
const TRUSTED_ERROR: Real = 0.02;

/// What bounds the walk.
#[derive(Clone, Copy)]
pub struct Limits {
    pub radius_sq: Real,
    /// The unit of the error bound.
    pub rounding: Real,
}

/// Fills in the first `len` candidates, which have their origins and their parents' simplices.
#[inline(always)]
pub fn work_out<S: Simd, const D: usize, const N: usize>(simd: S, tables: &mut Tables, len: usize, limits: Limits) {
    let Tables { frames, candidates: table, .. } = tables;
    for at in 0..len {
        let (origin, apex) = (get(&table.origin, at) as usize, &mut table.apex);
        set(&mut apex.site, at, get(&frames.site, origin));
        set(&mut apex.held, at, get(&frames.held, origin));
        set(&mut apex.power, at, get(&frames.power, origin));
        unrolled!(for j below N => set(&mut apex.coordinates[j], at, get(&frames.coordinates[j], origin)));
        unrolled!(for i below vertex_count(D, N) => if i > 0 {
            set(&mut apex.coordinates[bary(i)], at, get(&frames.coordinates[bary(i)], origin));
        });
    }
    for at in vectors::<S>(0..len) {
        pivot::<S, D, N>(simd, table, at, limits);
    }
}

#[inline(always)]
fn pivot<S: Simd, const D: usize, const N: usize>(simd: S, table: &mut Candidates, at: usize, limits: Limits) {
    let (size, zero) = (vertex_count(D, N), Reals::<S>::splat(simd, 0.0));
    let mut normals = [zero; MAX_VERTICES];
    unrolled!(for j below N => normals[j] = load(simd, &table.apex.coordinates[j], at));
    let (power, normal_sq) =
        (load::<S, Reals<S>>(simd, &table.apex.power, at), dot!(for j below N => normals[j], normals[j]));
    let inv_normal_sq = (zero + 1.0) / normal_sq;
    let twice_weight = power * inv_normal_sq;
    let radius_sq = (power * 0.25).mul_add(twice_weight, load::<S, Reals<S>>(simd, &table.radius_sq, at));

    let (mut centre, mut inv_height_sq) = ([twice_weight * 0.5; MAX_VERTICES], [inv_normal_sq; MAX_VERTICES]);
    let mut flatness = inv_normal_sq;
    let mut barys = [zero + 1.0; MAX_VERTICES];
    unrolled!(for i below vertex_count(D, N) => if i > 0 {
        barys[i] = load(simd, &table.apex.coordinates[bary(i)], at);
        let other = barys[i];
        barys[0] -= other;
    });
    unrolled!(for i below vertex_count(D, N) => {
        centre[i] = centre[size].mul_add(-barys[i], load::<S, Reals<S>>(simd, &table.centre[i], at));
        let old: Reals<S> = load(simd, &table.inv_height_sq[i], at);
        inv_height_sq[i] = (barys[i] * barys[i]).mul_add(inv_normal_sq, old);
        flatness += inv_height_sq[i];
    });
    let error = radius_sq.mul_add(flatness, 4.0) * limits.rounding;
    let error = error.simd_lt(TRUSTED_ERROR).select(error, zero + Real::INFINITY);

    // The centre must be inside and, unless in an edge, nearest to the facet without the apex.
    let height = normal_sq.sqrt();
    let (depth, doubt) = (centre[size] * height, error * radius_sq.sqrt());
    let to_beat = if N == D { zero } else { depth };
    let (most, least) = (to_beat + doubt, to_beat - doubt);
    let (mut surely, mut surely_not) = (depth.simd_gt(doubt), depth.simd_lt(-doubt));
    unrolled!(for i below vertex_count(D, N) => {
        let signed_sq = centre[i] * centre[i].abs();
        surely &= signed_sq.simd_gt(most * most.abs() * inv_height_sq[i]);
        surely_not |= signed_sq.simd_lt(least * least.abs() * inv_height_sq[i]);
    });

    let mut largest_sq = radius_sq;
    if N > 1 {
        let last = normals[N.saturating_sub(1)];
        store(height.copysign(last), &mut table.height, at);
        store((zero + 1.0) / (height.copysign(last) + last), &mut table.inv_span, at);

        // The child's shape bounds the next step, and the regular simplex's those that follow.
        let mut narrowness = zero;
        unrolled!(for i below vertex_count(D, N) + 1 => {
            narrowness += inv_height_sq[i] / (centre[i].abs() + error);
            store(centre[i], &mut table.centre[i], at);
            store(inv_height_sq[i], &mut table.inv_height_sq[i], at);
        });
        let q = (narrowness * radius_sq).sqrt();
        let growth = ((size + 2) * D) as Real / ((size + 1) * (D + 1)) as Real;
        largest_sq = (radius_sq + radius_sq / (q * (q + 2.0))) * growth;
    }
    let largest_sq = largest_sq.simd_lt(limits.radius_sq).select(largest_sq, zero + limits.radius_sq);
    let slope = (error * 8.0 - 4.0).mul_add(radius_sq, largest_sq * 4.0);
    store(surely.select(Wholes::<S>::splat(simd, 1), Wholes::<S>::splat(simd, 0)), &mut table.is_sure, at);
    store(inv_normal_sq, &mut table.inv_normal_sq, at);
    store(radius_sq, &mut table.radius_sq, at);
    store(error, &mut table.error, at);
    store(surely_not.select(zero - 1.0, slope), &mut table.slope, at);
    store(error * 8.0 * radius_sq * radius_sq, &mut table.margin, at);
}

/// A vector of children, as far as a witness needs them.
pub struct Children<S: Simd> {
    normals: [Reals<S>; MAX_VERTICES],
    twice_weight: Reals<S>,
    pub slope: Reals<S>,
    slope_over_normal_sq: Reals<S>,
    margin: Reals<S>,
}

impl<S: Simd> Children<S> {
    #[inline(always)]
    pub fn at<const N: usize>(simd: S, table: &Candidates, at: usize) -> Self {
        let (slope, inv_normal_sq): (Reals<S>, Reals<S>) =
            (load(simd, &table.slope, at), load(simd, &table.inv_normal_sq, at));
        let mut normals = [slope; MAX_VERTICES];
        unrolled!(for j below N => normals[j] = load(simd, &table.apex.coordinates[j], at));
        Self {
            normals,
            twice_weight: load::<S, Reals<S>>(simd, &table.apex.power, at) * inv_normal_sq,
            slope,
            slope_over_normal_sq: slope * inv_normal_sq,
            margin: load(simd, &table.margin, at),
        }
    }

    /// Whether a point is inside the child's ball, and those of all its descendants.
    #[inline(always)]
    pub fn engulf<const N: usize>(&self, frames: &Points, point: usize) -> Mask<S> {
        let product = dot!(for j below N => self.normals[j], get(&frames.coordinates[j], point));
        let depth = product.mul_sub(self.twice_weight, get(&frames.power, point));
        let bound = self.slope.mul_add(get(&frames.normal_sq, point), self.margin);
        (product * product).mul_add(self.slope_over_normal_sq, depth * depth.abs()).simd_gt(bound)
    }
}

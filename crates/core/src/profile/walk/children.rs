//! The children that a node's candidates would make, and how far their descendants can reach.

use super::level::{Candidates, Points, bary};
use super::simplex::{Simplex, TRUSTED_ERROR, vertex_count};
use super::vector::{dot, get, load, store, unrolled};
use super::{Mask, Real, Reals};
use crate::profile::vertices::MAX_VERTICES;
use fearless_simd::prelude::*;

/// What bounds the walk.
#[derive(Clone, Copy)]
pub struct Limits {
    pub radius_sq: Real,
    /// The unit of the error bound.
    pub rounding: Real,
}

/// A vector of children, as far as a witness needs them.
pub struct Children<S: Simd> {
    normals: [Reals<S>; MAX_VERTICES],
    twice_weight: Reals<S>,
    /// Negative for a child that is past the grid.
    pub slope: Reals<S>,
    slope_over_normal_sq: Reals<S>,
    margin: Reals<S>,
}

impl<S: Simd> Children<S> {
    /// Works out the children of the candidates from `at` on, and notes them in the table.
    #[inline(always)]
    pub fn at<const D: usize, const N: usize>(
        simd: S,
        (table, at): (&mut Candidates, usize),
        simplex: &Simplex,
        limits: Limits,
    ) -> Self {
        let (size, zero) = (vertex_count(D, N), Reals::<S>::splat(simd, 0.0));
        let mut normals = [zero; MAX_VERTICES];
        unrolled!(for j below N => normals[j] = load(simd, &table.apex.coordinates[j], at));
        let (power, normal_sq) =
            (load::<S, Reals<S>>(simd, &table.apex.power, at), dot!(for j below N => normals[j], normals[j]));
        let inv_normal_sq = (zero + 1.0) / normal_sq;
        let twice_weight = power * inv_normal_sq;
        let radius_sq = (power * 0.25).mul_add(twice_weight, simplex.radius_sq);

        let (mut centre, mut inv_height_sq) = ([twice_weight * 0.5; MAX_VERTICES], [inv_normal_sq; MAX_VERTICES]);
        let mut flatness = inv_normal_sq;
        let mut barys = [zero + 1.0; MAX_VERTICES];
        unrolled!(for i below vertex_count(D, N) => if i > 0 {
            barys[i] = load(simd, &table.apex.coordinates[bary(i)], at);
            let other = barys[i];
            barys[0] -= other;
        });
        store(barys[0], &mut table.apex.coordinates[bary(0)], at);
        unrolled!(for i below vertex_count(D, N) => {
            centre[i] = centre[size].mul_add(-barys[i], simplex.centre[i]);
            inv_height_sq[i] = (barys[i] * barys[i]).mul_add(inv_normal_sq, simplex.inv_height_sq[i]);
            flatness += inv_height_sq[i];
        });
        let error = radius_sq.mul_add(flatness, 4.0) * limits.rounding;
        let error = error.simd_lt(TRUSTED_ERROR).select(error, zero + Real::INFINITY);

        let mut largest_sq = radius_sq;
        if N > 1 {
            // The child's shape bounds the next step, and the regular simplex's those that follow.
            let mut narrowness = zero;
            unrolled!(for i below vertex_count(D, N) + 1 => narrowness += inv_height_sq[i] / (centre[i].abs() + error));
            let q = (narrowness * radius_sq).sqrt();
            let growth = ((size + 2) * D) as Real / ((size + 1) * (D + 1)) as Real;
            largest_sq = (radius_sq + radius_sq / (q * (q + 2.0))) * growth;
        }
        let largest_sq = largest_sq.simd_lt(limits.radius_sq).select(largest_sq, zero + limits.radius_sq);
        let slope = (error * 8.0 - 4.0).mul_add(radius_sq, largest_sq * 4.0);
        let margin = error * 8.0 * radius_sq * radius_sq;
        store(normal_sq, &mut table.apex.normal_sq, at);
        store(inv_normal_sq, &mut table.inv_normal_sq, at);
        store(radius_sq, &mut table.radius_sq, at);
        store(error, &mut table.error, at);
        store(slope, &mut table.slope, at);
        store(margin, &mut table.margin, at);
        Self { normals, twice_weight, slope, slope_over_normal_sq: slope * inv_normal_sq, margin }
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

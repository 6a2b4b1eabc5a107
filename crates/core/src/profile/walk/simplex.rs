//! One simplex in the walk's precision, with a bound on its rounding error.

use super::Real;
use super::vector::unrolled;
use crate::profile::vertices::MAX_VERTICES;

/// Above this, a first-order bound means nothing, and the judge makes every decision.
pub const TRUSTED_ERROR: Real = 0.02;

/// Of a simplex with `normals` directions left in `dims`. Saturates only for pairs that the walk never reaches.
pub const fn vertex_count(dims: usize, normals: usize) -> usize {
    dims.saturating_sub(normals) + 1
}

#[derive(Clone, Copy, Default)]
pub struct Simplex {
    pub radius_sq: Real,
    /// Bounds the error of a barycentric coordinate, and of a power over `radius_sq`. Infinite if unknown.
    pub error: Real,
    /// The barycentric coordinates of the centre.
    pub centre: [Real; MAX_VERTICES],
    /// For each vertex, one over its squared height above the opposite facet.
    pub inv_height_sq: [Real; MAX_VERTICES],
}

impl Simplex {
    pub fn vertex(deficit: f64, rounding: Real) -> Self {
        let mut vertex = Self { radius_sq: deficit as Real, error: 4.0 * rounding, ..Self::default() };
        vertex.centre[0] = 1.0;
        vertex
    }

    /// Whether the centre is inside and, unless in an edge, nearest to the facet without the last vertex.
    /// None if too close to tell.
    #[inline(always)]
    pub fn follows_parent<const D: usize, const N: usize>(&self) -> Option<bool> {
        let signed_sq = |value: Real| value * value.abs();
        let (last, doubt) = (vertex_count(D, N), self.error * self.radius_sq.sqrt());
        let depth = self.centre[last] / self.inv_height_sq[last].sqrt();
        let to_beat = if last == 1 { 0.0 } else { depth };
        let (mut surely, mut surely_not) = (depth > doubt, depth < -doubt);
        unrolled!(for i below vertex_count(D, N) => {
            surely &= signed_sq(self.centre[i]) > signed_sq(to_beat + doubt) * self.inv_height_sq[i];
            surely_not |= signed_sq(self.centre[i]) < signed_sq(to_beat - doubt) * self.inv_height_sq[i];
        });
        (surely | surely_not).then_some(surely)
    }

    #[inline(always)]
    pub fn power_error(&self) -> Real {
        self.error * self.radius_sq
    }
}

//! One node of the walk, in single precision, with a bound on its rounding error.

use crate::cloud::MAX_DIMS;

pub const MAX_VERTICES: usize = MAX_DIMS + 1;

/// The error bound of a node, relative to its size, is this times its condition number plus 4.
///
/// Reflections are backward stable: the computed values are exact for points moved by a few roundings, and the
/// centre then moves by that times the root of the condition number. The tests check that an eighth would do.
pub const ROUNDING: f32 = 64.0 * f32::EPSILON;
/// Above this, a first-order bound means nothing, and the judge makes every decision.
pub const TRUSTED_ERROR: f32 = 0.02;

/// The sites of a simplex, in the order in which the walk added them: 16 bits each, packed to stay in registers.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Vertices(u128);

impl Vertices {
    #[inline(always)]
    pub fn with(self, site: usize) -> Self {
        Self(self.0 << u16::BITS | (site as u128 + 1))
    }

    pub fn count(self) -> usize {
        (u128::BITS - self.0.leading_zeros()).div_ceil(u16::BITS) as usize
    }

    pub fn sites(self) -> impl Iterator<Item = usize> {
        (0..self.count() as u32).rev().map(move |place| usize::from((self.0 >> (u16::BITS * place)) as u16) - 1)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Simplex {
    pub radius_sq: f32,
    /// Bounds the error of a barycentric coordinate, and of a power over `radius_sq`. Infinite if unknown.
    pub error: f32,
    /// The barycentric coordinates of the centre.
    pub centre: [f32; MAX_VERTICES],
    /// For each vertex, one over its squared height above the opposite facet.
    pub inv_height_sq: [f32; MAX_VERTICES],
}

impl Simplex {
    pub fn vertex(deficit: f64, rounding: f32) -> Self {
        let mut vertex = Self { radius_sq: deficit as f32, error: 4.0 * rounding, ..Self::default() };
        vertex.centre[0] = 1.0;
        vertex
    }

    /// Whether the centre is inside and, unless in an edge, nearest to the facet without the last vertex.
    /// None if too close to tell.
    #[inline(always)]
    pub fn follows_parent(&self, vertices: usize) -> Option<bool> {
        let depth = |i: usize| self.centre[i] / self.inv_height_sq[i].sqrt();
        let last = depth(vertices - 1);
        let mut lead = last;
        for i in 0..vertices - 1 {
            let gap = if vertices == 2 { depth(i) } else { depth(i) - last };
            lead = if gap < lead { gap } else { lead };
        }
        (lead * lead > self.error * self.power_error()).then_some(lead > 0.0)
    }

    #[inline(always)]
    pub fn power_error(&self) -> f32 {
        self.error * self.radius_sq
    }
}

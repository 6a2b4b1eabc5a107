//! The vertices of a simplex.

use crate::cloud::MAX_DIMS;

pub const MAX_VERTICES: usize = MAX_DIMS + 1;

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

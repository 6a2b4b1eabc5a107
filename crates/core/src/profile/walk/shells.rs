//! The frames of vertices and edges are sorted into shells, by how far the centre must move to reach a point.
//!
//! They have many children, and a child that cannot move far looks at the first shells alone. A point's *share* is the
//! square of that distance over the square of how far the centre can move. It is negative for a point inside.

use super::vector::{Column, count, get, pick, set};
use super::{Mask, Real, Reals, Whole, Wholes};
use fearless_simd::prelude::*;

/// `COUNT` shells from `least` up, 2^`bits` of them to an octave. A float's bits are nearly its logarithm.
#[derive(Clone, Copy)]
pub struct Scale<const COUNT: usize> {
    pub least: Real,
    pub bits: u32,
}

impl<const COUNT: usize> Scale<COUNT> {
    #[inline(always)]
    fn shift(self) -> u32 {
        Real::MANTISSA_DIGITS - 1 - self.bits
    }

    /// Where the shells end that hold every point up to `value`. With a NaN, that is all of them.
    #[inline(always)]
    pub fn end_at(self, ends: &[Whole; COUNT], value: Real) -> usize {
        let shell = value.abs().to_bits().saturating_sub(self.least.to_bits()) >> self.shift();
        ends[shell.min(COUNT as Whole - 1) as usize] as usize
    }
}

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Sorter {
    shells: Column<Whole>,
    places: Column<Whole>,
    /// The places that were listed, shell by shell.
    pub order: Column<Whole>,
}

impl Sorter {
    /// Adds the `places` that `keep` picks to a list of `len`. Values must be within the scale; a NaN goes first.
    #[inline(always)]
    pub fn list<S: Simd, const COUNT: usize>(
        &mut self,
        simd: S,
        scale: Scale<COUNT>,
        (places, values): (Wholes<S>, Reals<S>),
        keep: Mask<S>,
        len: &mut usize,
    ) {
        let least = Reals::<S>::splat(simd, scale.least);
        let bits: Wholes<S> = values.simd_gt(least).select(values, least).bitcast();
        pick((bits - scale.least.to_bits()) >> scale.shift(), keep, &mut self.shells, *len);
        pick(places, keep, &mut self.places, *len);
        *len += count::<S>(keep);
    }

    /// Sorts the list into `order`, and tells where each shell ends.
    #[inline(always)]
    pub fn sort<const COUNT: usize>(&mut self, len: usize, ends: &mut [Whole; COUNT]) {
        *ends = [0; COUNT];
        self.shells[..len].iter().for_each(|&shell| ends[shell as usize % COUNT] += 1);
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        for at in 0..len {
            let end = &mut ends[get(&self.shells, at) as usize % COUNT];
            set(&mut self.order, *end as usize, get(&self.places, at));
            *end += 1;
        }
    }
}

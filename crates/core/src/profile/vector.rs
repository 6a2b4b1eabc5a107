//! Vectors in and out of columns.

use fearless_simd::prelude::*;
use std::ops::Range;

/// Entries in the widest vector. Columns are padded by as many.
pub const WIDEST: usize = 16;

/// The vector's places, which the padding keeps within the column.
///
/// Clamped, not checked: browsers hoist nothing out of a loop that a bounds check can leave.
#[inline(always)]
fn places(column: usize, at: usize, width: usize) -> Range<usize> {
    debug_assert!(at + width <= column);
    let at = at.min(column.checked_sub(width).expect("a column is padded"));
    at..at + width
}

#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, column: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &column[places(column.len(), at, V::LEN)])
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(values: V, column: &mut [V::Element], at: usize) {
    let places = places(column.len(), at, V::LEN);
    values.store_slice(&mut column[places]);
}

#[inline(always)]
pub fn count<S: Simd>(mask: S::mask32s) -> usize {
    mask.to_bitmask().count_ones() as usize
}

#[inline(always)]
pub fn union<S: Simd>(words: S::u32s) -> u32 {
    words.as_slice().iter().fold(0, |all, word| all | word)
}

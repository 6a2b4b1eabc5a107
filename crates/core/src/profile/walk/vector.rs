//! Vectors in and out of columns.
//!
//! Places are wrapped or clamped, not checked: browsers hoist nothing out of a loop that a bounds check can leave.

use super::{Mask, Reals, Whole, Wholes};
use crate::profile::MAX_POINTS;
use fearless_simd::prelude::*;
use std::ops::Range;

/// Entries in the widest vector.
pub const WIDEST: usize = 16;

/// With a fixed length, one register addresses all the columns of a table.
pub type Column<T> = [T; MAX_POINTS + WIDEST];

#[inline(always)]
pub const fn width<S: Simd>() -> usize {
    Reals::<S>::LEN
}

/// The place of each vector that holds part of `range`.
#[inline(always)]
pub fn vectors<S: Simd>(range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut next = range.start;
    std::iter::from_fn(move || {
        let at = next;
        next += width::<S>();
        (at < range.end).then_some(at)
    })
}

#[inline(always)]
pub fn get<T: Copy>(column: &Column<T>, at: usize) -> T {
    column[at % MAX_POINTS]
}

#[inline(always)]
pub fn set<T>(column: &mut Column<T>, at: usize, value: T) {
    debug_assert!(at < MAX_POINTS);
    column[at % MAX_POINTS] = value;
}

#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, column: &Column<V::Element>, at: usize) -> V {
    debug_assert!(at < MAX_POINTS);
    V::from_slice(simd, &column[at % MAX_POINTS..][..V::LEN])
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(values: V, column: &mut Column<V::Element>, at: usize) {
    debug_assert!(at < MAX_POINTS);
    values.store_slice(&mut column[at % MAX_POINTS..][..V::LEN]);
}

#[inline(always)]
pub fn load_words<S: Simd>(simd: S, words: &[Whole], at: usize) -> Wholes<S> {
    Wholes::<S>::from_slice(simd, &words[clamped::<S>(words, at)])
}

#[inline(always)]
pub fn store_words<S: Simd>(values: Wholes<S>, words: &mut [Whole], at: usize) {
    let places = clamped::<S>(words, at);
    values.store_slice(&mut words[places]);
}

#[inline(always)]
fn clamped<S: Simd>(words: &[Whole], at: usize) -> Range<usize> {
    debug_assert!(at + width::<S>() <= words.len());
    let at = at.min(words.len().checked_sub(width::<S>()).expect("a column is padded"));
    at..at + width::<S>()
}

/// The places of a vector's entries.
#[inline(always)]
pub fn places<S: Simd>(simd: S, at: usize) -> Wholes<S> {
    Wholes::<S>::from_fn(simd, |entry| entry as Whole) + at as Whole
}

#[inline(always)]
pub fn count<S: Simd>(mask: Mask<S>) -> usize {
    mask.to_bitmask().count_ones() as usize
}

#[inline(always)]
pub fn union<S: Simd>(words: Wholes<S>) -> u32 {
    words.as_slice().iter().fold(0, |all, word| all | word) as u32
}

/// Appends to a column the entries that `mask` picks.
#[inline(always)]
pub fn pick<S: Simd, V: SimdBase<S>>(values: V, mask: V::Mask, to: &mut Column<V::Element>, end: usize) {
    store(values.compress(mask), to, end);
}

/// A loop over coordinates. The compiler would not unroll it for WebAssembly, and its vectors would go to memory.
macro_rules! unrolled {
    (for $index:ident below $count:expr => $body:expr) => { unrolled!(@ $index, $count, $body, 0 1 2 3 4 5 6) };
    (@ $index:ident, $count:expr, $body:expr, $($value:literal)*) => {{$(
        if const { $value < $count } {
            let $index: usize = $value;
            $body;
        }
    )*}};
}
pub(super) use unrolled;

/// The sum of `left(j) · right(j)` over the normal coordinates.
macro_rules! dot {
    (for $j:ident below $count:expr => $left:expr, $right:expr) => {{
        let $j = 0;
        let mut sum = $left * $right;
        unrolled!(for $j below $count => if $j > 0 { sum = $left.mul_add($right, sum) });
        sum
    }};
}
pub(super) use dot;

//! The inner products of all pairs of some vectors, each summed entry after entry.

use super::rows::{BLOCK, Entries};
use crate::Cancelled;
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use rayon::prelude::*;
use std::ops::Range;

/// Entries multiplied at a time: so many of two blocks of vectors stay in the first-level cache.
const PIECE: usize = 256;

/// The lower triangle of a symmetric matrix. Each row runs on to the end of its block of eight.
pub struct Triangle(Vec<Vec<f64>>);

impl Triangle {
    /// Of `count` vectors, over their `entries`. `fill(first, start, piece)` writes the block of vectors from `first`
    /// on, from entry `start` on. `pace` is told the entries that are done.
    pub fn of(
        count: usize,
        entries: Range<usize>,
        fill: &(dyn Fn(usize, usize, &mut [Entries]) + Sync),
        pace: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<Self, Cancelled> {
        let mut rows = Vec::from_iter((0..count).map(|row| vec![0.0; (row + 1).next_multiple_of(BLOCK)]));
        let mut pieces = Vec::new();
        for start in entries.clone().step_by(PIECE) {
            let length = PIECE.min(entries.end - start);
            pieces.resize(count.div_ceil(BLOCK) * length, [0.0; BLOCK]);
            pieces.par_chunks_mut(length).enumerate().for_each(|(block, piece)| fill(block * BLOCK, start, piece));
            rows.par_chunks_mut(BLOCK).enumerate().for_each(|(block, rows)| {
                let (own, pieces) = (&pieces[block * length..][..length], &pieces[..(block + 1) * length]);
                dispatch!(Level::new(), simd => add_block(simd, own, pieces, rows));
            });
            if !pace(start + length) {
                return Err(Cancelled);
            }
        }
        Ok(Self(rows))
    }

    pub fn add(&mut self, other: &Self) {
        for (sums, terms) in self.0.iter_mut().zip(&other.0) {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
    }

    /// The rows of the whole matrix.
    pub fn mirrored(self) -> Vec<Vec<f64>> {
        let (count, mut rows) = (self.0.len(), self.0);
        for first in (0..count).step_by(BLOCK) {
            let (block, below) = rows[first..].split_at_mut(BLOCK.min(count - first));
            for (place, row) in block.iter_mut().enumerate() {
                row.truncate(count);
                row.reserve_exact(below.len());
                row.extend(below.iter().map(|below| below[first + place]));
            }
        }
        rows
    }
}

/// Adds the products of the vectors of `own` with those of each of the `pieces`.
#[inline(always)]
fn add_block<S: Simd>(simd: S, own: &[Entries], pieces: &[Entries], rows: &mut [Vec<f64>]) {
    // As many rows as a register has lanes make eight registers of sums, on any processor.
    let together = S::f64s::LEN;
    for (block, other) in pieces.chunks_exact(own.len()).enumerate() {
        for (part, rows) in rows.chunks_mut(together).enumerate().take(BLOCK / together) {
            let mut sums = [f64x8::splat(simd, 0.0); BLOCK];
            for (place, sum) in sums.iter_mut().enumerate().take(together) {
                if let Some(row) = rows.get(place) {
                    *sum = f64x8::from_slice(simd, &row[block * BLOCK..][..BLOCK]);
                }
            }
            for (own, other) in own.iter().zip(other) {
                let other = f64x8::from_slice(simd, other);
                for place in 0..together {
                    sums[place] += other * own[(part * together + place) % BLOCK];
                }
            }
            for (place, sum) in sums.iter().enumerate().take(together) {
                if let Some(row) = rows.get_mut(place) {
                    sum.store_slice(&mut row[block * BLOCK..][..BLOCK]);
                }
            }
        }
    }
}

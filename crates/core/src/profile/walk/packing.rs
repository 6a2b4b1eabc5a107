//! Which lanes hold which points, with the living lanes moved together into as few words as they need.
//!
//! Lanes die fast: a typical triangle keeps 14 of 400. One word for each point then holds them all, and sits in a
//! vector column beside the geometry. A column starts with the bits of its lanes' terms, which move along as if they
//! were points.

use super::vector::{Column, WIDEST, count, get, load_words, store_words, vectors};
use super::{Block, Mask, Whole, Wholes};
use crate::profile::lanes::{Lanes, TERM_BITS, WORD, ones};
use fearless_simd::prelude::*;
use std::ops::Range;

/// Entries in a `Block`.
const BLOCK: usize = 64 / size_of::<Whole>();

/// A node's lanes. All its words but the last are full.
#[derive(Clone, Copy, Default)]
pub struct Packed {
    pub words: usize,
    pub last_word: u32,
    /// Where its columns start among the members, and how far apart they are. With one word there are only the terms.
    pub start: usize,
    pub stride: usize,
}

impl Packed {
    #[inline(always)]
    pub fn living(&self, word: usize) -> u32 {
        if word + 1 == self.words { self.last_word } else { u32::MAX }
    }
}

/// Room for a column with so many points.
#[inline(always)]
pub fn stride(points: usize) -> usize {
    TERM_BITS + points.next_multiple_of(WIDEST) + WIDEST
}

pub struct Members {
    /// Those of every node in hand. A child of a node with one word shares that node's.
    columns: Vec<Whole>,
    /// A child's columns, for all its parent's points. If there are several, one more has their union.
    fresh: Vec<Whole>,
    /// At the place of each vector of a parent's points, the bit set of those that the child keeps.
    pub picked: Box<Column<Whole>>,
}

impl Members {
    /// With `room` for the nodes.
    pub fn new(lanes: &Lanes, points: usize, room: usize) -> Self {
        let fresh = (lanes.most_words_held + 1) * stride(points);
        let columns = vec![0; room.max(lanes.words() * stride(points))];
        Self { columns, fresh: vec![0; fresh], picked: bytemuck::zeroed_box() }
    }

    /// A word's terms, and then its points.
    #[inline(always)]
    pub fn column(&self, lanes: &Packed, word: usize) -> &[Whole] {
        &self.columns[lanes.start + word * lanes.stride..][..lanes.stride]
    }

    /// Starts afresh, with the lanes that hold `root`, for these sites.
    pub fn plant<S: Simd>(&mut self, simd: S, lanes: &Lanes, root: usize, sites: &[(u64, usize)]) -> Packed {
        let all = Packed { words: lanes.words(), last_word: 0, start: 0, stride: stride(sites.len()) };
        for (word, (column, terms)) in self.columns.chunks_mut(all.stride).zip(&lanes.terms).enumerate() {
            let (of_terms, of_sites) = column.split_at_mut(TERM_BITS);
            of_terms.iter_mut().zip(terms).for_each(|(entry, &bits)| *entry = bits.into());
            of_sites.iter_mut().zip(sites).for_each(|(entry, &(_, site))| *entry = lanes.holding(site)[word].into());
            of_sites[sites.len()..].fill(0);
        }
        let packed = self.pack(simd, &all, sites.len(), lanes.holding(root));
        self.columns[..packed.words * packed.stride].copy_from_slice(&self.fresh[..packed.words * packed.stride]);
        packed
    }

    /// Makes fresh columns of the terms and the first `len` points of `parent`, in just the `living` lanes.
    ///
    /// Bits move in groups: as many bits of a source word as one rotation can put on free places.
    #[inline(never)]
    pub fn pack<S: Simd>(&mut self, simd: S, parent: &Packed, len: usize, living: &[u32]) -> Packed {
        simd.vectorize(
            #[inline(always)]
            || {
                let (stride, blocks) = (stride(len), (TERM_BITS + len).div_ceil(BLOCK));
                let (mut word, mut taken) = (0, 0u32);
                for (source, mut waiting) in living.iter().copied().enumerate() {
                    let from = &self.columns[parent.start + source * parent.stride..].as_chunks::<BLOCK>().0[..blocks];
                    while waiting != 0 {
                        if taken == u32::MAX {
                            (word, taken) = (word + 1, 0);
                        }
                        let to = &mut self.fresh[word * stride..].as_chunks_mut::<BLOCK>().0[..blocks];
                        if taken == 0 {
                            for block in 0..blocks {
                                (Block::load_array_ref(simd, &from[block]) & Whole::from(waiting))
                                    .store_array(&mut to[block]);
                            }
                            (taken, waiting) = (waiting, 0);
                            continue;
                        }
                        let (group, turn) = movable_group(waiting, taken);
                        let moved = group.rotate_left(turn);
                        for block in 0..blocks {
                            let old = Block::load_array_ref(simd, &from[block]);
                            let turned = (old << turn | old >> (turn.wrapping_neg() % u32::BITS)) & Whole::from(moved);
                            (Block::load_array_ref(simd, &to[block]) | turned).store_array(&mut to[block]);
                        }
                        (waiting, taken) = (waiting & !group, taken | moved);
                    }
                }
                let words = word + 1;
                for at in vectors::<S>(TERM_BITS..TERM_BITS + if words > 1 { len } else { 0 }) {
                    let mut any = load_words(simd, &self.fresh, at);
                    for word in 1..words {
                        any |= load_words(simd, &self.fresh, word * stride + at);
                    }
                    store_words::<S>(any, &mut self.fresh, words * stride + at);
                }
                Packed { words, last_word: taken, start: 0, stride }
            },
        )
    }

    /// For each point of the `fresh` columns, its one word or the union of its words; and `picked`.
    #[inline(always)]
    pub fn held(&mut self, fresh: &Packed) -> (&[Whole], &mut Column<Whole>) {
        (&self.fresh[TERM_BITS + if fresh.words > 1 { fresh.words * fresh.stride } else { 0 }..], &mut self.picked)
    }

    /// Keeps the `fresh` columns from `start` on, for the `kept` points that were picked from these `points`.
    #[inline(never)]
    pub fn keep<S: Simd>(&mut self, simd: S, fresh: Packed, points: Range<usize>, kept: usize, start: usize) -> Packed {
        simd.vectorize(
            #[inline(always)]
            || {
                let stride = if fresh.words > 1 { stride(kept) } else { TERM_BITS };
                for word in 0..fresh.words {
                    let from = &self.fresh[word * fresh.stride..][..fresh.stride];
                    let to = &mut self.columns[start + word * stride..][..stride];
                    for at in vectors::<S>(0..TERM_BITS) {
                        store_words::<S>(load_words(simd, from, at), to, at);
                    }
                    if fresh.words > 1 {
                        let mut end = TERM_BITS;
                        for at in vectors::<S>(points.clone()) {
                            let picked = Mask::<S>::from_bitmask(simd, get(&self.picked, at).into());
                            store_words::<S>(
                                load_words(simd, from, TERM_BITS + at - points.start).compress(picked),
                                to,
                                end,
                            );
                            end += count::<S>(picked);
                        }
                        store_words::<S>(Wholes::<S>::splat(simd, 0), to, end);
                    }
                }
                Packed { start, stride, ..fresh }
            },
        )
    }
}

/// The term of one lane of a column.
#[inline(always)]
pub fn term<S: Simd>(simd: S, column: &[Whole], lane: usize) -> usize {
    let mut term = 0;
    for at in vectors::<S>(0..TERM_BITS) {
        term |= (load_words(simd, &column[..TERM_BITS], at) & 1 << (lane % WORD)).simd_ne(0).to_bitmask() << at;
    }
    term as usize
}

/// Some of the `waiting` bits, and a left rotation that puts none of them on a `taken` place.
#[inline(always)]
fn movable_group(waiting: u32, taken: u32) -> (u32, u32) {
    let (mut group, mut turns) = (0, u32::MAX);
    for place in ones(waiting.into()) {
        let remaining = turns & (!taken).rotate_right(place as u32);
        if remaining != 0 {
            (group, turns) = (group | 1 << place, remaining);
        }
    }
    (group, turns.trailing_zeros())
}

//! Which lanes hold which points, with the living lanes moved together into as few words as they need.
//!
//! Lanes die fast: a typical triangle keeps 14 of 400. One word for each point then holds them all, and sits in a
//! vector column beside the geometry. A column starts with the bits of its lanes' terms, which move along as if they
//! were points.

use super::level::{Level, Node};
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
    fn stride_for(&self, points: usize) -> usize {
        if self.words > 1 { stride(points) } else { TERM_BITS }
    }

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
    of_sites: Packed,
    /// A child's columns, for all its parent's points. If there are several, one more has their union.
    fresh: Vec<Whole>,
}

impl Members {
    /// With `room` for the nodes.
    pub fn new(lanes: &Lanes, sites: usize, room: usize) -> Self {
        let of_sites = Packed { words: lanes.words(), last_word: 0, start: room, stride: stride(sites) };
        let mut columns = vec![0; room + of_sites.words * of_sites.stride];
        for (word, (column, terms)) in columns[room..].chunks_mut(of_sites.stride).zip(&lanes.terms).enumerate() {
            let entries = terms.iter().copied().chain((0..sites).map(|site| lanes.holding(site)[word]));
            column.iter_mut().zip(entries).for_each(|(entry, bits)| *entry = bits.into());
        }
        let fresh = vec![0; (lanes.most_words_held + 1) * stride(sites)];
        Self { columns, of_sites, fresh }
    }

    /// All the lanes, for all the sites.
    pub fn of_sites(&self) -> Packed {
        self.of_sites
    }

    /// A word's terms, and then its points.
    #[inline(always)]
    pub fn column(&self, lanes: &Packed, word: usize) -> &[Whole] {
        &self.columns[lanes.start + word * lanes.stride..][..lanes.stride]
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

    /// A child's `living` lanes. With them come a word for each of its parent's first `len` points, and the bits of such
    /// a word that tell whether any of them holds the point.
    #[inline(always)]
    pub fn narrow<'a, S: Simd>(
        &'a mut self,
        simd: S,
        (level, parent, len): (&'a Level, &Node, usize),
        living: &[u32],
    ) -> (Packed, &'a [Whole], u32) {
        if let [last_word] = *living {
            let lanes = Packed { last_word, ..parent.lanes };
            return (lanes, &level.tables.frames.held[parent.points.start..], lanes.last_word);
        }
        let fresh = self.pack(simd, &parent.lanes, len, living);
        (fresh, self.held(&fresh), u32::MAX)
    }

    /// For each point of the `fresh` columns, its one word or the union of its words.
    #[inline(always)]
    pub fn held(&self, fresh: &Packed) -> &[Whole] {
        &self.fresh[TERM_BITS + if fresh.words > 1 { fresh.words * fresh.stride } else { 0 }..]
    }

    /// Keeps the `fresh` columns from `start` on, for the points in `order`.
    #[inline(always)]
    pub fn keep_in_order(&mut self, fresh: Packed, order: &[Whole], start: usize) -> Packed {
        let stride = fresh.stride_for(order.len());
        for word in 0..fresh.words {
            let (terms, points) = self.fresh[word * fresh.stride..].split_at(TERM_BITS);
            let to = &mut self.columns[start + word * stride..][..stride];
            to[..TERM_BITS].copy_from_slice(terms);
            if fresh.words > 1 {
                to[TERM_BITS..].iter_mut().zip(order).for_each(|(to, &place)| *to = points[place as usize]);
                to[TERM_BITS + order.len()..][..WIDEST].fill(0);
            }
        }
        Packed { start, stride, ..fresh }
    }

    /// Keeps the `fresh` columns from `start` on, for the `kept` points that were picked from these `points`.
    #[inline(never)]
    pub fn keep<S: Simd>(
        &mut self,
        simd: S,
        fresh: Packed,
        (points, picked): (Range<usize>, &Column<Whole>),
        kept: usize,
        start: usize,
    ) -> Packed {
        simd.vectorize(
            #[inline(always)]
            || {
                let stride = fresh.stride_for(kept);
                for word in 0..fresh.words {
                    let from = &self.fresh[word * fresh.stride..][..fresh.stride];
                    let to = &mut self.columns[start + word * stride..][..stride];
                    for at in vectors::<S>(0..TERM_BITS) {
                        store_words::<S>(load_words(simd, from, at), to, at);
                    }
                    if fresh.words > 1 {
                        let mut end = TERM_BITS;
                        for at in vectors::<S>(points.clone()) {
                            let picked = Mask::<S>::from_bitmask(simd, get(picked, at).into());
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

//! Which lanes hold which points of a frame, packed into as few words as the living lanes need.
//!
//! Lanes die fast: a typical triangle keeps 14 of 400. One word for each point then holds them all, and sits in a
//! vector column beside the geometry.

use super::lanes::{Lanes, Term, WORD, ones};
use super::vector::{WIDEST, load, store, union};
use fearless_simd::prelude::*;

/// Points looked at before asking whether any lane is left.
const STRETCH: usize = 128;

pub struct Membership {
    pub words: usize,
    /// The lanes in use, as a bit set of `words` words.
    pub living: Vec<u32>,
    /// The term of each living lane.
    pub terms: Vec<Term>,
    /// One column for each word, with an entry for each point.
    columns: Vec<u32>,
    stride: usize,
}

impl Membership {
    pub fn new(lanes: &Lanes, points: usize) -> Self {
        let (words, stride) = (lanes.words(), points.next_multiple_of(WIDEST) + WIDEST);
        Self { words, living: vec![0; words], terms: lanes.terms.clone(), columns: vec![0; words * stride], stride }
    }

    #[inline(always)]
    pub fn column(&self, word: usize) -> &[u32] {
        &self.columns[word * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, word: usize) -> &mut [u32] {
        &mut self.columns[word * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn first_and_rest_mut(&mut self) -> (&mut [u32], &mut [u32]) {
        self.columns.split_at_mut(self.stride)
    }

    /// One word of the lanes that hold `point`.
    #[inline(always)]
    pub fn holding(&self, point: usize, word: usize) -> u32 {
        self.columns[word * self.stride + point]
    }

    /// Lists `sites` with all the lanes, unpacked.
    pub fn list(&mut self, lanes: &Lanes, sites: impl Iterator<Item = usize>) {
        self.words = lanes.words();
        self.terms.copy_from_slice(&lanes.terms);
        let mut len = 0;
        for site in sites {
            for (word, &bits) in lanes.holding(site).iter().enumerate() {
                self.columns[word * self.stride + len] = bits;
            }
            len += 1;
        }
        self.end_at(len, self.words);
    }

    /// No lane holds the points that pad the last vector.
    #[inline(always)]
    pub fn end_at(&mut self, len: usize, words: usize) {
        for word in 0..words {
            self.column_mut(word)[len..len + WIDEST].fill(0);
        }
    }

    /// Removes from `lanes` those that hold a marked point among the first `len`. True if any lane is left.
    #[inline(always)]
    pub fn strike<S: Simd>(
        &self,
        simd: S,
        len: usize,
        lanes: &mut [u32],
        marked: impl Fn(usize) -> S::mask32s,
    ) -> bool {
        let (width, none) = (S::u32s::LEN, S::u32s::splat(simd, 0));
        if let [lanes] = lanes {
            let (column, mut struck) = (self.column(0), none);
            for at in (0..len).step_by(width) {
                struck |= marked(at).select(load::<S, S::u32s>(simd, column, at), none);
            }
            *lanes &= !union::<S>(struck);
            return *lanes != 0;
        }
        let mut marks = [0; STRETCH];
        for start in (0..len).step_by(STRETCH) {
            let span = (len - start).min(STRETCH).next_multiple_of(width);
            for at in (0..span).step_by(width) {
                store(marked(start + at).select(!none, none), &mut marks, at);
            }
            let mut left = 0;
            for (word, lanes) in lanes.iter_mut().enumerate() {
                let mut struck = none;
                let column = &self.column(word)[start..start + span];
                for at in (0..span).step_by(width) {
                    struck |= load::<S, S::u32s>(simd, &marks, at) & load::<S, S::u32s>(simd, column, at);
                }
                *lanes &= !union::<S>(struck);
                left |= *lanes;
            }
            if left == 0 {
                return false;
            }
        }
        lanes.iter().any(|&word| word != 0)
    }

    /// Becomes the first `len` points of `source`, with only `lanes`, moved together.
    ///
    /// Bits move in groups: as many bits of a source word as one rotation can put on free places.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, source: &Self, len: usize, lanes: &[u32]) {
        let width = S::u32s::LEN;
        let span = len.next_multiple_of(width);
        let (mut word, mut taken) = (0, 0u32);
        for (source_word, mut waiting) in lanes.iter().copied().enumerate() {
            while waiting != 0 {
                if taken == u32::MAX {
                    (self.living[word], word, taken) = (taken, word + 1, 0);
                }
                let (group, turn) = movable_group(waiting, taken);
                for place in ones(group.into()) {
                    self.terms[word * WORD + (place + turn as usize) % WORD] = source.terms[source_word * WORD + place];
                }
                let (to, from) = (&mut self.column_mut(word)[..span], &source.column(source_word)[..span]);
                for at in (0..span).step_by(width) {
                    let bits = load::<S, S::u32s>(simd, from, at) & group;
                    let turned = bits << turn | bits >> (turn.wrapping_neg() % u32::BITS);
                    store(load::<S, S::u32s>(simd, to, at) & taken | turned, to, at);
                }
                (waiting, taken) = (waiting & !group, taken | group.rotate_left(turn));
            }
        }
        (self.living[word], self.words) = (taken, word + 1);
    }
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

//! Which of a node's candidates keep any lanes. A vector holds candidates, and the witnesses pass by one at a time.

use super::children::Children;
use super::level::{Level, Node, Points, Tables};
use super::packing::Members;
use super::vector::{count, get, load, load_words, pick, places, set, store_words, vectors, width};
use super::{Mask, Whole, Wholes};
use crate::profile::lanes::{TERM_BITS, ones};
use fearless_simd::prelude::*;

/// Witnesses looked at before asking whether any lane is left.
const STRETCH: usize = 32;

/// How far the lists of a level are filled.
#[derive(Default)]
pub struct Sifted {
    pub survivors: usize,
    words: usize,
}

impl Level {
    /// Adds to the survivors those of a node's candidates that keep a lane. `lanes` is room to work in.
    #[inline(always)]
    pub fn sift<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        place: usize,
        filled: &mut Sifted,
        (members, lanes): (&Members, &mut [Whole]),
    ) {
        let (node, none) = (&self.nodes[place], Wholes::<S>::splat(simd, 0));
        let Tables { frames, candidates, witnesses, survivors, living: kept_lanes, .. } = &mut *self.tables;
        for at in vectors::<S>(node.candidates.clone()) {
            let children = Children::<S>::at::<N>(simd, candidates, at);
            let is_out = places(simd, at).simd_ge(node.candidates.end as Whole) | children.slope.simd_lt(0.0);
            // At the root every point is a witness, shell by shell. Those beyond an edge's far end say little.
            let last = if N == D {
                get(&candidates.origin, node.candidates.end.min(at + width::<S>()) - 1) as usize
            } else {
                node.witnesses.end
            };
            let witnesses = &witnesses[node.witnesses.start..last];

            let keep = if node.lanes.words == 1 {
                let mut struck = none;
                for &witness in witnesses {
                    let held = Wholes::<S>::splat(simd, get(&frames.held, witness as usize));
                    struck |= children.engulf::<N>(frames, witness as usize).select(held, none);
                }
                let living = load::<S, Wholes<S>>(simd, &candidates.apex.held, at) & !struck;
                let keep = !(is_out | living.simd_eq(0));
                pick(living, keep, kept_lanes, filled.survivors);
                keep
            } else {
                let keep = sift_words::<S, N>(
                    simd,
                    &children,
                    (frames, witnesses),
                    (node, members),
                    (&candidates.origin[at..][..width::<S>()], is_out),
                    lanes,
                );
                for (survivor, entry) in (filled.survivors..).zip(ones(keep.to_bitmask())) {
                    set(kept_lanes, survivor, filled.words as Whole);
                    for word in 0..node.lanes.words {
                        self.sifted[filled.words + word] = lanes[word * width::<S>() + entry] as u32;
                    }
                    filled.words += node.lanes.words;
                }
                keep
            };
            pick(places(simd, at), keep, survivors, filled.survivors);
            filled.survivors += count::<S>(keep);
        }
    }
}

/// Sets `lanes` to a vector for each word: the children's living lanes. Returns which children have any.
#[inline(always)]
fn sift_words<S: Simd, const N: usize>(
    simd: S,
    children: &Children<S>,
    (frames, witnesses): (&Points, &[Whole]),
    (node, members): (&Node, &Members),
    (origins, is_out): (&[Whole], Mask<S>),
    lanes: &mut [Whole],
) -> Mask<S> {
    let (none, stride, first) = (Wholes::<S>::splat(simd, 0), node.lanes.stride, node.points.start);
    let holding = |column: &[Whole], point: usize| column[(point + TERM_BITS).wrapping_sub(first).min(stride - 1)];
    let (mut marks, mut marked, mut rest) = ([none; STRETCH], [0; STRETCH], witnesses);
    loop {
        let (stretch, is_first, mut found) = (&rest[..rest.len().min(STRETCH)], rest.len() == witnesses.len(), 0);
        for &witness in stretch {
            let mark = children.engulf::<N>(frames, witness as usize);
            (marks[found % STRETCH], marked[found % STRETCH]) = (mark.select(!none, none), witness as usize);
            found += usize::from(mark.any_true());
        }
        let mut left = none;
        for word in 0..node.lanes.words {
            let column = members.column(&node.lanes, word);
            let mut living = match is_first {
                true => is_out.select(
                    none,
                    Wholes::<S>::from_fn(
                        simd,
                        #[inline(always)]
                        |entry| holding(column, origins[entry] as usize),
                    ),
                ),
                false => load_words(simd, lanes, word * width::<S>()),
            };
            for place in 0..found.min(STRETCH) {
                living &= !(marks[place] & holding(column, marked[place]));
            }
            store_words::<S>(living, lanes, word * width::<S>());
            left |= living;
        }
        rest = &rest[stretch.len()..];
        let keep = !left.simd_eq(0);
        if rest.is_empty() || keep.all_false() {
            return keep;
        }
    }
}

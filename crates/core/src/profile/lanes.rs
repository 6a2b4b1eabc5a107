//! The subsets of the sites whose Euler characteristics make up the profiles.

use super::sites::Sites;

/// Lanes in one word of a bit set.
pub const WORD: usize = u32::BITS as usize;

/// Where a lane's Euler characteristic goes, by inclusion–exclusion: to which curve, and with which sign.
#[derive(Clone, Copy, Default)]
pub struct Term(u32);

impl Term {
    /// The curve of the set of all classes, which every labeling shares.
    pub const POOLED: usize = 0;
    /// The curve of the first labeling. The others follow it.
    pub const OBSERVED: usize = 1;

    fn new(curve: usize, class_set: usize) -> Self {
        Self((curve as u32) << 1 | class_set.count_ones() & 1)
    }

    #[inline(always)]
    pub fn curve(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub fn sign(self) -> i32 {
        2 * (self.0 & 1) as i32 - 1
    }
}

pub struct Lanes {
    pub curves: usize,
    /// One for each lane, padded to whole words.
    pub terms: Vec<Term>,
    /// For each site, the bit set of the lanes that hold it.
    members: Vec<u32>,
}

impl Lanes {
    pub fn new(sites: &Sites, classes: usize, labelings: &[Vec<u8>]) -> Self {
        let everything = (1 << classes) - 1;
        let pooled = (Term::POOLED, everything, &labelings[0]);
        let proper = (Term::OBSERVED..).zip(labelings).flat_map(|(c, y)| (1..everything).map(move |set| (c, set, y)));
        let words = (1 + (everything - 1) * labelings.len()).div_ceil(WORD);
        let mut terms = vec![Term::default(); words * WORD];
        let mut members = vec![0; words * sites.points.len()];
        for (lane, (curve, class_set, labels)) in [pooled].into_iter().chain(proper).enumerate() {
            terms[lane] = Term::new(curve, class_set);
            for (site, class) in sites.of_point.iter().zip(labels) {
                members[site * words + lane / WORD] |= (class_set as u32 >> class & 1) << (lane % WORD);
            }
        }
        Self { curves: Term::OBSERVED + labelings.len(), terms, members }
    }

    pub fn words(&self) -> usize {
        self.terms.len() / WORD
    }

    pub fn holding(&self, site: usize) -> &[u32] {
        &self.members[site * self.words()..][..self.words()]
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        (place < 64).then_some(place)
    })
}

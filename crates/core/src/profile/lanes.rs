//! The subsets of the sites whose Euler characteristics make up the profiles.

use super::sites::Sites;

/// Lanes in one word of a bit set.
pub const WORD: usize = u32::BITS as usize;

/// The sum to which a lane's Euler characteristic is added: that of its labeling's class sets of one size.
///
/// Sum 0 is the set of all k classes, which every labeling shares. Each labeling then has sizes 1 to k − 1.
pub type Term = u32;
/// The sums of one walk must be few enough for this.
pub const TERM_BITS: usize = 16;

pub struct Lanes {
    pub classes: usize,
    pub sums: usize,
    /// For each word, its lanes' terms: a word for each of their bits.
    pub terms: Vec<[u32; TERM_BITS]>,
    /// The words that the lanes of one site fill, at most.
    pub most_words_held: usize,
    /// For each site, the bit set of the lanes that hold it.
    members: Vec<u32>,
}

impl Lanes {
    pub fn new(sites: &Sites, classes: usize, labelings: &[Vec<u8>]) -> Self {
        let everything = (1u32 << classes) - 1;
        let sets_of = |(labeling, labels)| {
            (1..everything).map(move |set| ((labeling * (classes - 1)) as Term + set.count_ones(), set, labels))
        };
        let words = words(classes, labelings.len());
        let (mut terms, mut members) = (vec![[0; TERM_BITS]; words], vec![0; words * sites.count()]);
        let all = [(0, everything, &labelings[0])].into_iter().chain(labelings.iter().enumerate().flat_map(sets_of));
        let all: Vec<(Term, u32, &Vec<u8>)> = all.collect();
        let mut of_points = vec![0; sites.of_point.len()];
        for (word, lanes) in all.chunks(WORD).enumerate() {
            for (lane, &(term, class_set, labels)) in lanes.iter().enumerate() {
                terms[word].iter_mut().zip(0..).for_each(|(bits, bit)| *bits |= (term >> bit & 1) << lane);
                of_points.iter_mut().zip(labels).for_each(|(bits, class)| *bits |= (class_set >> class & 1) << lane);
            }
            for (site, bits) in sites.of_point.iter().zip(&mut of_points) {
                members[site * words + word] |= std::mem::take(bits);
            }
        }
        let held =
            members.chunks(words).map(|lanes| lanes.iter().map(|word| word.count_ones() as usize).sum::<usize>());
        let most_words_held = held.max().unwrap_or(0).div_ceil(WORD);
        Self { classes, sums: 1 + labelings.len() * (classes - 1), terms, most_words_held, members }
    }

    pub fn words(&self) -> usize {
        self.terms.len()
    }

    pub fn holding(&self, site: usize) -> &[u32] {
        &self.members[site * self.words()..][..self.words()]
    }
}

/// The length of a bit set of all the lanes.
pub fn words(classes: usize, labelings: usize) -> usize {
    (1 + ((1 << classes) - 2) * labelings).div_ceil(WORD)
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

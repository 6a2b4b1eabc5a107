//! Whether two data sets list the same examples in the same order, as far as their labels and ids can tell.

use crate::Session;
use eulerscope_types::Listing;
use itertools::Itertools;
use std::collections::HashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

impl Session {
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let classes = &self.reading().classes;
        let labels = self.dataset.labels().map(|labels| listing(labels.iter().map(|&one| &classes[one as usize].name)));
        labels.into_iter().chain(self.dataset.ids().map(|ids| listing(ids.iter()))).collect()
    }
}

fn listing<'a>(cells: impl Iterator<Item = &'a String>) -> Listing {
    let hash = |cell: &String, seed| xxh3_64_with_seed(cell.as_bytes(), seed);
    let sums = cells.fold([0, 0], |[sum, chain]: [u64; 2], cell| [sum.wrapping_add(hash(cell, 0)), hash(cell, chain)]);
    sums.map(|sum| format!("{sum:016x}"))
}

/// The order of the labels that shared ones set aside in a dump. They follow the others, and have the same entries.
fn set_aside(listings: &[Listing]) -> Option<&String> {
    let ([entries, _], others) = listings.split_first()?;
    others.iter().find(|[own, _]| own == entries).map(|[_, order]| order)
}

/// Whether the shared labels do not fit a dump's rows. Where all dumps set aside the same, those are another labelling.
pub fn is_mislabelled<'a>(own: &[Listing], mut all: impl Iterator<Item = &'a [Listing]>) -> bool {
    set_aside(own).is_some_and(|order| {
        *order != own[0][1] && all.any(|other| set_aside(other).is_some_and(|other| other != order))
    })
}

/// Another order gives another sample, which is only noise. But where the same orders differ in several matches, the
/// same noise would pass for the factor's effect, so only the first of those is kept.
pub fn keep_independent(matches: &mut Vec<[usize; 2]>, listings: &[&[Listing]]) {
    let in_use = |model: usize| listings[model].iter().unique_by(|[entries, _]| entries);
    let mut seen = HashSet::new();
    matches.retain(|&[one, other]| {
        let differing = in_use(one).cartesian_product(in_use(other)).filter(|(a, b)| a[0] == b[0] && a[1] != b[1]);
        let orders = Vec::from_iter(differing.flat_map(<[_; 2]>::from));
        let is_new = orders.iter().all(|order| !seen.contains(order));
        seen.extend(orders.into_iter().filter(|_| is_new));
        is_new
    });
}

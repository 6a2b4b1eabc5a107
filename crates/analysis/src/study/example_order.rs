//! Whether two data sets list the same examples in the same order, as far as their labels and ids can tell.

use crate::Session;
use eulerscope_types::Listing;
use itertools::Itertools;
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

/// Whether one of `own` has its entries in another order than most of `all` that have those entries.
pub fn is_out_of_order(own: &[Listing], all: &[&Listing]) -> bool {
    own.iter().any(|[entries, order]| {
        let orders = || all.iter().filter(|[others, _]| others == entries).map(|[_, order]| order);
        let counts = orders().counts();
        orders().rev().max_by_key(|order| counts[order]).is_some_and(|usual| usual != order)
    })
}

//! Finds the rows that are identical in every layer.

use crate::Error;
use crate::watch::{Meter, Watch};
use eulerscope_files::Dataset;
use eulerscope_types::Stage;
use xxhash_rust::xxh3::xxh3_128;

/// Rows, each with a hash of its entries in the layers seen so far.
#[derive(Default)]
pub struct Fingerprints {
    rows: Vec<(u128, usize)>,
    entries: Vec<f64>,
}

impl Fingerprints {
    pub fn add(&mut self, row: usize, values: &[f64]) {
        self.entries.clear();
        // Adding zero turns −0 into 0.
        self.entries.extend(values.iter().map(|value| value + 0.0));
        self.rows.push((xxh3_128(bytemuck::cast_slice(&self.entries)), row));
    }

    /// The groups of identical rows, each ascending, in the order of their first rows.
    ///
    /// These fingerprints are of layer `seen`. The other layers are read only at rows that still have a twin.
    pub fn groups(mut self, seen: usize, dataset: &Dataset, watch: &dyn Watch) -> Result<Vec<Vec<usize>>, Error> {
        let (layers, meter) = (dataset.reading().layers.len(), Meter::start(watch, Stage::Checking));
        for layer in (0..layers).filter(|&layer| layer != seen) {
            self.rows = self.twins().flatten().copied().collect();
            if self.rows.is_empty() {
                break;
            }
            self.rows.sort_unstable_by_key(|&(_, row)| row);
            let (suspects, mut next) = (self.rows.iter().map(|&(_, row)| row).collect::<Vec<_>>(), Self::default());
            let mut pace = |fraction| meter.reach((layer as f64 + fraction) / layers as f64);
            match dataset.read_rows(layer, &suspects, &mut pace, &mut |row, values| next.add(row, values)) {
                Err(eulerscope_files::Error::Cancelled) => return Err(Error::Cancelled),
                // A damaged layer is refused when its own turn comes, and does not hold up the others.
                Err(_) => continue,
                Ok(()) => {}
            }
            for ((hash, _), (next, _)) in self.rows.iter_mut().zip(next.rows) {
                *hash = xxh3_128(bytemuck::cast_slice(&[*hash, next]));
            }
        }
        let mut groups: Vec<Vec<_>> = self.twins().map(|group| group.iter().map(|&(_, row)| row).collect()).collect();
        groups.sort_unstable();
        Ok(groups)
    }

    fn twins(&mut self) -> impl Iterator<Item = &[(u128, usize)]> {
        self.rows.sort_unstable();
        self.rows.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1)
    }
}

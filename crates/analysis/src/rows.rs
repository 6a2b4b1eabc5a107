//! Reads the rows that an analysis needs into memory, scaled as the user chose.

use crate::Error;
use crate::census::Census;
use crate::watch::{Meter, Watch};
use eulerscope_core::pca::Row;
use eulerscope_files::Dataset;
use eulerscope_types::{Scaling, Stage};
use std::collections::BTreeMap;

/// Rows times features. As doubles, the first figure just fits the browser's 4 GB.
pub const MAX_VALUES: u64 = if usize::BITS == 32 { 400_000_000 } else { 2_000_000_000 };

pub struct Rows {
    by_number: BTreeMap<usize, Row>,
    /// Empty where the data has none.
    ids: BTreeMap<usize, String>,
    /// What a length of 1 in these rows is in the layer's own terms.
    pub unit: f64,
}

impl Rows {
    pub fn read(
        dataset: &Dataset,
        layer: usize,
        census: &Census,
        mut numbers: Vec<usize>,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        numbers.sort_unstable();
        numbers.dedup();
        let features = census.means.len();
        if numbers.len() as u64 * features as u64 > MAX_VALUES {
            return Err(Error::Refused(format!(
                "This needs {} rows of {features} features in memory, and the limit is {} million values. \
                 Choose fewer classes or points, or the pair projection.",
                numbers.len(),
                MAX_VALUES / 1_000_000
            )));
        }
        let (scaling, meter) = (dataset.scaling(layer), Meter::start(watch, Stage::Reading));
        let (mut by_number, mut scaled) = (BTreeMap::new(), Vec::new());
        dataset.read_rows(layer, &numbers, &mut |fraction| meter.reach(fraction), &mut |number, values| {
            let as_stored = scaling == Scaling::None && census.unit == 1.0;
            let values = if as_stored { values } else { scale(values, scaling, census, &mut scaled) };
            by_number.insert(number, Row::new(values));
        })?;
        let ids = dataset.ids().iter().flat_map(|ids| numbers.iter().map(|&row| (row, ids[row].clone()))).collect();
        Ok(Self { by_number, ids, unit: if scaling == Scaling::None { census.unit } else { 1.0 } })
    }

    /// Rows that come from no file, numbered from 0.
    pub fn made(rows: impl Iterator<Item = Vec<f64>>) -> Self {
        Self { by_number: rows.map(|row| Row::new(&row)).enumerate().collect(), ids: BTreeMap::new(), unit: 1.0 }
    }

    pub fn ids(&self, numbers: &[usize]) -> Vec<String> {
        numbers.iter().filter_map(|number| self.ids.get(number).cloned()).collect()
    }

    pub fn pick(&self, numbers: &[usize]) -> Vec<&Row> {
        numbers.iter().map(|number| &self.by_number[number]).collect()
    }
}

/// A constant feature, or a row of zeros, stays 0.
fn scale<'a>(values: &[f64], scaling: Scaling, census: &Census, scaled: &'a mut Vec<f64>) -> &'a [f64] {
    let over = |value: f64, square: f64| if square > 0.0 { value / square.sqrt() } else { 0.0 };
    scaled.clear();
    scaled.extend(values.iter().map(|value| value / census.unit));
    match scaling {
        Scaling::None => {}
        Scaling::Zscore => {
            for ((value, mean), &variance) in scaled.iter_mut().zip(&census.means).zip(&census.variances) {
                *value = over(*value - mean, variance);
            }
        }
        Scaling::Unit => {
            let length_sq = scaled.iter().map(|value| value * value).sum();
            scaled.iter_mut().for_each(|value| *value = over(*value, length_sq));
        }
    }
    scaled
}

//! What one pass over all of a layer's rows tells about it.

use crate::Error;
use crate::watch::{Meter, Watch};
use eulerscope_files::Dataset;
use eulerscope_types::{Note, Scaling, Stage};
use itertools::Itertools;

/// Layers whose largest entry has a binary exponent past this are rescaled, so that fourth powers stay in range.
const MODERATE_EXPONENT: i32 = 100;
/// In a layer's unit, the square of anything smaller is lost.
const LEAST_MAGNITUDE: f64 = 1e-150;
const NEARLY_ALL: f64 = 0.9;

/// The power of two by which numbers up to this magnitude are divided; 1 for all but extreme ones.
pub fn unit_for(largest: f64) -> f64 {
    let exponent = (largest.to_bits() >> 52) as i32 - 1023;
    if largest == 0.0 || exponent.abs() <= MODERATE_EXPONENT { 1.0 } else { 2f64.powi(exponent.clamp(-1000, 1000)) }
}

pub struct Census {
    /// The rows that hold NaN or infinity, ascending.
    pub bad_rows: Vec<usize>,
    /// Of each feature, over the other rows, and in `unit`s.
    pub means: Vec<f64>,
    pub variances: Vec<f64>,
    /// The row with the largest entry, and its squared distance from the means over the number of rows.
    extreme_row: (usize, f64),
    /// The power of two by which entries are divided; 1 for all but extreme layers.
    pub unit: f64,
}

impl Census {
    /// Also shows each row to `visit`, so that other checks share the pass.
    pub fn take(
        dataset: &Dataset,
        layer: usize,
        watch: &dyn Watch,
        visit: &mut dyn FnMut(usize, &[f64]),
    ) -> Result<Self, Error> {
        let (mut census, magnitudes) = Self::in_units(1.0, dataset, layer, watch, visit)?;
        let largest = magnitudes.iter().copied().fold(0.0, f64::max);
        let unit = unit_for(largest);
        if unit != 1.0 {
            census = Self::in_units(unit, dataset, layer, watch, &mut |_, _| {})?.0;
        }
        if loses_a_test(dataset, &magnitudes, unit) {
            let (name, row) = (&dataset.reading().layers[layer].name, census.extreme_row.0);
            return Err(Error::Refused(format!(
                "In layer {name}, the sizes of the rows are too far apart to compute with: many vanish beside row \
                 {row}, counting from 0, which reaches {largest:.0e}. Check for a fill value or an overflow."
            )));
        }
        Ok(census)
    }

    /// The census, and each row's largest magnitude, which is 0 for a bad row.
    fn in_units(
        unit: f64,
        dataset: &Dataset,
        layer: usize,
        watch: &dyn Watch,
        visit: &mut dyn FnMut(usize, &[f64]),
    ) -> Result<(Self, Vec<f64>), Error> {
        let (reading, meter) = (dataset.reading(), Meter::start(watch, Stage::Checking));
        let mut means = vec![0.0; reading.layers[layer].features];
        let mut variances = means.clone();
        let (mut bad_rows, mut count, mut largest, per_unit) = (Vec::new(), 0.0, 0.0f64, 1.0 / unit);
        let (mut extreme, mut magnitudes) = ((0, Vec::new()), vec![0.0; reading.rows]);
        let all_rows: Vec<usize> = (0..reading.rows).collect();
        dataset.read_rows(layer, &all_rows, &mut |fraction| meter.reach(fraction), &mut |row, values| {
            visit(row, values);
            // The high half of the bits orders magnitudes well enough, with NaN and infinity on top.
            let high = values.iter().map(|value| (value.abs().to_bits() >> 32) as i32).max().unwrap_or(0);
            let magnitude = f64::from_bits((high as u64) << 32);
            if !magnitude.is_finite() {
                return bad_rows.push(row);
            }
            magnitudes[row] = magnitude;
            if magnitude > largest {
                extreme.0 = row;
                values.clone_into(&mut extreme.1);
            }
            (largest, count) = (largest.max(magnitude), count + 1.0);
            // Welford's update, which leaves a constant feature exactly without variance.
            let weight = 1.0 / count;
            for ((mean, squares), value) in means.iter_mut().zip(&mut variances).zip(values) {
                let offset = value * per_unit - *mean;
                *mean += offset * weight;
                *squares += offset * offset * (1.0 - weight);
            }
        })?;
        variances.iter_mut().for_each(|squares| *squares /= f64::max(count, 1.0));
        let distance_sq: f64 =
            extreme.1.iter().zip(&means).map(|(value, mean)| (value * per_unit - mean).powi(2)).sum();
        Ok((Self { bad_rows, means, variances, extreme_row: (extreme.0, distance_sq / count), unit }, magnitudes))
    }

    pub fn is_constant(&self) -> bool {
        self.variances.iter().all(|&variance| variance == 0.0)
    }

    /// A note on the row, or else the feature, that holds most of the variance.
    pub fn imbalance(&self, scaling: Scaling, dims: usize) -> Option<Note> {
        let total: f64 = self.variances.iter().sum();
        let (row, share) = (self.extreme_row.0, self.extreme_row.1 / total);
        if share > NEARLY_ALL && scaling != Scaling::Unit {
            return Some(Note::DominantRow { row, share });
        }
        // Among a few columns, it is usual for one to hold half.
        let most = if self.variances.len() > dims { 0.5 } else { NEARLY_ALL };
        let (feature, share) =
            self.variances.iter().map(|variance| variance / total).enumerate().find(|f| f.1 > most)?;
        (scaling == Scaling::None && self.variances.len() > 1).then_some(Note::DominantFeature { feature, share })
    }
}

/// A few vanishing rows are as good as zeros. Two classes of mostly such rows would have no distances.
fn loses_a_test(dataset: &Dataset, magnitudes: &[f64], unit: f64) -> bool {
    let vanishing = magnitudes.iter().positions(|&size| size > 0.0 && size / unit < LEAST_MAGNITUDE);
    let Some(labels) = dataset.labels() else { return 2 * vanishing.count() > magnitudes.len() };
    let (classes, counts) = (&dataset.reading().classes, vanishing.counts_by(|row| labels[row] as usize));
    counts.into_iter().filter(|&(class, count)| 2 * count > classes[class].rows).count() > 1
}

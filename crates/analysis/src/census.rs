//! What one pass over all of a layer's rows tells about it.

use crate::Error;
use crate::watch::{Meter, Watch};
use eulerscope_files::Dataset;
use eulerscope_types::Stage;

/// Layers whose largest entry has a binary exponent past this are rescaled, so that fourth powers stay in range.
const MODERATE_EXPONENT: i32 = 100;

pub struct Census {
    /// The rows that hold NaN or infinity, ascending.
    pub bad_rows: Vec<usize>,
    /// Of each feature, over the other rows, and in `unit`s.
    pub means: Vec<f64>,
    pub variances: Vec<f64>,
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
        let (census, largest) = Self::in_units(1.0, dataset, layer, watch, visit)?;
        let exponent = (largest.to_bits() >> 52) as i32 - 1023;
        if largest == 0.0 || exponent.abs() <= MODERATE_EXPONENT {
            return Ok(census);
        }
        Ok(Self::in_units(2f64.powi(exponent.clamp(-1000, 1000)), dataset, layer, watch, &mut |_, _| {})?.0)
    }

    /// The census, and the largest finite magnitude.
    fn in_units(
        unit: f64,
        dataset: &Dataset,
        layer: usize,
        watch: &dyn Watch,
        visit: &mut dyn FnMut(usize, &[f64]),
    ) -> Result<(Self, f64), Error> {
        let (reading, meter) = (dataset.reading(), Meter::start(watch, Stage::Checking));
        let mut means = vec![0.0; reading.layers[layer].features];
        let mut variances = means.clone();
        let (mut bad_rows, mut count, mut largest, per_unit) = (Vec::new(), 0.0, 0.0f64, 1.0 / unit);
        let all_rows: Vec<usize> = (0..reading.rows).collect();
        dataset.read_rows(layer, &all_rows, &mut |fraction| meter.reach(fraction), &mut |row, values| {
            visit(row, values);
            // The high half of the bits orders magnitudes well enough, with NaN and infinity on top.
            let high = values.iter().map(|value| (value.abs().to_bits() >> 32) as i32).max().unwrap_or(0);
            let magnitude = f64::from_bits((high as u64) << 32);
            if !magnitude.is_finite() {
                return bad_rows.push(row);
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
        Ok((Self { bad_rows, means, variances, unit }, largest))
    }

    pub fn is_constant(&self) -> bool {
        self.variances.iter().all(|&variance| variance == 0.0)
    }

    /// The feature that holds most of the variance, if one does, and its share.
    pub fn dominant_feature(&self) -> Option<(usize, f64)> {
        let total: f64 = self.variances.iter().sum();
        self.variances.iter().map(|variance| variance / total).enumerate().find(|&(_, share)| share > 0.5)
    }
}

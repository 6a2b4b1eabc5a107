//! A layer's points, and their z-scores.

use super::distances::{LANES, Lanes};

/// Points one after the other, and the number of features in each, which is at least 1.
#[derive(Clone, Copy)]
pub enum Points<'a> {
    Single(&'a [f32], usize),
    Double(&'a [f64], usize),
}

/// Some value is NaN or infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotFinite;

/// A feature that varies. Its z-score is `(value × unit − mean) × gain`.
pub struct Feature {
    column: usize,
    /// A power of two that keeps squares from overflowing.
    unit: f64,
    mean: f64,
    gain: f64,
}

impl Points<'_> {
    pub fn count(self) -> usize {
        match self {
            Self::Single(values, features) => values.len() / features,
            Self::Double(values, features) => values.len() / features,
        }
    }

    #[inline(always)]
    pub(super) fn varying(self) -> Result<Vec<Feature>, NotFinite> {
        match self {
            Self::Single(values, features) => varying(values, features),
            Self::Double(values, features) => varying(values, features),
        }
    }

    /// Writes the z-scores of some features: for each eight points, one entry for each feature.
    #[inline(always)]
    pub(super) fn score(self, chosen: &[Feature], panels: &mut [Lanes]) {
        match self {
            Self::Single(values, features) => score(values, features, chosen, panels),
            Self::Double(values, features) => score(values, features, chosen, panels),
        }
    }
}

/// For each column, folds its values with what `given` holds for it.
#[inline(always)]
fn fold_columns<T: Copy + Into<f64>>(
    values: &[T],
    given: [&[f64]; 2],
    fold: impl Fn(f64, f64, [f64; 2]) -> f64,
) -> Vec<f64> {
    let mut totals = vec![0.0; given[0].len()];
    for point in values.chunks_exact(totals.len()) {
        for (((total, &value), &first), &second) in totals.iter_mut().zip(point).zip(given[0]).zip(given[1]) {
            *total = fold(*total, value.into(), [first, second]);
        }
    }
    totals
}

#[inline(always)]
fn varying<T: Copy + Into<f64>>(values: &[T], features: usize) -> Result<Vec<Feature>, NotFinite> {
    let (count, ones) = ((values.len() / features) as f64, vec![1.0; features]);
    let larger = |most: f64, value: f64, _| if value.abs() > most { value.abs() } else { most };
    let inverse = |most: f64| f64::from_bits(2046u64.saturating_sub(most.to_bits() >> 52).max(1) << 52);
    let units: Vec<f64> = fold_columns(values, [&ones, &ones], larger).into_iter().map(inverse).collect();
    // Summed from the first point, so that a constant feature's mean is exact and its variance 0.
    let mut means: Vec<f64> = values.iter().zip(&units).map(|(&value, unit)| value.into() * unit).collect();
    let sums = fold_columns(values, [&units, &means], |sum, value, [unit, first]| sum + (value * unit - first));
    means.iter_mut().zip(sums).for_each(|(mean, sum)| *mean += sum / count);
    if !means.iter().all(|mean| mean.is_finite()) {
        return Err(NotFinite);
    }
    let squares = fold_columns(values, [&units, &means], |sum, value, [unit, mean]| {
        sum + (value * unit - mean) * (value * unit - mean)
    });
    let feature =
        |column| Feature { column, unit: units[column], mean: means[column], gain: (count / squares[column]).sqrt() };
    Ok((0..features).filter(|&column| squares[column] > 0.0).map(feature).collect())
}

#[inline(always)]
fn score<T: Copy + Into<f64>>(values: &[T], features: usize, chosen: &[Feature], panels: &mut [Lanes]) {
    for (points, panel) in values.chunks(LANES * features).zip(panels.chunks_exact_mut(chosen.len())) {
        // A last panel that is short repeats its last point.
        let starts: [usize; LANES] = std::array::from_fn(|lane| (lane * features).min(points.len() - features));
        for (scores, &Feature { column, unit, mean, gain }) in panel.iter_mut().zip(chosen) {
            *scores = std::array::from_fn(|lane| (points[starts[lane] + column].into() * unit - mean) * gain);
        }
    }
}

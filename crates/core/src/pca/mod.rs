//! The projection on principal axes. The fit never sees a label.
//!
//! Entries must be moderate: their fourth powers may neither overflow nor underflow.

mod eigen;
mod gram;
mod products;
mod rows;

pub use gram::Gram;
pub use rows::Row;
pub(crate) use rows::dot;

use crate::cloud::{centroid, distance_sq, scatter};
use crate::{Cancelled, Cloud, Pace};
use eigen::{leading, orthonormal};
use eulerscope_types::ProjectionSummary;
use rows::{Centred, Entries, interleaved, mean, picked};

/// An axis with less than this share of the first one's variance has none: the rest is rounding.
const NO_VARIANCE: f64 = 1e-13;
/// The last axis is not well defined when the next one's variance is within this share of its own.
const CLOSE_VARIANCE: f64 = 1e-3;
/// A scatter plot needs two axes, however few the test takes.
const DRAWN_AXES: usize = 2;

/// A fitted projection.
#[derive(Clone)]
pub struct Axes {
    mean: Vec<f64>,
    /// The first `dims` make the cloud, and the last two the scatter plot.
    directions: Vec<Entries>,
    dims: usize,
    well_defined: bool,
}

impl Axes {
    /// Fits up to `dims` axes on one or more rows. Their `gram`, if at hand, makes that cheaper.
    pub fn fit(rows: &[&Row], gram: Option<&Gram>, dims: usize, pace: Pace) -> Result<Self, Cancelled> {
        let mean = gram.map_or_else(|| mean(rows), |gram| gram.mean.clone());
        let (centred, features) = (Centred { rows, origin: &mean }, mean.len());
        // XᵀX and XXᵀ have the same variances. The smaller is cheaper, unless the larger is already multiplied out.
        let by_features = features * if gram.is_some() { 2 } else { 1 } < rows.len();
        let operator = |vectors: &[Entries]| match gram {
            _ if by_features => centred.transposed_times(&centred.times(vectors)),
            Some(gram) => gram.times(vectors),
            None => centred.times(&centred.transposed_times(vectors)),
        };
        let wanted = dims.max(DRAWN_AXES);
        let found = leading(if by_features { features } else { rows.len() }, wanted, operator, pace)?;
        let rank = found.values.iter().take_while(|&&value| value > NO_VARIANCE * found.values[0].max(0.0)).count();
        let vectors = interleaved(&found.vectors);
        let images = if by_features { vectors } else { centred.transposed_times(&vectors) };
        let mut principal = Vec::new();
        for axis in 0..rank.min(wanted) {
            principal.extend(orthonormal(picked(&images, axis), &principal));
        }

        // Few columns are left unturned, which keeps their ties exact.
        let column = |column: usize| (0..features).map(|other| f64::from(other == column)).collect::<Vec<_>>();
        let varies = |&column: &usize| rows.iter().any(|row| row.get(column) != mean[column]);
        let (mut directions, well_defined): (Vec<_>, _) = if features <= dims {
            ((0..features).filter(varies).map(column).collect(), true)
        } else {
            let apart = rank <= dims || found.values[dims] < (1.0 - CLOSE_VARIANCE) * found.values[dims - 1];
            (principal.iter().take(dims).cloned().collect(), found.converged && apart)
        };
        let dims = directions.len();
        directions.resize(rows::BLOCK - DRAWN_AXES, vec![0.0; features]);
        directions.extend(if features <= DRAWN_AXES { (0..features).map(column).collect() } else { principal });
        Ok(Self { directions: interleaved(&directions), mean, dims, well_defined })
    }

    /// The rows' cloud, and their places in a scatter plot. Identical rows give identical points.
    pub fn project(&self, rows: &[&Row]) -> (Cloud, Vec<[f64; 2]>) {
        let scores = Centred { rows, origin: &self.mean }.times(&self.directions);
        let drawn = scores.iter().map(|&[.., x, y]| [x, y]).collect();
        (Cloud::new(self.dims.max(1), scores), drawn)
    }

    /// What `cloud` keeps of `rows`, which come class after class.
    pub fn summary(&self, rows: &[&Row], gram: &Gram, cloud: &Cloud, sizes: &[usize]) -> ProjectionSummary {
        let points = cloud.points();
        let gap_kept = |split: usize| {
            let kept = distance_sq(&centroid(&points[..split]), &centroid(&points[split..]));
            let gap: f64 = mean(&rows[..split]).iter().zip(mean(&rows[split..])).map(|(a, b)| (a - b).powi(2)).sum();
            (gap * rows.len() as f64 > NO_VARIANCE * NO_VARIANCE * gram.scatter()).then(|| (kept / gap).min(1.0))
        };
        ProjectionSummary {
            dims: self.dims,
            variance_kept: (scatter(points) / gram.scatter()).min(1.0),
            mean_gap_kept: if let [split, _] = *sizes { gap_kept(split) } else { None },
            well_defined: self.well_defined,
        }
    }
}

/// (Σλ)² / Σλ² of the rows' covariance. None if they are all the same.
pub fn effective_rank(rows: &[&Row], pace: Pace) -> Result<Option<f64>, Cancelled> {
    let origin = mean(rows);
    let centred = Centred { rows, origin: &origin };
    // The trace and the squared norm of the smaller of XᵀX and XXᵀ.
    let products = if origin.len() < rows.len() { centred.column_products(pace) } else { centred.row_products(pace) }?;
    let (mut trace, mut squares) = (0.0, 0.0);
    // Saved results pin the order of these sums.
    for (block, rows) in products.chunks(rows::BLOCK).enumerate() {
        trace += rows.iter().zip(block * rows::BLOCK..).map(|(row, place)| row[place]).sum::<f64>();
        squares += rows.iter().map(|row| row.iter().map(|x| x * x).sum::<f64>()).sum::<f64>();
    }
    Ok((squares > 0.0).then(|| trace * trace / squares))
}

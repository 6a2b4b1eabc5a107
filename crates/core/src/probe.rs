//! The cross-validated error of a logistic regression with C = 1 and a free intercept.

use crate::Cloud;
use crate::cloud::MAX_DIMS;
use nalgebra::{ComplexField, SMatrix, SVector};

pub const FOLDS: usize = 5;
const MOST_STEPS: usize = 100;
/// Past these, the penalty no longer changes a prediction, and Newton's equations would lose their accuracy.
const PENALTIES: (f64, f64) = (1e-9, 1e9);

/// The coordinates, then 1 for the intercept; negated in the first class, so that a positive margin is right.
type Example = SVector<f64, { MAX_DIMS + 1 }>;

/// Each fold is a run of consecutive points from each class.
pub fn fold_of(place: usize, class_size: usize) -> usize {
    place * FOLDS / class_size
}

/// What C = 1 comes to once points with this spread, in the layer's own terms, are scaled to a spread of 1.
pub fn penalty(spread: f64) -> f64 {
    (1.0 / (spread * spread)).clamp(PENALTIES.0, PENALTIES.1)
}

/// A point on the boundary counts as half an error.
pub fn error(cloud: &Cloud, split: usize, unit: f64) -> f64 {
    let points = cloud.points();
    let spread = (points.iter().flatten().map(|x| x * x).sum::<f64>() / points.len() as f64).sqrt();
    let penalty = penalty(spread * unit);
    let example = |index: usize| {
        let features = Example::from_fn(|axis, _| points[index].get(axis).map_or(1.0, |x| x / spread));
        if index < split { -features } else { features }
    };
    let fold_at = |index: usize| match index.checked_sub(split) {
        None => fold_of(index, split),
        Some(within) => fold_of(within, points.len() - split),
    };
    let errors_in = |fold: usize| {
        let (held_out, training): (Vec<_>, Vec<_>) = (0..points.len()).partition(|&index| fold_at(index) == fold);
        let weights = fit(&training.into_iter().map(example).collect::<Vec<_>>(), penalty);
        let margins = held_out.into_iter().map(|index| weights.dot(&example(index)));
        margins.map(|margin| if margin == 0.0 { 0.5 } else { f64::from(margin < 0.0) }).sum::<f64>()
    };
    (0..FOLDS).map(errors_in).sum::<f64>() / points.len() as f64
}

/// Newton's method, halving any step that overshoots.
fn fit(examples: &[Example], penalty: f64) -> Example {
    let ridge = Example::from_fn(|axis, _| if axis < MAX_DIMS { penalty } else { 0.0 });
    let derivatives = |weights: &Example| {
        let (mut gradient, mut hessian) = (ridge.component_mul(weights), SMatrix::from_diagonal(&ridge));
        for example in examples {
            // `ComplexField` computes the same bits everywhere; the platform's `exp` does not.
            let miss = 1.0 / (1.0 + ComplexField::exp(weights.dot(example)));
            gradient -= example * miss;
            hessian.ger(miss * (1.0 - miss), example, example, 1.0);
        }
        (gradient, hessian)
    };
    let (mut weights, mut step) = (Example::zeros(), Example::zeros());
    let mut slope_before = 0.0;
    for _ in 0..MOST_STEPS {
        let (gradient, hessian) = derivatives(&weights);
        if -gradient.dot(&step) > slope_before / 2.0 {
            (step, slope_before) = (step / 2.0, slope_before / 2.0);
            weights += step;
            continue;
        }
        let Some(factors) = hessian.cholesky() else { break };
        step = factors.solve(&gradient);
        weights -= step;
        slope_before = gradient.dot(&step);
        if slope_before < 1e-14 {
            break;
        }
    }
    weights
}

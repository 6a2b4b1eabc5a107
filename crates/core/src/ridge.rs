//! Ridge regression with an intercept on z-scored features, judged by nested leave-one-out.

use crate::pca::dot;
use crate::{Cancelled, Pace};
use eulerscope_types::mean;
use nalgebra::{ComplexField, DMatrix};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The penalties are 10 to these powers, halved.
const HALF_POWERS: std::ops::RangeInclusive<i32> = -6..=6;
/// Below this share of a feature's mean its deviation is rounding, and so is a variance below this share of the largest.
const ROUNDING: f64 = 1e-12;

/// For each target, the prediction of each row by a model that has not seen it: the scaling, the choice of the penalty
/// and the fit all use only the other rows. There are at least three rows.
pub fn leave_one_out(rows: &[Vec<f64>], targets: &[Vec<f64>], pace: Pace) -> Result<Vec<Vec<f64>>, Cancelled> {
    let done = AtomicUsize::new(0);
    let predict = |held: usize| {
        let split = Split::of(rows, held);
        let predictions: Vec<f64> = targets.iter().map(|target| split.predict(&without(target, held))).collect();
        pace((done.fetch_add(1, Relaxed) + 1) as f64 / rows.len() as f64).then_some(predictions).ok_or(Cancelled)
    };
    let by_row: Vec<Vec<f64>> = (0..rows.len()).into_par_iter().map(predict).collect::<Result<_, _>>()?;
    Ok((0..targets.len()).map(|target| by_row.iter().map(|row| row[target]).collect()).collect())
}

/// The share of the variance of `actual`, which must vary, that is predicted. It can be negative.
pub fn r2(actual: &[f64], predicted: &[f64]) -> f64 {
    let (errors, spread) = (Vec::from_iter(actual.iter().zip(predicted).map(|(a, p)| a - p)), centred(actual).1);
    1.0 - dot(&errors, &errors) / dot(&spread, &spread)
}

fn without(values: &[f64], held: usize) -> Vec<f64> {
    [&values[..held], &values[held + 1..]].concat()
}

fn centred(values: &[f64]) -> (f64, Vec<f64>) {
    let centre = mean(values.iter().copied()).unwrap_or_default();
    (centre, values.iter().map(|value| value - centre).collect())
}

/// A feature or a principal axis: its values on the training rows, and on the row that is held out.
struct Direction {
    training: Vec<f64>,
    held: f64,
}

/// The principal axes of the training rows, each with its sum of squares. Along them, any penalty's fit is immediate.
struct Split(Vec<(Direction, f64)>);

impl Split {
    fn of(rows: &[Vec<f64>], held: usize) -> Self {
        let scaled = |feature: usize| {
            let values = Vec::from_iter(rows.iter().map(|row| row[feature]));
            let (centre, training) = centred(&without(&values, held));
            let deviation = (dot(&training, &training) / training.len() as f64).sqrt();
            (deviation > ROUNDING * centre.abs()).then(|| Direction {
                training: training.iter().map(|value| value / deviation).collect(),
                held: (values[held] - centre) / deviation,
            })
        };
        let (features, count) = (Vec::from_iter((0..rows[0].len()).filter_map(scaled)), rows.len() - 1);
        // The smaller of the two products of the table with itself has the same axes.
        let is_wide = features.len() > count;
        let sides = match is_wide {
            true => (0..count).map(|row| features.iter().map(|feature| feature.training[row]).collect()).collect(),
            false => Vec::from_iter(features.iter().map(|feature| feature.training.clone())),
        };
        if sides.is_empty() {
            return Self(Vec::new());
        }
        let eigen = DMatrix::from_fn(sides.len(), sides.len(), |i, j| dot(&sides[i], &sides[j])).symmetric_eigen();
        let axis = |(vector, &squares): (&[f64], &f64)| {
            let weight = |(place, feature): (usize, &Direction)| match is_wide {
                true => dot(vector, &feature.training) / squares.sqrt(),
                false => vector[place],
            };
            let mut axis = Direction { training: vec![0.0; count], held: 0.0 };
            for (weight, feature) in features.iter().enumerate().map(weight).zip(&features) {
                axis.training.iter_mut().zip(&feature.training).for_each(|(sum, value)| *sum += weight * value);
                axis.held += weight * feature.held;
            }
            (axis, squares)
        };
        let least = ROUNDING * eigen.eigenvalues.max();
        let found = eigen.eigenvectors.as_slice().chunks(sides.len()).zip(&eigen.eigenvalues);
        Self(found.filter(|(_, squares)| **squares > least).map(axis).collect())
    }

    /// With the penalty whose own leave-one-out error on the training rows is least.
    fn predict(&self, target: &[f64]) -> f64 {
        let (centre, target) = centred(target);
        let along: Vec<f64> = self.0.iter().map(|(axis, _)| dot(&axis.training, &target)).collect();
        let fit = |half_power: i32| {
            let penalty = ComplexField::powi(10f64.sqrt(), half_power);
            let (mut residuals, mut prediction) = (target.clone(), centre);
            // One less each row's leverage, by which its residual grows when it is left out.
            let mut slack = vec![1.0 - 1.0 / target.len() as f64; target.len()];
            for ((axis, squares), along) in self.0.iter().zip(&along) {
                let shrunk = 1.0 / (squares + penalty);
                prediction += along * shrunk * axis.held;
                for ((residual, slack), value) in residuals.iter_mut().zip(&mut slack).zip(&axis.training) {
                    *residual -= along * shrunk * value;
                    *slack -= shrunk * value * value;
                }
            }
            let errors = Vec::from_iter(residuals.iter().zip(&slack).map(|(residual, slack)| residual / slack));
            (dot(&errors, &errors), prediction)
        };
        HALF_POWERS.map(fit).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are penalties").1
    }
}

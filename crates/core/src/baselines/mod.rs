//! The usual measures of a whole layer, on its rows before any projection. The rows come class after class.

mod probe;

pub use probe::probe_accuracy;

use crate::cloud::class_runs;
use crate::pca::{Gram, dot};
use nalgebra::{DMatrix, DVector};

/// A direction in which the class means spread less than this share of the rows' variance is rounding.
const NO_SPREAD: f64 = 1e-12;

/// Neural collapse, tr(Σ_W Σ_B⁺) / K, for classes of these positive sizes. None where their means coincide.
pub fn nc1(gram: &Gram, sizes: &[usize]) -> Option<f64> {
    let (runs, classes, count) = (Vec::from_iter(class_runs(sizes)), sizes.len(), sizes.iter().sum());
    // With the centred class means as the rows of M, Σ_B⁺ = K Mᵀ (M Mᵀ)⁺² M, and all that takes is inner products.
    let with_means = DMatrix::from_fn(classes, count, |class, row| {
        runs[class].clone().map(|member| gram.product(row, member)).sum::<f64>() / sizes[class] as f64
    });
    let among_means = DMatrix::from_fn(classes, classes, |one, other| {
        runs[other].clone().map(|member| with_means[(one, member)]).sum::<f64>() / sizes[other] as f64
    });
    let eigen = among_means.clone().symmetric_eigen();
    let least = NO_SPREAD * gram.scatter() / count as f64;
    let along = |(axis, value): (usize, &f64)| {
        let (direction, mut sum): (DVector<f64>, _) = (eigen.eigenvectors.column(axis) / *value, 0.0);
        let place =
            |products: &DMatrix<f64>, column: usize| dot(direction.as_slice(), products.column(column).as_slice());
        for (class, run) in runs.iter().enumerate() {
            let offsets: Vec<f64> =
                run.clone().map(|row| place(&with_means, row) - place(&among_means, class)).collect();
            sum += dot(&offsets, &offsets) / run.len() as f64;
        }
        sum / classes as f64
    };
    eigen.eigenvalues.iter().enumerate().filter(|&(_, &value)| value > least).map(along).reduce(|sum, term| sum + term)
}

/// Linear CKA of two layers over the same `count` rows. None if either is constant.
pub fn cka(one: &Gram, other: &Gram, count: usize) -> Option<f64> {
    let [mut shared, mut of_one, mut of_other] = [0.0; 3];
    for row in 0..count {
        let [x, y] = [one, other].map(|gram| Vec::from_iter((0..count).map(|column| gram.product(row, column))));
        (shared, of_one, of_other) = (shared + dot(&x, &y), of_one + dot(&x, &x), of_other + dot(&y, &y));
    }
    (of_one > 0.0 && of_other > 0.0).then(|| (shared / of_one.sqrt() / of_other.sqrt()).clamp(0.0, 1.0))
}

//! The leading eigenvectors of a positive semi-definite operator, by block Lanczos with thick restarts.

use super::rows::{BLOCK, Entries, dot, interleaved, picked};
use crate::random::Stream;
use crate::{Cancelled, Pace};
use nalgebra::DMatrix;

/// A residual is small enough at this share of its eigenvalue,
const TOLERANCE: f64 = 1e-10;
/// or at this share of the largest one, which is all that doubles can reach.
const ATTAINABLE: f64 = 2e-14;
/// Only a nearly flat spectrum needs more.
const MOST_ROUNDS: usize = 200;
const LARGEST_BASIS: usize = 6 * BLOCK;
const KEPT_AT_RESTART: usize = 2 * BLOCK;

pub struct Leading {
    /// Descending. There are more than were asked for, where the space has more; those are rough.
    pub values: Vec<f64>,
    pub vectors: Vec<Vec<f64>>,
    pub converged: bool,
}

/// An orthonormal basis, its images under the operator, and the lower triangle of the operator in that basis.
#[derive(Default)]
struct Subspace {
    basis: Vec<Vec<f64>>,
    images: Vec<Vec<f64>>,
    projected: Vec<Vec<f64>>,
}

/// The `wanted` leading eigenpairs, fewer than [`BLOCK`], of an operator on `size` dimensions.
pub fn leading(
    size: usize,
    wanted: usize,
    operator: impl Fn(&[Entries]) -> Vec<Entries>,
    pace: Pace,
) -> Result<Leading, Cancelled> {
    let mut stream = Stream::new(0, "axes", &[]);
    let mut directions: Vec<Vec<f64>> = (0..BLOCK).map(|_| (0..size).map(|_| stream.unit() - 0.5).collect()).collect();
    let mut space = Subspace::default();
    for round in 1.. {
        let grew = space.extend(directions, &operator);
        let (values, weights) = space.ritz_pairs();
        let combined = |of: &[Vec<f64>], count: usize| -> Vec<Vec<f64>> {
            weights.iter().take(count).map(|weights| combination(of, weights)).collect()
        };
        let full = space.basis.len() + BLOCK > LARGEST_BASIS;
        let count = if full { KEPT_AT_RESTART } else { BLOCK };
        let (vectors, images) = (combined(&space.basis, count), combined(&space.images, count));

        directions = images.iter().take(BLOCK).cloned().collect();
        for ((residual, vector), value) in directions.iter_mut().zip(&vectors).zip(&values) {
            add_multiple(residual, -value, vector);
        }
        let allowed = |value: f64| (TOLERANCE * value).max(ATTAINABLE * values[0]).max(f64::MIN_POSITIVE);
        let excesses = directions.iter().zip(&values).take(wanted).map(|(r, &value)| dot(r, r).sqrt() / allowed(value));
        let excess = excesses.fold(0.0, f64::max);
        if excess <= 1.0 || !grew || round == MOST_ROUNDS {
            return Ok(Leading { values, vectors, converged: excess <= 1.0 || !grew });
        }
        // The residual falls about geometrically, so the number of its leading zeros measures progress.
        if !pace((1.0 + excess.log10() / TOLERANCE.log10()).max(round as f64 / MOST_ROUNDS as f64)) {
            break;
        }
        if full {
            space = Subspace { basis: vectors, images, projected: Vec::new() };
        }
    }
    Err(Cancelled)
}

impl Subspace {
    /// Adds what is new in `directions`. False if nothing is.
    fn extend(&mut self, directions: Vec<Vec<f64>>, operator: impl Fn(&[Entries]) -> Vec<Entries>) -> bool {
        let known = self.basis.len();
        for direction in directions {
            self.basis.extend(orthonormal(direction, &self.basis));
        }
        if self.basis.len() > known {
            let images = operator(&interleaved(&self.basis[known..]));
            self.images.extend((0..self.basis.len() - known).map(|vector| picked(&images, vector)));
        }
        for (row, image) in self.images.iter().enumerate().skip(self.projected.len()) {
            self.projected.push(self.basis[..=row].iter().map(|vector| dot(vector, image)).collect());
        }
        self.basis.len() > known
    }

    /// The best approximations within the subspace: descending values, and each vector's weights on the basis.
    fn ritz_pairs(&self) -> (Vec<f64>, Vec<Vec<f64>>) {
        let size = self.basis.len();
        let eigen = DMatrix::from_fn(size, size, |i, j| self.projected[i.max(j)][i.min(j)]).symmetric_eigen();
        let mut order: Vec<usize> = (0..size).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        order.iter().map(|&i| (eigen.eigenvalues[i], eigen.eigenvectors.column(i).iter().copied().collect())).unzip()
    }
}

/// The unit vector along what `direction` has outside the span of `basis`, unless that is only rounding.
pub fn orthonormal(mut direction: Vec<f64>, basis: &[Vec<f64>]) -> Option<Vec<f64>> {
    // Twice is enough: a vector that loses much again in the second pass was in the span.
    let mut length = 0.0;
    for _ in 0..2 {
        for vector in basis {
            let overlap = dot(&direction, vector);
            add_multiple(&mut direction, -overlap, vector);
        }
        length = dot(&direction, &direction).sqrt();
        direction.iter_mut().for_each(|x| *x /= length);
    }
    (length > 0.5 && length.is_finite()).then_some(direction)
}

fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, x)| *sum += factor * x);
}

fn combination(vectors: &[Vec<f64>], weights: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; vectors[0].len()];
    vectors.iter().zip(weights).for_each(|(vector, &weight)| add_multiple(&mut sum, weight, vector));
    sum
}

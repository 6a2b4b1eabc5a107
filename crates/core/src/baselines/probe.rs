//! The cross-validated accuracy of a multinomial logistic regression with C = 1 and free intercepts.
//!
//! The weights are kept as sums of rows, so a step needs the rows only through one product with X Xᵀ. That costs no
//! more in a wide layer than in one as wide as it has rows, and serves all the folds at once.

use crate::cloud::class_runs;
use crate::pca::{Gram, Row, dot};
use crate::probe::{FOLDS, fold_of, penalty};
use crate::{Cancelled, Pace};
use nalgebra::ComplexField;
use rayon::prelude::*;
use std::collections::VecDeque;

const MOST_STEPS: usize = 500;
const USUAL_STEPS: f64 = 60.0;
/// The steps that L-BFGS remembers.
const MEMORY: usize = 10;
/// A fit ends when a step promises less than this share of the loss that is left, and of the loss that has gone.
const TOLERANCE: f64 = 1e-7;
const MOST_HALVINGS: usize = 50;

/// For two or more classes of these positive sizes. Each fold is a run of consecutive rows from each class.
///
/// `unit` is what a length of 1 in the rows is in the layer's own terms. None if the rows are all the same.
pub fn probe_accuracy(
    rows: &[&Row],
    gram: &Gram,
    sizes: &[usize],
    unit: f64,
    pace: Pace,
) -> Result<Option<f64>, Cancelled> {
    let (count, variance) = (rows.len(), gram.scatter() / rows.len() as f64);
    if variance == 0.0 {
        return Ok(None);
    }
    let examples = class_runs(sizes)
        .enumerate()
        .flat_map(|(class, run)| (0..run.len()).map(move |place| Example { class, fold: fold_of(place, run.len()) }));
    // Two classes have one vector of weights in scikit-learn. Here each has half of it, which would halve the penalty.
    let penalty = penalty(variance.sqrt() * unit) * if sizes.len() == 2 { 2.0 } else { 1.0 };
    let problem = Problem { examples: examples.collect(), classes: sizes.len(), penalty };
    // The square of the constant feature that carries the intercepts. It only sets how fast they move.
    let constant_sq = 0.1 + penalty / count as f64;
    let mut fits: Vec<Fit> = (0..FOLDS).map(|fold| Fit::new(&problem, fold)).collect();
    for step in 0..MOST_STEPS {
        let mut unfinished: Vec<&mut Fit> = fits.iter_mut().filter(|fit| !fit.finished).collect();
        if unfinished.is_empty() {
            break;
        }
        let of_rows = unfinished.iter().flat_map(|fit| fit.residuals.chunks(count + 1)).map(|class| &class[..count]);
        let products = gram.times_each(rows, &of_rows.collect::<Vec<_>>());
        unfinished.par_iter_mut().zip(products.par_chunks(sizes.len())).for_each(|(fit, products)| {
            let mut gradient = fit.residuals.clone();
            for (products, residuals) in products.iter().zip(fit.residuals.chunks(count + 1)) {
                gradient.extend(products.iter().map(|product| product / variance));
                gradient.push(constant_sq * residuals[count]);
            }
            fit.step(Weights(gradient));
        });
        if !pace(step as f64 / (step as f64 + USUAL_STEPS)) {
            return Err(Cancelled);
        }
    }
    Ok(Some(fits.iter().map(Fit::hits).sum::<usize>() as f64 / count as f64))
}

struct Example {
    class: usize,
    fold: usize,
}

/// In a unit in which the rows' variance is 1.
struct Problem {
    examples: Vec<Example>,
    classes: usize,
    penalty: f64,
}

/// Two halves, each with an entry for every row and one for the intercept, class after class: the coefficients whose
/// sums of rows are the weights, and the scores that the weights give.
#[derive(Clone)]
struct Weights(Vec<f64>);

impl Weights {
    fn halves(&self) -> (&[f64], &[f64]) {
        self.0.split_at(self.0.len() / 2)
    }

    fn dot(&self, other: &Self) -> f64 {
        dot(self.halves().0, other.halves().1)
    }

    fn add(&mut self, factor: f64, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own += factor * other);
    }

    fn scale(&mut self, factor: f64) {
        self.0.iter_mut().for_each(|own| *own *= factor);
    }

    /// What each class scores on one of `count` rows.
    fn scores(&self, row: usize, count: usize) -> impl Iterator<Item = f64> {
        self.halves().1.chunks(count + 1).map(move |class| class[row] + class[count])
    }
}

/// L-BFGS on the rows outside one fold.
struct Fit<'a> {
    problem: &'a Problem,
    fold: usize,
    weights: Weights,
    first_loss: f64,
    loss: f64,
    /// The coefficients of the gradient.
    residuals: Vec<f64>,
    /// The last step, and the gradient before it.
    last: Option<(Weights, Weights)>,
    /// Steps, the changes of the gradient over them, and the inner products of the two.
    history: VecDeque<(Weights, Weights, f64)>,
    finished: bool,
}

impl<'a> Fit<'a> {
    fn new(problem: &'a Problem, fold: usize) -> Self {
        let weights = Weights(vec![0.0; 2 * problem.classes * (problem.examples.len() + 1)]);
        let (loss, residuals) = problem.loss(&weights, fold);
        let history = VecDeque::new();
        Self { problem, fold, weights, first_loss: loss, loss, residuals, last: None, history, finished: false }
    }

    fn step(&mut self, gradient: Weights) {
        let mut step = self.direction(&gradient);
        let mut slope = step.dot(&gradient);
        if -slope > TOLERANCE * self.loss.min(self.first_loss - self.loss) {
            for _ in 0..MOST_HALVINGS {
                let mut weights = self.weights.clone();
                weights.add(1.0, &step);
                let (loss, residuals) = self.problem.loss(&weights, self.fold);
                if loss < self.loss + 1e-4 * slope {
                    (self.weights, self.loss, self.residuals) = (weights, loss, residuals);
                    self.last = Some((step, gradient));
                    return;
                }
                step.scale(0.5);
                slope /= 2.0;
            }
        }
        self.finished = true;
    }

    /// Nocedal's two loops.
    fn direction(&mut self, gradient: &Weights) -> Weights {
        if let Some((step, before)) = self.last.take() {
            let mut change = gradient.clone();
            change.add(-1.0, &before);
            let curvature = step.dot(&change);
            if curvature > 0.0 {
                self.history.truncate(MEMORY - 1);
                self.history.push_front((step, change, curvature));
            }
        }
        let (mut direction, mut shares) = (gradient.clone(), Vec::new());
        for (step, change, curvature) in &self.history {
            let share = *shares.push_mut(step.dot(&direction) / curvature);
            direction.add(-share, change);
        }
        direction.scale(match self.history.front() {
            Some((_, change, curvature)) => curvature / change.dot(change),
            None => 1.0 / (self.problem.penalty + self.problem.examples.len() as f64 / 10.0),
        });
        for ((step, change, curvature), share) in self.history.iter().zip(shares).rev() {
            direction.add(share - change.dot(&direction) / curvature, step);
        }
        direction.scale(-1.0);
        direction
    }

    /// The held-out rows that it gets right. A tie goes to the earlier class.
    fn hits(&self) -> usize {
        let examples = &self.problem.examples;
        let is_hit = |&(row, example): &(usize, &Example)| {
            let best = self.weights.scores(row, examples.len()).enumerate().min_by(|a, b| b.1.total_cmp(&a.1));
            example.fold == self.fold && best.is_some_and(|(class, _)| class == example.class)
        };
        examples.iter().enumerate().filter(is_hit).count()
    }
}

impl Problem {
    /// On the rows outside `fold`, with the coefficients of its gradient.
    fn loss(&self, weights: &Weights, fold: usize) -> (f64, Vec<f64>) {
        let (count, (coefficients, scores)) = (self.examples.len(), weights.halves());
        let mut residuals: Vec<f64> = coefficients.iter().map(|coefficient| self.penalty * coefficient).collect();
        residuals.chunks_mut(count + 1).for_each(|class| class[count] = 0.0);
        let (mut loss, mut odds) = (dot(&residuals, scores) / 2.0, Vec::new());
        for (row, example) in self.examples.iter().enumerate().filter(|(_, example)| example.fold != fold) {
            odds.clear();
            odds.extend(weights.scores(row, count));
            let (own, highest) = (odds[example.class], odds.iter().copied().fold(f64::MIN, f64::max));
            // `ComplexField` computes the same bits everywhere; the platform's `exp` does not.
            odds.iter_mut().for_each(|score| *score = ComplexField::exp(*score - highest));
            let total: f64 = odds.iter().sum();
            loss += ComplexField::ln(total) + (highest - own);
            for (class, (residuals, odds)) in residuals.chunks_mut(count + 1).zip(&odds).enumerate() {
                let miss = odds / total - f64::from(class == example.class);
                residuals[row] += miss;
                residuals[count] += miss;
            }
        }
        (loss, residuals)
    }
}

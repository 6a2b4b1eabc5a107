//! How well scores fit their labels.

use crate::Matrix;

/// A class that scores this far below the best gets no probability, so that no subnormal number enters a product.
const NEGLIGIBLE_SCORE: f32 = -30.0;

/// The mean cross-entropy. Turns `scores` into its gradient.
pub fn cross_entropy(scores: &mut Matrix, labels: &[u32]) -> f32 {
    let (share, mut loss) = (1.0 / labels.len() as f32, 0.0);
    for (row, &label) in scores.rows_mut().zip(labels) {
        let best = row.iter().copied().fold(f32::MIN, f32::max);
        let shortfall = best - row[label as usize];
        let odds = |score: f32| if score - best < NEGLIGIBLE_SCORE { 0.0 } else { (score - best).exp() };
        row.iter_mut().for_each(|score| *score = odds(*score));
        let total: f32 = row.iter().sum();
        loss += shortfall + total.ln();
        row.iter_mut().for_each(|odds| *odds *= share / total);
        row[label as usize] -= share;
    }
    loss * share
}

/// How many rows give their own class the best score. The earlier class wins a tie.
pub fn hits(scores: &Matrix, labels: &[u32]) -> usize {
    let best = |row: &[f32]| (0..row.len()).fold(0, |best, class| if row[class] > row[best] { class } else { best });
    scores.rows().zip(labels).filter(|&(row, &label)| best(row) == label as usize).count()
}

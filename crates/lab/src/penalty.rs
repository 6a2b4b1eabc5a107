//! The overlap penalty: a Gaussian kernel between the classes of a batch, at the scale of the distances within them.

use crate::matrix::Matrix;

const EPSILON: f32 = 1e-8;
/// Past this the widest kernel is under 10⁻⁶, and the narrowest would near the subnormal numbers.
const NEGLIGIBLE_EXPONENT: f32 = 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Penalty {
    /// λ
    pub weight: f32,
    /// Whether the gradient passes through σ² too.
    pub through_scale: bool,
}

impl Penalty {
    /// λR, with its gradient added to `slopes`. It is 0 without a pair of each kind.
    pub(crate) fn apply(self, points: &Matrix, labels: &[u32], slopes: &mut Matrix) -> f32 {
        if self.weight == 0.0 {
            return 0.0;
        }
        let (count, gram) = (labels.len(), Matrix::product(points.plain(), points.transposed()));
        let distance_sq = |a: usize, b: usize| (gram.row(a)[a] + gram.row(b)[b] - 2.0 * gram.row(a)[b]).max(0.0);
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| (distance_sq(a, b), a, b));
        let (mut same, cross): (Vec<_>, Vec<_>) = pairs.partition(|&(_, a, b)| labels[a] == labels[b]);
        if same.is_empty() || cross.is_empty() {
            return 0.0;
        }
        same.sort_by(|one, other| one.0.total_cmp(&other.0));
        let middle = [same[(same.len() - 1) / 2], same[same.len() / 2]];
        let scale = (middle[0].0 + middle[1].0) / 2.0 + EPSILON;

        // A slope in ‖a − b‖² pulls on both points, so the gradient is a graph's Laplacian times the points.
        let mut laplacian = Matrix::zeros(count, count);
        let mut join = |a: usize, b: usize, slope: f32| {
            for (row, column, factor) in [(a, a, 2.0), (b, b, 2.0), (a, b, -2.0), (b, a, -2.0)] {
                laplacian.values_mut()[row * count + column] += factor * slope;
            }
        };
        let (share, mut penalty, mut scale_slope) = (self.weight / (3 * cross.len()) as f32, 0.0, 0.0);
        for (distance_sq, a, b) in cross {
            let exponent = distance_sq / (4.0 * scale);
            if exponent < NEGLIGIBLE_EXPONENT {
                // The kernels of s = 2, 1 and ½.
                let wide = (-exponent).exp();
                let (usual, narrow) = (wide * wide, (wide * wide) * (wide * wide));
                let slope = -share * (wide + 2.0 * usual + 4.0 * narrow) / (4.0 * scale);
                penalty += share * (wide + usual + narrow);
                scale_slope -= slope * distance_sq / scale;
                join(a, b, slope);
            }
        }
        if self.through_scale {
            middle.into_iter().for_each(|(_, a, b)| join(a, b, scale_slope / 2.0));
        }
        slopes.add_product(laplacian.plain(), points.plain());
        penalty
    }
}

//! Quantiles and ranks.

/// The two values around a quantile, and how far it lies from the first to the second. Reorders `values`.
pub(crate) fn straddle(values: &mut [f64], share: f64) -> Option<(f64, f64, f64)> {
    let position = share * values.len().checked_sub(1)? as f64;
    let (_, &mut low, above) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let high = if position.fract() == 0.0 { low } else { above.iter().copied().fold(f64::INFINITY, f64::min) };
    Some((low, high, position.fract()))
}

/// Interpolates linearly between neighbours, as NumPy does. Reorders `values`.
pub(crate) fn quantile(values: &mut [f64], share: f64) -> Option<f64> {
    straddle(values, share).map(|(low, high, weight)| low + weight * (high - low))
}

/// Spearman's rank correlation, with equal values sharing their mean rank. None if either side is constant.
pub fn spearman(x: &[f64], y: &[f64]) -> Option<f64> {
    let (x, y) = (centred_ranks(x), centred_ranks(y));
    let spread = (crate::pca::dot(&x, &x) * crate::pca::dot(&y, &y)).sqrt();
    (spread > 0.0).then(|| crate::pca::dot(&x, &y) / spread)
}

/// Twice the ranks, less twice their mean.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| sorted.partition_point(|x| x < value) + sorted.partition_point(|x| x <= value);
    values.iter().map(|value| rank(value) as f64 - values.len() as f64).collect()
}

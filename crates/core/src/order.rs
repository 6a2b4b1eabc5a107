//! Quantiles and ranks.

/// The two values around a quantile, and how far it lies from the first to the second. Reorders `values`.
pub(crate) fn straddle(values: &mut [f64], share: f64) -> Option<(f64, f64, f64)> {
    let position = share * values.len().checked_sub(1)? as f64;
    let (_, &mut low, above) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let high = if position.fract() == 0.0 { low } else { above.iter().copied().fold(f64::INFINITY, f64::min) };
    Some((low, high, position.fract()))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    straddle(&mut Vec::from_iter(values), 0.5).map(|(low, high, weight)| low + weight * (high - low))
}

/// The exact one-sided Mann–Whitney test that `low` lies below `high`, ties included. None if either is empty.
///
/// Its cost grows with the square of the length of `high`, which should be the shorter.
pub fn mann_whitney(low: &[f64], high: &[f64]) -> Option<f64> {
    if low.is_empty() || high.is_empty() {
        return None;
    }
    let count = low.len() + high.len();
    let ranks: Vec<usize> = centred_ranks(&[high, low].concat()).iter().map(|r| (r + count as f64) as usize).collect();
    // `ways[n][sum]` counts the choices of n ranks with that sum.
    let mut ways = vec![vec![0.0; 2 * count * high.len() + 1]; high.len() + 1];
    ways[0][0] = 1.0;
    for &rank in &ranks {
        for chosen in (0..high.len()).rev() {
            let (fewer, more) = ways.split_at_mut(chosen + 1);
            more[0][rank..].iter_mut().zip(&fewer[chosen]).for_each(|(more, fewer)| *more += fewer);
        }
    }
    let (ways, observed) = (&ways[high.len()], ranks[..high.len()].iter().sum());
    Some(ways[observed..].iter().sum::<f64>() / ways.iter().sum::<f64>())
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

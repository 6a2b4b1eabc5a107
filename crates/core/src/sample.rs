//! Which rows take part. Nothing here looks at a row's values, so the same rows serve every layer.

use crate::random::Stream;
use eulerscope_types::Sample;

/// The `layer` projection is fitted on at most this many rows.
pub const FITTED_ROWS: usize = 10_000;

/// Up to `points` of a class's rows. A test that needs fewer takes the first of them.
pub fn of_class(mut rows: Vec<usize>, class: &str, sample: Sample, points: usize, seed: u32) -> Vec<usize> {
    match sample {
        Sample::All => return rows,
        Sample::First => {}
        Sample::Random => Stream::new(seed, "sample", &[class]).draw_to_front(&mut rows, points),
    }
    rows.truncate(points);
    rows
}

/// What a test takes of a class's `drawn` rows, when its classes have `available` each.
pub fn for_test(drawn: &[usize], available: impl Iterator<Item = usize>, sample: Sample) -> &[usize] {
    if sample == Sample::All { drawn } else { &drawn[..available.fold(drawn.len(), usize::min)] }
}

/// Up to `count` of `rows`, in ascending order.
pub fn of_layer(mut rows: Vec<usize>, count: usize, seed: u32) -> Vec<usize> {
    Stream::new(seed, "layer", &[]).draw_to_front(&mut rows, count);
    rows.truncate(count);
    rows.sort_unstable();
    rows
}

/// The rows to leave out, so that one of each group remains.
///
/// It is drawn at random: files are often sorted by label, so the first would favour a class.
pub fn surplus(groups: &[Vec<usize>], seed: u32) -> Vec<usize> {
    let mut stream = Stream::new(seed, "repeats", &[]);
    let without_one = |group: &Vec<usize>| {
        let kept = stream.below(group.len());
        [&group[..kept], &group[kept + 1..]].concat()
    };
    groups.iter().flat_map(without_one).collect()
}

//! The permutation test of one set of classes.

use crate::profile::{Profile, profiles};
use crate::random::Stream;
use crate::{Cancelled, Cloud, Grid, Pace, guard};
use eulerscope_types::{Evidence, GRID_POINTS, Test, Untestable};

/// Tests `cloud`, whose points come class after class, `sizes` of each.
///
/// Fills in the profile and what follows from it. The verdict needs the family: see [`crate::family`].
pub fn test(
    cloud: &Cloud,
    sizes: &[usize],
    r_max: Option<f64>,
    relabelings: usize,
    stream: &mut Stream,
    pace: Pace,
) -> Result<(Test, Evidence), Cancelled> {
    let Some(spanning) = Grid::spanning(cloud) else {
        return Ok((Test { untestable: Some(Untestable::PointsCoincide), ..Test::default() }, Evidence::default()));
    };
    let grid = r_max.map_or(spanning, |r_max| Grid { r_max });
    let found = profiles(cloud, sizes.len(), &labelings(sizes, relabelings, stream), grid, pace)?;
    let (observed, null) = found.curves.split_first().expect("the observed labeling comes first");
    // A pair's first contact is known even when it lies past the grid.
    let first_contact = if let [split, _] = *sizes { Some(half_least_gap(cloud, split)) } else { found.first_contact };

    let (area, null_areas) = (doubled_area(observed), null.iter().map(doubled_area).collect::<Vec<_>>());
    let null_total: u64 = null_areas.iter().sum();
    let untestable = match (relabelings, null_total) {
        (0, _) => Some(Untestable::NoRelabelings),
        (_, 0) => Some(Untestable::NoNullMass),
        _ => None,
    };
    let if_testable = |value: f64| untestable.is_none().then_some(value);
    let p_value = |as_extreme: usize| if_testable((1 + as_extreme) as f64 / (1 + relabelings) as f64);
    let mass = |doubled_area: u64| doubled_area as f64 / 2.0 * grid.step();
    let test = Test {
        r_max: Some(grid.r_max),
        first_contact,
        profile: observed.to_vec(),
        mass: Some(mass(area)),
        scale_free_mass: Some(area as f64 / (2 * (GRID_POINTS - 1)) as f64),
        peak: observed.iter().map(|chi| chi.unsigned_abs()).max(),
        quotient: if_testable(area as f64 * relabelings as f64 / null_total as f64),
        p_down: p_value(null_areas.iter().filter(|&&other| other <= area).count()),
        p_up: p_value(null_areas.iter().filter(|&&other| other >= area).count()),
        guard: first_contact.is_some_and(|radius| guard::fires(&observed[grid.index_of(radius)..])),
        untestable,
        finer_r_max: grid.finer_for(cloud).map(|finer| finer.r_max),
        ..Test::default()
    };
    let null_masses = null_areas.into_iter().map(mass).collect();
    Ok((test, Evidence { null_masses, band: band(null), ..Evidence::default() }))
}

/// The observed labeling, then the shuffled ones.
fn labelings(sizes: &[usize], relabelings: usize, stream: &mut Stream) -> Vec<Vec<u8>> {
    let observed = (0..).zip(sizes).flat_map(|(class, &size)| std::iter::repeat_n(class, size)).collect();
    let shuffled = |labels: &Vec<u8>| {
        let mut labels = labels.clone();
        stream.shuffle(&mut labels);
        Some(labels)
    };
    std::iter::successors(Some(observed), shuffled).take(1 + relabelings).collect()
}

/// Twice the trapezoid sum of |Δχ|: an integer, so that equal masses compare equal.
fn doubled_area(profile: &Profile) -> u64 {
    profile.windows(2).map(|step| u64::from(step[0].unsigned_abs() + step[1].unsigned_abs())).sum()
}

fn half_least_gap(cloud: &Cloud, split: usize) -> f64 {
    let gaps_sq = (0..split).flat_map(|a| (split..cloud.points().len()).map(move |b| cloud.distance_sq(a, b)));
    gaps_sq.fold(f64::INFINITY, f64::min).sqrt() / 2.0
}

fn band(null: &[Profile]) -> Vec<[i32; 3]> {
    let Some(last) = null.len().checked_sub(1) else { return Vec::new() };
    let percentiles = |index: usize| {
        let mut values: Vec<i32> = null.iter().map(|profile| profile[index]).collect();
        [last / 40, last / 2, last - last / 40].map(|rank| *values.select_nth_unstable(rank).1)
    };
    (0..GRID_POINTS).map(percentiles).collect()
}

//! The permutation test of one set of classes.

use crate::profile::{self, Growth, Profile, profiles};
use crate::random::Stream;
use crate::{Cancelled, Cloud, Grid, Pace, guard};
use eulerscope_types::{Evidence, Floor, GRID_POINTS, Settings, Test, Untestable};

/// The observed labeling of points that come class after class, then the shuffled ones.
pub struct Labelings {
    sizes: Vec<usize>,
    all: Vec<Vec<u8>>,
}

impl Labelings {
    pub fn new(sizes: &[usize], relabelings: usize, mut stream: Stream) -> Self {
        let mut labels: Vec<u8> =
            (0..).zip(sizes).flat_map(|(class, &size)| std::iter::repeat_n(class, size)).collect();
        let mut all = vec![labels.clone()];
        for _ in 0..relabelings {
            stream.shuffle(&mut labels);
            all.push(labels.clone());
        }
        Self { sizes: sizes.to_vec(), all }
    }

    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    pub fn observed(&self) -> &[u8] {
        &self.all[0]
    }

    pub fn shuffled(&self) -> &[Vec<u8>] {
        &self.all[1..]
    }

    /// The p-value when so many shuffles are as extreme as the observed labeling. None without shuffles.
    pub fn p_value(&self, as_extreme: usize) -> Option<f64> {
        (self.all.len() > 1).then(|| (1 + as_extreme) as f64 / self.all.len() as f64)
    }
}

/// How the settings, with `r_max` in the cloud's unit, make the balls grow. None when all the points coincide.
pub fn growth(cloud: &Cloud, settings: &Settings, unit: f64) -> Option<Growth> {
    let spanning = Grid::spanning(cloud)?;
    let grid = settings.r_max.map_or(spanning, |r_max| Grid { r_max: r_max / unit });
    Some(Growth { grid, density_offset: settings.density_offset })
}

/// Fills in the profile and what follows from it. The verdict needs the family: see [`crate::family`].
pub fn test(cloud: &Cloud, labelings: &Labelings, growth: Growth, pace: Pace) -> Result<(Test, Evidence), Cancelled> {
    let (sizes, grid) = (&labelings.sizes[..], growth.grid);
    let found = profiles(cloud, sizes.len(), &labelings.all, growth, pace)?;
    let top = found.floors.last().expect("there are two classes");
    let Floor { onset, profile, mass, quotient, p_down, p_up, band, .. } = measured(top, sizes.len(), labelings, grid);
    let first_contact = match *sizes {
        // A pair's first contact is known even when it lies past the grid.
        [split, _] if !growth.density_offset => Some(half_least_gap(cloud, split)),
        _ => onset,
    };
    let no_null = if labelings.shuffled().is_empty() { Untestable::NoRelabelings } else { Untestable::NoNullMass };
    let test = Test {
        r_max: Some(grid.r_max),
        first_contact,
        mass: Some(mass),
        scale_free_mass: Some(doubled_area(&top.curves[0]) as f64 / (2 * (GRID_POINTS - 1)) as f64),
        peak: profile.iter().map(|chi| chi.unsigned_abs()).max(),
        quotient,
        p_down,
        p_up,
        guard: first_contact.is_some_and(|radius| guard::fires(&profile[grid.index_of(radius)..])),
        profile,
        untestable: quotient.is_none().then_some(no_null),
        finer_r_max: grid.finer_for(cloud).map(|finer| finer.r_max),
        ..Test::default()
    };
    let null_masses = top.curves[1..].iter().map(|curve| mass_of(curve, grid)).collect();
    Ok((test, Evidence { null_masses, band, simplices: found.simplices, ..Evidence::default() }))
}

/// The same measures of every floor.
pub fn spectrum(cloud: &Cloud, labelings: &Labelings, growth: Growth, pace: Pace) -> Result<Vec<Floor>, Cancelled> {
    let found = profiles(cloud, labelings.sizes.len(), &labelings.all, growth, pace)?;
    Ok(found.floors.iter().zip(2..).map(|(floor, level)| measured(floor, level, labelings, growth.grid)).collect())
}

fn measured(floor: &profile::Floor, level: usize, labelings: &Labelings, grid: Grid) -> Floor {
    let (observed, null) = (&floor.curves[0], &floor.curves[1..]);
    let (area, null_areas) = (doubled_area(observed), null.iter().map(doubled_area).collect::<Vec<_>>());
    let null_total: u64 = null_areas.iter().sum();
    let p_value = |as_extreme| labelings.p_value(as_extreme).filter(|_| null_total > 0);
    Floor {
        level,
        onset: floor.onset,
        profile: observed.to_vec(),
        mass: mass_of(observed, grid),
        quotient: (null_total > 0).then(|| area as f64 * null.len() as f64 / null_total as f64),
        p_down: p_value(null_areas.iter().filter(|&&other| other <= area).count()),
        p_up: p_value(null_areas.iter().filter(|&&other| other >= area).count()),
        band: band(null),
    }
}

fn mass_of(profile: &Profile, grid: Grid) -> f64 {
    doubled_area(profile) as f64 / 2.0 * grid.step()
}

/// Twice the trapezoid sum of |Δχ|: an integer, so that equal masses compare equal.
fn doubled_area(profile: &Profile) -> u64 {
    profile.windows(2).map(|step| u64::from(step[0].unsigned_abs() + step[1].unsigned_abs())).sum()
}

/// The first contact of the first `split` points with the others.
pub fn half_least_gap(cloud: &Cloud, split: usize) -> f64 {
    let mut gaps_sq = vec![f64::INFINITY; split];
    cloud.each_row(
        |point| if point < split { 0 } else { split },
        #[inline(always)]
        |_, row| gaps_sq.iter_mut().zip(row).for_each(|(gap, other)| *gap = if *other < *gap { *other } else { *gap }),
    );
    gaps_sq.into_iter().fold(f64::INFINITY, f64::min).sqrt() / 2.0
}

fn band(null: &[Profile]) -> Vec<[i32; 3]> {
    let Some(last) = null.len().checked_sub(1) else { return Vec::new() };
    let percentiles = |index: usize| {
        let mut values: Vec<i32> = null.iter().map(|profile| profile[index]).collect();
        [last / 40, last / 2, last - last / 40].map(|rank| *values.select_nth_unstable(rank).1)
    };
    (0..GRID_POINTS).map(percentiles).collect()
}

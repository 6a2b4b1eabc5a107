//! Audits of the single-precision filter and of the ways of breaking ties. `tests/` checks against references.

use super::*;
use crate::random::Stream;

/// Clouds that strain the error bound: thin, nearly spherical, nearly repeated, and nearly or wholly on a lattice.
fn hard_clouds(points: usize) -> impl Iterator<Item = (String, Cloud)> {
    let kinds = ["plain", "thin", "shell", "twins", "noisy lattice", "lattice", "far apart scales"];
    kinds.into_iter().flat_map(move |kind| {
        [2, 3, 4, 5, 6].into_iter().map(move |dims| {
            let mut stream = Stream::new(dims as u32, kind, &[]);
            let mut previous = vec![0.0; dims];
            let rows = (0..points).map(|index| {
                let mut noise = || (0..dims).map(|_| stream.unit() - 0.5).collect::<Vec<f64>>();
                let (base, wobble) = (noise(), noise());
                let length = base.iter().map(|x| x * x).sum::<f64>().sqrt();
                let coordinate = |axis: usize| match kind {
                    "thin" => base[axis] * 0.03f64.powi(axis as i32),
                    "shell" => base[axis] / length + 1e-5 * wobble[axis],
                    "twins" if index % 2 == 1 => previous[axis] + 1e-7 * wobble[axis],
                    "noisy lattice" => (4.0 * base[axis]).floor() + 1e-6 * wobble[axis],
                    "lattice" => (3.0 * base[axis]).round() * 0.1,
                    "far apart scales" => base[axis] * 1e-3f64.powi(index as i32 % 4),
                    _ => base[axis],
                };
                previous = (0..dims).map(coordinate).collect();
                previous.clone()
            });
            (format!("{kind} in {dims} dimensions"), Cloud::new(dims, rows))
        })
    })
}

/// On a grid wide enough for every simplex.
fn curves(cloud: &Cloud, tie_break: TieBreak, rounding: f32, level: Level) -> Vec<Profile> {
    let mut stream = Stream::new(0, "labels", &[]);
    let labelings: Vec<Vec<u8>> =
        (0..40).map(|_| cloud.points().iter().map(|_| stream.below(2) as u8).collect()).collect();
    // In odd dimensions, a third of the points start with larger balls.
    let offset = |point: usize| if cloud.dims() % 2 == 1 && point.is_multiple_of(3) { 0.0173 } else { 0.0 };
    let offsets: Vec<f64> = (0..cloud.points().len()).map(offset).collect();
    let sites = Sites::new(cloud, &offsets, Grid { r_max: 5.0 });
    let lanes = Lanes::new(&sites, 2, &labelings);
    let job = Job { rounding, ..Job::new(&sites, &lanes, tie_break, &|_| true) };
    job.run(level).unwrap().into_profiles(&sites).floors.remove(0).curves
}

#[test]
fn the_filter_agrees_with_the_judge_alone() {
    for (name, cloud) in hard_clouds(14) {
        let filtered = curves(&cloud, TieBreak::Faint, ROUNDING, Level::new());
        assert_eq!(filtered, curves(&cloud, TieBreak::Faint, f32::INFINITY, Level::new()), "{name}");
    }
}

#[test]
fn an_eighth_of_the_error_bound_would_do() {
    for (name, cloud) in hard_clouds(30) {
        let tight = curves(&cloud, TieBreak::Faint, ROUNDING / 8.0, Level::new());
        assert_eq!(tight, curves(&cloud, TieBreak::Faint, ROUNDING, Level::new()), "{name}");
        assert!(tight.iter().all(|curve| curve[GRID_POINTS - 1] == 1), "{name}: large balls meet in one piece");
    }
}

#[test]
fn doubles_with_firm_weights_and_narrow_vectors_change_nothing() {
    for (name, cloud) in hard_clouds(24) {
        let usual = curves(&cloud, TieBreak::Faint, ROUNDING, Level::new());
        assert_eq!(curves(&cloud, TieBreak::Faint, ROUNDING, Level::baseline()), usual, "{name}");
        assert_eq!(curves(&cloud, TieBreak::Firm, ROUNDING, Level::baseline()), usual, "{name}");
        assert_eq!(curves(&cloud, TieBreak::Firm, ROUNDING / 8.0, Level::new()), usual, "{name}");
    }
}

#[test]
fn whether_ties_are_many_does_not_depend_on_the_vectors() {
    let gives_up = |steps: usize, level| {
        let mut stream = Stream::new(steps as u32, "steps", &[]);
        let rows = Vec::from_iter((0..60).map(|_| [0; 3].map(|_| stream.below(steps) as f64)));
        let labelings = Vec::from_iter((0..40).map(|_| rows.iter().map(|_| stream.below(2) as u8).collect()));
        let sites = Sites::new(&Cloud::new(3, rows), &[0.0; 60], Grid { r_max: steps as f64 / 3.0 });
        let lanes = Lanes::new(&sites, 2, &labelings);
        Job::new(&sites, &lanes, TieBreak::FaintIfFew, &|_| true).run(level).is_err()
    };
    let [narrow, wide] =
        [Level::baseline(), Level::new()].map(|level| Vec::from_iter((5..90).map(|steps| gives_up(steps, level))));
    assert_eq!(narrow, wide);
    assert!(wide.contains(&true) && wide.contains(&false));
}

#[test]
fn firm_weights_give_up_on_a_radius_that_they_could_carry_across_the_grid() {
    let grid = Grid { r_max: 1.0 };
    let cloud = Cloud::new(1, [[0.0], [2.0 * grid.limit(100) + 1e-13]]);
    let sites = Sites::new(&cloud, &[0.0; 2], grid);
    let lanes = Lanes::new(&sites, 2, &[vec![0, 1]]);
    assert!(Job::new(&sites, &lanes, TieBreak::Firm, &|_| true).run(Level::new()).is_err());
    assert_eq!(walk(&sites, &lanes, &|_| true).unwrap().floors[0].curves[0][100..102], [0, 1]);
}

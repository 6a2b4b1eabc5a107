//! The engine against brute force on tiny clouds, and its invariances.

use eulerscope_core::profile::{Floor, Growth, MAX_POINTS, Profile, profiles};
use eulerscope_core::random::Stream;
use eulerscope_core::{Cloud, Grid};
use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Example {
    rows: Vec<Vec<f64>>,
    classes: usize,
    labelings: Vec<Vec<u8>>,
}

/// Half of the clouds lie on a small lattice, full of ties and duplicates.
fn example(points: std::ops::Range<usize>) -> impl Strategy<Value = Example> {
    (points, 1..=6usize, 2..=4usize, any::<bool>(), any::<u32>()).prop_map(|(points, dims, classes, lattice, seed)| {
        let mut stream = Stream::new(seed, "example", &[]);
        let mut coordinate = |_| if lattice { stream.below(3) as f64 } else { stream.unit() };
        let mut rows: Vec<Vec<f64>> = (0..points).map(|_| (0..dims).map(&mut coordinate).collect()).collect();
        (rows[0][0], rows[1][0]) = (0.0, 1.0);
        let mut labels: Vec<u8> = (0..points).map(|point| (point % classes) as u8).collect();
        let mut shuffled = |_| {
            stream.shuffle(&mut labels);
            labels.clone()
        };
        Example { rows, classes, labelings: (0..20).map(&mut shuffled).collect() }
    })
}

impl Example {
    fn run(&self, widening: f64) -> (Grid, Vec<Floor>) {
        let cloud = Cloud::new(self.rows[0].len(), &self.rows);
        let grid = Grid { r_max: widening * Grid::spanning(&cloud).unwrap().r_max };
        (
            grid,
            profiles(&cloud, self.classes, &self.labelings, Growth { grid, density_offset: false }, &|_| true)
                .unwrap()
                .floors,
        )
    }

    fn curves(&self) -> Vec<Vec<Profile>> {
        self.run(1.0).1.into_iter().map(|floor| floor.curves).collect()
    }
}

/// For each subset of the rows, the radius of its smallest enclosing ball: the least circumscribed ball, of any
/// affinely independent rows, that covers it.
fn enclosing_radii(rows: &[Vec<f64>]) -> Vec<f64> {
    let points: Vec<DVector<f64>> = rows.iter().map(|row| DVector::from_row_slice(row)).collect();
    let mut radii = vec![f64::INFINITY; 1 << rows.len()];
    for subset in 1..radii.len() {
        let chosen: Vec<_> = points.iter().enumerate().filter(|(i, _)| subset >> i & 1 == 1).map(|(_, p)| p).collect();
        let edges = DMatrix::from_fn(rows[0].len(), chosen.len() - 1, |axis, i| chosen[i + 1][axis] - chosen[0][axis]);
        let gram = edges.transpose() * &edges;
        if chosen.len() > rows[0].len() + 1 || gram.determinant() <= 1e-12 * gram.diagonal().product() {
            continue;
        }
        let offset = &edges * (gram.clone().try_inverse().unwrap() * gram.diagonal() / 2.0);
        let covers = |point: &DVector<f64>| (point - chosen[0] - &offset).norm() <= offset.norm() + 1e-11;
        let covered: usize = points.iter().enumerate().map(|(i, point)| usize::from(covers(point)) << i).sum();
        for (_, radius) in radii.iter_mut().enumerate().filter(|(inner, _)| inner & !covered == 0) {
            *radius = radius.min(offset.norm());
        }
    }
    radii
}

/// The radius and weight of each subset in the region that `level` classes cover.
///
/// By the nerve theorem, an intersection of n classes counts the subsets with exactly those classes, each with the
/// sign (−1)^(size + n). The floor takes each such intersection with the weight ±C(n − 1, level − 1).
fn meetings(radii: &[f64], labels: &[u8], level: usize) -> Vec<(f64, i32)> {
    let meeting = |subset: usize| {
        let set = labels.iter().enumerate().fold(0u32, |set, (i, &y)| set | (subset as u32 >> i & 1) << y);
        let n = set.count_ones() as i32;
        let choices = (1..level as i32).fold(1, |product, i| product * (n - i) / i);
        let sign = if (subset.count_ones() as usize + level).is_multiple_of(2) { 1 } else { -1 };
        (n >= level as i32).then_some((radii[subset], sign * choices))
    };
    (1..radii.len()).filter_map(meeting).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn profiles_equal_brute_force(example in example(4..10), widening in prop::sample::select(vec![1.0, 2.0])) {
        let (grid, found) = example.run(widening);
        let radii = enclosing_radii(&example.rows);
        for (floor, level) in found.iter().zip(2..) {
            for (labels, curve) in example.labelings.iter().zip(&floor.curves) {
                let meetings = meetings(&radii, labels, level);
                let chi = |index| meetings.iter().filter(|m| m.0 <= grid.limit(index)).map(|m| m.1).sum();
                let expected: Profile = std::array::from_fn(chi);
                prop_assert_eq!(curve, &expected);
            }
            let onset = meetings(&radii, &example.labelings[0], level).iter().fold(f64::INFINITY, |r, m| r.min(m.0));
            match floor.onset {
                Some(radius) => prop_assert!((radius - onset).abs() < 1e-8),
                None => prop_assert!(onset > grid.limit(199)),
            }
        }
    }

    #[test]
    fn the_order_of_the_rows_is_of_no_account(example in example(10..40), turn in 1..10usize) {
        let mut reordered = example.clone();
        reordered.rows.rotate_left(turn);
        reordered.rows.reverse();
        for labels in &mut reordered.labelings {
            labels.rotate_left(turn);
            labels.reverse();
        }
        prop_assert_eq!(example.curves(), reordered.curves());
    }

    #[test]
    fn nor_is_a_rotation_a_shift_or_the_scale(example in example(10..40), seed: u32, decades in -100.0..100.0f64) {
        let (dims, mut stream, scale) = (example.rows[0].len(), Stream::new(seed, "turn", &[]), 10f64.powf(decades));
        let rotation = DMatrix::from_fn(dims, dims, |_, _| stream.unit() - 0.5).qr().q();
        let moved = |row: &Vec<f64>| (&rotation * DVector::from_row_slice(row)).iter().map(|x| scale * (x + 7.0)).collect();
        let turned = Example { rows: example.rows.iter().map(moved).collect(), ..example.clone() };
        prop_assert_eq!(example.curves(), turned.curves());
    }
}

#[test]
fn labelings_past_one_walk_get_the_same_curves() {
    // The first has too many words for one walk, and the second more sums than a term can name.
    for (points, count) in [(200, 400), (5, 7_400)] {
        let mut stream = Stream::new(0, "many", &[]);
        let rows: Vec<Vec<f64>> = (0..points).map(|_| vec![stream.unit()]).collect();
        let labelings = (0..count).map(|_| (0..points).map(|_| stream.below(10) as u8).collect()).collect();
        let many = Example { rows, classes: 10, labelings };
        let last = Example { labelings: many.labelings[count - 1..].to_vec(), ..many.clone() };
        for (all, alone) in many.curves().iter().zip(last.curves()) {
            assert_eq!(all[count - 1..], alone);
        }
    }
}

#[test]
fn the_largest_cloud_on_a_line_equals_a_count_of_its_gaps() {
    let mut stream = Stream::new(0, "line", &[]);
    let mut places: Vec<f64> = (0..MAX_POINTS).map(|_| stream.unit().powi(8)).collect();
    places.sort_by(f64::total_cmp);
    let labelings: Vec<Vec<u8>> = (0..40).map(|_| places.iter().map(|_| stream.below(2) as u8).collect()).collect();
    // Half of the points are within reach of each other, so frames are as long as they get.
    let growth = Growth { grid: Grid { r_max: 0.002 }, density_offset: false };
    let found = profiles(&Cloud::new(1, places.chunks(1)), 2, &labelings, growth, &|_| true).unwrap();
    for (labels, curve) in labelings.iter().zip(&found.floors[0].curves).step_by(13) {
        let sets = [0..=0, 1..=1, 0..=1].map(|set| {
            Vec::from_iter(places.iter().zip(labels).filter(|(_, class)| set.contains(*class)).map(|(place, _)| place))
        });
        let chi = |index| {
            let is_gap = |pair: &&[&f64]| pair[1] - pair[0] > 2.0 * growth.grid.limit(index);
            let [first, second, both] = sets.each_ref().map(|set| 1 + set.windows(2).filter(is_gap).count() as i32);
            first + second - both
        };
        assert_eq!(*curve, std::array::from_fn(chi));
    }
}

//! The engine against brute force on tiny clouds, and its invariances.

use eulerscope_core::profile::{Profile, Profiles, profiles};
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
    fn run(&self, widening: f64) -> (Grid, Profiles) {
        let cloud = Cloud::new(self.rows[0].len(), &self.rows);
        let grid = Grid { r_max: widening * Grid::spanning(&cloud).unwrap().r_max };
        (grid, profiles(&cloud, self.classes, &self.labelings, grid, &|_| true).unwrap())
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

/// The subsets that hold every class, with their signs: inclusion–exclusion over Čech complexes cancels the rest.
fn meetings<'a>(radii: &'a [f64], labels: &'a [u8], classes: usize) -> impl Iterator<Item = (f64, i32)> + 'a {
    let has_all = move |subset: &usize| {
        (0..classes as u8).all(|class| labels.iter().enumerate().any(|(i, &y)| y == class && subset >> i & 1 == 1))
    };
    let sign = move |subset: usize| if (subset.count_ones() as usize + classes).is_multiple_of(2) { 1 } else { -1 };
    (1..radii.len()).filter(has_all).map(move |subset| (radii[subset], sign(subset)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn profiles_equal_brute_force(example in example(4..10), widening in prop::sample::select(vec![1.0, 2.0])) {
        let (grid, found) = example.run(widening);
        let radii = enclosing_radii(&example.rows);
        for (labels, curve) in example.labelings.iter().zip(&found.curves) {
            let meetings: Vec<_> = meetings(&radii, labels, example.classes).collect();
            let chi = |index| meetings.iter().filter(|m| m.0 <= grid.limit(index)).map(|m| m.1).sum();
            let expected: Profile = std::array::from_fn(chi);
            prop_assert_eq!(curve, &expected);
        }
        let contact = meetings(&radii, &example.labelings[0], example.classes).fold(f64::INFINITY, |r, m| r.min(m.0));
        match found.first_contact {
            Some(radius) => prop_assert!((radius - contact).abs() < 1e-8),
            None => prop_assert!(contact > grid.limit(199)),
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
        prop_assert_eq!(example.run(1.0).1.curves, reordered.run(1.0).1.curves);
    }

    #[test]
    fn nor_is_a_rotation_a_shift_or_the_scale(example in example(10..40), seed: u32, decades in -100.0..100.0f64) {
        let (dims, mut stream, scale) = (example.rows[0].len(), Stream::new(seed, "turn", &[]), 10f64.powf(decades));
        let rotation = DMatrix::from_fn(dims, dims, |_, _| stream.unit() - 0.5).qr().q();
        let moved = |row: &Vec<f64>| (&rotation * DVector::from_row_slice(row)).iter().map(|x| scale * (x + 7.0)).collect();
        let turned = Example { rows: example.rows.iter().map(moved).collect(), ..example.clone() };
        prop_assert_eq!(example.run(1.0).1.curves, turned.run(1.0).1.curves);
    }
}

use eulerscope_core::controller::{NotFinite, Points, barcode, graph, measure};
use eulerscope_core::persistence::{Bar, Barcode, Edge, betti};
use eulerscope_core::random::Stream;
use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};

fn bars(points: &[Vec<f64>], neighbours: usize) -> Barcode {
    barcode(Points::Double(&points.concat(), points[0].len()), neighbours).unwrap().unwrap()
}

fn circle(count: usize) -> Vec<Vec<f64>> {
    (0..count).map(|place| TAU * place as f64 / count as f64).map(|angle| vec![angle.cos(), angle.sin()]).collect()
}

fn noise(count: usize, features: usize, stream: &mut Stream) -> Vec<Vec<f64>> {
    (0..count).map(|_| (0..features).map(|_| stream.normal()).collect()).collect()
}

fn immortal(bars: &[Bar]) -> usize {
    bars.iter().filter(|bar| bar.death.is_infinite()).count()
}

/// The rank modulo 2 of some columns, each the set of its ones.
fn rank(columns: impl Iterator<Item = BTreeSet<usize>>) -> usize {
    let mut basis: Vec<BTreeSet<usize>> = Vec::new();
    for mut column in columns {
        while let Some(other) = basis.iter().find(|other| other.last() == column.last()) {
            column = &column ^ other;
        }
        basis.extend((!column.is_empty()).then_some(column));
    }
    basis.len()
}

/// The rank of H₁(at `early`) → H₁(at `late`), and β₀ at `early`, from whole boundary matrices.
fn by_ranks(vertices: usize, edges: &[Edge], [early, late]: [f64; 2]) -> [usize; 2] {
    let find = |ends| edges.iter().position(|edge| edge.ends == ends && edge.length <= late);
    let triples = (0..vertices).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [[a, b], [a, c], [b, c]])));
    let triangles: Vec<BTreeSet<usize>> = triples.filter_map(|sides| sides.map(find).into_iter().collect()).collect();
    let present = || edges.iter().filter(|edge| edge.length <= early);
    let merging = rank(present().map(|edge| edge.ends.into()));
    let newer = |sides: &BTreeSet<usize>| sides.iter().copied().filter(|&side| edges[side].length > early).collect();
    let filled = rank(triangles.iter().cloned()) - rank(triangles.iter().map(newer));
    [present().count() - merging - filled, vertices - merging]
}

#[test]
fn the_bars_of_random_graphs_give_every_persistent_betti_number() {
    let (mut stream, mut lasting) = (Stream::new(0, "graphs", &[]), 0);
    for _ in 0..150 {
        let (vertices, density) = (1 + stream.below(13), stream.unit());
        let mut edges = Vec::new();
        for ends in (0..vertices).flat_map(|b| (0..b).map(move |a| [a, b])) {
            // Few lengths, so that many are equal.
            edges.extend((stream.unit() < density).then_some(Edge { ends, length: stream.below(6) as f64 }));
        }
        let found = Barcode::new(vertices, edges.clone());
        for [early, late] in (0..6).flat_map(|late| (0..=late).map(move |early| [early, late].map(f64::from))) {
            let loops = found.loops.iter().filter(|bar| bar.birth <= early && late < bar.death).count();
            assert_eq!([loops, betti(&found.components, early) as usize], by_ranks(vertices, &edges, [early, late]));
        }
        lasting += found.loops.len() - immortal(&found.loops);
    }
    assert!(lasting > 50, "only {lasting} loops were born and filled");
}

#[test]
fn a_circle_has_one_loop_from_its_side_to_a_third_of_the_way_round() {
    let chord = |steps: f64| (PI * steps / 90.0).sin();
    // Of the 4,005 distances, the median is the 2,003rd: 23 steps.
    let [side, third] = [1.0, 30.0].map(|steps| chord(steps) / chord(23.0));
    let Barcode { components, loops } = bars(&circle(90), 89);
    assert_eq!((components.len(), immortal(&components), loops.len()), (90, 1, 1));
    assert!(components[..89].iter().all(|bar| bar.birth == 0.0 && (bar.death - side).abs() < 1e-6));
    assert!((loops[0].birth - side).abs() < 1e-6 && (loops[0].death - third).abs() < 1e-6, "{loops:?}");
    // Fifteen neighbours do not reach so far.
    assert_eq!(bars(&circle(90), 15).loops, [Bar { death: f64::INFINITY, ..loops[0] }]);
}

#[test]
fn two_circles_have_two_components_and_two_loops() {
    let moved = circle(70).into_iter().map(|point| vec![point[0] + 9.0, point[1] + 9.0]);
    let Barcode { components, loops } = bars(&Vec::from_iter(circle(80).into_iter().chain(moved)), 15);
    assert_eq!([immortal(&components), immortal(&loops), loops.len()], [2, 2, 2]);
}

#[test]
fn separate_blobs_are_so_many_components_without_loops() {
    let mut points = noise(200, 5, &mut Stream::new(0, "blobs", &[]));
    points.iter_mut().enumerate().for_each(|(place, point)| point[place % 5] += 100.0);
    let Barcode { components, loops } = bars(&points, 15);
    assert_eq!([immortal(&components), betti(&components, 0.1) as usize], [5, 5]);
    assert!(loops.iter().all(|bar| bar.death < 0.1));
}

#[test]
fn duplicates_add_no_bars() {
    let once = noise(24, 3, &mut Stream::new(0, "duplicates", &[]));
    let thrice = [&once[..], &once, &once].concat();
    let [once, thrice] = [bars(&once, 23), bars(&thrice, 71)];
    assert!(!once.loops.is_empty());
    for (once, thrice) in [(once.components, thrice.components), (once.loops, thrice.loops)] {
        assert_eq!(once, thrice);
    }
}

#[test]
fn a_noisy_loop_in_500_dimensions_has_one_long_bar() {
    let mut stream = Stream::new(0, "loop", &[]);
    let (plane, mut points) = (noise(500, 2, &mut stream), noise(400, 500, &mut stream));
    for (point, on_circle) in points.iter_mut().zip(circle(400)) {
        for (value, axis) in point.iter_mut().zip(&plane) {
            *value = 0.1 * *value + axis[0] * on_circle[0] + axis[1] * on_circle[1];
        }
    }
    let Barcode { components, loops } = bars(&points, 15);
    assert_eq!([immortal(&components), immortal(&loops)], [1, 1]);
    assert!(loops.iter().all(|bar| bar.death.is_infinite() || bar.death - bar.birth < 0.05));
    assert_eq!([betti(&components, 0.5), betti(&loops, 0.5)], [1, 1]);
}

#[test]
fn equal_distances_go_to_the_earlier_point() {
    // The last three are pairs that keep to each other, and the first point is as far from 1 as from 2.
    let line = [0.0, 3.0, -3.0, 3.5, -3.5, 20.0, 20.5];
    let edges = graph(Points::Double(&line, 1), 1).unwrap().unwrap();
    assert_eq!(BTreeSet::from_iter(edges.iter().map(|edge| edge.ends)), [[0, 1], [1, 3], [2, 4], [5, 6]].into());
}

#[test]
fn units_offsets_and_constant_features_change_nothing() {
    let points = noise(100, 4, &mut Stream::new(0, "units", &[]));
    let changed = points.iter().flat_map(|x| [x[0] * 1e300, 0.1, x[1] * 1e-300, x[2] + 1e4, -x[3]]);
    let plain = measure(Points::Double(&points.concat(), 4), 15).unwrap();
    assert_eq!(measure(Points::Double(&Vec::from_iter(changed), 5), 15).unwrap(), plain);
    assert!(plain.beta1.iter().any(|&loops| loops > 0));
}

#[test]
fn constant_and_broken_layers_are_reported() {
    let constant = measure(Points::Single(&[0.1; 300], 3), 15).unwrap();
    assert_eq!((constant.constant, constant.beta0, constant.beta1), (true, [1; 32], [0; 32]));
    for (place, bad) in [(0, f32::NAN), (7, f32::NAN), (0, f32::INFINITY), (299, f32::NEG_INFINITY)] {
        let mut values = [0.1; 300];
        values[place] = bad;
        assert_eq!(measure(Points::Single(&values, 3), 15), Err(NotFinite));
    }
}

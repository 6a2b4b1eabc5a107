use eulerscope_core::persistence::mixup;
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Cloud};
use std::collections::{BTreeMap, BTreeSet};

type Bars = [Vec<[f64; 3]>; 2];

fn found(cloud: &Cloud, own: usize) -> Bars {
    let (own, other) = cloud.points().split_at(own);
    mixup(own, other, &|_| true).unwrap()
}

/// Every simplex of so many vertices among the first `count` points, each with its vertices descending, in order.
fn simplices(cloud: &Cloud, count: usize, vertices: usize) -> Vec<(f64, Vec<usize>)> {
    let mut all = vec![Vec::new()];
    for _ in 0..vertices {
        let grown =
            |old: &Vec<usize>| Vec::from_iter((0..*old.last().unwrap_or(&count)).map(|new| [old, &[new][..]].concat()));
        all = all.iter().flat_map(grown).collect();
    }
    let diameter = |simplex: &[usize]| {
        simplex.iter().flat_map(|&a| simplex.iter().map(move |&b| cloud.distance_sq(a, b).sqrt())).fold(0.0, f64::max)
    };
    let mut all: Vec<_> = all.into_iter().map(|simplex| (diameter(&simplex), simplex)).collect();
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

/// The textbook reduction of the whole boundary matrix, with the rows of the first `own` points moved to the front.
/// For each of those rows that becomes a pivot, its birth and its death.
fn reduced(cloud: &Cloud, own: usize, count: usize, degree: usize) -> BTreeMap<usize, [f64; 2]> {
    let mut rows = simplices(cloud, count, degree + 1);
    rows.sort_by_key(|(_, simplex)| simplex[0] >= own);
    let (mut by_pivot, mut bars) = (BTreeMap::<usize, BTreeSet<usize>>::new(), BTreeMap::new());
    for (death, simplex) in simplices(cloud, count, degree + 2) {
        let is_face = |&row: &usize| rows[row].1.iter().all(|vertex| simplex.contains(vertex));
        let mut column: BTreeSet<usize> = (0..rows.len()).filter(is_face).collect();
        while let Some(earlier) = column.last().and_then(|pivot| by_pivot.get(pivot)) {
            column = &column ^ earlier;
        }
        if let Some(&pivot) = column.last() {
            bars.insert(pivot, [rows[pivot].0, death]);
            by_pivot.insert(pivot, column);
        }
    }
    bars
}

fn plain(cloud: &Cloud, own: usize) -> Bars {
    [0, 1].map(|degree| {
        let image = reduced(cloud, own, cloud.points().len(), degree);
        let lasting = reduced(cloud, own, own, degree).into_iter().filter(|(_, [birth, death])| birth < death);
        lasting.map(|(row, [birth, death])| [birth, image[&row][1], death]).collect()
    })
}

#[test]
fn the_bars_are_those_of_a_plain_reduction() {
    let (mut stream, mut loops) = (Stream::new(0, "mixup", &[]), [0; 3]);
    for round in 0..240 {
        let (own, other, dims) = (1 + stream.below(16), stream.below(9), 1 + stream.below(5));
        // A coarse lattice makes ties and duplicates, within the clouds and between them.
        let mut coordinate = || if round % 2 == 0 { stream.normal() } else { stream.below(2 + round % 3) as f64 };
        let cloud = Cloud::new(dims, (0..own + other).map(|_| [(); 5].map(|()| coordinate())));
        let bars = found(&cloud, own);
        assert_eq!(bars, plain(&cloud, own), "round {round}");
        bars[1].iter().for_each(|bar| loops[usize::from(bar[0] < bar[1]) + usize::from(bar[1] == bar[2])] += 1);
    }
    assert!(loops.iter().all(|&count| count >= 10), "loops that vanish, shorten and stay: {loops:?}");
}

#[test]
fn sets_of_more_than_one_word_are_reduced_alike() {
    let mut stream = Stream::new(0, "words", &[]);
    let near: Vec<[f64; 3]> = (0..30).map(|_| [(); 3].map(|()| stream.normal())).collect();
    let far = (0..120).map(|place| [1e3 + f64::from(place), 0.0, 0.0]);
    let padded = Cloud::new(3, near[..18].iter().copied().chain(far).chain(near[18..].iter().copied()));
    let expected = plain(&Cloud::new(3, near), 18);
    assert!(expected[1].iter().any(|bar| bar[1] < bar[2]));
    assert_eq!(found(&padded, 18), expected);
}

#[test]
fn a_point_at_the_centre_fills_a_circle_at_its_radius() {
    let circle = (0..90).map(|place| std::f64::consts::TAU * f64::from(place) / 90.0).map(|t| [t.cos(), t.sin()]);
    let cloud = Cloud::new(2, circle.chain([[0.0; 2]]));
    let [components, loops] = found(&cloud, 90);
    assert!(components.len() == 89 && components.iter().all(|bar| bar[1] == bar[2]));
    assert!(loops.len() == 1 && (loops[0][1] - 1.0).abs() < 1e-12 && (loops[0][2] - 3f64.sqrt()).abs() < 1e-12);
    assert_eq!(mixup(cloud.points(), &[], &|_| false), Err(Cancelled));
}

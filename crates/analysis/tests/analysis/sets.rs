//! Triples, their null floor, and the spectrum.

use crate::support::{Quiet, blobs, pairs, request, series, session, shifted};
use eulerscope_core::order::median;
use eulerscope_types::{Projection, Settings};

#[test]
fn a_ratio_is_over_the_strongest_pair_at_the_triples_own_size() {
    let (rows, labels) = blobs(3);
    // Class 0 has 25 rows, and the others 30.
    let (rows, labels): (Vec<_>, Vec<_>) =
        rows.into_iter().zip(labels).enumerate().filter(|(i, r)| *i > 14 || r.1 > 0).map(|r| r.1).unzip();
    let (mut session, settings) = (session(&[&rows], &labels, &[]), Settings::for_triples());
    let triple = session.triples(&request("fc1", &[], &settings), &Quiet).unwrap().tests.remove(0);
    let alone = pairs(&mut session, "fc1", &[], &Settings { points: 25, ..settings }).tests;
    let strongest = alone.iter().map(|pair| pair.quotient.unwrap()).fold(0.0, f64::max);
    assert_eq!((triple.sizes, triple.ratio), (vec![25; 3], Some(triple.quotient.unwrap() / strongest)));
    let dominance = triple.dominance.unwrap();
    assert!(dominance.pairs.iter().map(|pair| pair.quotient).eq(alone.iter().map(|pair| pair.quotient)));
}

#[test]
fn with_its_own_projection_a_triple_lends_it_to_its_pairs() {
    let (rows, labels) = blobs(3);
    let mut session = session(&[&rows], &labels, &[]);
    // With three classes that are taken whole, the triple's rows are the layer's.
    let [own, shared] = [Projection::Pair, Projection::Layer].map(|projection| {
        let request = request("fc1", &[], &Settings { projection, ..Settings::for_triples() });
        session.triples(&request, &Quiet).unwrap().tests.remove(0).dominance
    });
    assert_eq!(own, shared);
}

#[test]
fn the_ten_largest_ratios_are_refined() {
    let (rows, labels) = blobs(6);
    let mut session = session(&[&rows], &labels, &[]);
    let mut at = |relabelings| {
        session.triples(&request("fc1", &[], &Settings { relabelings, ..Settings::for_triples() }), &Quiet).unwrap()
    };
    let mut both: Vec<_> = at(49).tests.into_iter().zip(at(999).tests).collect();
    both.sort_by(|a, b| b.0.ratio.unwrap().total_cmp(&a.0.ratio.unwrap()));
    assert_eq!(both.len(), 20);
    for (rank, (screened, sharp)) in both.into_iter().enumerate() {
        assert_eq!(screened.dominance.unwrap().refined.map(|refined| refined.ratio), sharp.ratio.filter(|_| rank < 10));
    }
}

#[test]
fn the_null_floor_is_the_papers() {
    let (rows, labels) = shifted(4, 100, 0.25);
    let settings = Settings { points: 100, dims: 5, relabelings: 49, ..Settings::for_triples() };
    let (_, floor) = session(&[&rows], &labels, &[]).null_floor(&series(&["fc1"], &[], &settings), &Quiet).unwrap();
    assert_eq!((floor.points, floor.gaussian.len(), floor.shuffled.len(), floor.ratios.len()), (100, 10, 10, 80));
    let gaussian = median(floor.ratios[..40].to_vec()).unwrap();
    println!("Gaussian median: {gaussian:.3}; all: {:?}", floor.pooled);
    assert!((0.85..=1.03).contains(&gaussian) && (0.85..=1.03).contains(&floor.pooled.median.unwrap()));
    assert!((floor.p.unwrap() - 1.0 / 21.0).abs() < 1e-12, "the layer lies below all 20 nulls");
}

#[test]
fn the_top_floor_of_three_classes_is_their_triple() {
    let (rows, labels) = blobs(3);
    let (mut session, request) = (session(&[&rows], &labels, &[]), request("fc1", &[], &Settings::for_triples()));
    let floors = session.spectrum(&request, &Quiet).unwrap().floors;
    let triple = session.triples(&request, &Quiet).unwrap().tests.remove(0);
    assert_eq!((&floors[1].profile, floors[1].quotient, floors[1].level), (&triple.profile, triple.quotient, 3));
    let pairs = session.pairs(&request, &Quiet).unwrap().tests;
    let contact = pairs.iter().map(|pair| pair.first_contact.unwrap()).fold(f64::INFINITY, f64::min);
    assert!((floors[0].onset.unwrap() - contact).abs() < 1e-12);
}

#[test]
fn a_spectrum_takes_five_classes_unless_told_and_ten_at_most() {
    let (rows, labels) = shifted(11, 8, 0.1);
    let mut session = session(&[&rows], &labels, &[]);
    let names: Vec<String> = (0..11).map(|class| class.to_string()).collect();
    let mut floors = |count: usize| {
        let classes: Vec<&str> = names[..count].iter().map(String::as_str).collect();
        let found = session.spectrum(&request("fc1", &classes, &Settings::for_spectrum(count)), &Quiet);
        found.map(|spectrum| spectrum.floors.len()).map_err(|error| error.to_string())
    };
    assert_eq!(
        [floors(0), floors(10), floors(11)],
        [Ok(4), Ok(9), Err("A spectrum takes from 2 to 10 classes, not 11.".into())]
    );
}

#[test]
fn the_gaussian_null_has_no_more_dimensions_than_the_layer() {
    let (rows, labels) = blobs(4);
    let mut session = session(&[&rows.iter().map(|row| row[..2].to_vec()).collect::<Vec<_>>()], &labels, &[]);
    let mut at = |dims| {
        session.null_floor(&series(&["fc1"], &[], &Settings { dims, ..Settings::for_triples() }), &Quiet).unwrap().1
    };
    assert_eq!(at(4).gaussian, at(2).gaussian);
}

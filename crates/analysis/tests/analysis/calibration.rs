//! On classes that do not differ, each tail rejects at about its level.

use crate::support::{compared, noise, pairs, resnet, session};
use eulerscope_core::random::Stream;
use eulerscope_types::{Sample, Settings};

const REPLICATES: u32 = 500;
const ROWS_PER_CLASS: usize = 50;
const BOUNDS: [(f64, usize, usize); 3] = [(0.01, 0, 14), (0.05, 11, 42), (0.10, 29, 73)];

fn miscalibrated(repeats_per_class: usize, sample: Sample) -> Vec<(f64, usize)> {
    let replicate = |seed: u32| {
        let mut rows = noise(2 * ROWS_PER_CLASS, 12, &mut Stream::new(seed, "null", &[]));
        // As oversampling does: each class repeats some of its own rows.
        for class in rows.chunks_mut(ROWS_PER_CLASS) {
            (0..repeats_per_class).for_each(|row| class[ROWS_PER_CLASS - 1 - row] = class[row].clone());
        }
        let labels: Vec<usize> = (0..rows.len()).map(|row| row / ROWS_PER_CLASS).collect();
        let settings = Settings { seed, sample, ..Settings::default() };
        let test = pairs(&mut session(&[&rows], &labels, &[]), "fc1", &[], &settings).tests.remove(0);
        [test.p_down.unwrap(), test.p_up.unwrap()]
    };
    out_of_bounds(&format!("{repeats_per_class} repeats, {sample:?}"), replicate)
}

/// The levels, and the places among a replicate's p-values, at which the count of rejections is out of bounds.
fn out_of_bounds<const N: usize>(title: &str, replicate: impl FnMut(u32) -> [f64; N]) -> Vec<(f64, usize)> {
    let p_values: Vec<[f64; N]> = (0..REPLICATES).map(replicate).collect();
    let mut faults = Vec::new();
    for (level, least, most) in BOUNDS {
        let counts: [usize; N] = std::array::from_fn(|tail| p_values.iter().filter(|p| p[tail] <= level).count());
        println!("{title}, level {level}: {counts:?}");
        faults.extend((0..N).filter(|&tail| !(least..=most).contains(&counts[tail])).map(|tail| (level, tail)));
    }
    faults
}

#[test]
fn independent_rows() {
    assert_eq!(miscalibrated(0, Sample::Random), []);
}

#[test]
fn a_tenth_of_the_rows_repeated() {
    assert_eq!(miscalibrated(ROWS_PER_CLASS / 10, Sample::Random), []);
}

#[test]
fn the_same_repeats_break_it_when_they_are_kept() {
    assert!(miscalibrated(ROWS_PER_CLASS / 10, Sample::All).contains(&(0.05, 0)));
}

#[test]
fn the_paired_test_between_independent_noise() {
    let labels: Vec<usize> = (0..320).map(|row| row % 2).collect();
    let replicate = |seed: u32| {
        let [before, after] = ["before", "after"].map(|side| noise(320, 3, &mut Stream::new(seed, side, &[])));
        let settings = Settings { seed, ..Settings::default() };
        [compared(&mut session(&[&before, &after], &labels, &[]), ["fc1", "fc2"], &[], &settings).tests[0]
            .quotient
            .p
            .unwrap()]
    };
    assert_eq!(out_of_bounds("paired, noise", replicate), []);
}

/// The overlap mass fails here, which is why no verdict rests on it.
#[test]
fn the_paired_test_between_real_layers_with_shuffled_labels() {
    let mut session = resnet();
    let replicate = |seed: u32| {
        let settings = Settings { seed, shuffle_labels: true, ..Settings::default() };
        let test = compared(&mut session, ["stem", "layer2"], &["4", "9"], &settings).tests.remove(0);
        [test.quotient.p.unwrap(), test.scale_free.p.unwrap()]
    };
    assert_eq!(out_of_bounds("paired, real layers", replicate), [(0.01, 1), (0.05, 1), (0.10, 1)]);
}

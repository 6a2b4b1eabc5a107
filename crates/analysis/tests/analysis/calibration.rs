//! On classes that do not differ, each tail rejects at about its level.

use crate::support::{noise, pairs, session};
use eulerscope_core::random::Stream;
use eulerscope_types::{Sample, Settings};

const REPLICATES: u32 = 500;
const ROWS_PER_CLASS: usize = 50;
const BOUNDS: [(f64, usize, usize); 3] = [(0.01, 0, 14), (0.05, 11, 42), (0.10, 29, 73)];

/// The levels and tails at which the count of rejections is out of bounds.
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
    let p_values: Vec<[f64; 2]> = (0..REPLICATES).map(replicate).collect();
    let mut faults = Vec::new();
    for (level, least, most) in BOUNDS {
        let counts = [0, 1].map(|tail| p_values.iter().filter(|p| p[tail] <= level).count());
        println!("{repeats_per_class} repeats, {sample:?}, level {level}: {counts:?}");
        faults.extend((0..2).filter(|&tail| !(least..=most).contains(&counts[tail])).map(|tail| (level, tail)));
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

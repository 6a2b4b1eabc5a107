//! Profiles against GUDHI's. `CASES` names another folder written by `tests/reference/make_cases.py`.

use eulerscope_core::Cloud;
use eulerscope_core::permutation::{self, Labelings};
use eulerscope_core::profile::Growth;
use eulerscope_core::random::Stream;
use eulerscope_types::Settings;
use serde_json::{Map, Value, json};
use std::fs::read_to_string;

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/reference");

/// Each case's name, expected values, cloud, class sizes and growth.
fn cases(folder: &str, expected: &str) -> Vec<(String, Value, Cloud, Vec<usize>, Growth)> {
    let cases: Map<String, Value> = serde_json::from_str(&read_to_string(expected).unwrap()).unwrap();
    assert_eq!(cases.len(), 23);
    let load = |(name, expected): (String, Value)| {
        let text = read_to_string(format!("{folder}/{name}.csv")).unwrap();
        let numbers = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let rows: Vec<Vec<f64>> = text.lines().skip(1).map(numbers).collect();
        let cloud = Cloud::new(rows[0].len() - 1, rows.iter().map(|row| &row[1..]));
        let growth = permutation::growth(&cloud, &Settings::default(), 1.0).unwrap();
        (name, expected, cloud, rows.chunk_by(|a, b| a[0] == b[0]).map(<[_]>::len).collect(), growth)
    };
    cases.into_iter().map(load).collect()
}

fn labelings(sizes: &[usize], relabelings: usize) -> Labelings {
    Labelings::new(sizes, relabelings, Stream::new(0, "test", &[]))
}

#[test]
fn every_case_has_the_reference_profile() {
    let folder = std::env::var("CASES").unwrap_or(format!("{REFERENCE}/cases"));
    for (name, expected, cloud, sizes, growth) in cases(&folder, &format!("{folder}/expected.json")) {
        for relabelings in [0, 70] {
            let (test, _) = permutation::test(&cloud, &labelings(&sizes, relabelings), growth, &|_| true).unwrap();
            assert_eq!(json!(test.profile), expected["profile"], "{name}");
            for (key, value) in [("r_max", test.r_max), ("mass", test.mass), ("first_contact", test.first_contact)] {
                if let Some(expected) = expected[key].as_f64() {
                    assert!((value.unwrap() - expected).abs() <= 1e-12 * expected, "{name}: {key}");
                }
            }
            if let Some(guard) = expected["guard"].as_bool() {
                assert_eq!(test.guard, guard, "{name}");
            }
        }
    }
}

#[test]
fn every_case_has_the_reference_density_offset_and_spectrum() {
    let stored = cases(&format!("{REFERENCE}/cases"), &format!("{REFERENCE}/variants.expected.json"));
    for (name, expected, cloud, sizes, growth) in stored {
        let (labelings, offset) = (labelings(&sizes, 3), Growth { density_offset: true, ..growth });
        let (test, _) = permutation::test(&cloud, &labelings, offset, &|_| true).unwrap();
        assert_eq!(json!(test.profile), expected["density_offset"], "{name}");
        if sizes.len() > 2 {
            let floors = permutation::spectrum(&cloud, &labelings, growth, &|_| true).unwrap();
            assert_eq!(
                json!(floors.iter().map(|floor| &floor.profile).collect::<Vec<_>>()),
                expected["spectrum"],
                "{name}"
            );
        }
    }
}

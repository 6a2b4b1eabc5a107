//! Profiles against GUDHI's. `CASES` names another folder written by `tests/reference/make_cases.py`.

use eulerscope_core::random::Stream;
use eulerscope_core::{Cloud, permutation};
use serde_json::{Map, Value, json};
use std::fs::read_to_string;
use std::path::PathBuf;

#[test]
fn every_case_has_the_reference_profile() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/reference/cases");
    let folder = PathBuf::from(std::env::var("CASES").unwrap_or(stored.into()));
    let cases: Map<String, Value> =
        serde_json::from_str(&read_to_string(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(cases.len(), 23);
    for (name, expected) in cases {
        let text = read_to_string(folder.join(format!("{name}.csv"))).unwrap();
        let numbers = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let rows: Vec<Vec<f64>> = text.lines().skip(1).map(numbers).collect();
        let sizes: Vec<usize> = rows.chunk_by(|a, b| a[0] == b[0]).map(<[_]>::len).collect();
        let cloud = Cloud::new(rows[0].len() - 1, rows.iter().map(|row| &row[1..]));
        for relabelings in [0, 70] {
            let stream = &mut Stream::new(0, "test", &[]);
            let (test, _) = permutation::test(&cloud, &sizes, None, relabelings, stream, &|_| true).unwrap();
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

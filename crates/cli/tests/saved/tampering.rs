use crate::support::{Unpacked, sources};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// What `docs/sharing.md` says that only the sources can vouch for.
const OF_ROWS: [&str; 11] = [
    "/projection/",
    "/unprojected/",
    "/confusions",
    "/scatter/",
    "/summary/effective_rank",
    "/summary/scale_window",
    "/summary/ambient_",
    "/summary/tightness",
    "/floor/",
    "/rankings/",
    "/ids/",
];

/// The first value at each path, whatever its indices.
fn leaves(value: &Value, pointer: String, pattern: String, found: &mut BTreeMap<String, String>) {
    match value {
        Value::Object(fields) => fields.iter().filter(|(key, _)| *key != "request").for_each(|(key, field)| {
            leaves(field, format!("{pointer}/{key}"), format!("{pattern}/{key}"), found);
        }),
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| {
            leaves(item, format!("{pointer}/{index}"), format!("{pattern}/"), found);
        }),
        Value::Null => {}
        _ => drop(found.entry(pattern).or_insert(pointer)),
    }
}

fn nudged(value: &Value) -> Value {
    match value {
        Value::Bool(value) => json!(!value),
        Value::String(text) if text == "untestable" => json!("not_certified"),
        Value::String(_) => json!("untestable"),
        _ => value.as_i64().map_or_else(|| json!(value.as_f64().unwrap() * 0.999_999 + 1e-8), |whole| json!(whole + 1)),
    }
}

#[test]
fn no_changed_result_passes_unless_it_is_of_the_rows_and_the_sources_are_absent() {
    let (mut caught, mut needed_sources) = (0, 0);
    for kind in ["pairs", "triples", "spectrum", "compare", "depth"] {
        let (saved, mut found) = (Unpacked::only(kind), BTreeMap::new());
        assert!(saved.verify(&[]).unwrap().passed);
        leaves(&saved.document["analysis"]["sections"][0], "/analysis/sections/0".into(), String::new(), &mut found);
        for (pattern, pointer) in found {
            let changed = saved.with(&pointer, nudged(saved.document.pointer(&pointer).unwrap()));
            match changed.verify(&[]) {
                Ok(verification) if verification.passed => {
                    assert!(OF_ROWS.iter().any(|part| pattern.contains(part)), "{pattern} passed");
                    assert!(!changed.verify(&sources()).unwrap().passed, "{pattern} passed with the sources");
                    needed_sources += 1;
                }
                outcome => caught += usize::from(outcome.is_ok()),
            }
        }
    }
    assert!(caught > 150 && needed_sources > 20, "{caught}, {needed_sources}");
}

#[test]
fn sections_without_clouds_are_run_again_from_the_sources() {
    let changes = [
        ("null_floor", "floor/gaussian/0"),
        ("redraws", "spreads/0/mean"),
        ("stability", "cells/0/points_taken"),
        ("controller", "report/checks/0/advice/simplification/com"),
    ];
    for (kind, path) in changes {
        let (saved, pointer) = (Unpacked::only(kind), format!("/analysis/sections/0/{kind}/{path}"));
        let changed = saved.with(&pointer, nudged(saved.document.pointer(&pointer).unwrap()));
        assert!(changed.verify(&[]).unwrap().passed && !changed.verify(&sources()).unwrap().passed, "{kind}");
    }
}

#[test]
fn a_changed_cloud_fails() {
    for kind in ["pairs", "triples", "null_floor", "spectrum", "compare", "depth"] {
        assert!(!Unpacked::only(kind).with_coordinate(3, |x| x + 2.0).verify(&[]).unwrap().passed, "{kind}");
    }
    // The last bit moves no certificate, and only the sources tell.
    let found = Unpacked::only("spectrum").with_coordinate(3, f64::next_up).verify(&sources()).unwrap();
    assert_eq!(found.sections[1].differences[0].place, "clouds[epoch_2/fc2][ant, bee, cat, dog][1]");
}

#[test]
fn changed_settings_fail() {
    let saved = Unpacked::only("pairs");
    let changes = [
        ("seed", json!(1)),
        ("fdr", json!(0.01)),
        ("dims", json!(1)),
        ("points", json!(19)),
        ("projection", json!("layer")),
    ];
    for (setting, value) in changes {
        let changed = saved.with(&format!("/analysis/sections/0/pairs/request/settings/{setting}"), value);
        assert!(!changed.verify(&[]).unwrap().passed, "{setting}");
    }
}

#[test]
fn certificates_without_their_clouds_pass_only_with_the_sources() {
    let bare = Unpacked::only("spectrum").with("/clouds/0", json!([]));
    assert!(!bare.verify(&[]).unwrap().passed && bare.verify(&sources()).unwrap().passed);
    let changed = bare.with("/analysis/sections/0/spectrum/spectrum/floors/0/quotient", json!(0.5));
    assert!(!changed.verify(&sources()).unwrap().passed);
}

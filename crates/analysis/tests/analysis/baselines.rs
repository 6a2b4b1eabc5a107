use crate::references::reference;
use crate::support::{Quiet, blobs, mapped, resnet, series, session, shifted};
use eulerscope_analysis::Session;
use eulerscope_types::{BASELINE_ROWS, Baselines, Sample, Settings};
use serde_json::from_value;

/// With the least work on the tests.
fn baselines(session: &mut Session, layers: &[&str], classes: &[&str], points: usize) -> Vec<Option<Baselines>> {
    let settings = Settings {
        points,
        dims: 1,
        sample: Sample::First,
        relabelings: 0,
        fold_relabelings: 0,
        folds: 2,
        ..Settings::default()
    };
    let depth = session.depth(&series(layers, classes, &settings), &Quiet).unwrap();
    depth.layers.into_iter().map(|layer| layer.summary?.baselines).collect()
}

/// A row that lies on a boundary of the probe may fall on either side.
fn assert_close(found: &Baselines, expected: &Baselines) {
    let [[hits, nc1, cka], [expected_hits, expected_nc1, expected_cka]] = [found, expected]
        .map(|one| [(one.probe_accuracy.unwrap() * one.rows as f64).round(), one.nc1.unwrap(), one.cka.unwrap()]);
    let errors = (nc1 / expected_nc1 - 1.0).abs() + (cka - expected_cka).abs();
    let close = (hits - expected_hits).abs() <= 1.0 && errors < 1e-8;
    assert!(close && found.rows == expected.rows, "{found:?} for {expected:?}");
}

#[test]
fn they_equal_scikit_learn_and_numpy_in_narrow_and_in_wide_layers() {
    let mut session = resnet();
    for case in reference("baselines.expected.json").as_array().unwrap() {
        let [layers, classes] = ["layers", "classes"]
            .map(|key| Vec::from_iter(case[key].as_array().unwrap().iter().map(|name| name.as_str().unwrap())));
        let found = baselines(&mut session, &layers, &classes, from_value(case["points"].clone()).unwrap());
        for (found, expected) in found.iter().zip(case["baselines"].as_array().unwrap()) {
            assert_close(found.as_ref().unwrap(), &from_value(expected.clone()).unwrap());
        }
    }
}

#[test]
fn extreme_units_change_neither_nc1_nor_cka_and_the_probe_still_learns() {
    let (rows, labels) = shifted(3, 30, 1.0);
    let [vast, tiny] = [1e200, 1e-200].map(|unit| mapped(&rows, |_, _, x| (x + 5.0) * unit));
    let found = baselines(&mut session(&[&vast, &tiny, &rows], &labels, &[]), &["fc1", "fc2", "fc3"], &[], 30);
    let expected = Baselines { rows: 90, probe_accuracy: Some(1.0), cka: Some(1.0), ..found[2].clone().unwrap() };
    found.iter().for_each(|found| assert_close(found.as_ref().unwrap(), &expected));
}

#[test]
fn a_constant_or_broken_layer_has_none_and_spares_the_others() {
    let (rows, labels) = blobs(3);
    let (constant, broken) =
        (mapped(&rows, |_, _, _| 0.1), mapped(&rows, |row, _, x| if row == 3 { f64::NAN } else { x }));
    let found = baselines(&mut session(&[&constant, &rows, &broken], &labels, &[]), &["fc1", "fc2", "fc3"], &[], 30);
    assert_eq!([&found[0], &found[2]], [&Some(Baselines { rows: 90, ..Baselines::default() }), &None]);
    assert!(found[1].as_ref().is_some_and(|found| found.nc1.is_some() && found.cka.is_none()));
}

#[test]
fn the_rows_are_bounded_and_a_class_of_one_row_is_only_missed() {
    let (rows, mut labels) = shifted(2, 1_100, 1.0);
    labels[0] = 2;
    let found = baselines(&mut session(&[&rows], &labels, &[]), &["fc1"], &[], 1_100).remove(0).unwrap();
    let rows = 2 * (BASELINE_ROWS / 3) + 1;
    assert_eq!((found.rows, found.probe_accuracy), (rows, Some((rows - 1) as f64 / rows as f64)));
}

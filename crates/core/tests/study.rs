//! The statistics of a study, against scikit-learn and SciPy.

use eulerscope_core::flips::Flips;
use eulerscope_core::random::Stream;
use eulerscope_core::{order, paired, ridge};
use eulerscope_types::SIGN_FLIPS;
use serde_json::Value;

fn cases(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../../../tests/reference/study.expected.json")).unwrap();
    all[kind].as_array().unwrap().clone()
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

fn assert_near(found: &[f64], expected: &Value, tolerance: f64) {
    let expected = numbers(expected);
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < tolerance), "{found:?} for {expected:?}");
}

#[test]
fn nested_leave_one_out_ridge_is_scikit_learns() {
    for case in cases("ridge") {
        let rows: Vec<Vec<f64>> = serde_json::from_value(case["rows"].clone()).unwrap();
        let expected = case["targets"].as_array().unwrap();
        let targets: Vec<Vec<f64>> = expected.iter().map(|target| numbers(&target["actual"])).collect();
        let found = ridge::leave_one_out(&rows, &targets, &|_| true).unwrap();
        assert_eq!(found.len(), 3);
        for ((actual, predicted), expected) in targets.iter().zip(found).zip(expected) {
            assert_near(&predicted, &expected["predicted"], 1e-7);
            let scores = [ridge::r2(actual, &predicted), order::spearman(actual, &predicted).unwrap()];
            assert_near(&scores, &Value::from([expected["r2"].clone(), expected["spearman"].clone()]), 1e-7);
        }
    }
}

#[test]
fn constant_features_predict_the_mean_of_the_others() {
    let found = ridge::leave_one_out(&vec![vec![0.1, 7.0]; 4], &[vec![0.0, 3.0, 6.0, 9.0]], &|_| true);
    assert_eq!(found.unwrap(), [[6.0, 5.0, 4.0, 3.0]]);
}

#[test]
fn sign_flips_are_scipys_exactly_up_to_14_matches_and_nearly_past_that() {
    for case in cases("flips") {
        let (before, after, exact) = (numbers(&case["before"]), numbers(&case["after"]), case["p"].as_f64().unwrap());
        let (count, mut stream) = (before.len(), Stream::new(0, "test", &[]));
        let flips = Flips::at_most(SIGN_FLIPS, count, &mut stream);
        let test = paired::test_under(&flips, before, after);
        let (tolerance, least) = match count {
            ..=14 => (1e-12, 2.0 / f64::from(1 << count)),
            _ => (4.0 * (exact / SIGN_FLIPS as f64).sqrt(), 1.0 / 20_000.0),
        };
        assert!((test.p.unwrap() - exact).abs() < tolerance, "{count}: {:?} for {exact}", test.p);
        assert_eq!(flips.least_p(), least);
        assert_near(&test.interval.unwrap(), &case["interval"], 1e-6);
    }
}

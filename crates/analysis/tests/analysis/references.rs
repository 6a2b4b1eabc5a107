//! Real layers against GUDHI, scikit-learn and the paper.

use crate::support::{Quiet, pairs, session};
use eulerscope_analysis::{Input, Session};
use eulerscope_core::pca::{Axes, Row};
use eulerscope_core::random::Stream;
use eulerscope_core::{order, permutation};
use eulerscope_files::Dataset;
use eulerscope_types::{Projection, Sample, Settings, Test, Verdict};
use serde_json::{Value, json};

const RESNET: &str = "www/samples/resnet18.npz";

fn path(name: &str) -> String {
    format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))
}

fn input(name: &str) -> [Input; 1] {
    [Input::from_path(path(name), name.rsplit('/').next().unwrap()).unwrap()]
}

fn reference(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(path(&format!("tests/reference/{name}"))).unwrap()).unwrap()
}

fn whole_numbers(list: &Value) -> Vec<usize> {
    serde_json::from_value(list.clone()).unwrap()
}

fn all_rows(dataset: &Dataset, layer: &str) -> Vec<Vec<f64>> {
    let (reading, mut rows) = (dataset.reading(), Vec::new());
    let layer = reading.layers.iter().position(|info| info.name == layer).unwrap();
    let numbers: Vec<usize> = (0..reading.rows).collect();
    dataset.read_rows(layer, &numbers, &mut |_| true, &mut |_, values| rows.push(values.to_vec())).unwrap();
    rows
}

fn assert_exact(test: &Test, expected: &Value) {
    let found = json!(test);
    for key in ["profile", "guard"].into_iter().filter(|key| !expected[key].is_null()) {
        assert_eq!(found[key], expected[key], "{key} of {:?}", test.classes);
    }
    for key in ["r_max", "mass", "first_contact"].into_iter().filter(|key| !expected[key].is_null()) {
        let ratio = found[key].as_f64().unwrap() / expected[key].as_f64().unwrap();
        assert!((ratio - 1.0).abs() < 1e-7, "{key} of {:?}", test.classes);
    }
}

#[test]
fn the_papers_mnist_table_is_reproduced() {
    let dataset = Dataset::open(&input("tests/reference/mnist_rows.npz"), &[], &mut |_| true).unwrap();
    let (pixels, ids) = (all_rows(&dataset, "pixels"), dataset.ids().unwrap());
    let ids: Vec<usize> = ids.iter().map(|id| id.parse().unwrap()).collect();
    let (settings, published) =
        (Settings { sample: Sample::All, ..Settings::default() }, reference("mnist_pairs.json"));
    let (mut tests, mut confusions, mut widest_gap) = (Vec::new(), Vec::new(), 0.0);
    for pair in published.as_array().unwrap() {
        let image = |row: &usize| pixels[ids.binary_search(row).unwrap()].iter().map(|pixel| pixel / 255.0).collect();
        let rows: Vec<Vec<f64>> = whole_numbers(&pair["rows"]).iter().map(image).collect();
        let labels: Vec<usize> = whole_numbers(&pair["digits"]).iter().flat_map(|&digit| [digit; 200]).collect();
        let test = pairs(&mut session(&[&rows], &labels, &[]), "fc1", &[], &settings).tests.remove(0);
        assert_exact(&test, &pair["exact"]);
        let gap = (test.quotient.unwrap() - pair["published"]["quotient"].as_f64().unwrap()).abs();
        widest_gap = gap.max(widest_gap);
        confusions.push(pair["published"]["confusions"].as_f64().unwrap());
        tests.push(test);
    }
    eulerscope_core::family::judge(&mut tests, &settings);
    assert_eq!(tests.iter().filter(|test| test.verdict == Some(Verdict::Separated)).count(), 45);
    let quotients: Vec<f64> = tests.iter().map(|test| test.quotient.unwrap()).collect();
    let spearman = order::spearman(&quotients, &confusions).unwrap();
    println!("Spearman: {spearman:.3}; widest gap to a published quotient: {widest_gap:.4}");
    assert!(spearman >= 0.80 && widest_gap <= 0.015);
}

#[test]
fn resnet_pairs_and_triples_have_the_reference_profiles() {
    let mut session = Session::open(&input(RESNET), &[], &Quiet).unwrap();
    let dataset = Dataset::open(&input(RESNET), &[], &mut |_| true).unwrap();
    let settings = Settings { projection: Projection::Layer, sample: Sample::First, ..Settings::default() };
    let expected = reference("activations.expected.json");
    assert_eq!(expected["tests"].as_array().unwrap().len(), 9);
    for expected in expected["tests"].as_array().unwrap() {
        let (layer, classes) = (expected["layer"].as_str().unwrap(), whole_numbers(&expected["classes"]));
        let test = if let [a, b] = classes[..] {
            pairs(&mut session, layer, &[&a.to_string(), &b.to_string()], &settings).tests.remove(0)
        } else {
            let rows: Vec<Row> = all_rows(&dataset, layer).iter().map(|row| Row::new(row)).collect();
            let axes = Axes::fit(&rows.iter().collect::<Vec<_>>(), None, 4, &|_| true).unwrap();
            let labelled = || rows.iter().zip(dataset.labels().unwrap());
            let of = |&class: &usize| labelled().filter(move |&(_, &y)| y as usize == class).map(|(row, _)| row);
            let (cloud, _) = axes.project(&classes.iter().flat_map(of).collect::<Vec<_>>());
            permutation::test(&cloud, &[200; 3], None, 49, &mut Stream::new(0, "test", &[]), &|_| true).unwrap().0
        };
        assert_exact(&test, expected);
    }
}

#[test]
fn cheap_statistics_equal_scikit_learn() {
    let mut session = Session::open(&input(RESNET), &[], &Quiet).unwrap();
    let settings = Settings { points: 100, sample: Sample::First, relabelings: 0, ..Settings::default() };
    for case in reference("statistics.expected.json").as_array().unwrap() {
        let classes = [0, 1].map(|side| case["classes"][side].as_str().unwrap());
        let found = json!(pairs(&mut session, case["layer"].as_str().unwrap(), &classes, &settings).tests[0]);
        for (key, expected) in case["values"].as_object().unwrap() {
            let (found, expected) = (found.pointer(key).unwrap().as_f64().unwrap(), expected.as_f64().unwrap());
            assert!((found - expected).abs() < 1e-8, "{} {classes:?} {key}: {found} for {expected}", case["layer"]);
        }
    }
}

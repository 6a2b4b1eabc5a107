//! Real layers against GUDHI, scikit-learn and the paper.

use crate::support::{Quiet, RESNET, Witness, compared, input, pairs, path, request, resnet, series, session};
use eulerscope_analysis::Session;
use eulerscope_core::order;
use eulerscope_core::random::Stream;
use eulerscope_files::Dataset;
use eulerscope_types::{Projection, Sample, Settings, Test, Verdict};
use serde_json::{Value, json};

pub fn reference(name: &str) -> Value {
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

/// Each of the paper's pairs, as a data set of its own.
fn mnist_pairs() -> impl Iterator<Item = (Value, Session)> {
    let dataset = Dataset::open(&[input("tests/reference/mnist_rows.npz")], &[], &mut |_| true).unwrap();
    let pixels = all_rows(&dataset, "pixels");
    let ids: Vec<usize> = dataset.ids().unwrap().iter().map(|id| id.parse().unwrap()).collect();
    reference("mnist_pairs.json").as_array().unwrap().clone().into_iter().map(move |pair| {
        let image = |row: &usize| pixels[ids.binary_search(row).unwrap()].iter().map(|pixel| pixel / 255.0).collect();
        let rows: Vec<Vec<f64>> = whole_numbers(&pair["rows"]).iter().map(image).collect();
        let labels: Vec<usize> = whole_numbers(&pair["digits"]).iter().flat_map(|&digit| [digit; 200]).collect();
        (pair, session(&[&rows], &labels, &[]))
    })
}

#[test]
fn the_density_offset_hardly_moves_an_mnist_quotient() {
    let gaps = mnist_pairs().map(|(_, mut session)| {
        let [plain, offset] = [false, true].map(|density_offset| {
            let settings = Settings { relabelings: 9, density_offset, ..Settings::default() };
            pairs(&mut session, "fc1", &[], &settings).tests[0].quotient.unwrap()
        });
        (plain - offset).abs()
    });
    let widest = gaps.fold(0.0, f64::max);
    println!("widest move: {widest:.4}");
    assert!(widest > 0.0 && widest <= 0.05);
}

#[test]
fn the_papers_mnist_table_is_reproduced() {
    let settings = Settings { sample: Sample::All, ..Settings::default() };
    let (mut tests, mut confusions, mut widest_gap) = (Vec::new(), Vec::new(), 0.0);
    for (pair, mut session) in mnist_pairs() {
        let test = pairs(&mut session, "fc1", &[], &settings).tests.remove(0);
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

fn as_in_the_references() -> Settings {
    Settings { projection: Projection::Layer, sample: Sample::First, relabelings: 0, ..Settings::default() }
}

#[test]
fn resnet_pairs_and_triples_have_the_reference_profiles() {
    let (mut session, expected) = (resnet(), reference("activations.expected.json"));
    assert_eq!(expected["tests"].as_array().unwrap().len(), 9);
    for expected in expected["tests"].as_array().unwrap() {
        let settings = Settings { dims: expected["dims"].as_u64().unwrap() as usize, ..as_in_the_references() };
        let mut request = request(expected["layer"].as_str().unwrap(), &[], &settings);
        let classes =
            request.classes.insert(whole_numbers(&expected["classes"]).iter().map(usize::to_string).collect());
        let analysis = if classes.len() == 2 { Session::pairs } else { Session::triples };
        assert_exact(&analysis(&mut session, &request, &Quiet).unwrap().tests[0], expected);
    }
}

#[test]
fn folds_have_the_reference_masses() {
    let files = [0, 1, 2, 10].map(|epoch| input(&format!("www/samples/mlp_run/epoch_{epoch}.npz")));
    let (mut session, expected) = (Session::open(&files, &[], &Quiet).unwrap(), reference("activations.expected.json"));
    assert_eq!(expected["folds"].as_array().unwrap().len(), 8);
    for expected in expected["folds"].as_array().unwrap() {
        let layer = expected["file"].as_str().unwrap().replace("mlp_run/", "").replace(".npz", "/fc3");
        let classes = [0, 1].map(|side| expected["classes"][side].to_string());
        let found =
            compared(&mut session, ["epoch_0/fc3", &layer], &[&classes[0], &classes[1]], &as_in_the_references());
        let found = &found.tests[0].scale_free.after;
        assert_eq!(found.len(), 8);
        for (found, expected) in found.iter().zip(expected["scale_free"].as_array().unwrap()) {
            assert!((found - expected.as_f64().unwrap()).abs() < 1e-9, "{layer} {classes:?}");
        }
    }
}

#[test]
fn the_top_examples_are_the_swapped_labels() {
    let dataset = Dataset::open(&[input(RESNET)], &[], &mut |_| true).unwrap();
    let labelled = all_rows(&dataset, "layer4").into_iter().zip(dataset.labels().unwrap());
    let (rows, labels): (Vec<_>, Vec<_>) = labelled.filter(|row| *row.1 < 2).map(|(row, &y)| (row, y as usize)).unzip();
    for seed in 0..5 {
        let (mut order, mut labels) = ((0..400).collect::<Vec<usize>>(), labels.clone());
        Stream::new(seed, "swaps", &[]).shuffle(&mut order);
        let from =
            |class: usize| order.iter().copied().filter(|&row| labels[row] == class).take(10).collect::<Vec<_>>();
        let swapped = [from(0), from(1)].concat();
        swapped.iter().for_each(|&row| labels[row] ^= 1);
        let witness = Witness::default();
        session(&[&rows], &labels, &[]).pairs(&request("fc1", &[], &Settings::default()), &witness).unwrap();
        let (test, evidence) = witness.0.into_inner().unwrap().remove(0);
        let hits = |places: &[usize]| {
            places[..20].iter().filter(|&&p| swapped.contains(&evidence.example(&test, p).row)).count()
        };
        let mut by_neighbours: Vec<usize> = (0..400).collect();
        by_neighbours.sort_by(|&a, &b| evidence.neighbour_rates[b].total_cmp(&evidence.neighbour_rates[a]));
        println!("of 20, by simplices: {}, by neighbours: {}", hits(&evidence.ranked()), hits(&by_neighbours));
        assert!(hits(&evidence.ranked()) >= 14 && hits(&by_neighbours) >= 14);
    }
}

#[test]
fn cheap_statistics_equal_scikit_learn() {
    let mut session = resnet();
    let settings = Settings { points: 100, sample: Sample::First, relabelings: 0, ..Settings::default() };
    for case in reference("statistics.expected.json").as_array().unwrap() {
        let classes = [0, 1].map(|side| case["classes"][side].as_str().unwrap());
        let depth = session.depth(&series(&[case["layer"].as_str().unwrap()], &classes, &settings), &Quiet).unwrap();
        let (found, rank) = (json!(depth.layers[0].tests[0]), depth.layers[0].summary.as_ref().unwrap().effective_rank);
        assert!((rank.unwrap() - case["effective_rank"].as_f64().unwrap()).abs() < 1e-8);
        for (key, expected) in case["values"].as_object().unwrap() {
            let (found, expected) = (found.pointer(key).unwrap().as_f64().unwrap(), expected.as_f64().unwrap());
            assert!((found - expected).abs() < 1e-8, "{} {classes:?} {key}: {found} for {expected}", case["layer"]);
        }
    }
}

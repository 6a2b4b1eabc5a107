#[path = "analysis/support.rs"]
#[allow(dead_code)]
mod support;

use eulerscope_analysis::{Error, Input, Session};
use eulerscope_core::random::Stream;
use eulerscope_types::{
    Action, Advice, Budget, Choice, ControllerReport, ControllerRequest, ControllerSettings, LayerKind, Layout, Note,
    Reason, Rules,
};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use support::{Quiet, input, noise, npy, path};

const SIX_LAYERS: &str = "www/samples/mlp_six_layers.npz";

fn once() -> ControllerSettings {
    ControllerSettings { resamples: 0, ..ControllerSettings::default() }
}

fn run(inputs: &[Input], choices: &[Choice], settings: ControllerSettings) -> Result<ControllerReport, Error> {
    let mut session = Session::open(inputs, choices, &Quiet)?;
    let layers = session.reading().layers_named(&[]);
    session.controller(&ControllerRequest { layers, settings }, &Quiet)
}

fn advice(inputs: &[Input], settings: ControllerSettings) -> Advice {
    let check = run(inputs, &[], settings).unwrap().checks.remove(0);
    check.advice.unwrap_or_else(|| panic!("{:?}", check.error))
}

fn values(count: usize, purpose: &str) -> Vec<f64> {
    let mut stream = Stream::new(0, purpose, &[]);
    (0..count).map(|_| stream.normal()).collect()
}

fn assert_agrees(layers: &Path, expected: &Path) {
    let expected: Value = serde_json::from_slice(&fs::read(expected).unwrap()).unwrap();
    let check = run(&[Input::from_path(layers, "layers.npz").unwrap()], &[], once()).unwrap().checks.remove(0);
    let found = check.advice.unwrap().simplification;
    assert_eq!(json!(check.layers), expected["layers"]);
    assert_eq!(json!(found.dominant.map(|layer| &check.layers[layer])), expected["dominant"]);
    for (key, numbers) in [("beta0", found.beta0), ("beta1", found.beta1), ("drops", found.drops)] {
        assert_eq!(json!(numbers), expected[key], "{key} of {}", layers.display());
    }
    assert!((found.com - expected["com"].as_f64().unwrap()).abs() < 1e-9);
}

/// With `LAYERS` set, also on the folder that `make_layers.py` wrote.
#[test]
fn reference_betti_numbers_are_reproduced() {
    assert_agrees(path(SIX_LAYERS).as_ref(), path("tests/reference/mlp_six_layers.expected.json").as_ref());
    if let Some(folder) = std::env::var_os("LAYERS") {
        let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let files: Vec<PathBuf> = files.filter(|file| file.extension() == Some("npz".as_ref())).collect();
        assert!(!files.is_empty());
        files.iter().for_each(|file| assert_agrees(file, &file.with_extension("expected.json")));
    }
}

#[test]
fn the_sample_is_widened_at_its_first_layer_within_a_budget() {
    let found = advice(&[input(SIX_LAYERS)], ControllerSettings { budget: Some(Budget::Times(1.0)), ..once() });
    assert_eq!((found.budget, found.decision.action, found.decision.widths[1]), (Some(184_330), Action::Widen, 160));
    assert!(found.decision.removed >= found.decision.added);
}

#[test]
fn resamples_differ_even_where_the_sample_is_every_row_and_threads_change_nothing() {
    let settings = ControllerSettings { resamples: 3, ..once() };
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| advice(&[input(SIX_LAYERS)], settings.clone()))
    };
    let found = on(1);
    assert_eq!((found.points, found.resampled_points, &found), (512, 409, &on(3)));
    assert!(found.resampled.windows(2).all(|pair| pair[0].com != pair[1].com));
    assert!(found.resampled.iter().all(|other| (other.com - found.simplification.com).abs() < 0.3));
}

#[test]
fn tokens_and_positions_are_points_and_padding_is_none() {
    let (examples, positions, features) = (70, 16, 5);
    let tokens = values(examples * positions * features, "tokens");
    let measured = |inputs: &[Input]| {
        let found = advice(inputs, ControllerSettings { points: 150, ..once() }).measured.remove(0);
        (found.kind, found.positions, found.curves)
    };
    let flat = measured(&[npy("layer", &[examples * positions, features], tokens.clone())]).2;
    let as_tokens = npy("layer", &[examples, positions, features], tokens.clone());
    assert_eq!(measured(&[as_tokens]), (LayerKind::Transformer, 16, flat.clone()));
    let channels_first = (0..tokens.len()).map(|at| {
        tokens[(at / (positions * features) * positions + at % positions) * features + at / positions % features]
    });
    let as_map = npy("layer", &[examples, features, 4, 4], channels_first);
    assert_eq!(measured(&[as_map]), (LayerKind::Convolutional, 16, flat));

    // Some examples are padded on the left, and some have no token at all.
    let is_kept = |token: usize| match (token / positions, token % positions) {
        (example, position) if example % 2 == 0 => position < example % 17,
        (example, position) => position >= example % 5,
    };
    let kept: Vec<f64> = (0..tokens.len()).filter(|at| is_kept(at / features)).map(|at| tokens[at]).collect();
    let padded = (0..tokens.len()).map(|at| if is_kept(at / features) { tokens[at] } else { f64::NAN });
    let mask = npy("attention_mask", &[examples, positions], (0..examples * positions).map(|at| is_kept(at).into()));
    let masked = measured(&[npy("layer", &[examples, positions, features], padded), mask]);
    assert_eq!(masked.2, measured(&[npy("layer", &[kept.len() / features, features], kept)]).2);
}

#[test]
fn every_layout_in_memory_gives_the_same_points() {
    let curves = |name: &str| {
        let inputs = [input(&format!("crates/files/tests/fixtures/{name}"))];
        advice(&inputs, ControllerSettings { points: 200, ..once() }).measured.remove(0).curves
    };
    assert_eq!(curves("writers/fortran_tokens.npz"), curves("formats/tokens.npy"));
    assert_eq!(curves("writers/tokens_of_each_example.pt"), curves("formats/tokens.npy"));
    assert_eq!(curves("writers/channels_last_memory.pt"), curves("formats/feature_map.npy"));
}

#[test]
fn all_layers_get_as_many_points_as_the_smallest_has() {
    let inputs = [npy("conv1", &[40, 3, 5, 5], values(3_000, "map")), npy("fc2", &[40, 8], values(320, "dense"))];
    let found = advice(&inputs, once());
    assert_eq!(found.points, 40);
    assert!(found.measured.iter().all(|layer| layer.curves.beta0[0] == 40));
}

#[test]
fn a_constant_layer_is_named_and_holds() {
    let inputs = [npy("fc1", &[60, 4], values(240, "alive")), npy("fc2", &[60, 4], [0.3; 240])];
    let found = advice(&inputs, ControllerSettings::default());
    assert_eq!((&found.simplification.constant[..], found.simplification.beta0[1]), (&[1][..], 1.0));
    assert_eq!((found.decision.action, found.decision.reason), (Action::Hold, Reason::ConstantLayer));
}

/// Three checkpoints of three layers.
fn training_run(broken_row: Option<usize>) -> Vec<Input> {
    let layer = |epoch: usize, depth: usize| {
        let features = [20, 3, 3][depth];
        let mut rows = noise(80, features, &mut Stream::new(epoch as u32, "run", &[&depth.to_string()]));
        broken_row.filter(|_| (epoch, depth) == (2, 1)).into_iter().for_each(|row| rows[row][0] = f64::NAN);
        npy(&format!("epoch_{epoch}/fc{depth}"), &[80, features], rows.concat())
    };
    (1..=3).flat_map(|epoch| (0..3).map(move |depth| layer(epoch, depth))).collect()
}

#[test]
fn nan_refuses_its_checkpoint_alone_until_its_row_is_left_out() {
    let report = run(&training_run(Some(7)), &[], once()).unwrap();
    assert_eq!(Vec::from_iter(report.checks.iter().map(|check| check.advice.is_some())), [true, false, true]);
    assert!(report.checks[1].error.as_ref().unwrap().contains("NaN or infinity in row 7"));
    assert_eq!(report.checks[1].notes, [Note::BadRows { count: 1 }]);
    for check in run(&training_run(Some(7)), &[Choice::SkipBadRows(true)], once()).unwrap().checks {
        assert_eq!((check.advice.unwrap().points, check.notes), (79, vec![Note::SkippedBadRows { left_out: 1 }]));
    }
}

#[test]
fn each_checkpoint_is_decided_with_its_own_accuracy_and_the_one_before() {
    let inputs =
        ["epoch_1.npz", "epoch_2.npz", "epoch_10.npz"].map(|name| Input { name: name.into(), ..input(SIX_LAYERS) });
    let reasons = |accuracies: &[f64]| {
        let rules = Rules { target_share: 0.1, ..Rules::default() };
        let settings = ControllerSettings { rules, points: 100, accuracies: accuracies.into(), ..once() };
        let checks = run(&inputs, &[], settings)?.checks;
        assert_eq!(checks[2].checkpoint.as_deref(), Some("epoch_10"));
        Ok::<_, Error>(Vec::from_iter(checks.into_iter().map(|check| check.advice.unwrap().decision.reason)))
    };
    use Reason::{AccuracyAtChance, AccuracyMoving, AccuracyUnknown, Settled};
    assert_eq!(reasons(&[0.5, 0.9, 0.902]), Ok(vec![AccuracyUnknown, AccuracyMoving, Settled]));
    assert_eq!(reasons(&[0.5, 0.5, 0.1, 0.9]), Ok(vec![Settled, AccuracyAtChance, AccuracyMoving]));
    assert!(matches!(reasons(&[0.5, 0.5]), Err(Error::Refused(why)) if why.contains("each checkpoint (3)")));
}

#[test]
fn a_lone_layer_beside_checkpoints_is_the_input_of_each() {
    let inputs = [training_run(None), vec![npy("input", &[80, 30], values(2_400, "input"))]].concat();
    let checks = run(&inputs, &[], once()).unwrap().checks;
    assert_eq!(checks.len(), 3);
    assert!(checks.iter().all(|check| check.layers == ["input", "fc0", "fc1", "fc2"]));
}

#[test]
fn the_users_widths_and_size_set_the_cost() {
    let with = |widths: &[usize], parameters| {
        let settings = ControllerSettings { widths: widths.into(), parameters, points: 100, ..once() };
        let check = run(&[input(SIX_LAYERS)], &[], settings).unwrap().checks.remove(0);
        let size = |found: Advice| found.decision.parameters - found.decision.added;
        check.advice.map(size).ok_or(check.error)
    };
    assert_eq!(with(&[100], None), Ok(78_500 + 5 * 10_100 + 1_010));
    assert_eq!(with(&[60, 50, 40, 30, 20, 10], None), Ok(47_100 + 3_050 + 2_040 + 1_230 + 620 + 210 + 110));
    assert_eq!(with(&[784, 60, 50, 40, 30, 20, 10], None), with(&[60, 50, 40, 30, 20, 10], None));
    assert_eq!(with(&[], Some(1_000_000)), Ok(1_000_000));
    assert!(with(&[100, 100], None).unwrap_err().unwrap().contains("2 widths for the 6 layers"));
    assert!(with(&[], Some(1_000)).unwrap_err().unwrap().contains("more than the 1000 given"));
}

#[test]
fn a_report_with_numbers_out_of_place_is_refused() {
    let mut report = run(&training_run(None), &[], ControllerSettings::default()).unwrap();
    assert_eq!(report.check(), Ok(()));
    report.checks[0].advice.as_mut().unwrap().simplification.com = 1e300;
    assert!(report.check().is_err());
}

#[test]
fn a_grey_input_to_convolutions_has_one_channel() {
    let map = |name, channels: usize| npy(name, &[20, channels, 8, 8], values(20 * channels * 64, name));
    let inputs = [map("input", 1), map("conv1", 12), map("conv2", 16)];
    let choices =
        [Choice::Layout { array: Some("input".into()), layout: Layout::Image }, Choice::Order(vec!["input".into()])];
    let Advice { measured, decision, .. } = run(&inputs, &choices, once()).unwrap().checks.remove(0).advice.unwrap();
    assert_eq!((measured[0].features, measured[0].positions), (1, 64));
    assert_eq!(decision.parameters + decision.removed - decision.added, 12 * (9 + 1) + 16 * (9 * 12 + 1));
}

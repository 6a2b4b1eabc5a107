//! Files from `eulerscope.torch.capture`.

use crate::support::*;
use eulerscope_files::Input;
use eulerscope_types::LayerKind;

const CONTENTS: &str = r#"{"version": 1, "architecture": null, "layers": [
    {"name": "step2", "kind": "convolutional", "positions": 9, "reduced": "averaged over 9 positions"},
    {"name": "step1", "kind": "dense", "positions": 1}]}"#;

fn capture(name: &str, contents: &str, predictions: &[i64]) -> Input {
    let members = [
        ("capture.json", contents.into()),
        ("layers/step1.npy", ramp(&[4, 1])),
        ("layers/step2.npy", ramp(&[4, 3])),
        ("points/step1.npy", ramp(&[4, 1])),
        ("points/step2.npy", floats(&[20, 3], |i| -(i as f32))),
        ("labels.npy", alternating(4)),
        ("predictions.npy", column(predictions)),
    ];
    file(name, zip(members.map(|(name, bytes)| (name.into(), bytes))))
}

#[test]
fn a_capture_gives_its_layers_in_order_and_its_own_points() {
    let data = open(&[capture("run.npz", CONTENTS, &[0, 1, 1, 1])], &[]);
    assert_eq!((layer_names(&data), data.reading().notes.len()), (vec!["step2", "step1"], 0));
    assert_eq!((data.captured(0).unwrap().kind, data.accuracy(0)), (LayerKind::Convolutional, Some(0.75)));
    assert_eq!(values(&data, 0)[1], [3.5, 4.5, 5.5]);
    let (points, mut read) = (data.points(0, &all_rows(&data), &mut |_| true).unwrap(), Vec::new());
    points.read(&[1, 19], &mut |_| true, &mut |point| read.push(point[0])).unwrap();
    assert_eq!((points.count, points.positions, read), (20, 9, vec![-3.0, -57.0]));
}

#[test]
fn several_captures_are_checkpoints_and_predictions_of_other_classes_earn_no_note() {
    let data = open(&[capture("batch_1.npz", CONTENTS, &[1; 4]), capture("batch_0.npz", CONTENTS, &[7; 4])], &[]);
    assert_eq!(layer_names(&data), ["batch_0/step2", "batch_0/step1", "batch_1/step2", "batch_1/step1"]);
    assert_eq!((data.accuracy(0), data.accuracy(2), data.reading().notes.len()), (None, Some(0.5), 0));
}

#[test]
fn a_list_that_does_not_fit_is_refused() {
    let wired = r#"{"width": 1, "per_unit": 0, "resizable": true, "wiring": [{"layer": 2, "weights": 1}]}"#;
    let network = format!(r#"{{"other_parameters": 0, "layers": [{wired}, {wired}]}}"#);
    let changes =
        [("null", &*network, "does not fit"), ("step1", "gone", "layers/gone"), (": 1,", ": 2,", "version 2")];
    for (old, new, words) in changes {
        assert_refused(&[capture("run.npz", &CONTENTS.replace(old, new), &[0; 4])], &[], &[words]);
    }
}

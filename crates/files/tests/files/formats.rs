//! Files written by NumPy, PyTorch, safetensors, pandas and Arrow.

use crate::support::*;
use std::path::Path;

#[test]
fn every_good_fixture_gives_the_same_layer_and_labels() {
    let paths = good_fixtures();
    assert!(paths.len() > 60);
    for path in paths {
        let mut inputs = vec![fixture(&path)];
        let alone = try_open(&inputs, &[]).unwrap_or_else(|error| panic!("{path}: {error}"));
        inputs.extend(alone.reading().layers.is_empty().then(|| fixture("formats/plain.npy")));
        inputs.extend(alone.labels().is_none().then(|| fixture("formats/labels.npy")));
        let data = assert_reference(&inputs, &path);
        let some = [0, 1, 17, 49, 50, 88];
        assert_eq!(try_rows(&data, 0, &some).unwrap(), some.map(|row| reference().0[row].clone()), "{path}");
    }
}

#[test]
fn formats_are_told_by_content() {
    for path in ["stored.npz", "dict.pt", "float32.safetensors", "list_column.parquet", "pandas_index.csv"] {
        assert_reference(&[file("dump.npy", fixture_bytes(&format!("formats/{path}")))], path);
    }
}

#[test]
fn layers_take_their_plain_names() {
    for (path, name) in [("plain.npy", "plain"), ("nested_view.pt", "fc1"), ("tuple.pt", "tuple/0")] {
        assert_eq!(layer_names(&open(&[fixture(&format!("formats/{path}"))], &[])), [name]);
    }
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let cases: [(&str, &[&str]); 13] = [
        ("formats/bad/label_count.npz", &["90 rows", "89 labels"]),
        ("formats/bad/one_class.npz", &["two classes are needed"]),
        ("formats/bad/continuous_labels.npz", &["measurements, not classes"]),
        ("formats/bad/truncated.npy", &["cut short", "3008", "1000"]),
        ("formats/bad/claims_terabytes.npy", &["cut short", "2199023255680", "128"]),
        ("formats/bad/empty.npy", &["empty"]),
        ("formats/bad/lfs_pointer.npz", &["Git LFS pointer"]),
        ("formats/bad/whole_model.pt", &["a model, not activations"]),
        ("writers/bad/state_dict.pt", &["a model, not activations"]),
        ("writers/bad/runs_a_command.pkl", &["a Python object"]),
        ("writers/bad/data_frame.pkl", &["pandas"]),
        ("writers/bad/brotli.parquet", &["Snappy"]),
        ("writers/bad/appended.npy", &["several arrays"]),
    ];
    for (path, words) in cases {
        let input = fixture(path);
        assert_refused(std::slice::from_ref(&input), &[], &[words, &[&input.name]].concat());
    }
    assert!(!Path::new("ran").exists());
}

#[test]
fn values_that_are_not_finite_pass_through() {
    let bad_rows = |path, layer| {
        let rows = values(&open(&[fixture(path)], &[]), layer).into_iter().enumerate();
        rows.filter(|(_, row)| row.iter().any(|value| !value.is_finite())).map(|(row, _)| row).collect::<Vec<_>>()
    };
    assert_eq!(bad_rows("formats/bad/not_finite.npz", 0), [0; 0]);
    assert_eq!(bad_rows("formats/bad/not_finite.npz", 1), [17, 40]);
    assert_eq!(bad_rows("writers/bad/null_row.parquet", 0), [17]);
}

#[test]
fn constant_layers_and_singleton_classes_are_left_to_the_analysis() {
    assert_eq!(layer_names(&open(&[fixture("formats/bad/constant_layer.npz")], &[])), ["good", "dead"]);
    assert_eq!(class_names(&open(&[fixture("formats/bad/singleton_class.npz")], &[])), ["0", "1", "2", "7"]);
}

#[test]
fn whole_numbers_of_every_width_and_byte_order_are_read() {
    for (width, order) in [1, 2, 4, 8].into_iter().flat_map(|width| [(width, '<'), (width, '>')]) {
        let mut bytes = [vec![0xff; width], vec![0; width]];
        bytes[1][if order == '<' { 0 } else { width - 1 }] = 5;
        for (kind, all_ones) in [('i', -1.0), ('u', 256f64.powi(width as i32) - 1.0)] {
            let header = npy_header(&format!("{order}{kind}{width}"), &[2, 2], false);
            let data = open(&[file("a.npy", [header, bytes.concat().repeat(2)].concat())], &[]);
            assert_eq!(values(&data, 0), [[all_ones, 5.0]; 2]);
        }
    }
}

#[test]
fn eight_bit_floats_are_read() {
    // The smallest positive value, 1, the lowest value and 1.5, from the OCP 8-bit floating point specification.
    let cases =
        [("F8_E4M3", [0x01, 0x38, 0xfe, 0x3c], -9, -448.0), ("F8_E5M2", [0x01, 0x3c, 0xfb, 0x3e], -16, -57344.0)];
    for (dtype, bytes, least_exponent, lowest) in cases {
        let header = format!(
            r#"{{"__metadata__":{{"shape":"any"}},"a":{{"dtype":"{dtype}","shape":[2,2],"data_offsets":[0,4]}}}}"#
        );
        let data = open(&[file("a", [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &bytes].concat())], &[]);
        assert_eq!(values(&data, 0), [[2f64.powi(least_exponent), 1.0], [lowest, 1.5]]);
    }
}

#[test]
fn a_list_over_the_same_examples_is_not_taken_for_batches() {
    let cases =
        [("layers", ["hidden_states/0", "hidden_states/1"]), ("checkpoints", ["checkpoint_0/fc1", "checkpoint_1/fc1"])];
    for (kind, names) in cases {
        let data = open(&[fixture(&format!("several/list_of_{kind}.pt"))], &[]);
        assert_eq!((layer_names(&data), values(&data, 1)[89][7]), (names.into(), 2.0 * reference().0[89][7]));
    }
}

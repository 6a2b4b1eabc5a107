//! Fixtures, small files made on the spot, and shorthand for opening them.

use eulerscope_files::{Dataset, Error, Input};
use eulerscope_types::{Choice, Layout, Role};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use proptest::test_runner::{Config, RngSeed};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

pub fn fixture_bytes(path: &str) -> Vec<u8> {
    fs::read(fixtures().join(path)).unwrap()
}

pub fn fixture(path: &str) -> Input {
    Input::from_path(fixtures().join(path), path.rsplit('/').next().unwrap()).unwrap()
}

/// The paths of the files in both folders of good fixtures.
pub fn good_fixtures() -> Vec<String> {
    let mut paths = Vec::new();
    for folder in ["formats", "writers"] {
        let files =
            fs::read_dir(fixtures().join(folder)).unwrap().map(Result::unwrap).filter(|file| file.path().is_file());
        paths.extend(files.map(|file| format!("{folder}/{}", file.file_name().display())));
    }
    paths.sort();
    paths
}

pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Input {
    Input { name: name.into(), source: Arc::new(bytes.into()) }
}

pub fn npy_header(descr: &str, shape: &[usize], fortran_order: bool) -> Vec<u8> {
    let shape: String = shape.iter().map(|len| format!("{len}, ")).collect();
    let order = if fortran_order { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat()
}

pub fn floats(shape: &[usize], value: impl Fn(usize) -> f32) -> Vec<u8> {
    let mut bytes = npy_header("<f4", shape, false);
    bytes.extend((0..shape.iter().product()).flat_map(|i| value(i).to_le_bytes()));
    bytes
}

/// Each value is its own position in C order, and a half.
pub fn ramp(shape: &[usize]) -> Vec<u8> {
    floats(shape, |i| i as f32 + 0.5)
}

pub fn whole(shape: &[usize], values: &[i64]) -> Vec<u8> {
    [npy_header("<i8", shape, false), values.iter().flat_map(|value| value.to_le_bytes()).collect()].concat()
}

pub fn column(values: &[i64]) -> Vec<u8> {
    whole(&[values.len()], values)
}

/// Labels 0, 1, 0, 1, …
pub fn alternating(rows: i64) -> Vec<u8> {
    column(&(0..rows).map(|row| row % 2).collect::<Vec<_>>())
}

pub fn texts(values: &[&str]) -> Vec<u8> {
    let padded = values.iter().flat_map(|value| value.bytes().chain(std::iter::repeat(0)).take(40));
    [npy_header("|S40", &[values.len()], false), padded.collect()].concat()
}

/// A deflated archive, as `np.savez_compressed` writes.
pub fn npz(arrays: &[(&str, Vec<u8>)]) -> Vec<u8> {
    zip(arrays.iter().map(|(name, bytes)| (format!("{name}.npy"), bytes.clone())))
}

pub fn zip(members: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let (mut body, mut directory, mut count) = (Vec::new(), Vec::new(), 0u16);
    for (name, bytes) in members {
        let bytes = &bytes;
        count += 1;
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        let packed = encoder.finish().unwrap();
        let sizes = [crc32fast::hash(bytes), packed.len() as u32, bytes.len() as u32, name.len() as u32];
        let fields = [&[20, 0, 0, 0, 8, 0, 0, 0, 33, 0], sizes.map(u32::to_le_bytes).as_flattened()].concat();
        let offset = (body.len() as u32).to_le_bytes();
        directory.extend([b"PK\x01\x02\x14\0", &fields[..], &[0; 10], &offset, name.as_bytes()].concat());
        body.extend([b"PK\x03\x04", &fields[..], name.as_bytes(), &packed].concat());
    }
    let count = count.to_le_bytes();
    let place = [directory.len() as u32, body.len() as u32].map(u32::to_le_bytes);
    [&body[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, place.as_flattened(), &[0, 0]].concat()
}

pub fn archive(name: &str, arrays: &[(&str, Vec<u8>)]) -> Input {
    file(name, npz(arrays))
}

pub fn try_open(inputs: &[Input], choices: &[Choice]) -> Result<Dataset, Error> {
    Dataset::open(inputs, choices, &mut |_| true)
}

#[track_caller]
pub fn open(inputs: &[Input], choices: &[Choice]) -> Dataset {
    try_open(inputs, choices).unwrap()
}

pub fn try_rows(data: &Dataset, layer: usize, rows: &[usize]) -> Result<Vec<Vec<f64>>, Error> {
    let mut found = Vec::new();
    data.read_rows(layer, rows, &mut |_| true, &mut |row, features| {
        assert_eq!((row, features.len()), (rows[found.len()], data.reading().layers[layer].features));
        found.push(features.to_vec());
    })?;
    assert_eq!(found.len(), rows.len());
    Ok(found)
}

pub fn all_rows(data: &Dataset) -> Vec<usize> {
    (0..data.reading().rows).collect()
}

#[track_caller]
pub fn values(data: &Dataset, layer: usize) -> Vec<Vec<f64>> {
    try_rows(data, layer, &all_rows(data)).unwrap()
}

/// Opens the files and reads every layer.
pub fn read_everything(inputs: &[Input], choices: &[Choice]) -> Result<Vec<Vec<Vec<f64>>>, Error> {
    let data = try_open(inputs, choices)?;
    (0..data.reading().layers.len()).map(|layer| try_rows(&data, layer, &all_rows(&data))).collect()
}

#[track_caller]
pub fn assert_refused(inputs: &[Input], choices: &[Choice], words: &[&str]) {
    let message = read_everything(inputs, choices).expect_err("it should be refused").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} should be in: {message}");
}

#[track_caller]
pub fn assert_noted(data: &Dataset, words: &str) {
    let notes = &data.reading().notes;
    assert!(notes.iter().any(|note| note.contains(words)), "“{words}” should be in {notes:?}");
}

pub fn layer_names(data: &Dataset) -> Vec<&str> {
    data.reading().layers.iter().map(|layer| layer.name.as_str()).collect()
}

pub fn class_names(data: &Dataset) -> Vec<&str> {
    data.reading().classes.iter().map(|class| class.name.as_str()).collect()
}

pub fn role(array: &str, role: Role) -> Choice {
    Choice::Role { array: array.into(), role }
}

pub fn layout(layout: Layout) -> Choice {
    Choice::Layout { array: None, layout }
}

/// The layer and the labels that every good fixture holds, decoded without the crate.
pub fn reference() -> (Vec<Vec<f64>>, Vec<u32>) {
    let (layer, labels) = (fixture_bytes("formats/plain.npy"), fixture_bytes("formats/labels.npy"));
    let values: Vec<f64> = layer[128..].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes).into()).collect();
    (values.chunks(8).map(Into::into).collect(), labels[128..].iter().step_by(8).map(|&label| label.into()).collect())
}

#[track_caller]
pub fn assert_reference(inputs: &[Input], what: &str) -> Dataset {
    let data = try_open(inputs, &[]).unwrap_or_else(|error| panic!("{what}: {error}"));
    let (layer, labels) = reference();
    assert_eq!((data.reading().layers.len(), data.reading().questions.len()), (1, 0), "{what}");
    assert_eq!(data.labels(), Some(&labels[..]), "{what}");
    assert!(values(&data, 0) == layer, "{what}");
    data
}

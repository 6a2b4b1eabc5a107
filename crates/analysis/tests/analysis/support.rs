use eulerscope_analysis::{Input, Session, Watch};
use eulerscope_core::random::Stream;
use eulerscope_types::{
    Choice, CompareRequest, Comparison, Event, Evidence, LayerReport, LayerRequest, SeriesRequest, Settings, Test,
};
use std::sync::{Arc, Mutex};

pub struct Quiet;

impl Watch for Quiet {
    fn emit(&self, _: Event) {}

    fn cancelled(&self) -> bool {
        false
    }
}

pub fn npy(name: &str, shape: &[usize], values: impl IntoIterator<Item = f64>) -> Input {
    let shape: String = shape.iter().map(|length| format!("{length},")).collect();
    let header = format!("{:117}\n", format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({shape}), }}"));
    let bytes = b"\x93NUMPY\x01\x00\x76\x00".iter().copied().chain(header.bytes());
    let bytes: Vec<u8> = bytes.chain(values.into_iter().flat_map(f64::to_le_bytes)).collect();
    Input { name: format!("{name}.npy"), source: Arc::new(bytes) }
}

/// The layers are named `fc1`, `fc2` and so on.
pub fn session(layers: &[&[Vec<f64>]], labels: &[usize], choices: &[Choice]) -> Session {
    let layer =
        |(rows, depth): (&&[Vec<f64>], _)| npy(&format!("fc{depth}"), &[rows.len(), rows[0].len()], rows.concat());
    let labels = npy("labels", &[labels.len()], labels.iter().map(|&label| label as f64));
    Session::open(&layers.iter().zip(1..).map(layer).chain([labels]).collect::<Vec<_>>(), choices, &Quiet).unwrap()
}

pub fn request(layer: &str, classes: &[&str], settings: &Settings) -> LayerRequest {
    let classes = (!classes.is_empty()).then(|| classes.iter().map(ToString::to_string).collect());
    LayerRequest { layer: layer.into(), classes, settings: settings.clone() }
}

/// No classes means the default ones.
pub fn pairs(session: &mut Session, layer: &str, classes: &[&str], settings: &Settings) -> LayerReport {
    session.pairs(&request(layer, classes, settings), &Quiet).unwrap()
}

/// Rows of independent, roughly normal entries, whose spread falls from feature to feature.
pub fn noise(rows: usize, features: usize, stream: &mut Stream) -> Vec<Vec<f64>> {
    let mut entry = |feature: usize| (0..3).map(|_| stream.unit() - 0.5).sum::<f64>() / (4 + feature) as f64;
    (0..rows).map(|_| (0..features).map(&mut entry).collect()).collect()
}

/// 30 rows of each class.
pub fn blobs(classes: usize) -> (Vec<Vec<f64>>, Vec<usize>) {
    shifted(classes, 30, 0.3)
}

/// The classes take turns, and each is moved along an axis of its own.
pub fn shifted(classes: usize, size: usize, shift: f64) -> (Vec<Vec<f64>>, Vec<usize>) {
    let mut rows = noise(size * classes, 8, &mut Stream::new(0, "blobs", &[]));
    let labels: Vec<usize> = (0..rows.len()).map(|row| row % classes).collect();
    rows.iter_mut().zip(&labels).for_each(|(row, label)| row[label % 8] += shift);
    (rows, labels)
}

pub fn mapped(rows: &[Vec<f64>], entry: impl Fn(usize, usize, f64) -> f64) -> Vec<Vec<f64>> {
    rows.iter().enumerate().map(|(i, row)| row.iter().enumerate().map(|(j, &x)| entry(i, j, x)).collect()).collect()
}

pub const RESNET: &str = "www/samples/resnet18.npz";

pub fn path(name: &str) -> String {
    format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn input(name: &str) -> Input {
    Input::from_path(path(name), name.rsplit('/').next().unwrap()).unwrap()
}

pub fn resnet() -> Session {
    Session::open(&[input(RESNET)], &[], &Quiet).unwrap()
}

pub fn compared(session: &mut Session, sides: [&str; 2], classes: &[&str], settings: &Settings) -> Comparison {
    let LayerRequest { classes, settings, .. } = request("", classes, settings);
    session
        .compare(&CompareRequest { steps: vec![sides.map(String::from)], classes, settings }, &Quiet)
        .unwrap()
        .remove(0)
}

pub fn series(layers: &[&str], classes: &[&str], settings: &Settings) -> SeriesRequest {
    let LayerRequest { classes, settings, .. } = request("", classes, settings);
    SeriesRequest { layers: layers.iter().map(ToString::to_string).collect(), classes, settings }
}

/// Keeps the evidence of each test.
#[derive(Default)]
pub struct Witness(pub Mutex<Vec<(Test, Evidence)>>);

impl Watch for Witness {
    fn emit(&self, event: Event) {
        if let Event::Tested(test, evidence) = event {
            self.0.lock().unwrap().push((*test, *evidence));
        }
    }

    fn cancelled(&self) -> bool {
        false
    }
}

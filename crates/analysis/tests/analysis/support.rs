use eulerscope_analysis::{Input, Session, Watch};
use eulerscope_core::random::Stream;
use eulerscope_types::{Choice, Event, LayerReport, PairsRequest, Settings};
use std::sync::Arc;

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

pub fn request(layer: &str, classes: &[&str], settings: &Settings) -> PairsRequest {
    let classes = (!classes.is_empty()).then(|| classes.iter().map(ToString::to_string).collect());
    PairsRequest { layer: layer.into(), classes, settings: settings.clone() }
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

//! MNIST, from the one file that ships with the page and the command.

use crate::{Error, Input, Meter, Watch};
use eulerscope_files::Dataset;
use eulerscope_lab::{Data, Values};
use eulerscope_types::{Choice, Layout, Role, Stage};

const SIDE: usize = 28;
/// The last so many of the training images.
const VALIDATION_ROWS: usize = 5_000;

pub fn read(file: &[Input], watch: &dyn Watch) -> Result<Data, Error> {
    let (mut pixels, mut labels, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    let meter = Meter::start(watch, Stage::Reading);
    for (part, other) in [("train", "test"), ("test", "train")] {
        let role = |part, array, role| Choice::Role { array: format!("{part}_{array}"), role };
        let choices = [
            role(other, "images", Role::Ignored),
            role(other, "labels", Role::Ignored),
            role(part, "images", Role::Layer),
            role(part, "labels", Role::Labels),
            Choice::Layout { array: None, layout: Layout::Image },
        ];
        let dataset = Dataset::open(file, &choices, &mut |_| true)?;
        let rows = Vec::from_iter(0..dataset.reading().rows);
        pixels.reserve_exact(rows.len() * SIDE * SIDE);
        dataset.read_rows(0, &rows, &mut |fraction| meter.reach(fraction), &mut |_, image| {
            pixels.extend(image.iter().map(|&pixel| pixel as u8));
        })?;
        labels.extend_from_slice(dataset.labels().unwrap_or_default());
        ends.push(labels.len());
    }
    Ok(Data {
        values: Values::Bytes(pixels),
        features: SIDE * SIDE,
        image: Some([SIDE; 2]),
        classes: (0..10).map(|digit: u8| digit.to_string()).collect(),
        labels,
        training: Vec::from_iter(0..ends[0] - VALIDATION_ROWS),
        validation: Vec::from_iter(ends[0] - VALIDATION_ROWS..ends[0]),
        test: Vec::from_iter(ends[0]..ends[1]),
    })
}

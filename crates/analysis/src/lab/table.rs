//! A layer of the user's data as training examples: scaled, and split class by class.

use crate::{Error, Meter, Session, Watch};
use eulerscope_core::random::Stream;
use eulerscope_lab::{Data, Values};
use eulerscope_types::{Layout, Settings, Stage};
use std::ops::RangeInclusive;

const ROWS: RangeInclusive<usize> = 100..=2_000_000;
const FEATURES: RangeInclusive<usize> = 1..=16_384;
const CLASSES: RangeInclusive<usize> = 2..=1_000;
const MAX_VALUES: u64 = 200_000_000;
/// A fifth of the rows go to validation and a fifth to the test, up to these.
const MOST_VALIDATION_ROWS: usize = 5_000;
const MOST_TEST_ROWS: usize = 10_000;

fn limited(count: usize, range: RangeInclusive<usize>, what: &str) -> Result<(), Error> {
    let refusal = || format!("The lab trains on {} to {} {what}, not {count}.", range.start(), range.end());
    if range.contains(&count) { Ok(()) } else { Err(Error::Refused(refusal())) }
}

pub fn read(session: &mut Session, layer: usize, watch: &dyn Watch) -> Result<Data, Error> {
    let (dataset, survey) = (&session.dataset, &mut session.survey);
    let reading = dataset.reading();
    let (features, array) = (reading.layers[layer].features, &reading.layers[layer].array);
    let Some(all_labels) = dataset.labels() else { return Err(Error::Refused("The lab needs labels.".into())) };
    limited(reading.classes.len(), CLASSES, "classes")?;
    limited(reading.rows, ROWS, "rows")?;
    limited(features, FEATURES, "features")?;
    if reading.rows as u64 * features as u64 > MAX_VALUES {
        return Err(Error::Refused(format!("The lab holds at most {} million values.", MAX_VALUES / 1_000_000)));
    }
    // One row of each group of repeats, or the test would hold copies of training rows.
    let (census, rows) = survey.usable_rows(dataset, layer, &Settings::default(), &mut Vec::new(), watch)?;
    limited(if census.is_constant() { 1 } else { rows.len() }, ROWS, "distinct rows")?;

    let as_images = reading.arrays.iter().find(|info| info.name == *array && info.layout == Some(Layout::Image));
    let width = as_images.and_then(|info| info.shape.iter().rfind(|&&side| side > 1)).map(|&side| side as usize);
    let image = width.map(|width| [features / width, width]);
    let columns = census.means.iter().zip(&census.variances);
    // Pixels share one scale and keep their zero, so that a shifted image still looks like the others.
    let pixel_gain =
        (features as f64 / columns.clone().map(|(mean, variance)| mean * mean + variance).sum::<f64>()).sqrt();
    let scale = |(&mean, &variance): (&f64, &f64)| match image {
        Some(_) => (0.0, pixel_gain),
        None => (mean, if variance > 0.0 { variance.sqrt().recip() } else { 0.0 }),
    };
    let scales: Vec<(f64, f64)> = columns.map(scale).collect();
    let (mut values, meter) = (Vec::with_capacity(rows.len() * features), Meter::start(watch, Stage::Reading));
    dataset.read_rows(layer, &rows, &mut |fraction| meter.reach(fraction), &mut |_, row| {
        values
            .extend(row.iter().zip(&scales).map(|(value, (zero, gain))| ((value / census.unit - zero) * gain) as f32));
    })?;

    let labels: Vec<u32> = rows.iter().map(|&row| all_labels[row]).collect();
    let classes = reading.classes.iter().map(|class| class.name.clone()).collect();
    let [training, validation, test] = split(&labels);
    Ok(Data { values: Values::Singles(values), features, image, classes, labels, training, validation, test })
}

/// Training, validation and test rows, with each class in proportion. They are the same for every seed.
fn split(labels: &[u32]) -> [Vec<usize>; 3] {
    let (count, mut stream) = (labels.len(), Stream::new(0, "split", &[]));
    let mut order = Vec::from_iter(0..count);
    stream.shuffle(&mut order);
    order.sort_by_key(|&row| labels[row]);
    // Evenly spaced through the sorted rows, so each class gives its share to within one row.
    let mut take = |wanted: usize| -> Vec<usize> {
        let (all, mut owed) = (order.len(), 0);
        let is_due = |_: &mut usize| {
            owed = owed % all + wanted;
            owed >= all
        };
        order.extract_if(.., is_due).collect()
    };
    let [test, validation] = [MOST_TEST_ROWS, MOST_VALIDATION_ROWS].map(|most| take(most.min(count / 5)));
    [order, validation, test].map(|mut rows| {
        stream.shuffle(&mut rows);
        rows
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_disjoint_and_hold_each_class_in_proportion() {
        let labels = [[0].repeat(850), [1].repeat(100), [2].repeat(50)].concat();
        let parts = split(&labels);
        let counts =
            |rows: &Vec<usize>| [0, 1, 2].map(|class| rows.iter().filter(|&&row| labels[row] == class).count());
        assert_eq!(parts.each_ref().map(counts), [[510, 60, 30], [170, 20, 10], [170, 20, 10]]);
        let mut all = parts.concat();
        all.sort_unstable();
        assert_eq!(all, Vec::from_iter(0..1000));
    }
}

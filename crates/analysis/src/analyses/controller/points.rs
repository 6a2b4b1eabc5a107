//! The one way from a data set to the points that the controller measures.

use crate::watch::{Meter, Watch};
use crate::{Error, Session};
use eulerscope_core::random::Stream;
use eulerscope_files::{Dataset, LayerPoints};
use eulerscope_types::{Note, Sample, Scaling, Settings, Stage};
use std::collections::{BTreeMap, BTreeSet};

/// Points times features, in one sample.
const MOST_VALUES: usize = 1 << 27;

/// One sample of a layer's points. Layers with equally many points give the same ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Draw {
    pub size: usize,
    pub seed: u32,
    /// The resamples count from 1.
    pub number: usize,
}

impl Draw {
    /// Of `available` points, which are at least its size.
    fn points(self, available: u64) -> BTreeSet<u64> {
        let (mut stream, mut points) = (Stream::new(self.seed, "points", &[&self.number.to_string()]), BTreeSet::new());
        while points.len() < self.size {
            points.insert(((stream.unit() * available as f64) as u64).min(available - 1));
        }
        points
    }
}

/// A uniform sample of points that pass by once, as a running model gives them: Waterman's Algorithm R.
///
/// It does not depend on how they come in batches, and layers with equally many points give the same ones.
pub struct Reservoir {
    stream: Stream,
    size: usize,
    seen: usize,
}

impl Reservoir {
    pub fn new(size: usize, seed: u32) -> Self {
        Self { stream: Stream::new(seed, "reservoir", &[]), size, seen: 0 }
    }

    /// Of the next `count` points: for each place in the sample that changes, which of them takes it.
    pub fn offer(&mut self, count: usize) -> BTreeMap<usize, usize> {
        let mut taken = BTreeMap::new();
        for point in 0..count {
            let place = if self.seen < self.size { self.seen } else { self.stream.below(self.seen + 1) };
            self.seen += 1;
            if place < self.size {
                taken.insert(place, point);
            }
        }
        taken
    }
}

pub struct Source<'a> {
    pub points: LayerPoints<'a>,
    scaling: Scaling,
    name: &'a str,
}

impl<'a> Source<'a> {
    pub fn open(dataset: &'a Dataset, layer: usize, rows: &[usize], watch: &dyn Watch) -> Result<Self, Error> {
        let points = dataset.points(layer, rows, &mut |_| !watch.cancelled())?;
        Ok(Self { points, scaling: dataset.scaling(layer), name: &dataset.reading().layers[layer].name })
    }

    /// For each draw, its points one after the other, in the order of the file. They are read in one pass.
    pub fn read(&self, draws: &[Draw], watch: &dyn Watch) -> Result<Vec<Vec<f64>>, Error> {
        let (features, meter) = (self.points.features, Meter::start(watch, Stage::Reading));
        if let Some(Draw { size, .. }) = draws.iter().find(|draw| features > MOST_VALUES / draw.size) {
            return Err(Error::Refused(format!(
                "Layer {} has {features} features, and {size} points may have {}. Take fewer points.",
                self.name,
                MOST_VALUES / size
            )));
        }
        let drawn: Vec<BTreeSet<u64>> = draws.iter().map(|draw| draw.points(self.points.count)).collect();
        let wanted = Vec::from_iter(BTreeSet::from_iter(drawn.iter().flatten().copied()));
        let mut samples: Vec<Vec<f64>> = draws.iter().map(|draw| Vec::with_capacity(draw.size * features)).collect();
        let mut numbers = wanted.iter();
        self.points.read(&wanted, &mut |fraction| meter.reach(fraction), &mut |values| {
            // The features are z-scored in any case.
            let length = if self.scaling == Scaling::Unit { length(values) } else { 1.0 };
            let number = numbers.next().expect("each point comes once");
            for (sample, _) in samples.iter_mut().zip(&drawn).filter(|(_, drawn)| drawn.contains(number)) {
                sample.extend(values.iter().map(|value| value / length));
            }
        })?;
        Ok(samples)
    }
}

/// Never 0, and free of overflow.
fn length(values: &[f64]) -> f64 {
    let unit = values.iter().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
    unit * values.iter().map(|value| (value / unit) * (value / unit)).sum::<f64>().sqrt().max(1.0)
}

impl Session {
    /// The examples that points are drawn from. No layer is passed over unless bad rows are to be left out.
    pub(super) fn examples(
        &mut self,
        layer: usize,
        notes: &mut Vec<Note>,
        watch: &dyn Watch,
    ) -> Result<Vec<usize>, Error> {
        if self.survey.skip_bad_rows {
            self.finite_rows(layer, notes, watch)
        } else {
            Ok((0..self.reading().rows).collect())
        }
    }

    /// Passes over the whole layer, and refuses it as the other analyses do.
    pub(super) fn finite_rows(
        &mut self,
        layer: usize,
        notes: &mut Vec<Note>,
        watch: &dyn Watch,
    ) -> Result<Vec<usize>, Error> {
        let (every_row, mut found) = (Settings { sample: Sample::All, ..Settings::default() }, Vec::new());
        let usable = self.survey.usable_rows(&self.dataset, layer, &every_row, &mut found, watch);
        found
            .retain(|note| matches!(note, Note::BadRows { .. } | Note::SkippedBadRows { .. }) && !notes.contains(note));
        notes.extend(found);
        Ok(usable?.1)
    }
}

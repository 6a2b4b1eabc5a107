//! The clouds behind a section, built from the rows as its tests built them.

use crate::analyses::{Data, Draw, all_together, fault, folded_pairs, mixed_pairs, pairs_within, sets_of};
use crate::job::{Clouds, Job, Subject};
use crate::layer::Drawn;
use crate::runner::Runner;
use crate::watch::Parts;
use crate::{Error, Session, Watch, classes};
use eulerscope_core::Pace;
use eulerscope_types::{ClassInfo, Note, Section, Settings};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use xxhash_rust::xxh3::xxh3_128;

/// In one saved result. As doubles, they take 512 MB.
pub const MOST_COORDINATES: usize = 64_000_000;

#[derive(Clone, Default)]
pub struct SectionClouds {
    pub(super) samples: Vec<Sampled>,
    /// The sections of one file share these.
    pub(super) coordinates: Arc<Vec<f64>>,
}

impl SectionClouds {
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }
}

/// One draw from a layer, and the clouds that were made of it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sampled {
    pub layer: String,
    pub for_folds: bool,
    /// With the number of rows that were drawn from each.
    pub classes: Vec<ClassInfo>,
    pub notes: Vec<Note>,
    /// Why the layer gave no clouds.
    pub error: Option<String>,
    /// What a length of 1 in the clouds is in the layer's own terms.
    pub unit: f64,
    pub clouds: Vec<Held>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Held {
    #[serde(flatten)]
    pub subject: Subject,
    pub dims: usize,
    /// Where each class's points start among the coordinates.
    pub starts: Vec<usize>,
}

impl Held {
    /// The coordinates of each class, point after point.
    pub fn classes<'a>(&'a self, coordinates: &'a [f64]) -> impl Iterator<Item = &'a [f64]> {
        self.starts.iter().zip(&self.subject.sizes).map(|(&start, size)| &coordinates[start..][..size * self.dims])
    }

    pub fn points<'a>(&'a self, coordinates: &'a [f64]) -> impl Iterator<Item = &'a [f64]> {
        self.classes(coordinates).flat_map(|class| class.chunks(self.dims))
    }
}

/// Coordinates, in which the points of a class stand once, however many clouds hold them.
#[derive(Default)]
pub struct Store {
    pub coordinates: Vec<f64>,
    starts: HashMap<u128, usize>,
}

impl Store {
    fn put(&mut self, class: &[f64]) -> Result<usize, Error> {
        let start = *self.starts.entry(xxh3_128(bytemuck::cast_slice(class))).or_insert_with(|| {
            self.coordinates.extend(class);
            self.coordinates.len() - class.len()
        });
        if self.coordinates.len() > MOST_COORDINATES {
            return Err(Error::Refused(format!(
                "The clouds have more than {} million coordinates, which is the limit of a saved result. Save fewer \
                 layers, classes or sections in one file.",
                MOST_COORDINATES / 1_000_000
            )));
        }
        Ok(start)
    }

    /// Copies the clouds in, and tells where they now are.
    pub fn take_in(&mut self, clouds: &SectionClouds) -> Result<Vec<Sampled>, Error> {
        let mut samples = clouds.samples.clone();
        for held in samples.iter_mut().flat_map(|sampled| &mut sampled.clouds) {
            held.starts = held.classes(&clouds.coordinates).map(|class| self.put(class)).collect::<Result<_, _>>()?;
        }
        Ok(samples)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sets {
    Pairs,
    Triples,
    Spectrum,
    Folds,
}

impl Sets {
    fn limits(self) -> classes::Limits {
        match self {
            Self::Pairs | Self::Folds => classes::FOR_PAIRS,
            Self::Triples => classes::FOR_TRIPLES,
            Self::Spectrum => classes::FOR_SPECTRUM,
        }
    }

    fn jobs<'a>(self, drawn: &'a [Drawn], settings: &Settings) -> Vec<Job<'a>> {
        let mut jobs = match self {
            // A barcode may be asked of the clouds of any pairs.
            Self::Pairs => return mixed_pairs(drawn, settings),
            Self::Triples => {
                let triples = sets_of(3, drawn, settings);
                [pairs_within(&triples, settings), triples].concat()
            }
            Self::Spectrum => all_together(drawn, settings).into_iter().collect(),
            Self::Folds => folded_pairs(drawn, settings),
        };
        jobs.retain(|job| job.has_cloud(settings));
        jobs
    }
}

/// The layers that a section draws from, and what for.
fn draws(section: &Section) -> Vec<(&String, Sets)> {
    fn each(layers: &[String], sets: Sets) -> Vec<(&String, Sets)> {
        layers.iter().unique().map(|layer| (layer, sets)).collect()
    }
    match section {
        Section::Pairs { request, .. } | Section::Mixup { request, .. } => vec![(&request.layer, Sets::Pairs)],
        Section::Triples { request, .. } => vec![(&request.layer, Sets::Triples)],
        Section::Spectrum { request, .. } => vec![(&request.layer, Sets::Spectrum)],
        Section::NullFloor { request, .. } => each(&request.layers, Sets::Triples),
        Section::Depth { request, depth } if depth.steps.is_empty() => each(&request.layers, Sets::Pairs),
        Section::Depth { request, .. } => [Sets::Pairs, Sets::Folds].map(|sets| each(&request.layers, sets)).concat(),
        Section::Compare { request, .. } => each(request.steps.as_flattened(), Sets::Folds),
        Section::Redraws { .. } | Section::Stability { .. } | Section::Controller { .. } | Section::Lab(_) => {
            Vec::new()
        }
    }
}

impl Session {
    /// Reads and projects the rows again, which costs little beside the tests.
    pub fn clouds(&mut self, section: &Section, watch: &dyn Watch) -> Result<SectionClouds, Error> {
        let (data, task, draws): (&mut dyn Data, _, _) = (self, section.task(), draws(section));
        let Some((classes, settings)) = task.as_ref().and_then(|task| task.terms()) else {
            return Ok(SectionClouds::default());
        };
        let (parts, store, mut samples) = (Parts::new(watch, draws.len() as f64), Mutex::default(), Vec::new());
        for (layer, sets) in draws {
            let (chosen, for_folds) = (data.choose(classes.as_deref(), sets.limits(), settings)?, sets == Sets::Folds);
            let draw = Draw { layer: data.layer(layer)?, places: &chosen.places, settings, for_folds };
            let (watch, mut notes) = (&parts.next(1.0), Vec::new());
            let (mut classes, mut built) = (Vec::new(), Ok((1.0, Vec::new())));
            let error = fault(data.draw(draw, &mut notes, watch, &mut |drawn, runner, _| {
                classes =
                    drawn.iter().map(|class| ClassInfo { name: class.name.clone(), rows: class.rows.len() }).collect();
                let jobs = sets.jobs(drawn, settings);
                if !jobs.is_empty() {
                    // Rows that cannot be read are a fault of the layer. A full store is one of the whole.
                    let unit = (runner.load)(watch)?.unit();
                    built = held(&jobs, runner, &store, watch).map(|clouds| (unit, clouds));
                }
                Ok(())
            }))?;
            let (unit, clouds) = built?;
            samples.push(Sampled { layer: layer.clone(), for_folds, classes, notes, error, unit, clouds });
        }
        let store: Store = store.into_inner().expect("storing does not panic");
        Ok(SectionClouds { samples, coordinates: store.coordinates.into() })
    }
}

fn held(jobs: &[Job], runner: Runner, store: &Mutex<Store>, watch: &dyn Watch) -> Result<Vec<Held>, Error> {
    let (settings, mut finished) = (runner.settings, HashMap::new());
    let hold = |job: &Job, clouds: &dyn Clouds, pace: Pace| {
        let (subject, (cloud, _)) = (job.subject(settings), clouds.project(job, settings, None, &|_| pace(0.0))?);
        let (mut points, dims) = (cloud.points().iter(), cloud.dims());
        let put = |&size: &usize| {
            let class: Vec<f64> = points.by_ref().take(size).flat_map(|point| &point[..dims]).copied().collect();
            store.lock().expect("storing does not panic").put(&class)
        };
        Ok(Held { starts: subject.sizes.iter().map(put).collect::<Result<_, _>>()?, subject, dims })
    };
    runner.complete(jobs, &mut finished, hold, |_, _, _| {}, watch)?;
    Ok(jobs.iter().filter_map(|job| finished.remove(&job.key(settings))).collect())
}

//! The clouds of a saved section, standing in for the rows, so that the analyses run on them unchanged.

use super::Saved;
use super::clouds::{Held, Sampled, SectionClouds};
use crate::analyses::{Data, Draw, Measured, Work};
use crate::cache::Run;
use crate::job::{Clouds, Description, Job, Subject};
use crate::layer::Drawn;
use crate::runner::Runner;
use crate::{Error, Watch, classes};
use eulerscope_core::permutation::Labelings;
use eulerscope_core::{Cloud, Pace};
use eulerscope_types::{Note, Reading, Section, Settings, Task};
use std::collections::HashMap;

pub struct Stored<'a> {
    reading: &'a Reading,
    clouds: &'a SectionClouds,
    /// By layer. A section has one choice of settings.
    runs: HashMap<usize, Run>,
}

impl<'a> Stored<'a> {
    pub fn new(reading: &'a Reading, clouds: &'a SectionClouds) -> Self {
        Self { reading, clouds, runs: HashMap::new() }
    }
}

impl Saved {
    /// A mixup barcode takes nothing but the clouds of pairs, so any section that holds those can answer for it.
    pub(super) fn clouds_for(&self, task: &Task) -> Option<Stored<'_>> {
        let (Task::Mixup(request), reading) = (task, &self.analysis.reading) else { return None };
        let wanted = classes::choose(&reading.classes, request.classes.as_deref(), classes::FOR_PAIRS).ok()?.names;
        let fits = |sampled: &Sampled| {
            let has_classes = wanted.iter().all(|name| sampled.classes.iter().any(|class| class.name == *name));
            sampled.layer == request.layer && !sampled.for_folds && (has_classes || sampled.error.is_some())
        };
        let holds = |(section, clouds): &(&Section, &SectionClouds)| {
            let settings = match section {
                Section::Pairs { request, .. } | Section::Mixup { request, .. } => &request.settings,
                Section::Depth { request, .. } => &request.settings,
                _ => return false,
            };
            *settings == request.settings && clouds.samples.iter().any(fits)
        };
        self.analysis.sections.iter().zip(&self.clouds).find(holds).map(|(_, clouds)| Stored::new(reading, clouds))
    }
}

impl Data for Stored<'_> {
    fn reading(&self) -> &Reading {
        self.reading
    }

    fn confusion(&self) -> Option<&[f64]> {
        None
    }

    fn effective_rank(&mut self, _: usize, _: &Settings, _: &dyn Watch) -> Result<Option<f64>, Error> {
        Ok(None)
    }

    fn measure(&mut self, _: Draw, _: &dyn Watch) -> Result<Option<Measured>, Error> {
        Ok(None)
    }

    fn draw(&mut self, draw: Draw, notes: &mut Vec<Note>, _: &dyn Watch, work: Work) -> Result<(), Error> {
        let layer = &self.reading.layers[draw.layer].name;
        let lacking = || Error::Refused(format!("The saved result lacks the clouds of {layer}."));
        let sampled = self.clouds.samples.iter().find(|one| one.layer == *layer && one.for_folds == draw.for_folds);
        let sampled = sampled.ok_or_else(lacking)?;
        notes.extend_from_slice(&sampled.notes);
        if let Some(error) = &sampled.error {
            return Err(Error::Refused(error.clone()));
        }
        let class = |&place: &usize| {
            let name = self.reading.classes[place].name.clone();
            let count = sampled.classes.iter().find(|class| class.name == name).ok_or_else(lacking)?.rows;
            Ok(Drawn { place, name, rows: (0..count.min(draw.most_rows())).collect() })
        };
        let drawn: Vec<Drawn> = draw.places.iter().map(class).collect::<Result<_, Error>>()?;
        let by_subject = sampled.clouds.iter().map(|held| (&held.subject, held)).collect();
        let clouds = OfLayer { by_subject, unit: sampled.unit, coordinates: &self.clouds.coordinates };
        work(
            &drawn,
            Runner { settings: draw.settings, load: &|_| Ok(&clouds) },
            self.runs.entry(draw.layer).or_default(),
        )
    }
}

struct OfLayer<'a> {
    by_subject: HashMap<&'a Subject, &'a Held>,
    unit: f64,
    coordinates: &'a [f64],
}

impl Clouds for OfLayer<'_> {
    fn unit(&self) -> f64 {
        self.unit
    }

    fn project(
        &self,
        job: &Job,
        settings: &Settings,
        _: Option<&Labelings>,
        _: Pace,
    ) -> Result<(Cloud, Option<Description>), Error> {
        let subject = job.subject(settings);
        let within_settings = |held: &&&Held| held.dims <= settings.dims;
        match self.by_subject.get(&subject).filter(within_settings) {
            Some(held) => Ok((Cloud::new(held.dims, held.points(self.coordinates)), None)),
            None => Err(Error::Refused(format!("The saved result lacks the cloud of {}.", subject.classes.join(", ")))),
        }
    }
}

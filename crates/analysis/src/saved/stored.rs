//! The clouds of a saved section, standing in for the rows, so that the analyses run on them unchanged.

use super::clouds::{Held, SectionClouds};
use crate::analyses::{Data, Draw, Work};
use crate::cache::Run;
use crate::job::{Clouds, Description, Job, Subject};
use crate::layer::Drawn;
use crate::runner::Runner;
use crate::{Error, Watch};
use eulerscope_core::permutation::Labelings;
use eulerscope_core::{Cloud, Pace};
use eulerscope_types::{Note, Reading, Settings};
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

//! One opened data set, and what is known of it so far.

use crate::analyses::{Data, Measurements};
use crate::cache::Cache;
use crate::survey::{Survey, skips_bad_rows};
use crate::watch::{Meter, Watch};
use crate::{Error, Input};
use eulerscope_files::Dataset;
use eulerscope_types::{
    Choice, CompareRequest, Comparison, Depth, LayerReport, LayerRequest, MixupReport, Reading, SeriesRequest,
    Spectrum, Stage,
};

pub struct Session {
    pub(crate) dataset: Dataset,
    pub(crate) survey: Survey,
    pub(crate) cache: Cache,
    pub(crate) measurements: Measurements,
    choices: Vec<Choice>,
}

impl Session {
    pub fn open(inputs: &[Input], choices: &[Choice], watch: &dyn Watch) -> Result<Self, Error> {
        let meter = Meter::start(watch, Stage::Opening);
        let dataset = Dataset::open(inputs, choices, &mut |fraction| meter.reach(fraction))?;
        let survey = Survey::new(skips_bad_rows(choices));
        Ok(Self {
            dataset,
            survey,
            cache: Cache::default(),
            measurements: Measurements::default(),
            choices: choices.into(),
        })
    }

    pub fn reading(&self) -> &Reading {
        self.dataset.reading()
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    pub fn pairs(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<LayerReport, Error> {
        <dyn Data>::pairs(self, request, watch)
    }

    pub fn triples(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<LayerReport, Error> {
        <dyn Data>::triples(self, request, watch)
    }

    pub fn spectrum(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<Spectrum, Error> {
        <dyn Data>::spectrum(self, request, watch)
    }

    pub fn mixup(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<MixupReport, Error> {
        <dyn Data>::mixup(self, request, watch)
    }

    pub fn depth(&mut self, request: &SeriesRequest, watch: &dyn Watch) -> Result<Depth, Error> {
        <dyn Data>::depth(self, request, watch)
    }

    pub fn compare(&mut self, request: &CompareRequest, watch: &dyn Watch) -> Result<Vec<Comparison>, Error> {
        <dyn Data>::compare(self, request, watch)
    }

    pub(crate) fn layer(&self, name: &str) -> Result<usize, Error> {
        <dyn Data>::layer(self, name)
    }
}

//! One opened data set, and what is known of it so far.

use crate::analyses::Measurements;
use crate::cache::Cache;
use crate::classes::{self, Chosen, Limits, listed};
use crate::survey::Survey;
use crate::watch::{Meter, Watch};
use crate::{Error, Input};
use eulerscope_files::Dataset;
use eulerscope_types::{Choice, LayerReport, LayerRequest, Reading, Settings, Stage};

pub struct Session {
    pub(crate) dataset: Dataset,
    pub(crate) survey: Survey,
    pub(crate) cache: Cache,
    /// The layers last scanned for triples, all with one choice of classes and settings. The null floor needs every
    /// one of them, and the cache may not hold so many.
    pub(crate) scans: Vec<(LayerRequest, LayerReport)>,
    pub(crate) measurements: Measurements,
}

impl Session {
    pub fn open(inputs: &[Input], choices: &[Choice], watch: &dyn Watch) -> Result<Self, Error> {
        let meter = Meter::start(watch, Stage::Opening);
        let dataset = Dataset::open(inputs, choices, &mut |fraction| meter.reach(fraction))?;
        let skip_bad_rows = choices.iter().rfind(|choice| matches!(choice, Choice::SkipBadRows(_)));
        let survey = Survey::new(skip_bad_rows == Some(&Choice::SkipBadRows(true)));
        Ok(Self { dataset, survey, cache: Cache::default(), scans: Vec::new(), measurements: Measurements::default() })
    }

    pub fn reading(&self) -> &Reading {
        self.dataset.reading()
    }

    /// Checks the settings and the classes of a request.
    pub(crate) fn choose(
        &self,
        wanted: Option<&[String]>,
        limits: Limits,
        settings: &Settings,
    ) -> Result<Chosen, Error> {
        settings.check().map_err(Error::Refused)?;
        classes::choose(&self.reading().classes, wanted, limits)
    }

    pub(crate) fn layer(&self, name: &str) -> Result<usize, Error> {
        let Reading { layers, questions, .. } = self.reading();
        if let Some(question) = questions.first() {
            return Err(Error::Refused(question.text.clone()));
        }
        layers.iter().position(|layer| layer.name == name).ok_or_else(|| {
            let names = listed(layers.iter().map(|layer| &layer.name));
            Error::Refused(format!("There is no layer \"{name}\". The layers are {names}."))
        })
    }
}

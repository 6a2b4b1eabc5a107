//! The controller around a network that is training. Each check is of a captured file, as in the page.

use crate::saved::{Saved, SectionClouds};
use crate::{Error, Input, Session, Watch};
use eulerscope_types::{
    Budget, Choice, ControllerCheck, ControllerReport, ControllerRequest, ControllerSettings, LayerInfo, Reading,
    Section,
};

pub struct LiveController {
    settings: ControllerSettings,
    /// What the checks so far gave.
    report: ControllerReport,
    /// Of the last check alone: the page's address names each layer, and a run may have thousands of checks.
    reading: Reading,
}

impl LiveController {
    pub fn new(settings: ControllerSettings) -> Result<Self, Error> {
        settings.check().map_err(Error::Refused)?;
        Ok(Self { settings, report: ControllerReport::default(), reading: Reading::default() })
    }

    /// Measures a capture, which gives the check its name. The `accuracy` overrules that of its predictions.
    pub fn check(
        &mut self,
        capture: Input,
        accuracy: Option<f64>,
        watch: &dyn Watch,
    ) -> Result<&ControllerCheck, Error> {
        let name = capture.name.clone();
        let mut session = Session::open(&[capture], &[Choice::OptionalLabels], watch)?;
        let mut advised = self.report.checks.iter().filter_map(|check| check.advice.as_ref());
        // A multiple is of the size at the first check, and not of what the network has grown to.
        let budget = advised.find_map(|advice| advice.budget).map(Budget::Parameters).or(self.settings.budget);
        let before = self.report.checks.last().and_then(|check| Some(check.advice.as_ref()?.validation?.now));
        let now = accuracy.or_else(|| session.dataset.accuracy(0));
        let accuracies = now.map_or_else(Vec::new, |now| before.into_iter().chain([now]).collect());
        let settings = ControllerSettings { budget, accuracies, ..self.settings.clone() };
        let request = ControllerRequest { layers: session.reading().layers_named(&[]), settings };
        let check = session.controller(&request, watch)?.checks.remove(0);

        let checkpoint = Some(name.clone());
        let within = |layer: &LayerInfo| LayerInfo {
            name: format!("{name}/{}", layer.name),
            checkpoint: checkpoint.clone(),
            ..layer.clone()
        };
        self.reading.layers = session.reading().layers.iter().map(within).collect();
        self.reading.rows = session.reading().rows;
        Ok(self.report.checks.push_mut(ControllerCheck { checkpoint, ..check }))
    }

    /// Records that the last decision was carried out.
    pub fn applied(&mut self) {
        if let Some(advice) = self.report.checks.last_mut().and_then(|check| check.advice.as_mut()) {
            advice.applied = true;
        }
    }

    /// The checks so far, as a saved result with no sources.
    pub fn log(&self) -> Result<Saved, Error> {
        if self.report.checks.is_empty() {
            return Err(Error::Refused("The controller has made no check yet, so there is no log.".into()));
        }
        let request = ControllerRequest { layers: self.reading.layers_named(&[]), settings: self.settings.clone() };
        let mut saved = Saved::default();
        saved.analysis.reading = self.reading.clone();
        request.show_in(&mut saved.analysis.view);
        saved.add(Section::Controller { request, report: self.report.clone() }, SectionClouds::default());
        Ok(saved)
    }
}

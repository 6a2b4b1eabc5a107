//! The task behind each part of a view, as the data, the picks and the settings stand. Nothing is started here.

use crate::state::App;
use eulerscope_types::{
    CompareRequest, ControllerRequest, ControllerState, DEFAULT_SPECTRUM_CLASSES, LayerInfo, LayerRequest, Reading,
    SeriesRequest, Settings, Tab, Task,
};
use leptos::prelude::*;
use std::collections::BTreeSet;

impl App {
    /// Whether the data has what the view in hand needs.
    pub fn has_input(self) -> bool {
        let fits = |reading: &Reading| !reading.classes.is_empty() || self.tab.get() == Tab::Controller;
        self.reading(|reading| reading.questions.is_empty() && fits(reading))
            && match self.tab.get() {
                Tab::Pairs => true,
                Tab::Controller => self.short_names(|_| true).len() > 1,
                Tab::Depth => self.depth_layers().len() > 1,
                Tab::Training => !self.reading(Reading::training_steps).is_empty(),
                Tab::Triples => self.reading(|reading| reading.classes.len() >= *Tab::Triples.classes().start()),
                _ => false,
            }
    }

    /// What the view in hand runs unasked, after its family if it has one.
    pub fn usual_task(self) -> Option<Task> {
        if !self.has_input() || self.class_problem().is_some() {
            return None;
        }
        match self.tab.get() {
            Tab::Controller => Some(Task::Controller(self.controller_request())),
            Tab::Depth => Some(Task::Depth(self.series_request(self.depth_layers()))),
            Tab::Training => self.compare_task(self.reading(Reading::training_steps)),
            Tab::Triples => self.floor_task(vec![self.layer_named(&self.results.layer.get()?)?]),
            _ => None,
        }
    }

    /// Whether the view in hand waits for work that it runs unasked.
    pub fn is_unfinished(self) -> bool {
        let lacks_family = self.tab.get().has_family() && self.results.report.read().is_none();
        let lacks_answer = self.usual_task().is_some_and(|task| !self.answers.of(&task).read().finished);
        self.class_problem().is_none() && (lacks_family || lacks_answer)
    }

    pub fn layer_request(self) -> Option<LayerRequest> {
        let layer = self.results.layer.get()?;
        Some(LayerRequest { layer, classes: self.chosen_classes.get(), settings: self.settings.get() })
    }

    fn series_request(self, layers: Vec<LayerInfo>) -> SeriesRequest {
        let layers = layers.into_iter().map(|layer| layer.name).collect();
        SeriesRequest { layers, classes: self.chosen_classes.get(), settings: self.settings.get() }
    }

    /// The layers of the user's checkpoint, or else of the last.
    pub fn depth_layers(self) -> Vec<LayerInfo> {
        let chosen = self.picks.checkpoint.get();
        self.reading(|Reading { layers, .. }| {
            let member =
                layers.iter().find(|layer| Some(layer.checkpoint_name()) == chosen.as_deref()).or(layers.last());
            let checkpoint = member.map(LayerInfo::checkpoint_name);
            layers.iter().filter(|layer| Some(layer.checkpoint_name()) == checkpoint).cloned().collect()
        })
    }

    /// The names that some layers have within their checkpoints, each once.
    pub fn short_names(self, among: impl Fn(&LayerInfo) -> bool) -> Vec<String> {
        self.reading(|reading| {
            let mut seen = BTreeSet::new();
            let names = reading.layers.iter().filter(|layer| among(layer)).map(LayerInfo::short_name);
            names.filter(|name| seen.insert(*name)).map(Into::into).collect()
        })
    }

    pub fn controller_request(self) -> ControllerRequest {
        let ControllerState { settings, layers, .. } = self.controller.get();
        let layers = self.reading(|reading| {
            let is_there = |name: &String| reading.layers.iter().any(|layer| layer.is_called(name));
            reading.layers_named(&Vec::from_iter(layers.into_iter().filter(is_there)))
        });
        ControllerRequest { layers, settings }
    }

    pub fn compare_task(self, steps: Vec<[String; 2]>) -> Option<Task> {
        let request = CompareRequest { steps, classes: self.chosen_classes.get(), settings: self.settings.get() };
        self.class_problem().is_none().then_some(Task::Compare(request))
    }

    /// The user's two layers. By default, the last layer against its earliest namesake, or else the first layer.
    pub fn sides(self) -> Option<[String; 2]> {
        let chosen = self.picks.sides.get().filter(|sides| sides.iter().all(|side| self.layer_named(side).is_some()));
        chosen.or_else(|| {
            self.reading(|reading| {
                let (last, earlier) = reading.layers.split_last()?;
                let first = earlier.iter().find(|layer| layer.short_name() == last.short_name()).or(earlier.first())?;
                Some([first.name.clone(), last.name.clone()])
            })
        })
    }

    /// None until the layer in hand has at least two ratios: one triple is no distribution.
    pub fn floor_task(self, layers: Vec<LayerInfo>) -> Option<Task> {
        let ratios = self.results.report.read().as_ref()?.ratios.clone()?;
        (ratios.dominated + ratios.exceptions > 1).then(|| Task::NullFloor(self.series_request(layers)))
    }

    pub fn redraws_task(self, pair: Vec<String>) -> Option<Task> {
        self.pair_request(pair).map(Task::Redraws)
    }

    pub fn mixup_task(self, pair: Vec<String>) -> Option<Task> {
        self.pair_request(pair).map(Task::Mixup)
    }

    fn pair_request(self, pair: Vec<String>) -> Option<LayerRequest> {
        Some(LayerRequest { classes: Some(pair), ..self.layer_request()? })
    }

    /// Those of the compared classes that the user chose, or else the largest, in natural order.
    pub fn spectrum_classes(self) -> Vec<String> {
        let mut classes = self.compared_classes();
        let chosen = self.picks.spectrum_classes.get();
        let chosen = chosen.unwrap_or_else(|| self.largest(|class| classes.contains(class), DEFAULT_SPECTRUM_CLASSES));
        classes.retain(|class| chosen.contains(class));
        classes
    }

    /// The spectrum shares the triples' settings, but for its relabelings.
    pub fn spectrum_task(self) -> Option<Task> {
        let (classes, request) = (self.spectrum_classes(), self.layer_request()?);
        let usual = Settings::for_spectrum(classes.len()).relabelings;
        let settings =
            Settings { relabelings: self.picks.spectrum_relabelings.get().unwrap_or(usual), ..request.settings };
        (classes.len() > 1).then_some(Task::Spectrum(LayerRequest { classes: Some(classes), settings, ..request }))
    }
}

//! The pairs of each layer in turn, and the paired tests between neighbours.

use super::{Data, Draw};
use crate::watch::Parts;
use crate::{Error, Watch, classes};
use eulerscope_core::order::median;
use eulerscope_types::{Depth, Event, SeriesRequest, Summary, Test, Verdict, mean};

const AMBIENT_LEVEL: f64 = 0.05;
/// Of a layer's baselines, where its pairs cost 1.
const BASELINES_COST: f64 = 0.2;

impl dyn Data + '_ {
    pub fn depth(&mut self, request: &SeriesRequest, watch: &dyn Watch) -> Result<Depth, Error> {
        let settings = &request.settings;
        let chosen = self.choose(request.classes.as_deref(), classes::FOR_PAIRS, settings)?;
        let indices: Vec<usize> = request.layers.iter().map(|name| self.layer(name)).collect::<Result<_, _>>()?;
        // A layer's folds cost about as much as its pairs.
        let layer_cost = if indices.len() > 1 { 2.0 } else { 1.0 } + BASELINES_COST;
        let parts = Parts::new(watch, layer_cost * indices.len() as f64);
        let draw = |layer: usize| Draw { layer, places: &chosen.places, settings, for_folds: false };
        let last = indices.last().map_or(Ok(None), |&last| self.measure(draw(last), &parts.next(BASELINES_COST)))?;
        let mut depth = Depth::default();
        for (place, name) in request.layers.iter().enumerate() {
            let mut report = self.pairs(&request.of(name), &parts.next(1.0))?;
            let measuring = parts.next(if place + 1 < indices.len() { BASELINES_COST } else { 0.0 });
            if report.error.is_none() {
                let baselines = self.baselines(draw(indices[place]), last.as_ref(), &measuring)?;
                let effective_rank = self.effective_rank(indices[place], settings, &parts.next(0.0))?;
                report.summary = Some(Summary { effective_rank, baselines, ..summary(&report.tests) });
            }
            watch.emit(Event::Layer(Box::new(depth.layers.push_mut(report).clone())));
            if place > 0 {
                let (sides, before) = ([indices[place - 1], indices[place]], parts.next(f64::from(place == 1)));
                let step = self.compare_layers(sides, &chosen, settings, [&before, &parts.next(1.0)])?;
                watch.emit(Event::Compared(Box::new(depth.steps.push_mut(step).clone())));
            }
        }
        Ok(depth)
    }
}

fn summary(tests: &[Test]) -> Summary {
    let cheap = || tests.iter().filter_map(|test| test.cheap.as_ref());
    let ambient = || tests.iter().filter_map(|test| test.unprojected.as_ref());
    Summary {
        separated: tests.iter().filter(|test| test.verdict == Some(Verdict::Separated)).count(),
        quotient: mean(tests.iter().filter_map(|test| test.quotient)),
        neighbour_rate: mean(cheap().map(|cheap| cheap.neighbour_rate)),
        fisher_ratio: mean(cheap().filter_map(|cheap| cheap.fisher_ratio)),
        mean_distance_ratio: mean(cheap().filter_map(|cheap| cheap.mean_distance_ratio)),
        energy_distance: mean(cheap().map(|cheap| cheap.energy_distance)),
        probe_error: mean(cheap().map(|cheap| cheap.probe_error)),
        effective_rank: None,
        baselines: None,
        scale_window: median(ambient().filter_map(|ambient| ambient.scale_window)),
        ambient_first_contact: median(ambient().map(|ambient| ambient.first_contact)),
        tightness: median(ambient().filter_map(|ambient| ambient.tightness)),
        ambient_apart: ambient().filter_map(|ambient| ambient.first_contact_p).filter(|&p| p <= AMBIENT_LEVEL).count(),
    }
}

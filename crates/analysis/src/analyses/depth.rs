//! The pairs of each layer in turn, and the paired tests between neighbours.

use crate::layer::Layer;
use crate::watch::{Meter, Parts, on_pool};
use crate::{Error, Session, Watch, classes};
use eulerscope_core::order::median;
use eulerscope_core::{pca, sample};
use eulerscope_types::{Depth, Event, SeriesRequest, Settings, Stage, Summary, Test, Verdict, mean};

/// The effective rank of a layer with more features than this is taken from this many rows.
const WIDE: usize = 2_000;
const AMBIENT_LEVEL: f64 = 0.05;

impl Session {
    pub fn depth(&mut self, request: &SeriesRequest, watch: &dyn Watch) -> Result<Depth, Error> {
        let settings = &request.settings;
        let chosen = self.choose(request.classes.as_deref(), classes::FOR_PAIRS, settings)?;
        let indices: Vec<usize> = request.layers.iter().map(|name| self.layer(name)).collect::<Result<_, _>>()?;
        // A layer's folds cost about as much as its pairs.
        let parts = Parts::new(watch, if indices.len() > 1 { 2.0 * indices.len() as f64 } else { 1.0 });
        let mut depth = Depth::default();
        for (place, name) in request.layers.iter().enumerate() {
            let mut report = self.pairs(&request.of(name), &parts.next(1.0))?;
            if report.error.is_none() {
                let effective_rank = self.effective_rank(indices[place], settings, &parts.next(0.0))?;
                report.summary = Some(Summary { effective_rank, ..summary(&report.tests) });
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

    fn effective_rank(&mut self, index: usize, settings: &Settings, watch: &dyn Watch) -> Result<Option<f64>, Error> {
        let count = if self.reading().layers[index].features > WIDE { WIDE } else { sample::FITTED_ROWS };
        let layer = Layer::open((&self.dataset, &mut self.survey), index, settings, &mut Vec::new(), watch)?;
        let numbers = layer.some_rows(count);
        let rows = match layer.read(numbers.clone(), watch) {
            // A layer too wide for so many rows still has its other numbers.
            Err(Error::Refused(_)) => return Ok(None),
            rows => rows?,
        };
        Ok(on_pool(watch, |watch| {
            let meter = Meter::start(watch, Stage::Projecting);
            pca::effective_rank(&rows.pick(&numbers), &|fraction| meter.reach(fraction))
        })?)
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
        scale_window: median(ambient().filter_map(|ambient| ambient.scale_window)),
        ambient_first_contact: median(ambient().map(|ambient| ambient.first_contact)),
        tightness: median(ambient().filter_map(|ambient| ambient.tightness)),
        ambient_apart: ambient().filter_map(|ambient| ambient.first_contact_p).filter(|&p| p <= AMBIENT_LEVEL).count(),
    }
}

//! The dominance ratios of data without structure.

use super::pairs::sets_of;
use super::triples::scan;
use crate::job::{Job, Purpose};
use crate::layer::{Drawn, Layer, Loaded};
use crate::rows::Rows;
use crate::runner::{Runner, Tests};
use crate::watch::Parts;
use crate::{Error, Session, Watch};
use eulerscope_core::order::{mann_whitney, median};
use eulerscope_core::random::Stream;
use eulerscope_core::{dominance, sample};
use eulerscope_types::{Event, LayerReport, NullFloor, SeriesRequest, Settings};

/// Of each of the two nulls.
const SEEDS: usize = 10;
const CLASSES: usize = 4;
/// A scan of ten classes costs about as much as this many seeds.
const SCAN_COST: f64 = 20.0;
const NULLS_COST: f64 = 2.0 * SEEDS as f64;

impl Session {
    /// Scans the layers' triples, and then the nulls at their size.
    pub fn null_floor(
        &mut self,
        request: &SeriesRequest,
        watch: &dyn Watch,
    ) -> Result<(Vec<LayerReport>, NullFloor), Error> {
        // A lone layer has usually just been scanned, and then costs nothing.
        let scan_cost = if request.layers.len() > 1 { SCAN_COST } else { 0.0 };
        let parts = Parts::new(watch, scan_cost * request.layers.len() as f64 + NULLS_COST);
        let mut scans = Vec::new();
        for name in &request.layers {
            let scan = self.triples(&request.of(name), &parts.next(scan_cost))?;
            watch.emit(Event::Layer(Box::new(scans.push_mut(scan).clone())));
        }
        let floor = self.floor_under(&scans, &request.settings, &parts.next(NULLS_COST))?;
        Ok((scans, floor))
    }

    /// The nulls at the size of finished scans. The seeds of the shuffled null take the layers in turn.
    pub fn floor_under(
        &mut self,
        scans: &[LayerReport],
        settings: &Settings,
        watch: &dyn Watch,
    ) -> Result<NullFloor, Error> {
        let parts = Parts::new(watch, NULLS_COST);
        let (mut layers, mut sizes, mut dims) = (Vec::new(), Vec::new(), 1);
        for report in scans {
            // Fewer than the settings ask for, where the layers have no more.
            dims = report.tests.iter().filter_map(|test| Some(test.projection.as_ref()?.dims)).fold(dims, usize::max);
            let with_ratio = report.tests.iter().filter(|test| test.ratio.is_some());
            sizes.extend(with_ratio.flat_map(|test| &test.sizes).map(|&size| size as f64));
            layers.extend(
                report.ratios.as_ref().and_then(|ratios| ratios.median).map(|median| (report.name.clone(), median)),
            );
        }
        let Some(points) = median(sizes).map(|size| size as usize) else {
            return Err(Error::Refused("No triple has a ratio, so there is nothing to set against a floor.".into()));
        };

        let mut gaussian = Vec::new();
        for seed in 0..SEEDS {
            let mut stream = Stream::new(settings.seed, "gaussian null", &[&seed.to_string()]);
            let rows = (0..CLASSES * points).map(|_| (0..dims).map(|_| stream.normal()).collect());
            let loaded = Loaded { rows: Rows::made(rows), layer_axes: None };
            // The user's largest radius is in the layers' unit, which means nothing here.
            let runner = Runner { settings: &Settings { r_max: None, ..settings.clone() }, load: &|_| Ok(&loaded) };
            gaussian.push(ratios(&dealt((0..CLASSES * points).collect(), seed), runner, &parts.next(1.0))?);
        }
        let mut shuffled = Vec::new();
        for (first_seed, (name, _)) in layers.iter().enumerate().take(SEEDS) {
            let index = self.layer(name)?;
            let layer = Layer::open((&self.dataset, &mut self.survey), index, settings, &mut Vec::new(), watch)?;
            let draw = |seed: usize| {
                let mut rows = layer.some_rows(sample::FITTED_ROWS);
                Stream::new(settings.seed, "shuffled null", &[&seed.to_string()]).shuffle(&mut rows);
                rows.truncate(CLASSES * points);
                dealt(rows, seed)
            };
            let drawn: Vec<Drawn> = (first_seed..SEEDS).step_by(layers.len()).flat_map(draw).collect();
            let runner = Runner { settings, load: &|watch| Ok(layer.load(&drawn, watch)?) };
            for classes in drawn.chunks(CLASSES) {
                shuffled.push(ratios(classes, runner, &parts.next(1.0))?);
            }
        }

        let all = [gaussian.concat(), shuffled.concat()].concat();
        let medians = |seeds: &[Vec<_>]| seeds.iter().filter_map(|ratios| dominance::summary(ratios).median).collect();
        let (gaussian, shuffled): (Vec<f64>, Vec<f64>) = (medians(&gaussian), medians(&shuffled));
        let of_layers: Vec<f64> = layers.iter().map(|&(_, median)| median).collect();
        let p = mann_whitney(&of_layers, &[&gaussian[..], &shuffled].concat());
        let pooled = dominance::summary(&all);
        Ok(NullFloor { points, gaussian, shuffled, ratios: all.into_iter().flatten().collect(), pooled, layers, p })
    }
}

/// Classes of equal size, in the order of `rows`.
fn dealt(rows: Vec<usize>, seed: usize) -> Vec<Drawn> {
    let size = rows.len() / CLASSES;
    let class =
        |place| Drawn { place, name: format!("null {seed}.{place}"), rows: rows[place * size..][..size].into() };
    (0..CLASSES).map(class).collect()
}

fn ratios(classes: &[Drawn], runner: Runner, watch: &dyn Watch) -> Result<Vec<Option<f64>>, Error> {
    let brief = |triple| Job { purpose: Purpose::Quotient, ..triple };
    let triples: Vec<Job> = sets_of(3, classes, runner.settings).into_iter().map(brief).collect();
    let tests = scan(&triples, runner, &mut Tests::new(), watch)?;
    Ok(tests.into_iter().map(|test| test.ratio).collect())
}

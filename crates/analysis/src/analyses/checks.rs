//! How much a layer's quotients depend on the sample, and on m and d₀.

use super::ranking::correlation;
use crate::watch::Parts;
use crate::{Error, Session, Watch};
use eulerscope_core::paired::deviation;
use eulerscope_types::{
    Event, LayerRequest, REDRAWS, SWEPT_DIMS, SWEPT_POINTS, Sample, Settings, Spread, SweepCell, Test, mean,
};
use itertools::Itertools;

/// Enough to rank pairs by their quotients.
const SWEPT_RELABELINGS: usize = 19;

impl Session {
    /// Each pair's quotient on other random samples, from the seeds that follow the user's.
    pub fn redraws(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<Vec<Spread>, Error> {
        let parts = Parts::new(watch, REDRAWS as f64);
        let redraw = |count: usize| {
            let seed = request.settings.seed.wrapping_add(count as u32);
            self.pairs_with(
                request,
                Settings { seed, sample: Sample::Random, ..request.settings.clone() },
                &parts.next(1.0),
            )
        };
        let draws: Vec<Vec<Test>> = (1..=REDRAWS).map(redraw).collect::<Result<_, _>>()?;
        let spread = |(place, test): (usize, &Test)| {
            let quotients: Vec<f64> = draws.iter().filter_map(|tests| tests[place].quotient).collect();
            let classes = self.reading().classes.iter().filter(|class| test.classes.contains(&class.name));
            let (taken, rows) = (test.sizes.iter().sum::<usize>(), classes.map(|class| class.rows).sum::<usize>());
            Spread {
                classes: test.classes.clone(),
                mean: mean(quotients.iter().copied()),
                deviation: deviation(&quotients),
                quotients,
                share_of_rows: taken as f64 / rows as f64,
            }
        };
        Ok(draws[0].iter().enumerate().map(spread).collect())
    }

    pub fn stability(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<Vec<SweepCell>, Error> {
        let cost = |points: usize, dims: usize| (points as f64).powf(1.5) * 3f64.powi(dims as i32);
        let grid: Vec<_> = SWEPT_POINTS.into_iter().cartesian_product(SWEPT_DIMS).collect();
        let reference = self.pairs_with(request, request.settings.clone(), &Parts::new(watch, 1.0).next(1.0))?;
        // Past the largest class, more points would only repeat the work.
        let largest = self.reading().classes.iter().map(|class| class.rows).max().unwrap_or(0).max(2);
        let parts = Parts::new(watch, grid.iter().map(|&(points, dims)| cost(points.min(largest), dims)).sum());
        let sample = if request.settings.sample == Sample::All { Sample::First } else { request.settings.sample };
        let sweep = |(points, dims): (usize, usize)| {
            let (taken, relabelings) = (points.min(largest), SWEPT_RELABELINGS);
            let settings = Settings { points: taken, dims, relabelings, sample, ..request.settings.clone() };
            let tests = self.pairs_with(request, settings, &parts.next(cost(taken, dims)))?;
            let agreement =
                |of: fn(&Test) -> Option<f64>| correlation(tests.iter().map(of).zip(reference.iter().map(of)));
            let cell = SweepCell {
                points,
                dims,
                points_taken: tests.iter().map(|test| test.sizes[0]).max().unwrap_or(0),
                quotient: agreement(|test| test.quotient),
                mass: agreement(|test| test.mass),
            };
            watch.emit(Event::Swept(cell.clone()));
            Ok(cell)
        };
        grid.into_iter().map(sweep).collect()
    }

    fn pairs_with(
        &mut self,
        request: &LayerRequest,
        settings: Settings,
        watch: &dyn Watch,
    ) -> Result<Vec<Test>, Error> {
        let report = self.pairs(&LayerRequest { settings, ..request.clone() }, watch)?;
        report.error.map_or(Ok(report.tests), |cause| Err(Error::Refused(cause)))
    }
}

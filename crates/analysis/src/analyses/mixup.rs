//! The mixup barcode of every pair of classes in one layer, on the clouds of their certificates.

use super::{Data, Draw, fault, sets_of};
use crate::job::{Clouds, Job};
use crate::layer::Drawn;
use crate::{Error, Watch, classes};
use eulerscope_core::Pace;
use eulerscope_core::persistence::mixup;
use eulerscope_types::{ByDegree, LayerRequest, Mixup, MixupReport, Settings, mean};
use std::collections::HashMap;

impl dyn Data + '_ {
    pub fn mixup(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<MixupReport, Error> {
        let (layer, settings) = (self.layer(&request.layer)?, &request.settings);
        let chosen = self.choose(request.classes.as_deref(), classes::FOR_PAIRS, settings)?;
        let (mut notes, mut tests) = (chosen.notes, Vec::new());
        let draw = Draw { layer, places: &chosen.places, settings, for_folds: false };
        let error = fault(self.draw(draw, &mut notes, watch, &mut |drawn, runner, _| {
            let (jobs, mut finished) = (sets_of(2, drawn, settings), HashMap::new());
            let work = |job: &Job, clouds: &dyn Clouds, pace: Pace| {
                let found = measure(job, clouds, settings, pace)?;
                Ok(Mixup { bars: found.bars.filter(|_| jobs.len() == 1), ..found })
            };
            runner.complete(&jobs, &mut finished, work, |_, _, _| {}, watch)?;
            tests = jobs.iter().filter_map(|job| finished.remove(&job.key(settings))).collect();
            Ok(())
        }))?;
        Ok(MixupReport { name: request.layer.clone(), error, classes: chosen.names, tests, notes })
    }
}

/// The pairs whose clouds it takes. Unlike a test, it makes sense of one row beside a larger class.
pub fn mixed_pairs<'a>(drawn: &'a [Drawn], settings: &Settings) -> Vec<Job<'a>> {
    sets_of(2, drawn, settings).into_iter().filter(|job| has_points(job, settings)).collect()
}

/// Without them, no bar could be shortened.
fn has_points(job: &Job, settings: &Settings) -> bool {
    let sizes = job.sizes(settings);
    !sizes.contains(&0) && sizes.iter().any(|&size| size > 1)
}

fn measure(job: &Job, clouds: &dyn Clouds, settings: &Settings, pace: Pace) -> Result<Mixup, Error> {
    let (sizes, mut bars) = (job.sizes(settings), ByDegree::default());
    if has_points(job, settings) {
        let cloud = clouds.project(job, settings, None, &|_| pace(0.0))?.0;
        let (a, b) = cloud.points().split_at(sizes[0]);
        let ([a0, a1], [b0, b1]) =
            (mixup(a, b, &|done| pace(done / 2.0))?, mixup(b, a, &|done| pace((1.0 + done) / 2.0))?);
        bars = ByDegree { degree0: [a0, b0], degree1: [a1, b1] };
    }
    let lost = |&[_, sooner, death]: &[f64; 3]| death - sooner;
    let shares = bars.map(|bars| Vec::from_iter(bars.iter().map(|bar| lost(bar) / (bar[2] - bar[0]))));
    // An empty `sum` would be −0.
    let sum = |sum: f64, term: f64| sum + term;
    Ok(Mixup {
        classes: job.names(),
        sizes,
        total: bars.map(|bars| bars.iter().map(lost).fold(0.0, sum) * clouds.unit()),
        share_sum: shares.map(|shares| shares.iter().copied().fold(0.0, sum)),
        share_mean: shares.map(|shares| mean(shares.iter().copied())),
        bars: Some(bars.map(|bars| bars.iter().map(|bar| bar.map(|length| length * clouds.unit())).collect())),
    })
}

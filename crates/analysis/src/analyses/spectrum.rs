//! The regions that at least j of some classes cover.

use super::{Data, Draw, fault};
use crate::job::{Job, Purpose};
use crate::layer::Drawn;
use crate::watch::{Meter, on_pool};
use crate::{Error, Watch, classes};
use eulerscope_core::permutation;
use eulerscope_core::profile::MAX_POINTS;
use eulerscope_types::{LayerRequest, Settings, Spectrum, Stage};

impl dyn Data + '_ {
    pub fn spectrum(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<Spectrum, Error> {
        let (layer, settings) = (self.layer(&request.layer)?, &request.settings);
        let chosen = self.choose(request.classes.as_deref(), classes::FOR_SPECTRUM, settings)?;
        let mut spectrum =
            Spectrum { name: request.layer.clone(), classes: chosen.names, notes: chosen.notes, ..Default::default() };
        let draw = Draw { layer, places: &chosen.places, settings, for_folds: false };
        spectrum.error = fault(self.draw(draw, &mut spectrum.notes, watch, &mut |drawn, runner, _| {
            let job = all_together(drawn, settings)?;
            let (sizes, clouds) = (job.sizes(settings), (runner.load)(watch)?);
            let (labelings, unit) = (job.labelings("relabelings", &sizes, settings), clouds.unit());
            let (r_max, mut floors) = on_pool(watch, |watch| {
                let meter = Meter::start(watch, Stage::Testing);
                let (cloud, _) = clouds.project(&job, settings, None, &|_| meter.reach(0.0))?;
                let growth = permutation::growth(&cloud, settings, unit)
                    .ok_or(Error::Refused(format!("All the points of {} coincide.", request.layer)))?;
                let floors = permutation::spectrum(&cloud, &labelings, growth, &|fraction| meter.reach(fraction))?;
                Ok::<_, Error>((growth.grid.r_max, floors))
            })?;
            let lengths = floors.iter_mut().flat_map(|floor| floor.onset.iter_mut().chain([&mut floor.mass]));
            lengths.for_each(|length| *length *= unit);
            (spectrum.sizes, spectrum.r_max, spectrum.floors) = (sizes, Some(r_max * unit), floors);
            Ok(())
        }))?;
        Ok(spectrum)
    }
}

/// The one job of a spectrum.
pub fn all_together<'a>(drawn: &'a [Drawn], settings: &Settings) -> Result<Job<'a>, Error> {
    if let Some(class) = drawn.iter().find(|class| class.rows.len() < 2) {
        return Err(Error::Refused(format!("Class {} has fewer than 2 distinct rows.", class.name)));
    }
    let job = Job { purpose: Purpose::Spectrum, ..Job::of(drawn.iter().collect(), settings) };
    match job.sizes(settings).iter().sum() {
        ..=MAX_POINTS => Ok(job),
        count => Err(Error::Refused(format!("These classes have {count} points, and the limit is {MAX_POINTS}."))),
    }
}

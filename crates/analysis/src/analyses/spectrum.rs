//! The regions that at least j of some classes cover.

use super::fault;
use crate::job::Job;
use crate::layer::Layer;
use crate::watch::{Meter, on_pool};
use crate::{Error, Session, Watch, classes};
use eulerscope_core::permutation;
use eulerscope_core::profile::MAX_POINTS;
use eulerscope_types::{LayerRequest, Spectrum, Stage};

impl Session {
    pub fn spectrum(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<Spectrum, Error> {
        let (index, settings) = (self.layer(&request.layer)?, &request.settings);
        let chosen = self.choose(request.classes.as_deref(), classes::FOR_SPECTRUM, settings)?;
        let mut spectrum =
            Spectrum { name: request.layer.clone(), classes: chosen.names, notes: chosen.notes, ..Default::default() };
        let mut run = || {
            let layer = Layer::open((&self.dataset, &mut self.survey), index, settings, &mut spectrum.notes, watch)?;
            let drawn = layer.draw_for_tests(&chosen.places)?;
            let job = Job::of(drawn.iter().collect(), settings);
            let (sizes, numbers) = (job.sizes(settings), job.numbers(&job.members, settings));
            if let Some(class) = drawn.iter().find(|class| class.rows.len() < 2) {
                return Err(Error::Refused(format!("Class {} has fewer than 2 distinct rows.", class.name)));
            }
            if numbers.len() > MAX_POINTS {
                let count = numbers.len();
                return Err(Error::Refused(format!(
                    "These classes have {count} points, and the limit is {MAX_POINTS}."
                )));
            }
            let (loaded, labelings) = (layer.load(&drawn, watch)?, job.labelings("relabelings", &sizes, settings));
            let unit = loaded.rows.unit;
            let (r_max, mut floors) = on_pool(watch, |watch| {
                let meter = Meter::start(watch, Stage::Testing);
                let axes = loaded.axes(&numbers, None, settings.dims, &|_| meter.reach(0.0))?;
                let (cloud, _) = axes.project(&loaded.rows.pick(&numbers));
                let growth = permutation::growth(&cloud, settings, unit)
                    .ok_or(Error::Refused(format!("All the points of {} coincide.", request.layer)))?;
                let floors = permutation::spectrum(&cloud, &labelings, growth, &|fraction| meter.reach(fraction))?;
                Ok::<_, Error>((growth.grid.r_max, floors))
            })?;
            let lengths = floors.iter_mut().flat_map(|floor| floor.onset.iter_mut().chain([&mut floor.mass]));
            lengths.for_each(|length| *length *= unit);
            (spectrum.sizes, spectrum.r_max, spectrum.floors) = (sizes, Some(r_max * unit), floors);
            Ok(())
        };
        spectrum.error = fault(run())?;
        Ok(spectrum)
    }
}

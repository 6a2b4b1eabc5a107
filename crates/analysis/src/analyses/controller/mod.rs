//! The controller's measurements and its decision, at each checkpoint.

mod live;
mod measurements;
mod network;
mod points;

pub use live::LiveController;
pub use measurements::Measurements;
pub use points::Reservoir;

use super::fault;
use crate::watch::Parts;
use crate::{Error, Session, Watch};
use eulerscope_core::controller::{decide, parameters, summarise};
use eulerscope_types::{
    Advice, Architecture, BettiCurves, Budget, CONTROLLER_POINTS, ControllerCheck, ControllerReport, ControllerRequest,
    ControllerSettings, Event, MAX_LISTED, MeasuredLayer, Note, Resampled, Validation, counted,
};
use itertools::Itertools;
use points::Draw;

/// What the layers of one checkpoint gave.
struct Measured {
    layers: Vec<MeasuredLayer>,
    /// The sample, and then its resamples.
    draws: Vec<Draw>,
    /// For each resample, those of each layer.
    resampled: Vec<Vec<BettiCurves>>,
}

impl Session {
    pub fn controller(&mut self, request: &ControllerRequest, watch: &dyn Watch) -> Result<ControllerReport, Error> {
        let settings = &request.settings;
        settings.check().map_err(Error::Refused)?;
        let (checkpoints, classes) = (self.checkpoints(&request.layers)?, self.reading().classes.len());
        let validations = network::validations(&self.dataset, &checkpoints, settings)?;
        let parts = Parts::new(watch, checkpoints.iter().map(Vec::len).sum::<usize>() as f64);
        let (mut report, mut budget) = (ControllerReport::default(), None);
        for (layers, validation) in checkpoints.iter().zip(validations) {
            let (mut notes, mut advice) = (Vec::new(), None);
            let error = fault(self.measure(layers, settings, &mut notes, &parts).and_then(|measured| {
                let own = network::captured(&self.dataset, layers, settings);
                let counted = own.is_some();
                let network = own.map_or_else(|| network::shape(&measured.layers, classes, settings), Ok)?;
                advice = Some(Advice { counted, ..advise(measured, network, settings, validation, &mut budget) });
                Ok(())
            }))?;
            let known = || layers.iter().map(|&layer| &self.reading().layers[layer]);
            let checkpoint = known().find_map(|layer| layer.checkpoint.clone());
            let layers = known().map(|layer| layer.short_name().into()).collect();
            let check = report.checks.push_mut(ControllerCheck { checkpoint, layers, notes, error, advice });
            watch.emit(Event::Checked(Box::new(check.clone())));
        }
        Ok(report)
    }

    /// The named layers, checkpoint by checkpoint. A lone layer outside the checkpoints is the input of each.
    fn checkpoints(&self, names: &[String]) -> Result<Vec<Vec<usize>>, Error> {
        if !(1..=MAX_LISTED).contains(&names.len()) {
            return Err(Error::Refused(format!("The controller takes 1 to {MAX_LISTED} layers, not {}.", names.len())));
        }
        let layers: Vec<usize> = names.iter().unique().map(|name| self.layer(name)).try_collect()?;
        let checkpoint = |&layer: &usize| &self.reading().layers[layer].checkpoint;
        let members =
            |of: &Option<String>| layers.iter().filter(|layer| checkpoint(layer) == of).copied().collect_vec();
        let outside = members(&None);
        let input = if outside.len() == 1 && layers.len() > 1 { &outside[..] } else { &[] };
        let in_order = layers.iter().filter(|layer| !input.contains(layer)).map(checkpoint).unique();
        Ok(in_order.map(|checkpoint| [input, &members(checkpoint)].concat()).collect())
    }

    fn measure(
        &mut self,
        layers: &[usize],
        settings: &ControllerSettings,
        notes: &mut Vec<Note>,
        parts: &Parts,
    ) -> Result<Measured, Error> {
        network::check_widths(layers.len(), &settings.widths)?;
        let rows = self.examples(layers[0], notes, &parts.next(0.0))?;
        let extents: Vec<_> = layers.iter().map(|&layer| self.extent(layer, &rows, &parts.next(0.0))).try_collect()?;
        // Betti numbers grow with the points, so every layer gets as many as the smallest can give.
        let draws = draws(extents.iter().map(|extent| extent.points).fold(u64::MAX, u64::min), settings)?;
        let mut measured = Measured { layers: Vec::new(), resampled: vec![Vec::new(); settings.resamples], draws };
        for (&layer, extent) in layers.iter().zip(extents) {
            let wanted = (&measured.draws[..], settings.rules.neighbours);
            let mut curves = self.curves((layer, &rows), wanted, notes, &parts.next(1.0))?;
            measured.resampled.iter_mut().zip(curves.drain(1..)).for_each(|(layers, curves)| layers.push(curves));
            measured.layers.push(MeasuredLayer {
                kind: settings.kind.unwrap_or_else(|| network::evident_kind(&self.dataset, layer)),
                features: extent.features,
                positions: extent.positions,
                curves: curves.remove(0),
            });
        }
        Ok(measured)
    }
}

fn draws(available: u64, settings: &ControllerSettings) -> Result<Vec<Draw>, Error> {
    let least = *CONTROLLER_POINTS.start();
    if available < least as u64 {
        let points = counted(available as usize, "point");
        return Err(Error::Refused(format!("A layer has {points}, and the controller needs {least}.")));
    }
    // A resample of all the points would be the sample again, and look perfectly stable.
    let size = |number| (if number == 0 { available } else { available * 4 / 5 }).min(settings.points as u64) as usize;
    Ok((0..=settings.resamples).map(|number| Draw { size: size(number), seed: settings.seed, number }).collect())
}

/// Sets the `budget` if no earlier checkpoint has.
fn advise(
    Measured { layers, draws, resampled }: Measured,
    architecture: Architecture,
    settings: &ControllerSettings,
    validation: Option<Validation>,
    budget: &mut Option<u64>,
) -> Advice {
    *budget = budget.or(settings.budget.map(|budget| match budget {
        Budget::Parameters(count) => count,
        Budget::Times(times) => (times * parameters(&architecture) as f64) as u64,
    }));
    let conclude = |curves: &[BettiCurves]| {
        let simplification = summarise(curves, &settings.rules);
        (decide(&simplification, &architecture, settings.rules.growth, *budget, validation), simplification)
    };
    let (decision, simplification) = conclude(&layers.iter().map(|layer| layer.curves.clone()).collect_vec());
    let resampled = resampled.iter().map(|curves| conclude(curves));
    Advice {
        points: draws[0].size,
        resampled_points: draws.get(1).map_or(0, |draw| draw.size),
        resampled: resampled
            .map(|(decision, found)| Resampled { com: found.com, dominant: found.dominant, action: decision.action })
            .collect(),
        measured: layers,
        simplification,
        architecture,
        budget: *budget,
        validation,
        decision,
        counted: false,
        applied: false,
    }
}

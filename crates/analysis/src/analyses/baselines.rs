//! Probe accuracy, NC1 and CKA of each layer, on the tests' rows before any projection.

use super::{Data, Draw, fault};
use crate::layer::Layer;
use crate::watch::{Meter, on_pool};
use crate::{Error, Session, Watch};
use eulerscope_core::baselines::{cka, nc1, probe_accuracy};
use eulerscope_core::pca::Gram;
use eulerscope_types::{BASELINE_ROWS, Baselines, Stage};

/// Of the work on a layer, what reading it and its Gram matrix take, roughly.
const GRAM_SHARE: f64 = 0.25;

/// A layer's baselines but for its CKA, and what that takes.
pub struct Measured {
    layer: usize,
    baselines: Baselines,
    gram: Gram,
}

impl dyn Data + '_ {
    /// `last` is the layer that CKA compares with. It is not measured again.
    pub(super) fn baselines(
        &mut self,
        draw: Draw,
        last: Option<&Measured>,
        watch: &dyn Watch,
    ) -> Result<Option<Baselines>, Error> {
        let with_cka = |Measured { baselines, gram, .. }: &Measured| Baselines {
            cka: last.and_then(|last| cka(gram, &last.gram, baselines.rows)),
            ..baselines.clone()
        };
        Ok(match last.filter(|last| last.layer == draw.layer) {
            Some(last) => Some(with_cka(last)),
            None => self.measure(draw, watch)?.as_ref().map(with_cka),
        })
    }
}

/// None without two classes that have rows, and for a layer that is refused: its report says why.
pub fn measure(session: &mut Session, draw: Draw, watch: &dyn Watch) -> Result<Option<Measured>, Error> {
    let (data, mut measured) = ((&session.dataset, &mut session.survey), None);
    let run = || {
        let layer = Layer::open(data, draw.layer, draw.settings, &mut Vec::new(), watch)?;
        let mut classes: Vec<Vec<usize>> =
            layer.draw_for_tests(draw.places)?.into_iter().map(|class| class.rows).collect();
        classes.retain(|rows| !rows.is_empty());
        classes.iter_mut().for_each(|rows| rows.truncate(BASELINE_ROWS / draw.places.len()));
        if classes.len() < 2 {
            return Ok(());
        }
        let (sizes, numbers) = (Vec::from_iter(classes.iter().map(Vec::len)), classes.concat());
        let loaded = layer.read(numbers.clone(), watch)?;
        on_pool(watch, |watch| {
            let (meter, rows) = (Meter::start(watch, Stage::Testing), loaded.pick(&numbers));
            let gram = Gram::new(&rows, &|_| meter.reach(0.0))?;
            let pace = |done| meter.reach(GRAM_SHARE + (1.0 - GRAM_SHARE) * done);
            let probe_accuracy = probe_accuracy(&rows, &gram, &sizes, loaded.unit, &pace)?;
            let baselines = Baselines { rows: rows.len(), probe_accuracy, nc1: nc1(&gram, &sizes), cka: None };
            measured = Some(Measured { layer: draw.layer, baselines, gram });
            Ok(())
        })
    };
    fault(run())?;
    Ok(measured)
}

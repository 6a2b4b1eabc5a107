//! The Betti curves of a layer's samples. They are kept, so that other weights or another budget measure nothing again.

use super::points::{Draw, Source};
use crate::watch::{Meter, Watch, on_pool};
use crate::{Error, Session};
use eulerscope_core::controller::{NotFinite, Points, measure};
use eulerscope_types::{BettiCurves, Note, Stage};
use rayon::prelude::*;
use std::collections::HashMap;

/// About 60 MB.
const KEPT_CURVES: usize = 200_000;
/// Samples are read together, and measured side by side, up to this many values and distances.
const BATCH_VALUES: usize = 1 << 25;

#[derive(Default)]
pub struct Measurements {
    extents: HashMap<usize, Extent>,
    /// By layer, number of neighbours and draw.
    curves: HashMap<(usize, usize, Draw), BettiCurves>,
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub points: u64,
    pub features: usize,
    pub positions: usize,
}

impl Session {
    pub(super) fn extent(&mut self, layer: usize, rows: &[usize], watch: &dyn Watch) -> Result<Extent, Error> {
        if let Some(&extent) = self.measurements.extents.get(&layer) {
            return Ok(extent);
        }
        let points = Source::open(&self.dataset, layer, rows, watch)?.points;
        let extent = Extent { points: points.count, features: points.features, positions: points.positions };
        self.measurements.extents.insert(layer, extent);
        Ok(extent)
    }

    /// For each draw. The first is the largest.
    pub(super) fn curves(
        &mut self,
        (layer, rows): (usize, &[usize]),
        (draws, neighbours): (&[Draw], usize),
        notes: &mut Vec<Note>,
        watch: &dyn Watch,
    ) -> Result<Vec<BettiCurves>, Error> {
        let kept = &mut self.measurements.curves;
        if kept.len() > KEPT_CURVES {
            kept.clear();
        }
        let key = |draw: &Draw| (layer, neighbours, *draw);
        let missing: Vec<Draw> = draws.iter().filter(|draw| !kept.contains_key(&key(draw))).copied().collect();
        if let Some(Draw { size, .. }) = missing.first() {
            let source = Source::open(&self.dataset, layer, rows, watch)?;
            let (features, meter) = (source.points.features, Meter::start(watch, Stage::Testing));
            let together = (BATCH_VALUES / size / (features + size)).max(1);
            for (place, batch) in missing.chunks(together).enumerate() {
                let samples = source.read(batch, watch)?;
                let measured: Option<Vec<_>> = on_pool(watch, |watch| {
                    let one = |values: &Vec<f64>| {
                        (!watch.cancelled()).then(|| measure(Points::Double(values, features), neighbours))
                    };
                    samples.par_iter().map(one).collect()
                });
                for (draw, curves) in batch.iter().zip(measured.ok_or(Error::Cancelled)?) {
                    match curves {
                        Ok(curves) => kept.insert(key(draw), curves),
                        Err(NotFinite) => return Err(self.not_finite(layer, notes, watch)),
                    };
                }
                meter.reach((place * together + batch.len()) as f64 / missing.len() as f64);
            }
        }
        Ok(draws.iter().map(|draw| kept[&key(draw)].clone()).collect())
    }

    fn not_finite(&mut self, layer: usize, notes: &mut Vec<Note>, watch: &dyn Watch) -> Error {
        self.finite_rows(layer, notes, watch).err().unwrap_or_else(|| {
            let name = &self.reading().layers[layer].name;
            Error::Refused(format!("Layer {name} has NaN or infinity at a position that its reduction passes over."))
        })
    }
}

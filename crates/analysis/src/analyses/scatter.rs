//! A look at a layer that has no labels yet.

use crate::layer::{Layer, fit};
use crate::{Error, Session, Watch};
use eulerscope_types::{Sample, Scatter, Settings};

const SCATTERED_ROWS: usize = 2_000;

impl Session {
    /// A sample of the layer's rows on its first two principal axes.
    pub fn scatter(&mut self, layer: &str, watch: &dyn Watch) -> Result<Scatter, Error> {
        let (index, settings) = (self.layer(layer)?, Settings { sample: Sample::All, dims: 2, ..Settings::default() });
        let layer = Layer::open((&self.dataset, &mut self.survey), index, &settings, &mut Vec::new(), watch)?;
        let numbers = layer.some_rows(SCATTERED_ROWS);
        let rows = layer.read(numbers.clone(), watch)?;
        let mut points = fit(&rows, &numbers, settings.dims, watch)?.project(&rows.pick(&numbers)).1;
        points.as_flattened_mut().iter_mut().for_each(|length| *length *= rows.unit);
        Ok(Scatter { points, rows: numbers })
    }
}

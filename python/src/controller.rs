//! What `eulerscope.torch` needs: the choice of points, and the checks of a live controller.

use crate::caller::exception;
use eulerscope_analysis::saved::Saved;
use eulerscope_analysis::{Input, Watch};
use eulerscope_report::controller::{decision_paragraph, finding};
use eulerscope_types::{ControllerSettings, Event, Growth, named};
use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use std::sync::Arc;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Reservoir>()?;
    module.add_class::<LiveController>()
}

fn refused(cause: impl ToString) -> PyErr {
    crate::Error::new_err(cause.to_string())
}

#[pyclass]
struct Reservoir(eulerscope_analysis::Reservoir);

#[pymethods]
impl Reservoir {
    #[new]
    fn new(points: usize, seed: u32) -> PyResult<Self> {
        ControllerSettings { points, ..Default::default() }.check().map_err(refused)?;
        Ok(Self(eulerscope_analysis::Reservoir::new(points, seed)))
    }

    /// The places that change, and which of the next `count` points takes each.
    fn offer(&mut self, count: usize) -> (Vec<usize>, Vec<usize>) {
        self.0.offer(count).into_iter().unzip()
    }
}

/// A check takes a fraction of a second, so it shows no progress.
struct Unwatched;

impl Watch for Unwatched {
    fn emit(&self, _: Event) {}

    fn cancelled(&self) -> bool {
        false
    }
}

#[pyclass]
struct LiveController(eulerscope_analysis::LiveController);

#[pymethods]
impl LiveController {
    /// `settings` is the JSON of a [`ControllerSettings`], without the budget and the growth.
    #[new]
    fn new(settings: &str, budget: Option<&str>, growth: &str) -> PyResult<Self> {
        let mut settings: ControllerSettings = serde_json::from_str(settings).map_err(refused)?;
        settings.budget = budget.map(str::parse).transpose().map_err(refused)?;
        settings.rules.growth = named::<Growth>(growth).map_err(refused)?;
        eulerscope_analysis::LiveController::new(settings).map(Self).map_err(refused)
    }

    /// The check of a captured file, as JSON, with its `text`.
    fn check(&mut self, py: Python, name: String, capture: &[u8], accuracy: Option<f64>) -> PyResult<String> {
        let capture = Input { name, source: Arc::new(capture.to_vec()) };
        let measure = || self.0.check(capture, accuracy, &Unwatched).cloned();
        let check = py.detach(|| eulerscope_cli::on_threads(None, measure)).map_err(refused)?.map_err(refused)?;
        let paragraph = check.advice.as_ref().map(|advice| decision_paragraph(advice, &check.layers));
        let mut document = json!(check);
        document["text"] = paragraph.unwrap_or_else(|| finding(&check)).into();
        Ok(document.to_string())
    }

    fn applied(&mut self) {
        self.0.applied();
    }

    /// Writes the log as a saved result, over nothing but another log.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        let log = self.0.log().and_then(|log| log.to_bytes()).map_err(refused)?;
        let is_log = |file: Input| Saved::read(&file).is_ok_and(|old| old.analysis.is_log());
        if path.exists() && !Input::from_path(&path, "").is_ok_and(is_log) {
            let cause = format!("{} is not a controller's log, so it is not overwritten.", path.display());
            return Err(PyFileExistsError::new_err(cause));
        }
        eulerscope_cli::replace(&path, &log).map_err(|error| exception(&error))
    }
}

//! A finished subcommand, which can still be drawn and saved.

use crate::Error;
use crate::caller::{Caller, exception, locked};
use crate::figures::{self, Chapter};
use anyhow::ensure;
use eulerscope_cli::{self as cli, KeepFlags, on_threads};
use pyo3::prelude::*;
use std::hash::{DefaultHasher, Hasher};
use std::mem;
use std::path::PathBuf;
use std::sync::Mutex;

const PROBES: u64 = 256;
const PROBE_BYTES: u64 = 1024;

#[pyclass(frozen, module = "eulerscope._native")]
pub struct Outcome {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    text: String,
    failure: Option<anyhow::Error>,
    threads: Option<u16>,
    /// Of the data, when it was analysed.
    probe: Option<u64>,
    kept: Mutex<cli::Outcome>,
}

impl Outcome {
    pub fn new(mut outcome: cli::Outcome, text: String, threads: Option<u16>) -> Self {
        let (json, failure) = (mem::take(&mut outcome.json), outcome.failure.take());
        Self { json, text, failure, threads, probe: probe(&outcome), kept: Mutex::new(outcome) }
    }
}

#[pymethods]
impl Outcome {
    /// What the command would fail with, after it has printed its findings.
    #[getter]
    fn failure(&self) -> Option<PyErr> {
        self.failure.as_ref().map(exception)
    }

    /// The last `count` sections, each with up to so many `figures`.
    fn chapters(&self, py: Python, count: usize, figures: usize) -> PyResult<Vec<Chapter>> {
        py.detach(|| figures::chapters(&locked(&self.kept), count, figures)).map_err(Error::new_err)
    }

    fn write(&self, py: Python, save: Option<PathBuf>, report: Option<PathBuf>, listener: Py<PyAny>) -> PyResult<()> {
        let caller = Caller::new(Vec::new(), listener);
        let write = || {
            let mut kept = locked(&self.kept);
            let advice = "Analyse it again, or give save= or report= to the analysis itself.";
            ensure!(probe(&kept) == self.probe, "The data has changed since it was analysed. {advice}");
            kept.write(&KeepFlags { save, report }, &caller)
        };
        caller.wait(py, || on_threads(self.threads, write)?)?.map_err(|error| exception(&error))
    }
}

/// A hash of evenly spread bytes of the data. It tells a buffer that was filled again, at no cost of a pass.
fn probe(outcome: &cli::Outcome) -> Option<u64> {
    let step = PROBE_BYTES.max(outcome.inputs().map(|input| input.source.size()).sum::<u64>() / PROBES);
    let (mut hash, mut bytes) = (DefaultHasher::new(), [0; PROBE_BYTES as usize]);
    for source in outcome.inputs().map(|input| &input.source) {
        for offset in (0..source.size()).step_by(step as usize) {
            let bytes = &mut bytes[..PROBE_BYTES.min(source.size() - offset) as usize];
            source.read_at(offset, bytes).ok()?;
            hash.write(bytes);
        }
    }
    Some(hash.finish())
}

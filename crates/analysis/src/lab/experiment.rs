//! One run, or all the arms on several seeds, advanced in short stretches on the pool.

use super::{mnist, table};
use crate::{Error, Input, Session, Watch, on_pool};
use eulerscope_core::{controller, paired};
use eulerscope_lab::{Data, Run};
use eulerscope_types::{
    Arm, Event, LAB_POINTS, LAB_RELABELINGS, LabAdvance, LabContrast, LabExamples, LabMeasure, LabReport, LabRun,
    LabSettings, LabState, LayerRequest, Settings, mean,
};
use rayon::prelude::*;
use std::sync::Arc;
use web_time::Instant;

/// A pause takes effect within about this long.
const STRETCH_SECONDS: f64 = 0.3;
/// Of one network at its budget. With the optimizer's state and the gradients, each takes 16 bytes.
const MAX_PARAMETERS: f64 = 8e6;

pub struct Experiment {
    pub report: LabReport,
    data: Arc<Data>,
    /// With their places in the report. A single run stays here when it has finished, for its checkpoints.
    live: Vec<(usize, Run)>,
    seconds: f64,
}

impl Experiment {
    pub fn on_mnist(state: &LabState, file: &[Input], watch: &dyn Watch) -> Result<Self, Error> {
        state.check().map_err(Error::Refused)?;
        Self::new(state, "MNIST".into(), mnist::read(file, watch)?)
    }

    pub fn on_table(state: &LabState, session: &mut Session, watch: &dyn Watch) -> Result<Self, Error> {
        state.check().map_err(Error::Refused)?;
        let name = state.layer.clone().or_else(|| Some(session.reading().layers.first()?.name.clone()));
        let name = name.ok_or_else(|| Error::Refused("There is no table to train on.".into()))?;
        let layer = session.layer(&name)?;
        Self::new(state, name, table::read(session, layer, watch)?)
    }

    fn new(state: &LabState, name: String, data: Data) -> Result<Self, Error> {
        let (settings, features, classes) = (&state.settings, data.features, data.classes.len());
        if settings.shift > 0 && data.image.is_none() {
            return Err(Error::Refused("Only images can be shifted: an array of examples × height × width.".into()));
        }
        let widths = [vec![features], vec![settings.width; settings.depth]].concat();
        let budget = if settings.controller || state.compare { settings.budget } else { 1.0 };
        let parameters = budget * controller::parameters(&controller::mlp(&widths, classes)) as f64;
        if parameters > MAX_PARAMETERS {
            let [found, most] = [parameters, MAX_PARAMETERS].map(|count| count / 1e6);
            let refusal = format!("The network could reach {found:.1} million parameters, and the limit is {most}.");
            return Err(Error::Refused(refusal + " Lower the width, the depth or the budget."));
        }
        let training_rows = data.training.len().min(settings.training_rows.unwrap_or(usize::MAX));
        let (validation_rows, test_rows) = (data.validation.len(), data.test.len());
        let examples = LabExamples { name, features, classes, training_rows, validation_rows, test_rows };
        let runs = state.plan().into_iter().map(|(seed, arm)| LabRun { seed, arm, checks: Vec::new(), scores: None });
        let report = LabReport { state: state.clone(), examples, runs: runs.collect(), contrasts: Vec::new() };
        Ok(Self { report, data: data.into(), live: Vec::new(), seconds: 0.0 })
    }

    /// Trains one run on each thread for a moment.
    pub fn advance(&mut self, watch: &dyn Watch) -> Result<LabAdvance, Error> {
        let (start, compare) = (Instant::now(), self.report.state.compare);
        self.start_runs();
        let go_on = || start.elapsed().as_secs_f64() < STRETCH_SECONDS && !watch.cancelled();
        let live = &mut self.live;
        let trained =
            on_pool(watch, |_| live.par_iter_mut().with_max_len(1).try_for_each(|live| live.1.advance(&go_on)));
        trained.map_err(|diverged| Error::Refused(diverged.to_string()))?;

        let mut runs = Vec::new();
        for (place, run) in &self.live {
            let mut record = run.record.clone();
            if let Some(scores) = &mut record.scores {
                scores.quotient = quotient(run, false, watch)?;
                scores.training_quotient = if compare { None } else { quotient(run, true, watch)? };
            }
            self.report.runs[*place] = record.clone();
            runs.push((*place, record));
        }
        if compare && self.live.extract_if(.., |live| live.1.record.scores.is_some()).count() > 0 {
            self.report.contrasts = contrasts(&self.report.runs);
        }
        self.seconds += start.elapsed().as_secs_f64();
        let fraction = self.fraction();
        let seconds_left = (fraction > 0.0).then(|| self.seconds * (1.0 - fraction) / fraction);
        Ok(LabAdvance { runs, contrasts: self.report.contrasts.clone(), fraction, seconds_left })
    }

    /// The single run's activations, as an `.npz` file.
    pub fn checkpoints(&self, training_rows: bool) -> Result<Vec<u8>, Error> {
        let (_, run) = self.live.first().ok_or_else(|| Error::Refused("There is no checkpoint yet.".into()))?;
        run.checkpoints(training_rows)
            .map_err(|error| Error::Refused(format!("The checkpoints were not written: {error}.")))
    }

    /// Fills the free threads with the earliest runs that wait for no other.
    fn start_runs(&mut self) {
        let LabReport { state, runs, .. } = &self.report;
        for (place, &LabRun { seed, arm, .. }) in runs.iter().enumerate().filter(|(_, run)| run.checks.is_empty()) {
            if self.live.len() == rayon::current_num_threads() {
                return;
            }
            let guide = match (arm, finished(runs, seed, Arm::Controller)) {
                (Arm::Controller | Arm::Plain, _) => Vec::new(),
                (_, Some(controller)) => controller.checks.clone(),
                (_, None) => continue,
            };
            let checkpoints = if state.compare { Some(Vec::new()) } else { state.settings.checkpoints.clone() };
            let settings = LabSettings { seed, checkpoints, ..state.settings.clone() };
            let mut run = Run::new(self.data.clone(), settings, arm, guide);
            run.has_the_pool = !state.compare;
            self.live.push((place, run));
        }
    }

    fn fraction(&self) -> f64 {
        let (runs, steps) = (&self.report.runs, self.report.state.settings.steps);
        let under_way: usize = self.live.iter().map(|(_, run)| run.step() % steps).sum();
        (runs.iter().filter(|run| run.scores.is_some()).count() as f64 + under_way as f64 / steps as f64)
            / runs.len() as f64
    }
}

fn finished(runs: &[LabRun], seed: u32, arm: Arm) -> Option<&LabRun> {
    runs.iter().find(|run| (run.seed, run.arm) == (seed, arm) && run.scores.is_some())
}

/// Passes on only the wish to cancel.
struct Quiet<'a>(&'a dyn Watch);

impl Watch for Quiet<'_> {
    fn emit(&self, _: Event) {}

    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}

/// The last layer's mean Ê, just as Pairs finds it in the run's last checkpoint. None if it cannot be tested.
fn quotient(run: &Run, training_rows: bool, watch: &dyn Watch) -> Result<Option<f64>, Error> {
    let Ok(bytes) = run.last_layer(training_rows) else { return Ok(None) };
    let file = Input { name: "lab.npz".into(), source: Arc::new(bytes) };
    let tested = Session::open(&[file], &[], &Quiet(watch)).and_then(|mut session| {
        let layer = session.reading().layers.first().map(|layer| layer.name.clone()).unwrap_or_default();
        let settings = Settings { points: LAB_POINTS, relabelings: LAB_RELABELINGS, ..Settings::default() };
        session.pairs(&LayerRequest { layer, classes: None, settings }, &Quiet(watch))
    });
    match tested {
        Ok(report) => Ok(mean(report.tests.iter().filter_map(|test| test.quotient))),
        Err(Error::Refused(_)) => Ok(None),
        Err(cancelled) => Err(cancelled),
    }
}

fn contrasts(runs: &[LabRun]) -> Vec<LabContrast> {
    let contrast = |arm: Arm, measure: LabMeasure| {
        let score = |run: &LabRun| measure.of(run.scores.as_ref()?);
        let of_arm = runs.iter().filter(|run| run.arm == arm && run.scores.is_some());
        let pairs = Vec::from_iter(of_arm.filter_map(|run| Some((run, finished(runs, run.seed, Arm::Controller)?))));
        // A block moves every later drop one layer on, even if it does nothing.
        if measure == LabMeasure::Com && pairs.iter().any(|(run, controller)| run.depth() != controller.depth()) {
            return None;
        }
        let (others, controllers) =
            pairs.iter().filter_map(|(run, controller)| score(run).zip(score(controller))).unzip();
        let found = paired::test(others, controllers);
        let (seeds, difference, interval, p) = (found.before.len(), found.difference?, found.interval?, found.p?);
        Some(LabContrast { arm, measure, seeds, difference, interval, p })
    };
    let others = Arm::ALL.into_iter().filter(|&arm| arm != Arm::Controller);
    others.flat_map(|arm| LabMeasure::ALL.map(|measure| contrast(arm, measure))).flatten().collect()
}

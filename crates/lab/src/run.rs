//! One network's training, a step at a time, with its checks and interventions.

use crate::data::{self, Batches};
use crate::{Data, Matrix, Network, Penalty, Training, arms, loss, reconstruction};
use eulerscope_core::controller::{NotFinite, Points, decide, measure, summarise};
use eulerscope_core::random::Stream;
use eulerscope_types::{
    Action, Arm, BettiCurves, Decision, LEAST_WIDTH, LabCheck, LabRun, LabScores, LabSettings, Simplification,
    Validation,
};
use rayon::prelude::*;
use std::sync::Arc;
use web_time::Instant;

/// The first so many validation rows are measured.
const MEASURED_ROWS: usize = 512;
/// The first so many training rows are scored at a check, and at the end, when they also fit the decoder.
const CHECKED_ROWS: usize = 1_000;
const SCORED_ROWS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The network's numbers overflowed at step {0}. A lower learning rate should help.")]
pub struct Diverged(usize);

pub struct Run {
    pub record: LabRun,
    /// Whether its layers are measured side by side on the pool. Among other runs, it would only wait for them.
    pub has_the_pool: bool,
    pub(crate) data: Arc<Data>,
    /// Of all the data's rows.
    pub(crate) labels: Vec<u32>,
    pub(crate) training_rows: Vec<usize>,
    pub(crate) network: Network,
    /// The network at earlier steps.
    pub(crate) kept: Vec<(usize, Network)>,
    settings: LabSettings,
    /// The controller's checks on the same seed, for the arms that follow its sizes.
    guide: Vec<LabCheck>,
    budget: u64,
    step: usize,
    batches: Batches,
    shifts: Stream,
    /// Since the last check.
    losses: Vec<f32>,
    /// The input never changes, so it is measured once.
    input_curves: Option<BettiCurves>,
    training_seconds: f64,
    topology_seconds: f64,
}

impl Run {
    /// `settings` are checked ones. `guide` is the controller's finished run, which all but the plain arm need.
    pub fn new(data: Arc<Data>, settings: LabSettings, arm: Arm, guide: Vec<LabCheck>) -> Self {
        let (seed, classes) = (settings.seed, data.classes.len());
        let network = match guide.last().filter(|_| arm == Arm::Scratch) {
            Some(last) => Network::shaped(data.features, &last.layers, classes, seed),
            None => Network::new(data.features, &vec![settings.width; settings.depth], classes, seed),
        };
        let mut labels = data.labels.clone();
        if settings.random_labels {
            Stream::new(seed, "random labels", &[]).shuffle(&mut labels);
        }
        let training_rows = first(&data.training, settings.training_rows.unwrap_or(usize::MAX)).to_vec();
        Self {
            record: LabRun { seed, arm, checks: Vec::new(), scores: None },
            has_the_pool: false,
            budget: (settings.budget * network.parameters() as f64) as u64,
            batches: Batches::new(&training_rows, seed),
            shifts: Stream::new(seed, "shifts", &[]),
            data,
            labels,
            training_rows,
            network,
            kept: Vec::new(),
            settings,
            guide,
            step: 0,
            losses: Vec::new(),
            input_curves: None,
            training_seconds: 0.0,
            topology_seconds: 0.0,
        }
    }

    pub fn step(&self) -> usize {
        self.step
    }

    /// Trains until the run has its scores, or `go_on` says no. Where it stops changes no number.
    pub fn advance(&mut self, go_on: &dyn Fn() -> bool) -> Result<(), Diverged> {
        while self.record.scores.is_none() {
            if !self.record.checks.is_empty() {
                self.train()?;
            }
            if self.step < self.settings.steps && self.settings.keeps(self.step) {
                self.kept.push((self.step, self.network.clone()));
            }
            if self.settings.checks_at(self.step) {
                self.check()?;
            }
            if !go_on() {
                break;
            }
        }
        Ok(())
    }

    fn train(&mut self) -> Result<(), Diverged> {
        let (start, settings) = (Instant::now(), &self.settings);
        let rows = self.batches.next(settings.batch);
        let (mut inputs, labels) = (self.data.inputs(rows), picked(&self.labels, rows));
        if let Some(image) = self.data.image.filter(|_| settings.shift > 0) {
            data::shift(&mut inputs, image, settings.shift, &mut self.shifts);
        }
        let training = Training {
            rate: settings.learning_rate as f32,
            weight_decay: settings.weight_decay as f32,
            penalty: Penalty { weight: settings.penalty as f32, through_scale: settings.penalty_through_scale },
        };
        let loss = self.network.train(&inputs, &labels, &training);
        self.losses.push(loss);
        self.step += 1;
        self.training_seconds += start.elapsed().as_secs_f64();
        if loss.is_finite() { Ok(()) } else { Err(Diverged(self.step)) }
    }

    fn check(&mut self) -> Result<(), Diverged> {
        // One pass of the measured rows serves their topology and their part of the accuracy.
        let validation = &self.data.validation;
        let (measured, rest) = validation.split_at(MEASURED_ROWS.min(validation.len()));
        let inputs = self.data.inputs(measured);
        let activations = self.network.activations(&inputs);
        let scores = self.network.head.apply(&activations[activations.len() - 1]);
        let hits = loss::hits(&scores, &picked(&self.labels, measured)) + self.hits(rest);
        let mut check = LabCheck {
            step: self.step,
            loss: eulerscope_types::mean(self.losses.drain(..).map(f64::from)),
            training_accuracy: self.accuracy(first(&self.training_rows, CHECKED_ROWS)),
            validation_accuracy: hits as f64 / validation.len() as f64,
            layers: self.network.shape(),
            parameters: self.network.parameters() as u64,
            simplification: self.measure(&inputs, &activations).map_err(|NotFinite| Diverged(self.step))?,
            decision: None,
        };
        if self.settings.intervenes_at(self.step) {
            check.decision = self.intervene(&check);
        }
        self.record.scores = (self.step == self.settings.steps).then(|| self.scores(&check));
        self.record.checks.push(check);
        Ok(())
    }

    fn hits(&self, rows: &[usize]) -> usize {
        self.data.pieces(rows).map(|(rows, inputs)| self.network.hits(&inputs, &picked(&self.labels, rows))).sum()
    }

    fn accuracy(&self, rows: &[usize]) -> f64 {
        self.hits(rows) as f64 / rows.len() as f64
    }

    fn measure(&mut self, inputs: &Matrix, activations: &[Matrix]) -> Result<Simplification, NotFinite> {
        let (start, rules) = (Instant::now(), self.settings.rules);
        let curves = |layer: &Matrix| measure(Points::Single(layer.values(), layer.columns()), rules.neighbours);
        let input = self.input_curves.take().map_or_else(|| curves(inputs), Ok)?;
        let at_once = if self.has_the_pool { 1 } else { activations.len() };
        let hidden: Vec<_> = activations.par_iter().with_min_len(at_once).map(curves).collect::<Result<_, _>>()?;
        let layers = [vec![self.input_curves.insert(input).clone()], hidden].concat();
        self.topology_seconds += start.elapsed().as_secs_f64();
        Ok(summarise(&layers, &rules))
    }

    /// Reshapes the network as its arm has it. Returns the decision, if that was the controller's own.
    fn intervene(&mut self, check: &LabCheck) -> Option<Decision> {
        let (arm, classes) = (self.record.arm, self.data.classes.len());
        let architecture = arms::architecture(self.data.features, &check.layers, classes);
        let mut stream = Stream::new(self.settings.seed, "growth", &[&self.step.to_string()]);
        let (widths, decision) = match arm {
            Arm::Plain | Arm::Scratch => return None,
            Arm::Controller => {
                let before = self.record.checks.last().map(|last| last.validation_accuracy);
                let validation = Validation { now: check.validation_accuracy, before, chance: self.chance() };
                let growth = self.settings.rules.growth;
                let decision =
                    decide(&check.simplification, &architecture, growth, Some(self.budget), Some(validation));
                (decision.widths.clone(), Some(decision))
            }
            Arm::Uniform | Arm::Random | Arm::FirstLayer => {
                let decision = self.guide.iter().find(|guide| guide.step == self.step)?.decision.as_ref();
                let change = decision.filter(|decision| decision.action != Action::Hold)?;
                (arms::follow(arm, architecture, change, LEAST_WIDTH.min(self.settings.width), &mut stream), None)
            }
        };
        // From the back, so that units are pruned by the weights that they were trained to.
        for (place, &width) in widths[1..].iter().enumerate().rev() {
            self.network.resize(place, width, &mut stream);
        }
        if let Some(Decision { action: Action::Insert, layer: Some(layer), .. }) = decision {
            self.network.insert(layer - 1, self.network.outputs(layer - 1), &mut stream);
        }
        decision
    }

    /// The accuracy of always naming the commonest class.
    fn chance(&self) -> f64 {
        let mut counts = vec![0u32; self.data.classes.len()];
        self.data.validation.iter().for_each(|&row| counts[self.labels[row] as usize] += 1);
        f64::from(counts.into_iter().fold(0, u32::max)) / self.data.validation.len() as f64
    }

    /// The quotients are left to the analysis.
    fn scores(&self, last: &LabCheck) -> LabScores {
        let scored = first(&self.training_rows, SCORED_ROWS);
        LabScores {
            test_accuracy: self.accuracy(&self.data.test),
            training_accuracy: self.accuracy(scored),
            reconstruction_error: reconstruction::error(&self.network, &self.data, scored),
            com: last.simplification.com,
            parameters: last.parameters,
            quotient: None,
            training_quotient: None,
            training_seconds: self.training_seconds,
            topology_seconds: self.topology_seconds,
        }
    }
}

fn first(rows: &[usize], count: usize) -> &[usize] {
    &rows[..count.min(rows.len())]
}

fn picked(labels: &[u32], rows: &[usize]) -> Vec<u32> {
    rows.iter().map(|&row| labels[row]).collect()
}

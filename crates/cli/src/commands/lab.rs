//! `eulerscope lab`.

use super::controller::RuleFlags;
use crate::args::ReadingFlags;
use crate::front::Front;
use crate::keeping::{KeepFlags, Keeper};
use crate::outcome::Outcome;
use crate::output::Text;
use crate::work;
use crate::writing;
use anyhow::{Result, ensure};
use clap::Args;
use eulerscope_analysis::{Input, lab::Experiment};
use eulerscope_report::Table;
use eulerscope_report::lab::{Account, CREDIT, account, examples, history};
use eulerscope_types::{
    Event, LabAdvance, LabData, LabRecord, LabReport, LabSettings, LabState, Progress, Section, Stage,
};
use std::path::PathBuf;
use std::sync::Arc;

/// In the program, so that it runs anywhere once installed.
const MNIST: &[u8] = include_bytes!("../../../../www/samples/mnist.npz");

#[derive(Args)]
#[command(after_help = CREDIT)]
pub struct Arguments {
    /// A labelled table to train on [default: MNIST]
    files: Vec<PathBuf>,
    /// The layer of FILES to train on [default: the first]
    #[arg(long, value_name = "NAME", requires = "files")]
    layer: Option<String>,
    /// Run the controller and the five other arms on several seeds, and compare them
    #[arg(long)]
    compare: bool,
    /// How many seeds to compare on, from 2 to 20
    #[arg(long, value_name = "N", requires = "compare", default_value_t = LabState::default().seeds)]
    seeds: u32,
    /// Write the checkpoints' activations on test rows to this file
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    npz: Option<PathBuf>,
    /// The same on training rows
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    training_npz: Option<PathBuf>,
    /// The steps to keep beside the last [default: 0, a sixteenth and a quarter of the run]
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "compare")]
    checkpoints: Option<Vec<usize>>,
    #[command(flatten)]
    keep: KeepFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten, next_help_heading = "Training")]
    training: TrainingFlags,
    #[command(flatten, next_help_heading = "The controller")]
    growth: GrowthFlags,
}

#[derive(Args)]
struct TrainingFlags {
    /// Seed of the weights and the batches; a comparison counts up from it
    #[arg(long, value_name = "N", default_value_t = LabSettings::default().seed)]
    seed: u32,
    /// Hidden layers, from 1 to 24
    #[arg(long, value_name = "N", default_value_t = LabSettings::default().depth)]
    depth: usize,
    /// Units in each, from 2 to 1024
    #[arg(long, value_name = "N", default_value_t = LabSettings::default().width)]
    width: usize,
    /// Training steps, up to 200000
    #[arg(long, value_name = "N", default_value_t = LabSettings::default().steps)]
    steps: usize,
    /// Rows in a step, from 2 to 1024
    #[arg(long, value_name = "N", default_value_t = LabSettings::default().batch)]
    batch: usize,
    /// Adam's step size
    #[arg(long, value_name = "RATE", default_value_t = LabSettings::default().learning_rate)]
    learning_rate: f64,
    /// Decoupled, as in AdamW; 0.1 is mild and 1 strong
    #[arg(long, value_name = "W", default_value_t = LabSettings::default().weight_decay)]
    weight_decay: f64,
    /// Move each training image by up to this many pixels
    #[arg(long, value_name = "PIXELS", default_value_t = LabSettings::default().shift)]
    shift: usize,
    /// Shuffle all labels, so that the network can only memorize; try it with --training-rows 2000
    #[arg(long)]
    random_labels: bool,
    /// Train on only so many rows [default: all]
    #[arg(long, value_name = "N")]
    training_rows: Option<usize>,
    /// The weight of the overlap penalty on the last hidden layer
    #[arg(long, value_name = "LAMBDA", default_value_t = LabSettings::default().penalty)]
    penalty: f64,
    /// Let its gradient pass through the scale σ² too
    #[arg(long)]
    penalty_through_scale: bool,
}

#[derive(Args)]
struct GrowthFlags {
    /// Only measure, and never change the network
    #[arg(long, conflicts_with = "compare")]
    plain: bool,
    /// The most parameters, as a multiple of those at the start
    #[arg(long, value_name = "TIMES", default_value_t = LabSettings::default().budget)]
    #[arg(value_parser = |text: &str| text.trim_end_matches('x').parse::<f64>())]
    budget: f64,
    /// Steps between measurements
    #[arg(long, value_name = "N", default_value_t = LabSettings::default().check_every)]
    check_every: usize,
    /// Steps between decisions
    #[arg(long, value_name = "N", default_value_t = LabSettings::default().intervene_every)]
    intervene_every: usize,
    /// The last step at which one is taken
    #[arg(long, value_name = "STEP", default_value_t = LabSettings::default().intervene_until)]
    intervene_until: usize,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    fn state(&self) -> LabState {
        let Self { training, growth, .. } = self;
        let settings = LabSettings {
            seed: training.seed,
            depth: training.depth,
            width: training.width,
            steps: training.steps,
            batch: training.batch,
            learning_rate: training.learning_rate,
            weight_decay: training.weight_decay,
            shift: training.shift,
            random_labels: training.random_labels,
            training_rows: training.training_rows,
            penalty: training.penalty,
            penalty_through_scale: training.penalty_through_scale,
            controller: !growth.plain,
            rules: growth.rules.rules(),
            budget: growth.budget,
            check_every: growth.check_every,
            intervene_every: growth.intervene_every,
            intervene_until: growth.intervene_until,
            checkpoints: self.checkpoints.clone(),
        };
        let data = if self.files.is_empty() { LabData::Mnist } else { LabData::Loaded };
        LabState { data, layer: self.layer.clone(), settings, compare: self.compare, seeds: self.seeds }
    }
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let state = arguments.state();
    state.check().map_err(anyhow::Error::msg)?;
    let opened = state.uses_loaded_data().then(|| work::open(&arguments.files, &arguments.reading, true, front));
    let mut opened = opened.transpose()?;
    let mut keeper = Keeper::start(&arguments.keep, opened.as_ref(), front)?;
    let files = [(&arguments.npz, false), (&arguments.training_npz, true)];
    for path in files.iter().filter_map(|file| file.0.as_deref()) {
        ensure!(
            !keeper.reads(&writing::target(path)?),
            "{}: the checkpoints would overwrite the data.",
            path.display()
        );
    }
    let mut experiment = match &mut opened {
        Some(opened) => Experiment::on_table(&state, &mut opened.session, front)?,
        None => {
            let file = Input { name: "mnist.npz".into(), source: Arc::new(MNIST.to_vec()) };
            Experiment::on_mnist(&state, &[file], front)?
        }
    };
    while !experiment.report.is_finished() {
        let LabAdvance { fraction, seconds_left, .. } = experiment.advance(front)?;
        // For the page, a cancel only pauses the run.
        ensure!(!front.cancelled(), eulerscope_analysis::Error::Cancelled);
        front.emit(Event::Progress(Progress { stage: Stage::Training, fraction, seconds_left }));
    }
    front.show(Text::of(|out| print(&experiment.report, out)));
    let written = files.into_iter().try_for_each(|(path, training_rows)| match path {
        Some(path) => writing::replace(path, &experiment.checkpoints(training_rows)?),
        None => Ok(()),
    });
    let outcome = Outcome::versioned(&experiment.report)?.failing(written.err());
    keeper.keep(|| Section::Lab(LabRecord { reports: vec![experiment.report] }));
    Ok(outcome.kept(keeper, opened.map(|opened| opened.session), front))
}

fn print(report: &LabReport, out: &mut Text) {
    let Account { finding, details, tables, caveats, .. } = account(report, &[]);
    out.lines([examples(&report.examples), String::new(), finding].into_iter().chain(details));
    tables.iter().chain(&history(std::slice::from_ref(report))).for_each(|table| print_table(table, out));
    out.lines([String::new()].into_iter().chain(caveats))
}

fn print_table(table: &Table, out: &mut Text) {
    out.lines(["", &table.title]);
    out.report_table(table);
    out.lines((!table.key.is_empty()).then_some(table.key))
}

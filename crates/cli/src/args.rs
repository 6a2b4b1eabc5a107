//! The command line, and the flags that subcommands share.

use crate::choices::ChoiceFlags;
use crate::commands::{compare, controller, depth, inspect, lab, mixup, pairs, spectrum, study, triples, verify};
use crate::keeping::KeepFlags;
use clap::{Args, Parser, Subcommand, value_parser};
use eulerscope_types::{Adjustment, Projection, Sample, Settings, named};
use std::path::PathBuf;

/// Which classes a network pulls apart, in which layer and at which epoch, with statistical certificates
#[derive(Parser)]
#[command(name = "eulerscope", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Test every pair of classes in every layer
    Pairs(pairs::Arguments),
    /// Follow the pairs through the layers, and test each change
    Depth(depth::Arguments),
    /// Test each layer's change from one checkpoint to the next
    Training(compare::Training),
    /// Test the change between two layers, checkpoints or models
    Compare(compare::Compare),
    /// Test every triple of classes, beside its pairs
    Triples(triples::Arguments),
    /// Measure the regions that at least 2, 3, … of up to 10 classes cover
    Spectrum(spectrum::Arguments),
    /// Measure how far each class fills the gaps and loops of each other class
    Mixup(mixup::Arguments),
    /// Say where a network should grow or shrink, from the topology of its layers
    Controller(controller::Arguments),
    /// Compare a sweep of models: which factors pull classes apart, and what predicts a score
    Study(study::Arguments),
    /// Train a small network while the controller reshapes it
    Lab(lab::Arguments),
    /// Show how the files are read
    Inspect(inspect::Arguments),
    /// Recompute the certificates of a saved result, and report any difference
    Verify(verify::Arguments),
}

#[derive(Args)]
pub struct Files {
    /// Files or folders with activations and labels
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Examples {
    /// List the N rows that do most to make each overlap
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub examples: usize,
}

#[derive(Args)]
pub struct Folds {
    /// Folds of a paired test, from 2 to 16
    #[arg(long, value_name = "F", default_value_t = Settings::default().folds)]
    pub folds: usize,
}

#[derive(Args)]
pub struct FoldFlags {
    #[command(flatten)]
    folds: Folds,
    /// Random relabelings of each fold, from 0 to 9999
    #[arg(long, value_name = "B", default_value_t = Settings::default().fold_relabelings)]
    fold_relabelings: usize,
}

impl FoldFlags {
    /// The default settings, with these.
    pub fn defaults(&self) -> Settings {
        Settings { folds: self.folds.folds, fold_relabelings: self.fold_relabelings, ..Settings::default() }
    }
}

#[derive(Args)]
pub struct ReadingFlags {
    /// Take the labels from this file
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Reading the files")]
    pub choices: ChoiceFlags,
}

/// What every analysis takes.
#[derive(Args)]
pub struct Common {
    /// Analyse only this layer; may be repeated
    #[arg(long, value_name = "NAME")]
    pub layer: Vec<String>,
    /// The classes to compare [default: the 12 largest; 5 for the spectrum]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    pub classes: Vec<String>,
    #[command(flatten)]
    pub keep: KeepFlags,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten, next_help_heading = "The test")]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct SettingFlags {
    /// Points per class, from 2 to 2000; a fold takes at most 100
    #[arg(long, value_name = "M", default_value_t = Settings::default().points)]
    points: usize,
    /// Dimensions of the projection, from 1 to 6 [default: 5; 4 for triples and the spectrum]
    #[arg(long, value_name = "D")]
    dims: Option<usize>,
    /// Random relabelings, from 0 (the profile only) to 9999 [default: 199; 19 for folds; 99 or 19 for the spectrum]
    #[arg(long, value_name = "B")]
    relabelings: Option<usize>,
    /// Fit the axes on each test's rows, or once on the layer's [default: pair; layer for triples and the spectrum]
    #[arg(long, value_name = "pair|layer", value_parser = named::<Projection>)]
    projection: Option<Projection>,
    /// Which rows of each class to take [default: random]
    #[arg(long, value_name = "random|first|all", value_parser = named::<Sample>)]
    sample: Option<Sample>,
    /// Seed of the sample and the relabelings
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u32,
    /// False discovery rate
    #[arg(long, value_name = "Q", default_value_t = Settings::default().fdr)]
    fdr: f64,
    /// Adjust p-values by Benjamini–Hochberg or Benjamini–Yekutieli [default: bh]
    #[arg(long, value_name = "bh|by", value_parser = named::<Adjustment>)]
    adjustment: Option<Adjustment>,
    /// The grid's largest radius [default: half the median distance in each test]
    #[arg(long, value_name = "R")]
    r_max: Option<f64>,
    /// Run the control, with the labels dealt out at random
    #[arg(long)]
    shuffle_labels: bool,
    /// Let a sparser class start with larger balls; much slower
    #[arg(long)]
    density_offset: bool,
}

impl SettingFlags {
    /// `defaults`, with what was given.
    pub fn over(&self, defaults: Settings) -> Settings {
        Settings {
            points: self.points,
            dims: self.dims.unwrap_or(defaults.dims),
            relabelings: self.relabelings.unwrap_or(defaults.relabelings),
            projection: self.projection.unwrap_or(defaults.projection),
            sample: self.sample.unwrap_or(defaults.sample),
            seed: self.seed,
            fdr: self.fdr,
            adjustment: self.adjustment.unwrap_or(defaults.adjustment),
            r_max: self.r_max,
            shuffle_labels: self.shuffle_labels,
            density_offset: self.density_offset,
            ..defaults
        }
    }
}

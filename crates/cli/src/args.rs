//! The command line.

use crate::choices::ChoiceFlags;
use clap::{Args, Parser, Subcommand, value_parser};
use eulerscope_types::{Adjustment, Projection, Sample, Settings, name_of, named};
use std::path::PathBuf;

/// Which classes a network pulls apart, and in which layer, with statistical certificates
#[derive(Parser)]
#[command(name = "eulerscope", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Test every pair of classes in every layer
    Pairs(Pairs),
    /// Show how the files are read
    Inspect(Files),
}

#[derive(Args)]
pub struct Files {
    /// Files or folders with activations and labels
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// Take the labels from this file
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten, next_help_heading = "Reading the files")]
    pub choices: ChoiceFlags,
}

#[derive(Args)]
pub struct Pairs {
    /// Analyse only this layer; may be repeated
    #[arg(long, value_name = "NAME")]
    pub layer: Vec<String>,
    /// The classes to compare [default: all, or the 12 largest]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    pub classes: Vec<String>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten, next_help_heading = "The test")]
    pub settings: SettingFlags,
}

#[derive(Args)]
pub struct SettingFlags {
    /// Points per class, from 2 to 2000
    #[arg(long, value_name = "M", default_value_t = Settings::default().points)]
    points: usize,
    /// Dimensions of the projection, from 1 to 6
    #[arg(long, value_name = "D", default_value_t = Settings::default().dims)]
    dims: usize,
    /// Random relabelings, from 0 (the profile only) to 9999
    #[arg(long, value_name = "B", default_value_t = Settings::default().relabelings)]
    relabelings: usize,
    /// Fit the principal axes on each pair's rows, or once on the layer's
    #[arg(long, value_name = "pair|layer", value_parser = named::<Projection>)]
    #[arg(default_value = name_of(Settings::default().projection))]
    projection: Projection,
    /// Which rows of each class to take
    #[arg(long, value_name = "random|first|all", value_parser = named::<Sample>)]
    #[arg(default_value = name_of(Settings::default().sample))]
    sample: Sample,
    /// Seed of the sample and the relabelings
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u32,
    /// False discovery rate
    #[arg(long, value_name = "Q", default_value_t = Settings::default().fdr)]
    fdr: f64,
    /// Adjust p-values by Benjamini–Hochberg or Benjamini–Yekutieli
    #[arg(long, value_name = "bh|by", value_parser = named::<Adjustment>)]
    #[arg(default_value = name_of(Settings::default().adjustment))]
    adjustment: Adjustment,
    /// The grid's largest radius [default: half the median distance in each pair]
    #[arg(long, value_name = "R")]
    r_max: Option<f64>,
}

impl SettingFlags {
    pub fn settings(&self) -> Settings {
        let Self { points, dims, relabelings, projection, sample, seed, fdr, adjustment, r_max } = *self;
        Settings { points, dims, relabelings, projection, sample, seed, fdr, adjustment, r_max }
    }
}

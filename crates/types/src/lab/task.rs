//! What a front end asks of the lab, and its replies.

use crate::{LabContrast, LabReport, LabRun, LabState};
use serde::Serialize;
use speedy::{Readable, Writable};

/// The names of a run's checkpoints on test rows, and on training rows.
pub const CHECKPOINT_FILES: [&str; 2] = ["lab_test_rows.npz", "lab_training_rows.npz"];

/// The lab holds one single run and one comparison at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub enum LabTask {
    /// Reads the job's files, which for MNIST are its one file.
    Start(Box<LabState>),
    Advance {
        compare: bool,
    },
    /// The single run's activations, on test rows or else on training rows.
    Checkpoints {
        training_rows: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub enum LabReply {
    Started(Box<LabReport>),
    Advanced(LabAdvance),
}

/// What a short stretch of training changed.
#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub struct LabAdvance {
    /// With their places in the report.
    pub runs: Vec<(usize, LabRun)>,
    pub contrasts: Vec<LabContrast>,
    pub fraction: f64,
    pub seconds_left: Option<f64>,
}

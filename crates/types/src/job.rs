//! What the page and its worker say to each other.

use crate::{
    Choice, CompareRequest, Comparison, ControllerReport, ControllerRequest, Depth, Event, Fingerprint, LabReply,
    LabTask, LayerReport, LayerRequest, LearnReply, LearnTask, MixupReport, NullFloor, Reading, SavedReply, SavedTask,
    Scatter, SeriesRequest, Spectrum, Spread, StudyReport, StudyTask, SweepCell,
};
use serde::Serialize;
use speedy::{Readable, Writable};

/// A job names its whole input, so a worker that has just replaced a crashed one can take it.
#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub struct Job {
    /// Counts up from 1.
    pub id: u32,
    pub dataset: Dataset,
    pub task: Task,
}

/// Some files, and the user's choices on how to read them.
#[derive(Clone, Debug, Default, PartialEq, Readable, Writable)]
pub struct Dataset {
    pub files: Vec<FileKey>,
    pub choices: Vec<Choice>,
}

/// Stands for a browser `File`, which travels beside the job.
#[derive(Clone, Debug, PartialEq, Eq, Readable, Writable)]
pub struct FileKey {
    /// New each time a file is taken, since its contents may have changed.
    pub id: u32,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub enum Task {
    Open,
    Pairs(LayerRequest),
    Triples(LayerRequest),
    NullFloor(SeriesRequest),
    Spectrum(LayerRequest),
    Depth(SeriesRequest),
    Compare(CompareRequest),
    Redraws(LayerRequest),
    Stability(LayerRequest),
    Mixup(LayerRequest),
    Scatter {
        layer: String,
    },
    Controller(ControllerRequest),
    Saved(SavedTask),
    /// This and the next three open no session, and leave the open one as it is.
    Fingerprints,
    Learn(LearnTask),
    Lab(LabTask),
    Study(StudyTask),
}

/// A job is answered by any number of events, then one of the other replies.
#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub enum Reply {
    Event(Event),
    Ahead(crate::Ahead),
    Opened(Reading),
    /// Of pairs, or of triples.
    Family(Box<LayerReport>),
    NullFloor(NullFloor),
    Spectrum(Spectrum),
    Depth(Depth),
    Compared(Vec<Comparison>),
    Redraws(Vec<Spread>),
    Stability(Vec<SweepCell>),
    Mixup(MixupReport),
    Scatter(Scatter),
    Controller(Box<ControllerReport>),
    Saved(Box<SavedReply>),
    Fingerprints(Vec<Fingerprint>),
    Learn(Box<LearnReply>),
    Lab(Box<LabReply>),
    Study(Box<StudyReport>),
    Made(Vec<MadeFile>),
    Failed(String),
}

/// A file that the engine wrote.
#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub struct MadeFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

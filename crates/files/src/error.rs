//! Everything that can go wrong, in words for the user.

use crate::limits::Limit;
use eulerscope_types::counted;
use std::io;

/// Why a set of files cannot be opened or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error("{file}: {fault}")]
    File { file: String, fault: Fault },
    #[error("found no activations and no labels. {why}")]
    NothingUsable { why: String },
    #[error("{layer} has {}, but {labels} has {}{hint}", counted(*rows as usize, "row"), counted(*count as usize, "label"))]
    LabelCount { layer: String, rows: u64, labels: String, count: u64, hint: &'static str },
    #[error("{array} cannot be the labels: {flaw}")]
    Labels { array: String, flaw: LabelFlaw },
    #[error(
        "the {what} differ: row {row} is not the same in {one} and {other}, so they do not hold the same examples in the same order"
    )]
    Disagreement { what: &'static str, one: String, other: String, row: usize },
    #[error("the labels differ: {one} has {} rows and {other} has {}, so they do not hold the same examples", rows[0], rows[1])]
    OtherExamples { one: String, other: String, rows: [usize; 2] },
    #[error("there is no {kind} named “{name}”; there {names}")]
    NoSuchName { kind: &'static str, name: String, names: String },
    #[error("{subject} cannot be read as chosen: {why}")]
    Unsuitable { subject: String, why: String },
}

/// What is wrong with one file.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cancelled")]
    Cancelled,
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the table has no rows")]
    NoRows,
    #[error("the file is cut short: expected {expected} bytes, found {actual}")]
    CutShort { expected: u64, actual: u64 },
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("this is a Git LFS pointer, not the file itself; fetch the file with `git lfs pull`")]
    LfsPointer,
    #[error("this is a model, not activations ({0}); run the model on examples and save its layers' outputs")]
    Model(String),
    #[error(
        "it holds NUL bytes, so it is not UTF-8 text, and it is not .npy, .npz, .safetensors, .pt or Parquet either"
    )]
    Unknown,
    #[error("this is {0}, which is not read; save the arrays as .npy, .npz, .safetensors, .pt, CSV or Parquet")]
    Foreign(&'static str),
    #[error("cannot read {0}")]
    Unsupported(String),
    #[error("the archive would expand from {packed} to {expanded} bytes, far more than activations do")]
    Expands { packed: u64, expanded: u64 },
    #[error("it has more than {} {}, which is the limit", .0.most, .0.of)]
    PastLimit(Limit),
    #[error("line {line} {problem}")]
    Line { line: u64, problem: String },
    #[error("the mask holds {0}; it must hold 1 for a token and 0 for padding")]
    MaskValue(f64),
}

/// Why an array's values are not classes.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabelFlaw {
    #[error("its values look like measurements, not classes (such as {0})")]
    Measurements(String),
    #[error("every row is “{0}”, and two classes are needed")]
    OneClass(String),
    #[error("every row has a value of its own, as names do")]
    AllDifferent,
    #[error("row {0} has no label")]
    Missing(usize),
    #[error("it has several values a row, and they are not one-hot; give one class for each row")]
    NotOneHot,
}

impl Error {
    pub(crate) fn is_of_labels(&self) -> bool {
        matches!(
            self,
            Self::LabelCount { .. }
                | Self::Labels { .. }
                | Self::OtherExamples { .. }
                | Self::Disagreement { what: "labels", .. }
        )
    }
}

impl Fault {
    pub(crate) fn damaged(what: impl ToString) -> Self {
        Self::Damaged(what.to_string())
    }

    pub(crate) fn in_file(self, file: &str) -> Error {
        match self {
            Self::Cancelled => Error::Cancelled,
            fault => Error::File { file: file.into(), fault },
        }
    }
}

/// Names for a message, of which a long list shows the first.
pub(crate) fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 30;
    let mut names = names.into_iter();
    let shown = names.by_ref().take(SHOWN).map(|name| name.as_ref().to_owned()).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

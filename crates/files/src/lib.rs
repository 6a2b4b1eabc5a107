//! Bytes to named arrays, and arrays to a labelled data set.
//!
//! `formats` finds the arrays in a file, `meaning` works out which are layers and which the labels, and a
//! [`Dataset`] then reads rows on demand. Values stay in the file until they are asked for.

mod array;
mod bytes;
mod dataset;
mod error;
mod formats;
mod limits;
mod meaning;
mod names;
mod points;
mod progress;
mod reduce;
mod sheet;
mod sort;
mod source;

pub use bytes::GAP;
pub use dataset::Dataset;
pub use error::{Error, Fault, LabelFlaw};
pub use formats::capture::Captured;
pub use limits::Limit;
pub use names::{is_named_as_labels, lookalikes, natural_order};
pub use points::LayerPoints;
pub use progress::Pace;
pub use sheet::read_sheet;
pub use source::{Input, Source};

/// How a note on the stray files of a folder begins.
pub const PASSED_OVER: &str = "Passed over";

//! The questions that a [`Session`](crate::Session) answers, one to a file.
//!
//! A request that no layer could answer is an error. A fault of one layer alone is set in that layer's report.

mod baselines;
mod checks;
mod compare;
mod controller;
mod data;
mod depth;
mod mixup;
mod null_floor;
mod pairs;
mod ranking;
mod scatter;
mod spectrum;
mod triples;

pub use baselines::Measured;
pub use compare::{FoldValues, folded_pairs};
pub use controller::{LiveController, Measurements, Reservoir};
pub use data::{Data, Draw, Work};
pub use mixup::mixed_pairs;
pub use pairs::sets_of;
pub use spectrum::all_together;
pub use triples::pairs_within;

use crate::Error;

/// Why a layer could not be analysed, if so. Only a cancellation stays an error.
pub fn fault(outcome: Result<(), Error>) -> Result<Option<String>, Error> {
    match outcome {
        Ok(()) => Ok(None),
        Err(Error::Refused(cause)) => Ok(Some(cause)),
        Err(Error::Cancelled) => Err(Error::Cancelled),
    }
}

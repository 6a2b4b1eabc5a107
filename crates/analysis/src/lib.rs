//! A request in, progress and a report out. The page and the command both go through a [`Session`].
//!
//! Files are read, and events emitted, only on the thread that calls the session. The rest runs on rayon's pool.

mod analyses;
mod cache;
mod census;
mod classes;
mod fingerprint;
mod job;
pub mod lab;
mod layer;
pub mod learn;
mod repeats;
mod rows;
mod runner;
pub mod saved;
mod session;
pub mod study;
mod survey;
mod watch;

pub use analyses::{LiveController, Reservoir};
pub use eulerscope_files::{GAP, Input, Source};
pub use fingerprint::fingerprints;
pub use session::Session;
pub use watch::{Meter, Parts, Watch, on_pool};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("Cancelled.")]
    Cancelled,
    #[error("{0}")]
    Refused(String),
}

impl From<eulerscope_core::Cancelled> for Error {
    fn from(_: eulerscope_core::Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<eulerscope_files::Error> for Error {
    fn from(error: eulerscope_files::Error) -> Self {
        match error {
            eulerscope_files::Error::Cancelled => Self::Cancelled,
            refusal => Self::Refused(refusal.to_string()),
        }
    }
}

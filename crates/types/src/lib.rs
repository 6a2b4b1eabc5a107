//! The vocabulary of Eulerscope: one set of serde types for the page, its worker and the command.

mod job;
mod message;
mod reading;
mod report;
mod settings;
mod wording;

pub use job::*;
pub use message::*;
pub use reading::*;
pub use report::*;
pub use settings::*;
pub use wording::*;

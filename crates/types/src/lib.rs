//! The vocabulary of Eulerscope: one set of serde types for the page, its worker and the command.

mod change;
mod checks;
mod job;
mod message;
mod reading;
mod report;
mod sets;
mod settings;
mod wording;

pub use change::*;
pub use checks::*;
pub use job::*;
pub use message::*;
pub use reading::*;
pub use report::*;
pub use sets::*;
pub use settings::*;
pub use wording::*;

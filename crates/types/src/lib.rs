//! The vocabulary of Eulerscope: one set of serde types for the page, its worker and the command.

mod message;
mod reading;
mod report;
mod settings;
mod wording;

pub use message::*;
pub use reading::*;
pub use report::*;
pub use settings::*;
pub use wording::*;

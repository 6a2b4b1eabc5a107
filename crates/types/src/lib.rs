//! The vocabulary of Eulerscope: one set of serde types for the page, its worker and the command.

mod ahead;
mod change;
mod checks;
mod controller;
mod job;
mod lab;
mod learn;
mod message;
mod mixup;
mod reading;
mod report;
mod saved;
mod sets;
mod settings;
mod study;
mod tab;
mod view;
mod wording;

pub use ahead::*;
pub use change::*;
pub use checks::*;
pub use controller::*;
pub use job::*;
pub use lab::*;
pub use learn::*;
pub use message::*;
pub use mixup::*;
pub use reading::*;
pub use report::*;
pub use saved::*;
pub use sets::*;
pub use settings::*;
pub use study::*;
pub use tab::*;
pub use view::*;
pub use wording::*;

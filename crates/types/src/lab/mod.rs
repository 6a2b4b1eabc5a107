//! The lab, which trains small networks.

mod report;
mod settings;
mod task;

pub use report::*;
pub use settings::*;
pub use task::*;

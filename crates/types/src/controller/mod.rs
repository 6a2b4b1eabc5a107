//! The capacity controller. Layers are numbered from 0, the input, to L.

mod decision;
mod report;
mod request;

pub use decision::*;
pub use report::*;
pub use request::*;

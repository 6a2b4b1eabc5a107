//! The crate as a caller sees it. One binary, since each would link all the readers again.

mod captures;
mod choices;
mod damage;
mod formats;
mod labels;
mod layers;
mod size;
mod support;
mod tables;

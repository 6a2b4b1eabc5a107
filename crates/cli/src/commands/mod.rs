//! One file for each subcommand, or for those that print the same report.

pub mod compare;
pub mod controller;
pub mod depth;
pub mod inspect;
pub mod lab;
pub mod mixup;
pub mod pairs;
pub mod spectrum;
pub mod study;
pub mod triples;
pub mod verify;

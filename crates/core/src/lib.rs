//! The mathematics of Eulerscope, as pure functions: no files, no browser, no printing.
//!
//! Results do not depend on the number of threads, the processor's vector width or the size of a pointer.

pub mod baselines;
pub mod cheap;
mod cloud;
pub mod controller;
pub mod density;
pub mod dominance;
pub mod family;
pub mod flips;
mod grid;
mod guard;
pub mod order;
pub mod paired;
pub mod pca;
pub mod permutation;
pub mod persistence;
mod probe;
pub mod profile;
pub mod random;
pub mod reach;
pub mod ridge;
pub mod sample;
pub mod toys;

pub use cloud::Cloud;
pub use grid::Grid;

/// Told the finished share of a long computation, from any thread. Returns false to cancel it.
pub type Pace<'a> = &'a (dyn Fn(f64) -> bool + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

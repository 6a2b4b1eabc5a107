//! A small network that the controller reshapes while it trains.

mod arms;
mod checkpoints;
mod data;
mod dense;
mod loss;
mod matrix;
mod network;
mod npz;
mod penalty;
mod reconstruction;
mod reshape;
mod run;
#[cfg(test)]
mod tests;

pub use data::{Data, Values};
pub use matrix::Matrix;
pub use network::{Network, Training};
pub use penalty::Penalty;
pub use run::{Diverged, Run};

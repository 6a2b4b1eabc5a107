//! A small network that the controller reshapes while it trains.

mod dense;
mod loss;
mod matrix;
mod network;
mod penalty;
mod reshape;
#[cfg(test)]
mod tests;

pub use matrix::Matrix;
pub use network::{Network, Training};
pub use penalty::Penalty;

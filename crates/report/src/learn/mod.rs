//! The figures, findings and tables of the lessons.

pub mod calibration;
pub mod clouds;
mod cover;
pub mod network;
pub mod pair;
pub mod search;
pub mod sets;

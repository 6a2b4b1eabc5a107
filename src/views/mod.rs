//! The views. They show the state of `App` and call its actions.

mod certificate;
mod controls;
mod incomplete;
mod matrix;
mod notes;
mod overview;
mod pairs;
mod plot;
mod rail;
mod shell;
mod status;
mod welcome;

pub use shell::Shell;

//! The views. They show the state of `App` and call its actions.

mod certificate;
mod checks;
mod controller;
mod controls;
mod depth;
mod export;
mod form;
mod grips;
mod headline;
mod incomplete;
mod lab;
mod lacking;
mod learn;
mod link;
mod matrix;
mod models;
mod notes;
mod on_request;
mod overview;
mod pairs;
mod plot;
mod rail;
mod saved;
mod shell;
mod spectrum;
mod status;
mod steps;
mod table;
mod tabs;
mod training;
mod triples;
mod variants;
mod welcome;

pub use shell::Shell;

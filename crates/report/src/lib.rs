//! Results as a reader sees them: figures for any plotters back end, tables and sentences.
//!
//! What a certificate needs is at the top. Each further analysis has a module.

pub mod checks;
pub mod command_line;
pub mod controller;
pub mod coordinates;
pub mod depth;
pub mod document;
mod draw;
pub mod export;
mod facts;
mod figure;
mod figures;
pub mod lab;
pub mod learn;
mod lines;
pub mod matrix;
pub mod mixup;
pub mod notes;
pub mod null_floor;
mod numbers;
pub mod overview;
mod palette;
pub mod saved;
mod sentences;
pub mod series;
pub mod spectrum;
pub mod step;
pub mod study;
mod table;
mod ticks;
pub mod titled;
pub mod training;
pub mod triples;

pub use draw::{Layout, Look};
pub use facts::{Fact, FactTable, fact_tables};
pub use figure::{Figure, Readout};
pub use figures::{MARKED_EXAMPLES, null_figure, profile_figure};
pub use numbers::{file_size, fixed, grouped, p_value, significant, with_commas};
pub use palette::{Theme, quotient_colours};
pub use sentences::{
    COARSE_GRID, LAYER_REFUSED, caveats, finding, headline, is_short, layer_caveats, set_name, shortened,
    verdict_meaning, verdict_sentence, verdict_symbol,
};
pub use table::{Cell, Row, Table};
pub use titled::Titled;

//! Results as a reader sees them: figures for any plotters back end, tables and sentences.

mod draw;
mod facts;
mod figure;
mod figures;
mod numbers;
mod palette;
mod sentences;

pub use draw::Look;
pub use facts::{Fact, FactTable, fact_tables};
pub use figure::{Figure, Readout};
pub use figures::{layer_figure, null_figure, pair_figure, profile_figure, profile_rows};
pub use numbers::{count_or_rate, file_size, fixed, grouped, p_value, significant};
pub use palette::{Theme, quotient_colours};
pub use sentences::{
    by_overlap, caveats, finding, is_short, layer_caveats, pair_name, shortened, verdict_meaning, verdict_sentence,
    verdict_symbol,
};

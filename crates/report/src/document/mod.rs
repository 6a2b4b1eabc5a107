//! An analysis as one HTML file.

mod blocks;

pub use blocks::{Block, Chapter};

use eulerscope_types::Analysis;

pub fn html(_analysis: &Analysis) -> Result<String, String> {
    todo!()
}

//! An analysis as one HTML file.

use eulerscope_types::Analysis;

pub fn html(_analysis: &Analysis) -> Result<String, String> {
    todo!()
}

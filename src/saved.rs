//! Saving, and saved results.

use crate::state::App;
use eulerscope_types::Analysis;

#[derive(Clone, Copy, Default)]
pub struct Saved {}

impl App {
    /// Everything that has finished, as one analysis. Call it within `begin`.
    pub async fn gather(self) -> Result<Analysis, String> {
        todo!()
    }
}

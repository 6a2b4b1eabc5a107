//! The limits that `docs/limits.md` states. Each keeps memory within a browser's 32-bit space.

use crate::error::Fault;

/// The most of something that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub most: u64,
    pub of: &'static str,
}

impl Limit {
    /// Returns the count, which then fits a `usize` everywhere.
    pub(crate) fn check(self, count: u64) -> Result<usize, Fault> {
        if count > self.most { Err(Fault::PastLimit(self)) } else { Ok(count as usize) }
    }
}

pub const ROWS: Limit = Limit { most: 50_000_000, of: "rows" };
pub const EXAMPLE_VALUES: Limit = Limit { most: 1 << 25, of: "values in one example" };
pub const AXES: Limit = Limit { most: 32, of: "axes in one array" };
pub const ARRAYS: Limit = Limit { most: 100_000, of: "arrays or layers" };
pub const COLUMNS: Limit = Limit { most: 1_000_000, of: "columns" };
pub const HEADER_BYTES: Limit = Limit { most: 100_000_000, of: "bytes in a header or a line of text" };
pub const PIECE_BYTES: Limit = Limit { most: 1 << 29, of: "bytes that must be held at once" };
pub const PICKLED_VALUES: Limit = Limit { most: 20_000_000, of: "Python values outside arrays" };
pub const NESTING: Limit = Limit { most: 32, of: "levels of nesting" };
pub const CONFUSED_CLASSES: Limit = Limit { most: 4096, of: "classes in a confusion matrix" };

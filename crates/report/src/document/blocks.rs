//! What a report is made of. All text is plain, and is escaped when it is set.

use crate::{FactTable, Table, Titled};
use eulerscope_types::{Settings, Test};

/// The report on one section of an analysis.
#[derive(Default)]
pub struct Chapter {
    pub title: String,
    /// One sentence, which the list of contents repeats.
    pub finding: String,
    pub blocks: Vec<Block>,
    /// A paragraph for the methods, with the settings. Chapters with the same one share it.
    pub method: String,
}

pub enum Block {
    Heading(String),
    Text(String),
    /// Stands out from the text.
    Note(String),
    Caveats(Vec<String>),
    /// Figures that follow each other stand side by side.
    Figure(Titled),
    /// Classes, and the tests of their pairs.
    Matrix(Vec<String>, Vec<Test>, Settings),
    /// Under its title, with up to 100 rows.
    Table(Table),
    /// With up to so many rows.
    Excerpt(Table, usize),
    Facts(Vec<FactTable>),
}

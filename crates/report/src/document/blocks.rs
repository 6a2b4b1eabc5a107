//! What a report is made of. All text is plain, and is escaped when it is set.

use crate::notes::{self, Part, Remark};
use crate::{FactTable, Table, Titled};
use eulerscope_types::{Settings, Test};

/// Of a table with a row for each pair or triple.
pub(super) const PAIRS_LISTED: usize = 15;

/// The report on one section of an analysis.
#[derive(Default)]
pub struct Chapter {
    /// If it is empty, the section's own.
    pub title: String,
    /// One sentence, which the list of contents repeats.
    pub finding: String,
    pub blocks: Vec<Block>,
    /// For the methods, with the settings. Each line is a paragraph, and one that chapters share is said once.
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
    Command(String),
}

impl Block {
    pub fn mark_control(&mut self, settings: &Settings) {
        if let Self::Figure(titled) = self {
            titled.figure.mark_control(settings);
        }
    }

    pub fn caveats<'a>(items: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Caveats(items.into_iter().map(String::from).collect())
    }
}

pub(super) fn figures(figures: impl IntoIterator<Item = Option<Titled>>) -> Vec<Block> {
    figures.into_iter().flatten().map(Block::Figure).collect()
}

pub(super) fn remarks(parts: &[Part]) -> Vec<Block> {
    let text = |remark| match remark {
        Remark::Error(text) => text,
        Remark::Note { prefix, note, .. } => format!("{prefix}{note}"),
    };
    notes::remarks(parts).into_iter().map(text).map(Block::Note).collect()
}

//! A table as plain data, for the screen and for CSV.

use crate::numbers::{ABSENT, fixed, grouped, or_dash, p_value, percent, signed, significant};
use crate::sentences::set_name;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// By which scripts find it.
    pub name: &'static str,
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// What its terms mean.
    pub key: &'static str,
    /// So many of the last columns only spell out, for a program, what other cells combine.
    pub only_in_csv: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// What the row is about: some classes, a layer, or the two sides of a step.
    pub subject: Vec<String>,
    /// The first is the row's heading.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    /// The number behind the text, unrounded.
    pub value: Option<f64>,
    /// A quotient is shown on the colour scale.
    pub is_quotient: bool,
}

impl Table {
    pub(crate) fn new(
        name: &'static str,
        headings: &[impl ToString],
        rows: impl IntoIterator<Item = Row>,
        key: &'static str,
    ) -> Self {
        let headings = headings.iter().map(ToString::to_string).collect();
        Self { name, title: name.replace('-', " "), headings, rows: Vec::from_iter(rows), key, only_in_csv: 0 }
    }

    pub(crate) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// How many columns a reader is shown.
    pub fn shown_columns(&self) -> usize {
        self.headings.len() - self.only_in_csv
    }
}

impl Row {
    pub(crate) fn new(subject: &[String], heading: Cell, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { subject: subject.into(), cells: [heading].into_iter().chain(cells).collect() }
    }

    pub(crate) fn named(name: &str, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(&[name.into()], Cell::text(name), cells)
    }

    pub(crate) fn of_classes(classes: &[String], cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(classes, Cell::text(set_name(classes)), cells)
    }
}

impl Cell {
    pub(crate) fn new(text: String, value: Option<f64>) -> Self {
        Self { text, value, is_quotient: false }
    }

    pub(crate) fn text(text: impl ToString) -> Self {
        Self::new(text.to_string(), None)
    }

    pub(crate) fn optional(text: Option<impl ToString>) -> Self {
        text.map_or(Self::text(ABSENT), Self::text)
    }

    pub(crate) fn fixed(value: Option<f64>, decimals: usize) -> Self {
        Self::new(fixed(value, decimals), value)
    }

    pub(crate) fn signed(value: Option<f64>, decimals: usize) -> Self {
        Self::new(signed(value, decimals), value)
    }

    pub(crate) fn quotient(value: Option<f64>) -> Self {
        Self { is_quotient: true, ..Self::fixed(value, 3) }
    }

    pub(crate) fn significant(value: Option<f64>) -> Self {
        Self::new(or_dash(value, significant), value)
    }

    pub(crate) fn percent(value: Option<f64>) -> Self {
        Self::new(or_dash(value, percent), value)
    }

    pub(crate) fn p(value: Option<f64>) -> Self {
        Self::new(p_value(value), value)
    }

    pub(crate) fn count(count: usize) -> Self {
        Self::new(grouped(count as u64), Some(count as f64))
    }

    pub(crate) fn out_of(count: usize, total: usize) -> Self {
        Self::new(format!("{} of {}", grouped(count as u64), grouped(total as u64)), Some(count as f64))
    }
}

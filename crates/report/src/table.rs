//! A table as plain data, for the screen and for CSV.

use crate::numbers::{fixed, grouped, or_dash, p_value, percent, signed, significant};
use crate::sentences::set_name;
use csv::{QuoteStyle, WriterBuilder};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// By which scripts find it.
    pub name: &'static str,
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    /// What its terms mean.
    pub key: &'static str,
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
        Self { name, headings: headings.iter().map(ToString::to_string).collect(), rows: Vec::from_iter(rows), key }
    }

    /// With unrounded numbers.
    pub fn csv(&self) -> Result<String, Box<dyn std::error::Error>> {
        let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
        writer.write_record(self.headings.iter().map(|heading| inert(heading)))?;
        let field = |cell: &Cell| cell.value.map_or_else(|| inert(&cell.text), |value| value.to_string());
        self.rows.iter().try_for_each(|row| writer.write_record(row.cells.iter().map(field)))?;
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula || text.starts_with(['\t', '\r', '\n']) { "'" } else { "" })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_disarms_formulas_and_keeps_numbers() {
        let rows = ["=1+1", " @x", "a,\"b\""].map(|name| Row::named(name, [Cell::fixed(Some(-0.125), 1)]));
        let csv = Table::new("", &["-name", "value"], rows, "").csv().unwrap();
        assert_eq!(csv, "\"'-name\",\"value\"\n\"'=1+1\",-0.125\n\"' @x\",-0.125\n\"a,\"\"b\"\"\",-0.125\n");
    }
}

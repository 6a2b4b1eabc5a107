//! A table as a file for spreadsheets and programs.

use crate::numbers::ABSENT;
use crate::table::{Cell, Table};
use csv::{QuoteStyle, WriterBuilder};

/// Without it, Excel reads the file in a legacy code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet set for another separator starts a new cell after these, even within quotes.
const SEPARATORS: [char; 4] = [';', '\t', '\r', '\n'];

impl Table {
    /// With unrounded numbers, and nothing where a number does not exist.
    pub fn csv(&self) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let mut writer =
            WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(self.headings.iter().map(|heading| inert(heading)))?;
        self.rows.iter().try_for_each(|row| writer.write_record(row.cells.iter().map(field)))?;
        Ok(writer.into_inner()?)
    }
}

fn field(cell: &Cell) -> String {
    match cell.value {
        Some(value) if value == 0.0 || (1e-6..1e15).contains(&value.abs()) => value.to_string(),
        Some(value) => format!("{value:e}"),
        None if cell.text == ABSENT => String::new(),
        None => inert(&cell.text),
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(text: &str) -> String {
    let disarmed = |part: &str| {
        let start =
            part.trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control() || letter == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive(SEPARATORS).map(disarmed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Row;

    #[test]
    fn formulas_are_disarmed_and_numbers_kept() {
        let cells = [("=1+1", Some(-0.125)), (" @x", Some(1e-300)), ("a,\"b\"", None), ("a;=1\t+2", Some(0.0))];
        let rows = cells.map(|(name, value)| Row::named(name, [Cell::fixed(value, 1)]));
        let csv = String::from_utf8(Table::new("", &["-name", "Ê"], rows, "").csv().unwrap()).unwrap();
        let expected = [
            "\u{feff}\"'-name\",\"Ê\"",
            "\"'=1+1\",-0.125",
            "\"' @x\",1e-300",
            "\"a,\"\"b\"\"\",\"\"",
            "\"a;'=1\t'+2\",0",
        ];
        assert_eq!(csv.lines().collect::<Vec<_>>(), expected);
    }
}

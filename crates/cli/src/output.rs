//! Lines and tables as text.

use eulerscope_report::{Row, Table};
use std::io::Write;
use tabwriter::TabWriter;

/// Names come from users' files, so their control characters are shown, not sent to the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Whole, printable lines.
pub struct Text(pub String);

impl Text {
    pub(crate) fn of(write: impl FnOnce(&mut Self)) -> Self {
        let mut text = Self(String::new());
        write(&mut text);
        text
    }

    pub(crate) fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        self.0.extend(lines.into_iter().map(|line| printable(line.as_ref()) + "\n"));
    }

    pub(crate) fn table(&mut self, heads: &[&str], rows: impl Iterator<Item = impl AsRef<[String]>>) {
        let rows = rows.map(|row| Vec::from_iter(row.as_ref().iter().map(|cell| printable(cell))).join("\t"));
        let mut table = TabWriter::new(Vec::new());
        let written = [heads.join("\t")].into_iter().chain(rows).try_for_each(|row| writeln!(table, "  {row}"));
        let aligned = written.ok().and_then(|()| table.into_inner().ok()).expect("memory takes any text");
        self.0 += &String::from_utf8_lossy(&aligned);
    }

    pub(crate) fn report_table(&mut self, table: &Table) {
        let shown = table.shown_columns();
        let texts = |row: &Row| Vec::from_iter(row.cells[..shown].iter().map(|cell| cell.text.clone()));
        self.table(&Vec::from_iter(table.headings[..shown].iter().map(String::as_str)), table.rows.iter().map(texts));
    }
}

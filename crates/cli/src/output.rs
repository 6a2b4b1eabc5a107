//! Lines, tables and JSON on standard output.

use eulerscope_report::{Row, Table};
use serde::Serialize;
use std::io::{self, Write};
use tabwriter::TabWriter;

/// Names come from users' files, so their control characters are shown, not sent to the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    lines.into_iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line.as_ref())))
}

pub fn table(heads: &[&str], rows: impl Iterator<Item = impl AsRef<[String]>>) -> io::Result<()> {
    let mut table = TabWriter::new(io::stdout());
    writeln!(table, "  {}", heads.join("\t"))?;
    for row in rows {
        writeln!(table, "  {}", row.as_ref().iter().map(|cell| printable(cell)).collect::<Vec<_>>().join("\t"))?;
    }
    table.flush()
}

pub fn report_table(table: &Table) -> io::Result<()> {
    let shown = table.shown_columns();
    let texts = |row: &Row| Vec::from_iter(row.cells[..shown].iter().map(|cell| cell.text.clone()));
    self::table(&Vec::from_iter(table.headings[..shown].iter().map(String::as_str)), table.rows.iter().map(texts))
}

pub fn json(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}

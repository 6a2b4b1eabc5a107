//! CSV, TSV and whitespace tables. One pass finds where each row starts; rows are parsed again when wanted.

mod dialect;
mod header;
mod scan;

use super::{Stored, table};
use crate::array::{Cells, Table, Visit, spell_number};
use crate::bytes::{Blob, GAP, SLICE};
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use csv::StringRecord;
use dialect::{Dialect, list_items};
use eulerscope_types::counted;
use std::sync::Arc;
use table::Content;

/// The dialect and the header are told from at least this much of the file.
const SAMPLE_BYTES: u64 = 1 << 17;
const SAMPLE_LINES: usize = 8;

struct TextTable {
    blob: Blob,
    dialect: Dialect,
    contents: Vec<Content>,
    /// Where each row starts, and then where the last ends.
    starts: Vec<u64>,
}

pub fn open(
    blob: &Blob,
    wanted: &dyn Fn(&str) -> bool,
    notes: &mut Vec<String>,
    progress: &mut Progress,
) -> Result<(&'static str, Vec<Stored>), Fault> {
    let sample = sample(blob, progress)?;
    let dialect = Dialect::of(&sample)?;
    let top = header::find(&dialect.lines(&sample), dialect);
    if top.title_lines > 0 {
        notes.push(format!("passed over {} above the table", counted(top.title_lines, "line")));
    }
    let (columns, starts) = scan::scan(blob, dialect, top, &mut progress.part(0, 3, 4))?;
    let rows = starts.len() - 1;
    let contents = columns.iter().map(|column| column.content).collect();
    let table = Arc::new(TextTable { blob: blob.clone(), dialect, contents, starts });
    Ok((dialect.format(), table::arrays(table, &columns, rows, wanted, &mut progress.part(3, 1, 4))?))
}

/// Whole lines from the start of the file.
fn sample(blob: &Blob, progress: &mut Progress) -> Result<String, Fault> {
    let mut len = SAMPLE_BYTES;
    loop {
        let mut head = blob.head(len, progress)?;
        let line_ends = || head.iter().enumerate().filter(|(_, byte)| matches!(byte, b'\n' | b'\r')).map(|(at, _)| at);
        if len < blob.len() {
            if line_ends().count() < 2 * SAMPLE_LINES && len < limits::HEADER_BYTES.most / 4 {
                len *= 4;
                continue;
            }
            head.truncate(line_ends().next_back().ok_or(Fault::PastLimit(limits::HEADER_BYTES))?);
        }
        return String::from_utf8(head).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            not_utf8(line_after(valid))
        });
    }
}

/// The number of the line on which this text ends.
fn line_after(text: &[u8]) -> u64 {
    1 + text.iter().filter(|&&byte| byte == b'\n').count() as u64
}

fn not_utf8(line: u64) -> Fault {
    Fault::Line { line, problem: "is not UTF-8 text; save the table with that encoding".into() }
}

/// Whether a record is an empty row or a comment.
fn is_skipped(dialect: Dialect, record: &StringRecord, width: usize) -> bool {
    let is_number = |cell: &str| dialect.number(cell).is_some_and(f64::is_finite);
    // A first column of text may hold a Markdown heading or a hashtag.
    let is_row = |rest: &str| {
        let is_text = !rest.is_empty() && !is_number(rest.trim());
        record.len() == width
            && (rest.starts_with(|letter| letter != ' ') || is_text && dialect.cells(record).any(is_number))
    };
    dialect.cells(record).all(str::is_empty)
        || width > 1 && record.get(0).and_then(|first| first.strip_prefix('#')).is_some_and(|rest| !is_row(rest))
}

impl TextTable {
    fn records(
        &self,
        rows: &[usize],
        progress: &mut Progress,
        mut visit: impl FnMut(usize, &StringRecord),
    ) -> Result<(), Fault> {
        let (mut reader, mut record) = (self.blob.reader(), StringRecord::new());
        let mut parser = self.dialect.reader(std::io::Cursor::new(Vec::new()));
        let mut done = 0;
        while done < rows.len() {
            let (rest, start) = (&rows[done..], self.starts[rows[done]]);
            let near = |pair: &&[usize]| {
                self.starts[pair[1]] - self.starts[pair[0] + 1] <= GAP && self.starts[pair[1] + 1] - start <= SLICE
            };
            let run = &rest[..1 + rest.windows(2).take_while(near).count()];
            progress.advance(done as u64, rows.len() as u64);
            let bytes = reader.get(start, self.starts[run[run.len() - 1] + 1] - start, 0, progress)?;
            let text = parser.get_mut().get_mut();
            text.clear();
            for &row in run {
                text.extend_from_slice(
                    &bytes[(self.starts[row] - start) as usize..(self.starts[row + 1] - start) as usize],
                );
                text.push(b'\n');
            }
            let changed = |_| Fault::damaged("it changed after it was opened");
            parser.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new()).map_err(changed)?;
            for &row in run {
                while parser.read_record(&mut record).map_err(changed)?
                    && is_skipped(self.dialect, &record, self.contents.len())
                {}
                visit(row, &record);
            }
            done += run.len();
        }
        Ok(())
    }

    /// The cells of these ascending columns; those that a row lacks are empty.
    fn picked<'a>(&self, record: &'a StringRecord, columns: &'a [usize]) -> impl Iterator<Item = (usize, &'a str)> {
        let (mut cells, mut next) = (self.dialect.cells(record), 0);
        columns.iter().map(move |&column| {
            let skipped = column - std::mem::replace(&mut next, column + 1);
            (column, cells.nth(skipped).unwrap_or_default())
        })
    }
}

impl Table for TextTable {
    fn read(&self, columns: &[usize], rows: &[usize], progress: &mut Progress, visit: Visit) -> Result<(), Fault> {
        let mut values = Vec::new();
        self.records(rows, progress, |row, record| {
            values.clear();
            for (column, cell) in self.picked(record, columns) {
                if let Content::List([len, _]) = self.contents[column] {
                    let items = list_items(cell).into_iter().flatten().chain(std::iter::repeat(None));
                    values.extend(items.take(len as usize).map(|item| item.unwrap_or(f64::NAN)));
                } else {
                    values.push(self.dialect.number(cell).unwrap_or(f64::NAN));
                }
            }
            visit(row, &values);
        })
    }

    fn cells(&self, columns: &[usize], progress: &mut Progress) -> Result<Vec<Cells>, Fault> {
        let mut all = vec![Cells::default(); columns.len()];
        self.records(&(0..self.starts.len() - 1).collect::<Vec<_>>(), progress, |_, record| {
            for ((column, cell), cells) in self.picked(record, columns).zip(&mut all) {
                // 1, 01 and 1.0 are one class; True and long ids stay as they are.
                let respelled = |value: &f64| !cell.ends_with(['e', 'E']) && (value.abs() < 1e15 || value.is_nan());
                match self.dialect.number(cell).filter(respelled) {
                    Some(value) if self.contents[column] != Content::Text => cells.push(&spell_number(value)),
                    _ => cells.push(cell),
                }
            }
        })?;
        Ok(all)
    }
}

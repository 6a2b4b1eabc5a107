//! The one pass over a text table that checks its rows and finds what each column holds.

use super::dialect::{Dialect, list_items};
use super::header::Top;
use super::{is_skipped, not_utf8};
use crate::bytes::{Blob, Cursor};
use crate::error::Fault;
use crate::formats::table::{Column, Content};
use crate::limits;
use crate::progress::Progress;
use csv::StringRecord;
use eulerscope_types::counted;
use std::io::Read;

/// How much of a cell a message shows.
const QUOTED_BYTES: usize = 40;

struct Tally {
    column: Column,
    numbers: u64,
    texts: u64,
}

/// Returns the columns, and where each row starts followed by the end of the last.
pub fn scan(
    blob: &Blob,
    dialect: Dialect,
    top: Top,
    progress: &mut Progress,
) -> Result<(Vec<Column>, Vec<u64>), Fault> {
    let start = top.start.ok_or(Fault::NoRows)?;
    let name = |i: usize| top.names.as_ref().map(|names| names[i].clone());
    let tally =
        |i| Tally { column: Column { name: name(i), content: Content::Blank, first_text: None }, numbers: 0, texts: 0 };
    let mut tallies: Vec<Tally> = (0..limits::COLUMNS.check(top.width as u64)?).map(tally).collect();

    let ends_in_crlf = blob.head(start + (1 << 16), progress)?.windows(2).any(|pair| pair == b"\r\n");
    // The cap keeps a quote that is never closed from drawing the whole file into memory.
    let mut parser = dialect.reader(Cursor::new(blob, progress.part(0, 1, 1)).take(limits::HEADER_BYTES.most));
    let (mut record, mut starts) = (StringRecord::new(), Vec::new());
    loop {
        let before = parser.position().clone();
        let outcome = parser.read_record(&mut record);
        // The parser has taken a record's closing line feed, unless a carriage return came first.
        let line = (parser.position().line() - u64::from(!ends_in_crlf)).max(before.line()).max(before.record() + 1);
        if parser.get_ref().limit() == 0 {
            return Err(Fault::PastLimit(limits::HEADER_BYTES));
        }
        parser.get_mut().set_limit(limits::HEADER_BYTES.most);
        if !outcome.map_err(|_| parser.get_mut().get_mut().fault().unwrap_or_else(|| not_utf8(line)))? {
            break;
        }
        if before.byte() < start || is_skipped(dialect, &record, top.width) {
            continue;
        }
        if parser.position().byte() == blob.len() && record.as_slice().ends_with('\n') {
            return Err(Fault::Line { line: before.line(), problem: "opens a quote that is never closed".into() });
        }
        add_row(&mut tallies, dialect, &record, line).map_err(|problem| Fault::Line { line, problem })?;
        starts.push(before.byte());
        limits::ROWS.check(starts.len() as u64)?;
    }
    if starts.is_empty() {
        return Err(Fault::NoRows);
    }
    starts.push(blob.len());
    let finish = |Tally { mut column, numbers, texts }| {
        if texts > 0 && texts >= numbers {
            column.content = Content::Text;
        }
        column
    };
    let columns: Vec<Column> = tallies.into_iter().map(finish).collect();
    refuse_stuck_numbers(&columns)?;
    Ok((columns, starts))
}

/// In `cat<tab>0.1 0.2 0.3` or `cat,(0.1, 0.2, 0.3)`, the numbers at the ends would be lost as text.
fn refuse_stuck_numbers(columns: &[Column]) -> Result<(), Fault> {
    let is_fraction = |text: &str| text.contains('.') && text.parse::<f64>().is_ok();
    for pair in columns.windows(2) {
        let stuck = match (pair[0].content, pair[1].content) {
            (Content::Text, Content::Real) => pair[0].first_text.as_ref().filter(|(_, text)| {
                text.rsplit_once(['\t', ',', ';', '(', '[']).is_some_and(|(_, end)| is_fraction(end))
            }),
            (Content::Real, Content::Text) => pair[1].first_text.as_ref().filter(|(_, text)| {
                text.split_once(['\t', ',', ';', ')', ']']).is_some_and(|(start, _)| is_fraction(start))
            }),
            _ => None,
        };
        if let Some((line, text)) = stuck {
            let problem =
                format!("has a number stuck in the cell “{text}”; use one separator throughout, and no brackets");
            return Err(Fault::Line { line: *line, problem });
        }
    }
    Ok(())
}

fn add_row(tallies: &mut [Tally], dialect: Dialect, record: &StringRecord, line: u64) -> Result<(), String> {
    let mut cells = dialect.cells(record);
    let mut filled = 0;
    for (tally, cell) in tallies.iter_mut().zip(&mut cells) {
        tally.add(cell, dialect, line)?;
        filled += 1;
    }
    let lacks_only_blanks = tallies[filled..].iter().all(|tally| tally.column.name.as_deref() == Some(""));
    if lacks_only_blanks && cells.all(str::is_empty) {
        return Ok(());
    }
    Err(format!(
        "has {}, but the table has {}",
        counted(dialect.cells(record).count(), "cell"),
        counted(tallies.len(), "column")
    ))
}

impl Tally {
    #[inline]
    fn add(&mut self, cell: &str, dialect: Dialect, line: u64) -> Result<(), String> {
        if cell.is_empty() {
            return Ok(());
        }
        match dialect.number(cell) {
            Some(value) if !matches!(self.column.content, Content::List(_)) => {
                self.column.content.add(value);
                // “None” and “NA” may as well be the names of classes.
                self.numbers += u64::from(!value.is_nan());
                Ok(())
            }
            _ => self.add_other(cell, line),
        }
    }

    fn add_other(&mut self, cell: &str, line: u64) -> Result<(), String> {
        let len = list_items(cell).and_then(|mut items| items.try_fold(0, |len, item| item.map(|_| len + 1)));
        let quoted = || cell[..cell.floor_char_boundary(QUOTED_BYTES)].to_owned();
        match (self.column.content, len) {
            (Content::Blank, Some(len @ 1..)) if self.texts == 0 => self.column.content = Content::List([len, 1]),
            (Content::List([usual, _]), _) if len != Some(usual) => {
                return Err(format!(
                    "has “{}”, where a list of {} belongs",
                    quoted(),
                    counted(usual as usize, "number")
                ));
            }
            (Content::List(_), _) => {}
            _ if self.texts == 0 && list_items(cell).is_some() && cell.contains(" ... ") => {
                return Err(
                    "has a vector that was printed with “...” in place of most values; save it as Parquet".into()
                );
            }
            _ => {
                self.texts += 1;
                self.column.first_text.get_or_insert_with(|| (line, quoted()));
            }
        }
        Ok(())
    }
}

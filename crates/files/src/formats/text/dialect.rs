//! How a text table separates its cells and writes its numbers.

use crate::error::Fault;
use crate::names::plain_form;
use csv::{ReaderBuilder, StringRecord};
use std::collections::HashMap;
use std::io::Read;

/// A separator that no text holds, for a file of one column.
const NO_SEPARATOR: u8 = 0x1f;
const MISSING: [&str; 6] = ["", "NA", "N/A", "#N/A", "null", "None"];

#[derive(Clone, Copy)]
pub struct Dialect {
    separator: u8,
    decimal_comma: bool,
}

/// A record of the first part of the file.
pub struct Line {
    pub cells: Vec<String>,
    pub start: u64,
}

impl Dialect {
    /// Takes the separator that makes the most regular table of numbers.
    pub fn of(sample: &str) -> Result<Self, Fault> {
        let mut best = (0.0, Self { separator: NO_SEPARATOR, decimal_comma: false });
        for separator in *b"\t;,| " {
            let dialect = Self { separator, decimal_comma: false };
            let score =
                if sample.contains(char::from(separator)) { dialect.score(&dialect.lines(sample)) } else { 0.0 };
            if score > best.0 {
                best = (score, dialect);
            }
        }
        best.1.with_decimal_mark(sample)
    }

    fn score(self, lines: &[Line]) -> f64 {
        let width = usual_width(lines);
        let body: Vec<&Line> = lines.iter().skip_while(|line| line.cells.len() != width).collect();
        let regular = body.iter().filter(|line| line.cells.len() == width).count() as f64 / body.len().max(1) as f64;
        let cells = || body.iter().flat_map(|line| &line.cells).filter(|cell| !cell.is_empty());
        let with_comma = Self { decimal_comma: true, ..self };
        let is_number =
            |cell: &&String| self.number(cell).or_else(|| with_comma.number(cell)).is_some() || is_list(cell);
        let numbers = cells().filter(is_number).count() as f64 / cells().count().max(1) as f64;
        // Class names hold spaces and commas too, as in “tench, Tinca tinca” or “class 1”.
        let names_rows =
            || body.iter().map(|line| &line.cells[0]).collect::<std::collections::HashSet<_>>().len() == body.len();
        let cuts_lists = 2 * cells().filter(|cell| cell.contains('[') && !cell.contains(']')).count() > body.len();
        let plausible = match self.separator {
            _ if width < 2 || cuts_lists => false,
            b' ' => numbers > 0.5 || numbers > 0.0 && names_rows(),
            _ => numbers > 0.2 || regular == 1.0 || self.separator == b'\t',
        };
        if plausible { regular + 2.0 * numbers } else { 0.0 }
    }

    fn with_decimal_mark(self, sample: &str) -> Result<Self, Fault> {
        let lines = self.lines(sample);
        let with_comma = Self { decimal_comma: true, ..self };
        let marked = |dialect: Self, mark| {
            let cells = lines.iter().flat_map(|line| line.cells.iter().map(move |cell| (line, cell)));
            cells.filter(move |(_, cell)| cell.contains(mark) && dialect.number(cell).is_some())
        };
        if marked(with_comma, ',').count() <= marked(self, '.').count() {
            return Ok(self);
        }
        let groups_thousands = |cell: &str| {
            let (whole, rest) = cell.trim_start_matches('-').split_once(',').unwrap_or_default();
            rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
        };
        match marked(with_comma, ',').next() {
            Some((line, cell)) if marked(with_comma, ',').all(|(_, cell)| groups_thousands(cell)) => Err(Fault::Line {
                line: super::line_after(&sample.as_bytes()[..=line.start as usize]),
                problem: format!(
                    "has “{cell}”, whose comma may mark decimals or thousands; write decimals with a point"
                ),
            }),
            _ => Ok(with_comma),
        }
    }

    pub fn format(self) -> &'static str {
        match self.separator {
            b'\t' => "TSV",
            b' ' | NO_SEPARATOR => "text",
            _ => "CSV",
        }
    }

    pub fn reader<R: Read>(self, bytes: R) -> csv::Reader<R> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true).buffer_capacity(1 << 16).from_reader(bytes)
    }

    pub fn cells(self, record: &StringRecord) -> impl Iterator<Item = &str> {
        record.iter().map(str::trim).filter(move |cell| self.separator != b' ' || !cell.is_empty())
    }

    /// The records that are not blank.
    pub fn lines(self, sample: &str) -> Vec<Line> {
        let line = |record: StringRecord| {
            let mut cells: Vec<String> = self.cells(&record).map(Into::into).collect();
            // `np.savetxt` writes its header as a comment.
            if cells.len() > 1 && cells[0].starts_with('#') {
                cells[0] = cells[0][1..].trim().into();
                cells.drain(..usize::from(self.separator == b' ' && cells[0].is_empty()));
            }
            Line { cells, start: record.position().map_or(0, csv::Position::byte) }
        };
        let lines = self.reader(sample.as_bytes()).into_records().flatten().map(line);
        lines.filter(|line| line.cells.iter().any(|cell| !cell.is_empty())).collect()
    }

    /// A missing value is NaN.
    #[inline]
    pub fn number(self, cell: &str) -> Option<f64> {
        match self.decimal_comma {
            false => cell.parse().ok().or_else(|| unusual_number(cell)),
            true if cell.contains('.') || cell.ends_with(',') => None,
            true => Self { decimal_comma: false, ..self }.number(&cell.replacen(',', ".", 1)),
        }
    }
}

#[cold]
fn unusual_number(cell: &str) -> Option<f64> {
    match cell {
        _ if MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(cell)) => Some(f64::NAN),
        _ if cell.eq_ignore_ascii_case("true") => Some(1.0),
        _ if cell.eq_ignore_ascii_case("false") => Some(0.0),
        _ if cell.is_ascii() => None,
        _ => cell.chars().map(plain_form).collect::<String>().parse().ok(),
    }
}

pub fn is_list(cell: &str) -> bool {
    cell.starts_with('[') && cell.ends_with(']')
}

/// The items of a cell such as `[0.1, 0.2]` or `[0.1 0.2]`, as pandas writes a column of vectors.
pub fn list_items(cell: &str) -> Option<impl Iterator<Item = Option<f64>>> {
    let items = cell.strip_prefix('[')?.strip_suffix(']')?.split([',', ' ', '\n', '\r']);
    Some(items.filter(|item| !item.is_empty()).map(|item| item.parse().ok()))
}

/// The most common number of cells; of equals, the greater.
pub fn usual_width(lines: &[Line]) -> usize {
    let mut counts = HashMap::<usize, usize>::new();
    lines.iter().for_each(|line| *counts.entry(line.cells.len()).or_default() += 1);
    counts.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |(width, _)| width)
}

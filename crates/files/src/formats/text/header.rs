//! Where a text table's title and header end and its rows begin.

use super::dialect::{Dialect, Line, is_list, usual_width};
use crate::names::{self, Hint};

pub struct Top {
    pub width: usize,
    pub names: Option<Vec<String>>,
    /// The position of the first row, if the sample has one.
    pub start: Option<u64>,
    /// How many lines stand above the header.
    pub title_lines: usize,
}

/// A header that names the labels is looked for this far down.
const DEEPEST_HEADER: usize = 10;

pub fn find(lines: &[Line], dialect: Dialect) -> Top {
    let width = usual_width(lines);
    let body: Vec<&Line> = lines[lines.len() / 2..].iter().filter(|line| line.cells.len() == width).collect();
    // A vector counts as a number here.
    let number = |cell: &str| dialect.number(cell).or(is_list(cell).then_some(0.5));
    let value = |cell: &str| number(cell).filter(|_| !cell.is_empty());
    let share = |column: usize, test: &dyn Fn(f64) -> bool| {
        body.iter().filter(|line| value(&line.cells[column]).is_some_and(test)).count() as f64
            / body.len().max(1) as f64
    };
    let numeric: Vec<usize> = (0..width).filter(|&column| share(column, &|_| true) > 0.5).collect();
    let has_fractions = numeric.iter().any(|&column| share(column, &|value| value.fract() != 0.0) > 0.5);
    let filled = |line: &Line| line.cells.iter().filter(|cell| !cell.is_empty()).count();
    let least_filled = body.iter().map(|line| filled(line)).min().unwrap_or(0);
    let is_full = |line: &Line| 2 * filled(line) > least_filled;

    let is_row = |line: &Line| {
        let cells = || numeric.iter().filter_map(|&column| line.cells.get(column));
        let numbers = cells().filter(|cell| value(cell).is_some()).count();
        let texts = cells().filter(|cell| number(cell).is_none()).count();
        match () {
            () if numeric.is_empty() => line.cells.len() == width && is_full(line),
            // A number on a line of its own, such as a year, is part of the title.
            () => numbers > texts && (line.cells.len() > 1 || width <= 2),
        }
    };
    let names_a_role = |line: &Line| {
        let is_role = |(column, cell): (usize, &String)| {
            let recurs = || lines.iter().filter(|line| line.cells.get(column) == Some(cell)).count() > 1;
            let hint = names::hint(cell).filter(|_| !cell.ends_with(|letter: char| letter.is_ascii_digit()));
            matches!(hint, Some(Hint::Labels | Hint::Predictions)) && !recurs()
        };
        line.cells.len() == width && is_full(line) && line.cells.iter().enumerate().any(is_role)
    };
    let mut first = lines.iter().position(is_row).unwrap_or(lines.len());
    let searched = if numeric.is_empty() { DEEPEST_HEADER } else { 1 };
    if let Some(header) = lines[first..].iter().take(searched).position(names_a_role) {
        first += header + 1;
    } else if lines.get(first).is_some_and(|line| numbers_columns(line, dialect, has_fractions)) {
        first += 1;
    }

    let fits = |line: &Line| match width.checked_sub(line.cells.len()) {
        Some(0) => is_full(line),
        // R leaves the column of row names without a name, and a stray separator may end each row.
        Some(1) => width > 2 && is_full(line),
        _ => false,
    };
    // Of two header lines, the first has the names and the second units or an index's name.
    let fitting = lines[..first].iter().rev().take(2).take_while(|line| fits(line)).count();
    let above = lines[..first].len().checked_sub(if width > 2 { fitting.max(1) } else { 1 });
    let header = above.filter(|&at| fits(&lines[at]));
    let names = header.map(|at| {
        let mut names = lines[at].cells.clone();
        if names.len() < width {
            let ends_blank = body.iter().all(|line| line.cells[width - 1].is_empty());
            names.insert(if ends_blank { width - 1 } else { 0 }, String::new());
        }
        names
    });
    Top { width, names, start: lines.get(first).map(|line| line.start), title_lines: header.unwrap_or(first) }
}

/// Whether a line is a header such as `,0,1,2`, which pandas writes for columns without names.
fn numbers_columns(line: &Line, dialect: Dialect, has_fractions: bool) -> bool {
    let numbers: Vec<f64> =
        line.cells.iter().filter(|cell| !cell.is_empty()).filter_map(|cell| dialect.number(cell)).collect();
    let counts_from = |first: usize| numbers.iter().enumerate().all(|(i, &number)| number == (first + i) as f64);
    let is_plain = line.cells.iter().all(|cell| !cell.contains(['.', ',']));
    let is_telling = numbers.len() >= 5 || numbers.len() >= 2 && has_fractions && is_plain || line.cells[0].is_empty();
    // Dropped columns leave gaps in the count, and each table that was joined on starts it again.
    let steps_back = || numbers.windows(2).filter(|pair| pair[1] <= pair[0]);
    let counts_loosely = has_fractions
        && is_plain
        && numbers.len() > 4 + 2 * steps_back().count()
        && numbers.iter().all(|&number| number >= 0.0)
        && numbers[0] <= 1.0
        && steps_back().all(|pair| pair[1] == 0.0);
    is_telling && !numbers.is_empty() && (counts_from(0) || counts_from(1) || counts_loosely)
}

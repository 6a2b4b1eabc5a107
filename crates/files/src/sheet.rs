//! A small table as text, such as the list of a sweep's models.

use crate::error::{Error, Fault};
use crate::formats::{self, Origin};
use crate::progress::Progress;
use crate::source::Input;

/// Columns of single values, each under its heading. Numbers are spelled one way, and a missing value is empty.
pub type Sheet = Vec<(String, Vec<String>)>;

/// None if it has more than so many rows or columns.
pub fn read_sheet(input: &Input, [most_rows, most_columns]: [usize; 2]) -> Result<Option<Sheet>, Error> {
    let read = || {
        let mut pace = |_| true;
        let (progress, mut sheet) = (&mut Progress::new(&mut pace), Sheet::new());
        let mut columns = formats::open(input, &|_| true, progress)?.arrays;
        columns.retain(|stored| matches!(stored.origin, Origin::Column { .. }) && stored.array.is_readable());
        if columns.len() > most_columns || columns.iter().any(|stored| stored.array.rows() > most_rows as u64) {
            return Ok(None);
        }
        for stored in columns {
            sheet.push((stored.path, stored.array.cells(progress)?.iter().map(String::from).collect()));
        }
        // Where every cell is text, nothing sets the header apart from the rows.
        if sheet.iter().zip(1..).all(|((title, _), number)| *title == format!("column {number}")) {
            sheet.iter_mut().for_each(|(title, cells)| *title = cells.remove(0));
        }
        Ok(Some(sheet))
    };
    read().map_err(|fault: Fault| fault.in_file(&input.name))
}

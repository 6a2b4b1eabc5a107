//! A small table as text, such as the list of a sweep's models.

use crate::error::{Error, Fault};
use crate::formats::{self, Origin, Stored};
use crate::progress::Progress;
use crate::source::Input;
use std::collections::BTreeMap;

/// Columns of single values, each under its heading. Numbers are spelled one way, and a missing value is empty.
pub type Sheet = Vec<(String, Vec<String>)>;

/// None if it has more than so many rows or columns.
pub fn read_sheet(input: &Input, [most_rows, most_columns]: [usize; 2]) -> Result<Option<Sheet>, Error> {
    let read = || {
        let mut pace = |_| true;
        let (progress, mut sheet) = (&mut Progress::new(&mut pace), Sheet::new());
        let placed = |stored: Stored| match stored.origin {
            Origin::Column { index, .. } if stored.array.is_readable() => Some((index, stored)),
            _ => None,
        };
        let arrays = formats::open(input, &|_| true, progress)?.arrays;
        let columns: BTreeMap<usize, Stored> = arrays.into_iter().filter_map(placed).collect();
        if columns.len() > most_columns || columns.values().any(|stored| stored.array.rows() > most_rows as u64) {
            return Ok(None);
        }
        for stored in columns.into_values() {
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

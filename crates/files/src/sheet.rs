//! A small table as text, such as the list of a sweep's models.

use crate::error::{Error, Fault};
use crate::formats::{self, Origin};
use crate::progress::Progress;
use crate::source::Input;

/// The columns of single values, each under its heading. Numbers are spelled one way, and a missing value is empty.
pub fn read_sheet(input: &Input) -> Result<Vec<(String, Vec<String>)>, Error> {
    let read = || {
        let mut pace = |_| true;
        let (progress, mut columns) = (&mut Progress::new(&mut pace), Vec::<(String, Vec<String>)>::new());
        for stored in formats::open(input, &|_| true, progress)?.arrays {
            if matches!(stored.origin, Origin::Column { .. }) && stored.array.is_readable() {
                columns.push((stored.path, stored.array.cells(progress)?.iter().map(String::from).collect()));
            }
        }
        // Where every cell is text, nothing sets the header apart from the rows.
        if columns.iter().zip(1..).all(|((title, _), number)| *title == format!("column {number}")) {
            columns.iter_mut().for_each(|(title, cells)| *title = cells.remove(0));
        }
        Ok(columns)
    };
    read().map_err(|fault: Fault| fault.in_file(&input.name))
}

//! Parquet tables with numeric, text and list columns.
//!
//! The pages are decoded here, since the `parquet` crate needs C for zstd, which Polars writes by default, and a
//! panic on a damaged page would end the whole worker.

mod chunk;
mod encoding;
mod page;
mod schema;
mod thrift;

use super::table::{Column, Content};
use super::{Stored, table};
use crate::array::{Cells, Table, Visit, product, split_rows};
use crate::bytes::{Blob, little_endian};
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use chunk::{Chunk, ChunkReader};

use schema::Leaf;
use std::rc::Rc;
use std::sync::Arc;

/// Columns are stored one after the other, so rows are put together in batches of this many values.
const BATCH_VALUES: usize = 1 << 24;
/// Decoded pages are kept from one batch to the next up to this many values.
const KEPT_VALUES: usize = 1 << 25;
/// So many rows show how long a column's lists are.
const GLIMPSE: u64 = 64;
/// So many columns at either edge may be labels that are stored as floats.
const EDGE: usize = 4;

struct ParquetTable {
    leaves: Vec<Leaf>,
    /// The number of values in each cell of each column.
    widths: Vec<usize>,
    groups: Vec<Group>,
}

struct Group {
    rows: u64,
    chunks: Vec<Chunk>,
}

fn nonsense() -> Fault {
    Fault::damaged("its Parquet data makes no sense")
}

pub fn open(blob: &Blob, wanted: &dyn Fn(&str) -> bool, progress: &mut Progress) -> Result<Vec<Stored>, Fault> {
    let (schema, row_groups) = thrift::footer(&footer(blob, progress)?).map_err(|_| nonsense())?;
    let leaves = schema::leaves(&schema)?;
    let mut groups = Vec::new();
    for group in row_groups {
        let rows = u64::try_from(group.num_rows).ok().filter(|_| group.columns.len() == leaves.len());
        let rows = rows.ok_or_else(nonsense)?;
        let chunks = group.columns.iter().map(|column| Chunk::new(blob, column, rows)).collect::<Result<_, _>>()?;
        groups.push(Group { rows, chunks });
    }
    let rows = limits::ROWS.check(groups.iter().map(|group| group.rows).fold(0, u64::saturating_add))?;
    if rows == 0 {
        return Err(Fault::NoRows);
    }
    let mut table = ParquetTable { widths: vec![1; leaves.len()], leaves, groups };
    let mut columns = Vec::new();
    for index in 0..table.leaves.len() {
        let content = table.content(index, &mut progress.part(index as u64, 1, 2 * table.leaves.len() as u64))?;
        if let Content::List(axes) = content {
            table.widths[index] = limits::EXAMPLE_VALUES.check(product(&axes))?;
        }
        columns.push(Column { name: Some(table.leaves[index].name.clone()), content, first_text: None });
    }
    table::arrays(Arc::new(table), &columns, rows, wanted, &mut progress.part(1, 1, 2))
}

fn footer(blob: &Blob, progress: &mut Progress) -> Result<Vec<u8>, Fault> {
    let end = blob.len().saturating_sub(8);
    let len = blob.read(end, 8, progress)?.strip_suffix(b"PAR1").map(little_endian);
    let len = len.ok_or_else(|| Fault::damaged("it is cut short, and its list of contents is missing"))?;
    let start = end.checked_sub(len).ok_or_else(nonsense)?;
    limits::HEADER_BYTES.check(len)?;
    blob.read(start, len, progress)
}

impl ParquetTable {
    fn content(&self, index: usize, progress: &mut Progress) -> Result<Content, Fault> {
        let leaf = &self.leaves[index];
        let at_edge = index < EDGE || index + EDGE >= self.leaves.len();
        match leaf.depth {
            _ if leaf.element.is_text() && leaf.depth == 0 => Ok(Content::Text),
            _ if !leaf.element.is_number() || leaf.depth > 2 => Ok(Content::Other("neither numbers nor plain text")),
            1.. => self.list_content(index, progress),
            0 if leaf.element.is_whole() || at_edge || crate::names::hint(&leaf.name).is_some() => {
                let mut content = Content::Blank;
                self.each_value(index, progress, |&value| content.add(value))?;
                Ok(content)
            }
            0 => Ok(Content::Real),
        }
    }

    fn list_content(&self, index: usize, progress: &mut Progress) -> Result<Content, Fault> {
        let group = self.groups.iter().find(|group| group.rows > 0).ok_or(Fault::NoRows)?;
        let mut reader = ChunkReader::<f64>::new(&group.chunks[index], &self.leaves[index]);
        let (mut lengths, mut values) = (Vec::new(), Vec::new());
        for row in 0..group.rows.min(GLIMPSE) as usize {
            reader.read_row(row, &mut values, progress)?;
            lengths.extend((!is_null(&values)).then_some(values.len() as u64));
        }
        Ok(match (lengths.first(), reader.inner_len) {
            (Some(len), _) if lengths.iter().any(|other| other != len) => Content::Other("lists of different lengths"),
            (Some(&len), Some(inner)) if len.is_multiple_of(inner) => Content::List([len / inner, inner]),
            (Some(&len), _) => Content::List([len, 1]),
            (None, _) => Content::Other("empty lists"),
        })
    }

    fn each_value<T: page::Item>(
        &self,
        index: usize,
        progress: &mut Progress,
        mut visit: impl FnMut(&T),
    ) -> Result<(), Fault> {
        let mut values = Vec::new();
        for (number, group) in self.groups.iter().enumerate() {
            progress.advance(number as u64, self.groups.len() as u64);
            let mut reader = ChunkReader::new(&group.chunks[index], &self.leaves[index]);
            for row in 0..group.rows as usize {
                reader.read_row(row, &mut values, progress)?;
                values.iter().for_each(&mut visit);
            }
        }
        Ok(())
    }

    fn read_group(
        &self,
        group: &Group,
        columns: &[usize],
        rows: &[usize],
        progress: &mut Progress,
        visit: Visit,
    ) -> Result<(), Fault> {
        let mut readers: Vec<_> =
            columns.iter().map(|&i| ChunkReader::new(&group.chunks[i], &self.leaves[i])).collect();
        let mut values = Vec::new();
        if let ([reader], &[column]) = (&mut readers[..], columns) {
            for (done, &row) in rows.iter().enumerate() {
                progress.advance(done as u64, rows.len() as u64);
                reader.read_row(row, &mut values, progress)?;
                self.fill_out(column, &mut values)?;
                visit(row, &values);
            }
            return Ok(());
        }
        let batch_rows = (BATCH_VALUES / columns.len()).clamp(1, rows.len());
        // An odd length keeps the values of one row from competing for the same cache lines.
        let lane = batch_rows | 1;
        let mut batch = vec![0.0; lane * columns.len()];
        for (number, part) in rows.chunks(batch_rows).enumerate() {
            let mut progress = progress.part((number * batch_rows) as u64, part.len() as u64, rows.len() as u64);
            let mut kept = 0;
            for (done, (reader, lane)) in readers.iter_mut().zip(batch.chunks_mut(lane)).enumerate() {
                progress.advance(done as u64, columns.len() as u64);
                reader.read_singles(part, lane, &mut progress)?;
                kept += reader.held();
                if kept > KEPT_VALUES {
                    reader.release();
                }
            }
            for (i, &row) in part.iter().enumerate() {
                values.clear();
                values.extend(batch[i..].iter().step_by(lane));
                visit(row, &values);
            }
        }
        Ok(())
    }

    /// A missing list becomes a row of NaN.
    fn fill_out(&self, column: usize, values: &mut Vec<f64>) -> Result<(), Fault> {
        let width = self.widths[column];
        if values.len() != width && !is_null(values) {
            let (name, len) = (&self.leaves[column].name, values.len());
            return Err(Fault::Unsupported(format!("lists of both {width} and {len} values in the column {name}")));
        }
        values.resize(width, f64::NAN);
        Ok(())
    }
}

fn is_null(list: &[f64]) -> bool {
    matches!(list, [only] if only.is_nan())
}

impl Table for ParquetTable {
    fn read(&self, columns: &[usize], rows: &[usize], progress: &mut Progress, visit: Visit) -> Result<(), Fault> {
        split_rows(rows, self.groups.iter().map(|group| group.rows), progress, |group, first, rows, progress| {
            self.read_group(&self.groups[group], columns, rows, progress, &mut |row, values| visit(first + row, values))
        })
    }

    fn cells(&self, columns: &[usize], progress: &mut Progress) -> Result<Vec<Cells>, Fault> {
        let read = |(done, &column): (usize, &usize)| {
            let mut cells = Cells::default();
            self.each_value(column, &mut progress.part(done as u64, 1, columns.len() as u64), |text: &Rc<str>| {
                cells.push(text)
            })?;
            Ok(cells)
        };
        columns.iter().enumerate().map(read).collect()
    }
}

//! Arrays whose values stay in the file until rows are asked for.

mod cells;
mod element;
mod strided;

pub use cells::{Cells, LONGEST_CELL};
pub use element::{Element, Kind, spell_number};

use crate::bytes::Blob;
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use std::sync::Arc;
use strided::Strided;

pub type Visit<'a> = &'a mut dyn FnMut(usize, &[f64]);

#[derive(Clone)]
pub struct Array {
    pub shape: Vec<u64>,
    pub element: Element,
    pub data: Data,
}

#[derive(Clone)]
pub enum Data {
    Strided(Strided),
    Cells(Arc<Cells>),
    Columns(Arc<dyn Table>, Vec<usize>),
    /// One after the other along the first axis.
    Joined(Arc<[Array]>),
    Unreadable,
}

/// A file of rows and columns.
pub trait Table: Send + Sync {
    /// Gives each row's values in these columns, which ascend, side by side.
    fn read(&self, columns: &[usize], rows: &[usize], progress: &mut Progress, visit: Visit) -> Result<(), Fault>;
    /// Reads whole columns of single values.
    fn cells(&self, columns: &[usize], progress: &mut Progress) -> Result<Vec<Cells>, Fault>;
}

impl Array {
    /// An array in C or Fortran order at the start of the blob.
    pub fn packed(blob: &Blob, element: Element, shape: Vec<u64>, fortran_order: bool) -> Result<Self, Fault> {
        limits::AXES.check(shape.len() as u64)?;
        let stride = |axis: usize| product(if fortran_order { &shape[..axis] } else { &shape[axis + 1..] });
        let strides: Vec<u64> = (0..shape.len()).map(stride).collect();
        Self::view(blob, element, shape, 0, &strides)
    }

    /// The offset and strides count elements.
    pub fn view(blob: &Blob, element: Element, shape: Vec<u64>, offset: u64, strides: &[u64]) -> Result<Self, Fault> {
        limits::AXES.check(shape.len() as u64)?;
        if strides.len() != shape.len() {
            return Err(Fault::damaged("an array's shape and strides do not match"));
        }
        if element.width == 0 || shape.contains(&0) {
            return Ok(Self { shape, element, data: Data::Unreadable });
        }
        let width = element.width as u64;
        let used = |(&len, stride): (&u64, &u64)| if len == 1 { 0 } else { stride.saturating_mul(width) };
        let strides: Vec<u64> = shape.iter().zip(strides).map(used).collect();
        let reaches = shape.iter().zip(&strides).map(|(len, &stride)| (len - 1).saturating_mul(stride));
        let blob = blob.slice(offset.saturating_mul(width), reaches.fold(width, u64::saturating_add))?;
        // A broadcast view repeats its storage, which would otherwise let a tiny file claim any size.
        if product(&shape) > blob.len().max(limits::EXAMPLE_VALUES.most) {
            return Err(Fault::Unsupported("a view that repeats a few values very many times".into()));
        }
        Ok(Self { shape, element, data: Data::Strided(Strided { blob, strides }) })
    }

    pub fn of_cells(cells: Cells, element: Element) -> Self {
        Self { shape: vec![cells.len() as u64], element, data: Data::Cells(Arc::new(cells)) }
    }

    pub fn unreadable(what: &'static str, shape: Vec<u64>) -> Self {
        Self { shape, element: Element::new(Kind::Other(what), 0), data: Data::Unreadable }
    }

    /// `None` unless the parts agree in everything but their number of rows.
    pub fn joined(parts: &[Self]) -> Option<Self> {
        let first = parts.first()?;
        let alike = |part: &Self| {
            part.is_readable()
                && part.shape[1..] == first.shape[1..]
                && part.element.is_text() == first.element.is_text()
        };
        (first.is_readable() && parts.iter().all(alike)).then(|| {
            let mut shape = first.shape.clone();
            shape[0] = parts.iter().map(Self::rows).fold(0, u64::saturating_add);
            let element = parts.iter().map(|part| part.element).find(|element| !element.is_whole());
            Self { shape, element: element.unwrap_or(first.element), data: Data::Joined(parts.into()) }
        })
    }

    /// Whether it has at least one axis and one value.
    pub fn is_readable(&self) -> bool {
        !matches!(self.data, Data::Unreadable) && !self.shape.is_empty() && !self.shape.contains(&0)
    }

    pub fn rows(&self) -> u64 {
        self.shape.first().copied().unwrap_or(0)
    }

    pub fn row_len(&self) -> u64 {
        product(self.shape.get(1..).unwrap_or_default())
    }

    /// The lengths of the axes of one row, without those of length 1.
    pub fn row_axes(&self) -> Vec<u64> {
        self.shape.iter().skip(1).copied().filter(|&len| len != 1).collect()
    }

    /// The array at one index of the first axis, if it can be addressed on its own.
    pub fn index(&self, index: u64) -> Option<Self> {
        let data = match &self.data {
            Data::Strided(Strided { blob, strides }) => Data::Strided(Strided {
                blob: blob.after(index * strides.first()?).ok()?,
                strides: strides[1..].into(),
            }),
            Data::Joined(parts) if parts.len() as u64 == self.rows() => return parts[index as usize].index(0),
            _ => return None,
        };
        Some(Self { shape: self.shape[1..].into(), element: self.element, data })
    }

    /// The same values with the first two axes exchanged, if they can be addressed so.
    pub fn swapped(&self) -> Option<Self> {
        let mut swapped = self.clone();
        let (Data::Strided(strided), [_, _, ..]) = (&mut swapped.data, &self.shape[..]) else { return None };
        strided.strides.swap(0, 1);
        swapped.shape.swap(0, 1);
        Some(swapped)
    }

    /// The same values as one row.
    pub fn as_one_row(&self) -> Option<Self> {
        let Data::Strided(Strided { blob, strides }) = &self.data else { return None };
        let data = Data::Strided(Strided { blob: blob.clone(), strides: [&[0], &strides[..]].concat() });
        Some(Self { shape: [&[1], &self.shape[..]].concat(), element: self.element, data })
    }

    /// The same values in rows of `len`, if they are packed in C order and the rows can be numbered in 32 bits.
    pub fn cut_into(&self, len: usize) -> Option<Self> {
        let Data::Strided(strided) = &self.data else { return None };
        let rows = u32::try_from(product(&self.shape) / len as u64).ok()?;
        let cut = Self::packed(&strided.blob, self.element, vec![rows.into(), len as u64], false).ok()?;
        strided.is_packed(&self.shape, self.element.width).then_some(cut)
    }

    /// The first `most` row numbers, or all.
    pub fn first_rows(&self, most: u64) -> Result<Vec<usize>, Fault> {
        Ok((0..limits::ROWS.check(self.rows().min(most))?).collect())
    }

    /// Gives the values of each of the ascending rows, in C order.
    pub fn read(&self, rows: &[usize], progress: &mut Progress, visit: Visit) -> Result<(), Fault> {
        let len = limits::EXAMPLE_VALUES.check(self.row_len())?;
        match &self.data {
            Data::Strided(strided) => {
                let mut values = vec![0.0; len];
                strided.read(&self.shape, self.element.width, rows, progress, &mut |row, bytes| {
                    self.element.decode(bytes, &mut values);
                    visit(row, &values);
                })
            }
            Data::Cells(cells) => {
                rows.iter().for_each(|&row| visit(row, &[cells.get(row).parse().unwrap_or(f64::NAN)]));
                Ok(())
            }
            Data::Columns(table, columns) => table.read(columns, rows, progress, visit),
            Data::Joined(parts) => {
                split_rows(rows, parts.iter().map(Self::rows), progress, |part, first, rows, progress| {
                    parts[part].read(rows, progress, &mut |row, values| visit(first + row, values))
                })
            }
            Data::Unreadable => Err(Fault::Unsupported(self.element.to_string())),
        }
    }

    /// The values of an array with one value a row.
    pub fn cells(&self, progress: &mut Progress) -> Result<Arc<Cells>, Fault> {
        let mut cells = Cells::default();
        let rows = self.first_rows(u64::MAX)?;
        match &self.data {
            Data::Cells(cells) => return Ok(cells.clone()),
            Data::Strided(strided) => {
                let push = &mut |_, bytes: &[u8]| cells.push(&self.element.spell(bytes));
                strided.read(&self.shape, self.element.width, &rows, progress, push)?;
            }
            Data::Joined(parts) => {
                for part in parts.iter() {
                    part.cells(&mut progress.aside())?.iter().for_each(|text| cells.push(text));
                }
            }
            _ => self.read(&rows, progress, &mut |_, values| cells.push(&spell_number(values[0])))?,
        }
        Ok(Arc::new(cells))
    }
}

pub fn product(lengths: &[u64]) -> u64 {
    lengths.iter().copied().fold(1, u64::saturating_mul)
}

/// Hands ascending rows to the consecutive parts that hold them: a part's number, its first row, and its own rows.
pub fn split_rows<E>(
    rows: &[usize],
    lengths: impl Iterator<Item = u64>,
    progress: &mut Progress,
    mut read: impl FnMut(usize, usize, &[usize], &mut Progress) -> Result<(), E>,
) -> Result<(), E> {
    let (mut first, mut done) = (0u64, 0);
    for (part, len) in lengths.enumerate() {
        let end = first.saturating_add(len);
        let count = rows[done..].partition_point(|&row| (row as u64) < end);
        if count > 0 {
            let own: Vec<usize> = rows[done..][..count].iter().map(|row| row - first as usize).collect();
            read(part, first as usize, &own, &mut progress.part(done as u64, count as u64, rows.len() as u64))?;
        }
        (first, done) = (end, done + count);
    }
    Ok(())
}

//! Gathering rows from bytes that are laid out with any strides.

use crate::bytes::{Blob, GAP, Reader, SLICE};
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use crate::sort::sort_by_key;

/// Rows that are spread over the file, as in Fortran order, are gathered in batches of this size at most.
const LARGEST_BATCH: u64 = 1 << 28;
const USUAL_BATCH: u64 = 1 << 24;

#[derive(Clone)]
pub struct Strided {
    /// From the first element to the last.
    pub blob: Blob,
    /// In bytes.
    pub strides: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Axis {
    len: u64,
    stride: u64,
}

impl Strided {
    /// The axes that are longer than 1, from the `first` on.
    fn axes(&self, shape: &[u64], first: usize) -> Vec<Axis> {
        let axes = shape.iter().zip(&self.strides).skip(first).map(|(&len, &stride)| Axis { len, stride });
        axes.filter(|axis| axis.len > 1).collect()
    }

    pub fn is_packed(&self, shape: &[u64], width: usize) -> bool {
        is_c_order(&self.axes(shape, 0), width)
    }

    /// Calls `visit` with each row's elements in C order.
    pub fn read(
        &self,
        shape: &[u64],
        width: usize,
        rows: &[usize],
        progress: &mut Progress,
        visit: &mut dyn FnMut(usize, &[u8]),
    ) -> Result<(), Fault> {
        let (row_stride, axes) = (self.strides[0], self.axes(shape, 1));
        // Axes that vary more slowly than the rows cut each row into pieces.
        let cuts = |axis: &Axis| axis.stride > row_stride && shape[0] > 1;
        let within = axes.iter().filter(|axis| !cuts(axis));
        let piece = width as u64 + within.map(|axis| (axis.len - 1) * axis.stride).sum::<u64>();
        let mut cutting: Vec<usize> = (0..axes.len()).filter(|&i| cuts(&axes[i])).collect();
        sort_by_key(&mut cutting, |&i| std::cmp::Reverse(axes[i].stride));
        let piece_count: u64 = cutting.iter().map(|&i| axes[i].len).product();
        let row_bytes = limits::PIECE_BYTES.check(piece_count.saturating_mul(piece))? as u64;
        limits::PIECE_BYTES.check(axes.iter().map(|axis| axis.len).product::<u64>() * width as u64)?;
        let mut pieces = Pieces { reader: self.blob.reader(), row_stride, len: piece, total: rows.len() as u64 };

        if cutting.is_empty() {
            let mut order = (!is_c_order(&axes, width)).then(|| Order::new(&axes, width));
            return pieces.read(0, rows, None, progress, |i, bytes| {
                visit(rows[i], order.as_mut().map_or(bytes, |order| order.arrange(bytes)));
            });
        }

        let batch_bytes = piece_count.saturating_mul(4 * GAP).clamp(USUAL_BATCH, LARGEST_BATCH);
        let batch_bytes = if self.blob.is_deflated() { LARGEST_BATCH } else { batch_bytes };
        let batch_rows = ((batch_bytes / row_bytes) as usize).min(rows.len()).max(1);
        // An odd length keeps the pieces of one row from competing for the same cache lines.
        let lane = (batch_rows | usize::from(batch_rows > 64)) * piece as usize;
        let starts = offsets(&cutting.iter().map(|&i| axes[i]).collect::<Vec<_>>());
        let mut gathered = axes.clone();
        cutting.iter().rev().fold(lane as u64, |stride, &i| {
            gathered[i].stride = stride;
            stride * axes[i].len
        });
        let mut order = Order::new(&gathered, width);
        let mut batch = vec![0; lane * starts.len()];
        let piece = piece as usize;
        for (number, rows) in rows.chunks(batch_rows).enumerate() {
            let mut progress = progress.part((number * batch_rows) as u64, rows.len() as u64, pieces.total);
            let extent = (rows[rows.len() - 1] - rows[0]) as u64 * row_stride + piece as u64;
            for (i, lane) in batch.chunks_mut(lane).enumerate() {
                progress.advance(i as u64, starts.len() as u64);
                let next_is_near = starts.get(i + 1).is_some_and(|&next| next <= starts[i] + extent + GAP);
                pieces.copy(starts[i], rows, next_is_near, lane, &mut progress.aside())?;
            }
            for (i, &row) in rows.iter().enumerate() {
                if (i as u64 * row_bytes) % SLICE < row_bytes {
                    progress.pulse()?;
                }
                visit(row, order.arrange(&batch[i * piece..]));
            }
        }
        Ok(())
    }
}

/// Reads one piece of each of many rows, taking neighbours in one slice.
struct Pieces {
    reader: Reader,
    row_stride: u64,
    len: u64,
    total: u64,
}

impl Pieces {
    fn read(
        &mut self,
        start: u64,
        rows: &[usize],
        ahead: Option<u64>,
        progress: &mut Progress,
        mut visit: impl FnMut(usize, &[u8]),
    ) -> Result<(), Fault> {
        let mut done = 0;
        while done < rows.len() {
            let rest = &rows[done..];
            let apart = |from: usize, to: usize| (to - from) as u64 * self.row_stride;
            let near = |pair: &&[usize]| apart(pair[0], pair[1]) <= self.len + GAP && apart(rest[0], pair[1]) < SLICE;
            let run = &rest[..1 + rest.windows(2).take_while(near).count()];
            let (first, len) = (start + apart(0, run[0]), apart(run[0], run[run.len() - 1]) + self.len);
            progress.advance(done as u64, self.total);
            let bytes = self.reader.get(first, len, first + ahead.unwrap_or(0), progress)?;
            for (i, &row) in run.iter().enumerate() {
                visit(done + i, &bytes[apart(run[0], row) as usize..][..self.len as usize]);
            }
            done += run.len();
        }
        Ok(())
    }

    fn copy(
        &mut self,
        start: u64,
        rows: &[usize],
        next_is_near: bool,
        lane: &mut [u8],
        progress: &mut Progress,
    ) -> Result<(), Fault> {
        let (ahead, len) = (next_is_near.then_some(SLICE), self.len as usize);
        if self.len != self.row_stride || rows[rows.len() - 1] - rows[0] >= rows.len() {
            return self.read(start, rows, ahead, progress, |i, bytes| lane[i * len..][..len].copy_from_slice(bytes));
        }
        let first = start + rows[0] as u64 * self.len;
        let bytes = self.reader.get(first, (rows.len() * len) as u64, first + ahead.unwrap_or(0), progress)?;
        lane[..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}

/// Puts the elements of a row in C order.
struct Order {
    offsets: Vec<u32>,
    width: usize,
    row: Vec<u8>,
}

impl Order {
    fn new(axes: &[Axis], width: usize) -> Self {
        let offsets: Vec<u32> = offsets(axes).into_iter().map(|offset| offset as u32).collect();
        Self { row: vec![0; offsets.len() * width], offsets, width }
    }

    fn arrange(&mut self, bytes: &[u8]) -> &[u8] {
        // With a constant width, each copy is one instruction.
        match self.width {
            1 => self.copy(bytes, 1),
            2 => self.copy(bytes, 2),
            4 => self.copy(bytes, 4),
            8 => self.copy(bytes, 8),
            width => self.copy(bytes, width),
        }
        &self.row
    }

    #[inline(always)]
    fn copy(&mut self, bytes: &[u8], width: usize) {
        for (element, &offset) in self.row.chunks_exact_mut(width).zip(&self.offsets) {
            element.copy_from_slice(&bytes[offset as usize..][..width]);
        }
    }
}

fn is_c_order(axes: &[Axis], width: usize) -> bool {
    axes.iter().try_rfold(width as u64, |stride, axis| (axis.stride == stride).then_some(stride * axis.len)).is_some()
}

/// The offset of every element, with the last axis varying fastest.
fn offsets(axes: &[Axis]) -> Vec<u64> {
    axes.iter().fold(vec![0], |starts, axis| {
        starts.iter().flat_map(|start| (0..axis.len).map(move |i| start + i * axis.stride)).collect()
    })
}

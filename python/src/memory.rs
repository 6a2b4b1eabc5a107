//! Python's buffers as the bytes of a file, read where they lie.

use eulerscope_analysis::Source;
use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use std::{io, ptr};

/// Its parts one after the other, each in C order whatever its strides.
pub struct MemoryFile {
    parts: Vec<Part>,
    size: u64,
}

struct Part {
    buffer: PyUntypedBuffer,
    start: u64,
    /// So many bytes lie side by side, as the last axes do in C order.
    run: usize,
    /// The length and the stride of each other axis, the fastest first. There is at least one.
    axes: Vec<(usize, isize)>,
}

impl MemoryFile {
    pub fn of(objects: &[Bound<PyAny>]) -> PyResult<Self> {
        let mut file = Self { parts: Vec::new(), size: 0 };
        for object in objects {
            let buffer = PyUntypedBuffer::get(object)?;
            if buffer.suboffsets().is_some() {
                return Err(PyBufferError::new_err("an array of pointers cannot be read"));
            }
            let len = buffer.len_bytes() as u64;
            if len > 0 {
                file.parts.push(Part::new(buffer, file.size));
                file.size += len;
            }
        }
        Ok(file)
    }
}

impl Source for MemoryFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        if offset.saturating_add(buffer.len() as u64) > self.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        while !buffer.is_empty() {
            let part = &self.parts[self.parts.partition_point(|part| part.start <= offset) - 1];
            let copied = part.copy((offset - part.start) as usize, buffer);
            (offset, buffer) = (offset + copied as u64, &mut buffer[copied..]);
        }
        Ok(())
    }
}

impl Part {
    fn new(buffer: PyUntypedBuffer, start: u64) -> Self {
        let all = buffer.shape().iter().copied().zip(buffer.strides().iter().copied());
        let (mut run, mut axes) = (buffer.item_size(), Vec::<(usize, isize)>::new());
        for (len, stride) in all.rev().filter(|&(len, _)| len > 1) {
            match axes.last_mut() {
                None if stride == run as isize => run *= len,
                Some(inner) if stride == inner.0 as isize * inner.1 => inner.0 *= len,
                _ => axes.push((len, stride)),
            }
        }
        if axes.is_empty() {
            axes.push((1, 0));
        }
        Self { buffer, start, run, axes }
    }

    /// Fills the start of `target` from `offset` on, at most to the end of the fastest axis. Returns how much.
    fn copy(&self, offset: usize, target: &mut [u8]) -> usize {
        let (number, within) = (offset / self.run, offset % self.run);
        let step = |(rest, place): (usize, isize), &(len, stride): &(usize, isize)| {
            (rest / len, place + (rest % len) as isize * stride)
        };
        let (_, place) = self.axes.iter().fold((number, within as isize), step);
        let (len, stride) = self.axes[0];
        let (run, count) = match within == 0 && target.len() >= self.run {
            true => (self.run, (target.len() / self.run).min(len - number % len)),
            false => (target.len().min(self.run - within), 1),
        };
        let (first, target) = (self.buffer.buf_ptr().cast::<u8>().wrapping_offset(place), &mut target[..run * count]);
        // SAFETY: every index is within its axis, and the exporter keeps those bytes for as long as the buffer is held.
        // No reference to them is made, so a Python thread that writes to them meanwhile only changes the values.
        unsafe {
            // With a constant width, each copy is one instruction.
            match run {
                2 => gather(first, stride, 2, target),
                4 => gather(first, stride, 4, target),
                8 => gather(first, stride, 8, target),
                _ => gather(first, stride, run, target),
            }
        }
        target.len()
    }
}

/// # Safety
/// For each run that `target` holds, there must be as many bytes to read, `stride` apart from `first` on.
#[inline(always)]
unsafe fn gather(first: *const u8, stride: isize, run: usize, target: &mut [u8]) {
    for (index, piece) in target.chunks_exact_mut(run).enumerate() {
        unsafe { ptr::copy_nonoverlapping(first.offset(index as isize * stride), piece.as_mut_ptr(), run) }
    }
}

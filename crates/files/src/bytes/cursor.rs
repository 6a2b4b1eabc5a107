//! A blob as `std::io` sees it, for the libraries that want that.

use super::{Blob, Reader, SLICE};
use crate::error::Fault;
use crate::progress::Progress;
use std::io::{self, Read, Seek, SeekFrom};

const FIRST_READ: u64 = 1 << 12;

/// Reads ahead the further, the longer it has gone without a jump.
pub struct Cursor<'a> {
    reader: Reader,
    position: u64,
    run_start: u64,
    pub progress: Progress<'a>,
    /// Kept here, since a library may drop or reword the error that it is handed.
    fault: Option<Fault>,
}

impl<'a> Cursor<'a> {
    pub fn new(blob: &Blob, progress: Progress<'a>) -> Self {
        Self { reader: blob.reader(), position: 0, run_start: 0, progress, fault: None }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn jump(&mut self, position: u64) {
        if position.abs_diff(self.position) > FIRST_READ {
            self.run_start = position;
        }
        self.position = position;
    }

    pub fn next_bytes(&mut self, len: u64) -> Result<&[u8], Fault> {
        let start = self.position;
        let ahead = start.saturating_sub(self.run_start).saturating_mul(8).clamp(FIRST_READ, SLICE);
        self.progress.advance(start.min(self.reader.blob.len), self.reader.blob.len);
        self.position = start.saturating_add(len);
        self.reader.get(start, len, start.saturating_add(ahead), &mut self.progress)
    }

    /// A little-endian number of up to 8 bytes.
    pub fn next_number(&mut self, len: u64) -> Result<u64, Fault> {
        self.next_bytes(len).map(super::little_endian)
    }

    /// The next bytes, left unread.
    pub fn next_blob(&mut self, len: u64) -> Result<Blob, Fault> {
        let blob = self.reader.blob.slice(self.position, len)?;
        self.jump(self.position + len);
        Ok(blob)
    }

    /// What made a library's read fail, if it was the source or a cancel.
    pub fn fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.reader.blob.len.saturating_sub(self.position).min(buffer.len() as u64);
        if len > 0 && self.fault.is_none() {
            self.fault = self.next_bytes(len).map(|bytes| buffer[..bytes.len()].copy_from_slice(bytes)).err();
        }
        if self.fault.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(len as usize) }
    }
}

impl Seek for Cursor<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.reader.blob.len.checked_add_signed(step),
        };
        self.jump(position.ok_or(io::ErrorKind::InvalidInput)?);
        Ok(self.position)
    }
}

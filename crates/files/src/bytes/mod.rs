//! Stretches of a file, plain or deflated, read in large slices.

mod cursor;
mod inflate;

pub use cursor::Cursor;

use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use crate::source::Source;
use inflate::{Deflated, Inflater};
use std::sync::{Arc, Mutex, MutexGuard};

/// The usual size of a read.
pub const SLICE: u64 = 1 << 21;
/// Reading this many unwanted bytes costs about as much as one more call to the source.
pub const GAP: u64 = if cfg!(target_arch = "wasm32") { 1 << 18 } else { 1 << 14 };

/// The number that up to 8 bytes spell, lowest first.
pub fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// A stretch of a file or of an archive's member.
#[derive(Clone)]
pub struct Blob {
    stream: Arc<Stream>,
    start: u64,
    len: u64,
}

struct Stream {
    source: Arc<dyn Source>,
    start: u64,
    len: u64,
    deflated: Option<Deflated>,
    checksum: Option<Mutex<Checksum>>,
}

/// Follows whichever reads go through a member in order, so that checking costs no pass of its own.
struct Checksum {
    expected: u32,
    hasher: crc32fast::Hasher,
    covered: u64,
}

impl Blob {
    pub fn of(source: Arc<dyn Source>) -> Self {
        let len = source.size();
        Self::over(Stream { source, start: 0, len, deflated: None, checksum: None })
    }

    pub fn in_memory(bytes: Vec<u8>) -> Self {
        Self::of(Arc::new(bytes))
    }

    fn over(stream: Stream) -> Self {
        Self { start: 0, len: stream.len, stream: Arc::new(stream) }
    }

    /// These bytes of a file as an archive's member, which is deflated if it has an `inflated_len`.
    pub fn member(&self, inflated_len: Option<u64>, crc: Option<u32>) -> Self {
        Self::over(Stream {
            source: self.stream.source.clone(),
            start: self.stream.start + self.start,
            len: inflated_len.unwrap_or(self.len),
            deflated: inflated_len.map(|_| Deflated::new(self.len)),
            checksum: crc.map(|expected| Mutex::new(Checksum { expected, hasher: Default::default(), covered: 0 })),
        })
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_deflated(&self) -> bool {
        self.stream.deflated.is_some()
    }

    pub fn slice(&self, offset: u64, len: u64) -> Result<Self, Fault> {
        self.require(offset, len)?;
        Ok(Self { stream: self.stream.clone(), start: self.start + offset, len })
    }

    pub fn after(&self, offset: u64) -> Result<Self, Fault> {
        self.slice(offset, self.len.saturating_sub(offset))
    }

    fn require(&self, offset: u64, len: u64) -> Result<(), Fault> {
        match offset.saturating_add(len) {
            end if end <= self.len => Ok(()),
            end => Err(Fault::CutShort { expected: self.start.saturating_add(end), actual: self.start + self.len }),
        }
    }

    pub fn reader(&self) -> Reader {
        Reader { blob: self.clone(), window: Vec::new(), window_start: 0, inflater: None }
    }

    pub fn read(&self, offset: u64, len: u64, progress: &mut Progress) -> Result<Vec<u8>, Fault> {
        let mut reader = self.reader();
        reader.get(offset, len, 0, progress)?;
        Ok(std::mem::take(&mut reader.window))
    }

    /// The first bytes, or all if there are fewer.
    pub fn head(&self, most: u64, progress: &mut Progress) -> Result<Vec<u8>, Fault> {
        self.read(0, most.min(self.len), progress)
    }
}

impl Stream {
    fn verify(&self, position: u64, bytes: &[u8]) -> Result<(), Fault> {
        let Some(checksum) = &self.checksum else { return Ok(()) };
        let mut checksum = locked(checksum);
        let end = position + bytes.len() as u64;
        if (position..end).contains(&checksum.covered) {
            let fresh = &bytes[(checksum.covered - position) as usize..];
            checksum.hasher.update(fresh);
            checksum.covered = end;
        }
        if checksum.covered == self.len && checksum.hasher.clone().finalize() != checksum.expected {
            return Err(Fault::damaged("a member of the archive fails its checksum"));
        }
        Ok(())
    }
}

/// A window on a blob, which is cheapest to move forwards.
pub struct Reader {
    blob: Blob,
    window: Vec<u8>,
    window_start: u64,
    inflater: Option<Inflater>,
}

impl Reader {
    /// The `len` bytes at `offset`. If they must be fetched, so is everything before `ahead_to`.
    #[inline]
    pub fn get(&mut self, offset: u64, len: u64, ahead_to: u64, progress: &mut Progress) -> Result<&[u8], Fault> {
        if offset < self.window_start || offset.saturating_add(len) > self.window_start + self.window.len() as u64 {
            self.fetch(offset, len, ahead_to, progress).inspect_err(|_| {
                self.window.clear();
                self.inflater = None;
            })?;
        }
        Ok(&self.window[(offset - self.window_start) as usize..][..len as usize])
    }

    fn fetch(&mut self, offset: u64, len: u64, ahead_to: u64, progress: &mut Progress) -> Result<(), Fault> {
        self.blob.require(offset, len)?;
        let wanted = limits::PIECE_BYTES.check(len.max(ahead_to.min(self.blob.len).saturating_sub(offset)))?;
        let held = self.window_start..self.window_start + self.window.len() as u64;
        // Keeping the overlap means that an inflater never has to step back.
        let kept = if held.contains(&offset) { (held.end - offset) as usize } else { 0 };
        let overlap = self.window.len() - kept..;
        self.window.copy_within(overlap, 0);
        self.window.resize(wanted, 0);
        self.window_start = offset;

        let stream = &*self.blob.stream;
        let mut position = self.blob.start + offset + kept as u64;
        for piece in self.window[kept..].chunks_mut(2 * SLICE as usize) {
            progress.pulse()?;
            match &stream.deflated {
                Some(deflated) => deflated.read(stream, &mut self.inflater, position, piece, progress)?,
                None => {
                    stream.source.read_at(stream.start + position, piece)?;
                    stream.verify(position, piece)?;
                }
            }
            position += piece.len() as u64;
        }
        Ok(())
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let (Some(deflated), Some(inflater)) = (&self.blob.stream.deflated, self.inflater.take()) {
            deflated.park(inflater);
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics under these locks")
}

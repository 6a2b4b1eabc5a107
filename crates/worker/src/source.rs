//! A browser `File` as a source of bytes, read a slice at a time.

use eulerscope_analysis::{GAP, Input, Source};
use eulerscope_types::FileKey;
use js_sys::{ArrayBuffer, Uint8Array};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    io,
    sync::Arc,
};
use wasm_bindgen::prelude::*;
use web_sys::{DomException, File, FileReaderSync};

const BYTES_BETWEEN_NUDGES: usize = 64 << 20;

/// The bytes around small reads that follow each other closely, as do those of a wide Parquet table.
#[derive(Default)]
struct Window {
    file: u32,
    start: u64,
    bytes: Vec<u8>,
    last_offset: Option<u64>,
}

thread_local! {
    /// A `File` cannot leave its thread, so sources hold only ids. The analysis reads on this thread alone.
    static FILES: RefCell<HashMap<u32, File>> = RefCell::default();
    static BYTES_SINCE_NUDGE: Cell<usize> = const { Cell::new(0) };
    static WINDOW: RefCell<Window> = RefCell::default();
}

/// Makes `files` the ones that can be read, until the next call.
pub fn inputs(keys: &[FileKey], files: Vec<File>) -> Vec<Input> {
    let input = |(key, file): (&FileKey, &File)| Input {
        name: key.name.clone(),
        source: Arc::new(FileSource { id: key.id, size: file.size() as u64 }),
    };
    let inputs = keys.iter().zip(&files).map(input).collect();
    FILES.set(keys.iter().map(|key| key.id).zip(files).collect());
    WINDOW.take();
    inputs
}

struct FileSource {
    id: u32,
    size: u64,
}

impl Source for FileSource {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        WINDOW.with_borrow_mut(|window| {
            if window.file != self.id {
                *window = Window { file: self.id, ..Window::default() };
            }
            let is_near = window.last_offset.replace(offset).is_some_and(|last| last.abs_diff(offset) <= GAP);
            let end = offset + buffer.len() as u64;
            if offset < window.start || end > window.start + window.bytes.len() as u64 {
                if !is_near || buffer.len() as u64 > GAP || end > self.size {
                    return self.read(offset, buffer);
                }
                let start = offset.saturating_sub(GAP);
                let mut bytes = vec![0; (self.size.min(end + 4 * GAP) - start) as usize];
                self.read(start, &mut bytes)?;
                (window.start, window.bytes) = (start, bytes);
            }
            buffer.copy_from_slice(&window.bytes[(offset - window.start) as usize..][..buffer.len()]);
            Ok(())
        })
    }
}

impl FileSource {
    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let file = FILES.with_borrow(|files| files.get(&self.id).cloned()).ok_or(io::ErrorKind::NotFound)?;
        let bytes = read_slice(&file, offset as f64, buffer.len() as f64).map_err(unreadable)?;
        if bytes.length() as usize != buffer.len() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        bytes.copy_to(buffer);
        nudge_collector(buffer.len());
        Ok(())
    }
}

/// In a worker that never yields, Chromium lets gigabytes of spent slices pile up. One large allocation makes it
/// collect them, and costs no memory itself, since it is never touched.
fn nudge_collector(bytes_read: usize) {
    let bytes = BYTES_SINCE_NUDGE.get() + bytes_read;
    if bytes >= BYTES_BETWEEN_NUDGES {
        ArrayBuffer::new(2 * BYTES_BETWEEN_NUDGES as u32);
    }
    BYTES_SINCE_NUDGE.set(bytes % BYTES_BETWEEN_NUDGES);
}

fn read_slice(file: &File, offset: f64, length: f64) -> Result<Uint8Array, JsValue> {
    let slice = file.slice_with_f64_and_f64(offset, offset + length)?;
    Ok(Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into()))
}

fn unreadable(error: JsValue) -> io::Error {
    let name = error.unchecked_into::<DomException>().name();
    io::Error::other(format!("the browser reports a {name}; if the file has changed or moved, drop it again"))
}

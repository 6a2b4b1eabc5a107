//! Writes arrays as NumPy's `savez` does.

use crate::Matrix;
use std::io::{self, Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

/// The magic string, the version and the header's length.
const PREAMBLE: usize = 10;
const ALIGNMENT: usize = 64;

pub struct Npz(ZipWriter<Cursor<Vec<u8>>>);

impl Npz {
    /// With room for about so many bytes, since growing would need twice the memory.
    pub fn with_capacity(bytes: usize) -> Self {
        Self(ZipWriter::new(Cursor::new(Vec::with_capacity(bytes))))
    }

    /// One array of the rows of all the `pieces`, of which there is at least one.
    pub fn matrix(&mut self, name: &str, pieces: &[&Matrix]) -> io::Result<()> {
        let rows: usize = pieces.iter().map(|piece| piece.rows().len()).sum();
        let values = pieces.iter().flat_map(|piece| piece.values()).map(|value| value.to_le_bytes());
        self.array(name, "<f4", &format!("{rows}, {}", pieces[0].columns()), values.collect())
    }

    pub fn strings(&mut self, name: &str, strings: &[&str]) -> io::Result<()> {
        let length = strings.iter().map(|text| text.chars().count()).fold(1, usize::max);
        let padded = strings.iter().flat_map(|text| text.chars().chain(std::iter::repeat('\0')).take(length));
        let letters = padded.map(|letter| u32::from(letter).to_le_bytes());
        self.array(name, &format!("<U{length}"), &format!("{},", strings.len()), letters.collect())
    }

    fn array(&mut self, name: &str, element: &str, shape: &str, words: Vec<[u8; 4]>) -> io::Result<()> {
        let header = format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({shape}), }}");
        let length = (PREAMBLE + header.len() + 1).next_multiple_of(ALIGNMENT) - PREAMBLE;
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        self.0.start_file(format!("{name}.npy"), stored)?;
        self.0.write_all(b"\x93NUMPY\x01\x00")?;
        self.0.write_all(&(length as u16).to_le_bytes())?;
        writeln!(self.0, "{header:0$}", length - 1)?;
        self.0.write_all(words.as_flattened())
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.0.finish()?.into_inner())
    }
}

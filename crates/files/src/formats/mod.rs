//! From a file's bytes to its named arrays. Formats are told by content.

mod archive;
pub mod capture;
mod npy;
mod parquet;
mod pickle;
mod safetensors;
mod table;
mod text;

use crate::array::Array;
use crate::bytes::Blob;
use crate::error::Fault;
use crate::limits;
use crate::names::{self, Hint};
use crate::progress::Progress;
use crate::sort::sort_by;
use crate::source::Input;
use capture::Captured;
use std::sync::Arc;

pub struct StoredFile {
    pub format: &'static str,
    pub arrays: Vec<Stored>,
    pub notes: Vec<String>,
}

pub struct Stored {
    /// Within the file, with `/` between levels. Empty for an array that takes the file's name.
    pub path: String,
    pub array: Array,
    pub origin: Origin,
    pub captured: Option<Arc<Captured>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Array,
    /// A list of arrays, joined. They may be batches of examples, or layers.
    List,
    /// The numbered or remaining columns of a table.
    Columns,
    /// One column, set apart from those.
    Column {
        index: usize,
        why: Apart,
    },
}

/// Why a column is not among the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apart {
    /// Its name, its text or its whole numbers among fractions set it apart.
    Different,
    /// It numbers the rows.
    Index,
    /// It may be the labels, and is a feature if it is not.
    Perhaps,
    /// It is text in a table without a known header, so its first lines may be a title and a header.
    Untitled,
}

impl Stored {
    fn unnamed(array: Array) -> Self {
        Self { path: String::new(), array, origin: Origin::Array, captured: None }
    }

    fn within(self, parent: &str) -> Self {
        Self { path: join_path(parent, &self.path), ..self }
    }
}

pub fn join_path(parent: &str, child: &str) -> String {
    if parent.is_empty() || child.is_empty() { [parent, child].concat() } else { [parent, child].join("/") }
}

const HEAD_BYTES: u64 = 4096;
const FOREIGN: [(&[u8], &str); 11] = [
    (b"\x89HDF", "an HDF5 file"),
    (b"MATLAB", "a MATLAB file"),
    (b"\x1f\x8b", "a gzip file"),
    (b"ARROW1", "an Arrow file"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"%PDF", "a PDF file"),
    (b"{", "JSON"),
    (b"<!", "a web page"),
    (b"<html", "a web page"),
    (b"<?xml", "XML"),
];

/// `wanted` says which columns of a table the user gave a role, and so must be arrays of their own.
pub fn open(input: &Input, wanted: &dyn Fn(&str) -> bool, progress: &mut Progress) -> Result<StoredFile, Fault> {
    let blob = Blob::of(input.source.clone());
    let head = blob.head(HEAD_BYTES, progress)?;
    let mut notes = Vec::new();
    let (format, arrays) = match &head[..] {
        [] => return Err(Fault::Empty),
        _ if safetensors::recognises(&head) => ("safetensors", safetensors::open(&blob, progress)?),
        [0x93, ..] => ("npy", npy::open(&blob, progress)?),
        [b'P', b'K', 3 | 5, 4 | 6, ..] => archive::open(&blob, progress)?,
        [0x80, 2..=5, ..] => ("pickle", pickle::open(&blob, progress)?),
        [b'P', b'A', b'R', b'1', 0..32, ..] => ("Parquet", parquet::open(&blob, wanted, progress)?),
        _ if head.starts_with(b"version https://git-lfs") => return Err(Fault::LfsPointer),
        _ => match FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
            Some((_, what)) => return Err(Fault::Foreign(what)),
            None if head.contains(&0) => return Err(Fault::Unknown),
            None if is_failed_download(&input.name, &head) => return Err(Fault::Foreign("one line of text")),
            None => text::open(&blob, wanted, &mut notes, progress)?,
        },
    };
    limits::ARRAYS.check(arrays.len() as u64)?;
    if format == capture::FORMAT {
        return Ok(StoredFile { format, arrays, notes });
    }
    refuse_weights(&arrays)?;
    Ok(StoredFile { format, arrays: in_meaningful_order(arrays), notes })
}

/// Such as “404: Not Found”, under the name of the binary file that was asked for.
fn is_failed_download(name: &str, head: &[u8]) -> bool {
    [".npy", ".npz", ".pt", ".pth", ".pkl", ".safetensors", ".parquet"].iter().any(|ending| name.ends_with(ending))
        && head.len() < HEAD_BYTES as usize
        && !head.trim_ascii().contains(&b'\n')
}

fn refuse_weights(arrays: &[Stored]) -> Result<(), Fault> {
    let matrices = arrays.iter().filter(|stored| stored.array.shape.len() > 1);
    let is_parameter =
        |stored: &&Stored| stored.path == "weight" || names::hint(&stored.path) == Some(Hint::Parameters);
    let (parameters, others): (Vec<_>, Vec<_>) = matrices.partition(is_parameter);
    match parameters.first() {
        Some(first) if parameters.len() > others.len() => {
            Err(Fault::Model(format!("it holds weights, such as {}", first.path)))
        }
        _ => Ok(()),
    }
}

/// An alphabetical order comes from the writer, as with JAX and safetensors, and not from the network.
fn in_meaningful_order(mut arrays: Vec<Stored>) -> Vec<Stored> {
    let layers = arrays.iter().filter(|stored| stored.array.shape.len() > 1);
    if layers.is_sorted_by_key(|stored| &stored.path) {
        sort_by(&mut arrays, |one, other| names::natural_order(&one.path, &other.path));
    }
    arrays
}

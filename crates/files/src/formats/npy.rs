//! NumPy's `.npy`, as `numpy.lib.format` describes it.

use super::{Stored, pickle};
use crate::array::{Array, Element};
use crate::bytes::{Blob, Cursor};
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use serde::Deserialize;

const MAGIC: &[u8] = b"\x93NUMPY";

#[derive(Deserialize)]
struct Header {
    descr: String,
    fortran_order: bool,
    shape: Vec<u64>,
}

pub fn open(blob: &Blob, progress: &mut Progress) -> Result<Vec<Stored>, Fault> {
    let mut cursor = Cursor::new(blob, progress.aside());
    let length_bytes = match cursor.next_bytes(8)?.strip_prefix(MAGIC) {
        Some([1, _]) => 2,
        Some([2 | 3, _]) => 4,
        _ => return Err(Fault::damaged("an array does not start as any version of .npy does")),
    };
    let len = cursor.next_number(length_bytes)?;
    limits::HEADER_BYTES.check(len)?;
    let literal = String::from_utf8_lossy(cursor.next_bytes(len)?).into_owned();
    let data = blob.after(cursor.position())?;
    if literal.contains("'descr': [") {
        return Ok(vec![Stored::unnamed(Array::unreadable("records with named fields", Vec::new()))]);
    }
    let header: Header =
        serde_json::from_str(&as_json(&literal)).map_err(|_| Fault::damaged("an array's header makes no sense"))?;
    if header.descr == "|O" {
        return pickle::open(&data, progress);
    }
    let array = Array::packed(&data, Element::from_numpy(&header.descr), header.shape, header.fortran_order)?;
    let used = array.rows().max(1).saturating_mul(array.row_len()).saturating_mul(array.element.width as u64);
    if array.is_readable() && used < data.len() {
        return Err(match data.after(used)?.head(MAGIC.len() as u64, progress)? == MAGIC {
            true => Fault::Unsupported("several arrays saved one after the other; join them, or use np.savez".into()),
            false => Fault::damaged(format!("an array's header describes {used} bytes, but {} follow", data.len())),
        });
    }
    Ok(vec![Stored::unnamed(array)])
}

/// The header is a Python dict of one plain string, one boolean and one tuple, so it is a few replacements from JSON.
fn as_json(literal: &str) -> String {
    let replacements = [
        (" ", ""),
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        ("True", "true"),
        ("False", "false"),
        // Python 2 marked long integers.
        ("L", ""),
        (",]", "]"),
        (",}", "}"),
    ];
    replacements.iter().fold(literal.to_owned(), |text, (python, json)| text.replace(python, json))
}

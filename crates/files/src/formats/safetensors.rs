//! `.safetensors`: the length of a JSON header, the header, and the tensors' bytes.

use super::Stored;
use crate::array::{Array, Element, Kind, product};
use crate::bytes::{Blob, Cursor};
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The entry `__metadata__` has none of these.
#[derive(Deserialize)]
struct Entry {
    dtype: Option<String>,
    shape: Option<Numbers>,
    data_offsets: Option<Numbers>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Numbers {
    List(Vec<u64>),
    /// Metadata is free text under any key.
    Metadata(serde::de::IgnoredAny),
}

/// The format has no magic number, but no text has zero bytes before an opening brace.
pub fn recognises(head: &[u8]) -> bool {
    head.get(5..9) == Some(b"\0\0\0{")
}

/// In alphabetical order: the stored one follows the tensors' types, and says nothing of the network.
pub fn open(blob: &Blob, progress: &mut Progress) -> Result<Vec<Stored>, Fault> {
    let mut cursor = Cursor::new(blob, progress.aside());
    let len = cursor.next_number(8)?;
    let data = blob.after(8 + len)?;
    limits::HEADER_BYTES.check(len)?;
    let mut header: BTreeMap<String, Option<Entry>> = serde_json::from_slice(cursor.next_bytes(len)?)
        .map_err(|error| Fault::damaged(format!("its header makes no sense ({error})")))?;
    header.remove("__metadata__");
    let open = |(name, entry): (String, Option<Entry>)| {
        let misfit = || Fault::damaged(format!("the header's entry for {name} does not add up"));
        let Some(Entry { dtype: Some(dtype), shape: Some(Numbers::List(shape)), data_offsets }) = entry else {
            return Err(misfit());
        };
        let Some(Numbers::List(offsets)) = data_offsets else { return Err(misfit()) };
        let [start, end] = offsets[..] else { return Err(misfit()) };
        let bytes = data.slice(start, end.checked_sub(start).ok_or_else(misfit)?)?;
        let element = element(&dtype);
        if element.width > 0 && product(&shape).saturating_mul(element.width as u64) != bytes.len() {
            return Err(misfit());
        }
        Ok(Stored::unnamed(Array::packed(&bytes, element, shape, false)?).within(&name))
    };
    header.into_iter().map(open).collect()
}

fn element(dtype: &str) -> Element {
    match (dtype, dtype.get(1..).and_then(|bits| bits.parse::<u8>().ok())) {
        ("BOOL", _) => Element::new(Kind::Bool, 1),
        ("BF16", _) => Element::new(Kind::Bfloat, 2),
        ("F8_E4M3", _) => Element::new(Kind::Float8E4m3, 1),
        ("F8_E5M2", _) => Element::new(Kind::Float8E5m2, 1),
        (_, bits) => Element::from_numpy(&format!(
            "{}{}",
            dtype.get(..1).unwrap_or_default().to_ascii_lowercase(),
            bits.unwrap_or(0) / 8
        )),
    }
}

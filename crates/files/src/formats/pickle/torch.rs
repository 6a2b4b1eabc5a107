//! Tensors, as `torch.serialization` and `torch._utils` write them.

use super::graph::{Graph, Object, Value, nonsense};
use crate::array::{Array, Element, Kind};
use crate::bytes::{Blob, Cursor};
use crate::error::Fault;
use crate::progress::Progress;
use std::collections::HashMap;

/// The format before PyTorch 1.6 starts with a pickle of this number. `pickle.dump` of a tensor still embeds it.
pub const LEGACY_MAGIC: &[u8] = b"\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";
pub const LEGACY_MAGIC_END: u64 = 2 + LEGACY_MAGIC.len() as u64;

#[derive(Default)]
pub struct Storages {
    pub blobs: HashMap<String, Blob>,
    pub big_endian: bool,
}

/// Five pickles (magic, version, system, contents, storage keys), then each storage after its length.
pub fn read_legacy(cursor: &mut Cursor) -> Result<(Graph, Storages), Fault> {
    let preamble: u64 = (0..3).map(|_| Ok(Graph::read(cursor)?.values)).sum::<Result<_, Fault>>()?;
    let (mut graph, keys) = (Graph::read(cursor)?, Graph::read(cursor)?);
    graph.values += preamble + keys.values;
    let elements: HashMap<&str, Element> =
        (0..graph.objects.len()).filter_map(|index| storage_id(&graph, Value::Object(index))).collect();
    let mut storages = Storages::default();
    for &key in keys.sequence(keys.root).ok_or_else(nonsense)? {
        let (&key, element) = keys.text(key).and_then(|key| elements.get_key_value(key)).ok_or_else(nonsense)?;
        if element.width == 0 {
            return Err(Fault::Unsupported(element.to_string()));
        }
        let len = cursor.next_number(8)?.saturating_mul(element.width as u64);
        storages.blobs.insert(key.into(), cursor.next_blob(len)?);
    }
    Ok((graph, storages))
}

/// From `("storage", type, key, device, length)`.
fn storage_id(graph: &Graph, value: Value) -> Option<(&str, Element)> {
    let Object::Persistent(id) = graph.object(value)? else { return None };
    let [_, kind, key, ..] = *graph.sequence(*id)? else { return None };
    Some((graph.text(key)?, element(graph.global(kind)?)))
}

fn element(name: &str) -> Element {
    let descr = match name.rsplit('.').next().unwrap_or(name) {
        "DoubleStorage" => "f8",
        "FloatStorage" => "f4",
        "HalfStorage" => "f2",
        "BFloat16Storage" => "V2",
        "LongStorage" => "i8",
        "IntStorage" => "i4",
        "ShortStorage" => "i2",
        "CharStorage" => "i1",
        "ByteStorage" | "UntypedStorage" => "u1",
        "BoolStorage" => "b1",
        "uint16" => "u2",
        "uint32" => "u4",
        "uint64" => "u8",
        "ComplexFloatStorage" | "ComplexDoubleStorage" => "c",
        "float8_e4m3fn" => return Element::new(Kind::Float8E4m3, 1),
        "float8_e5m2" => return Element::new(Kind::Float8E5m2, 1),
        _ => "",
    };
    Element::from_numpy(descr)
}

/// The tensor that a call describes, if it describes one.
pub fn tensor(
    graph: &Graph,
    storages: &Storages,
    value: Value,
    progress: &mut Progress,
) -> Result<Option<Array>, Fault> {
    let Some((mut callee, mut arguments, _)) = graph.call(value) else { return Ok(None) };
    let inner = match (callee, arguments) {
        ("torch._tensor._rebuild_from_type_v2", &[function, _, inner, ..]) => {
            graph.global(function).zip(graph.sequence(inner))
        }
        (_, &[data, ..]) if callee.starts_with("torch._utils._rebuild_parameter") => {
            graph.call(data).map(|call| (call.0, call.1))
        }
        _ => None,
    };
    (callee, arguments) = inner.unwrap_or((callee, arguments));
    let Some(version) = callee.strip_prefix("torch._utils._rebuild_tensor") else { return Ok(None) };
    let [storage, offset, shape, strides, ..] = *arguments else { return Err(nonsense()) };

    let (blob, mut stored) = match graph.call(storage) {
        Some(("torch.storage._load_from_bytes", &[bytes], _)) => {
            let bytes = super::numpy::bytes(graph, bytes).ok_or_else(nonsense)?;
            let (inner, storages) = read_legacy(&mut Cursor::new(&bytes, progress.aside()))?;
            graph.spend(inner.values);
            find_storage(&inner, &storages, inner.root)?
        }
        _ => find_storage(graph, storages, storage)?,
    };
    if version == "_v3" {
        stored = element(arguments.get(6).and_then(|&dtype| graph.global(dtype)).ok_or_else(nonsense)?);
    }
    let layout = graph.lengths(shape).zip(offset.count()).zip(graph.lengths(strides));
    let ((shape, offset), strides) = layout.ok_or_else(nonsense)?;
    Array::view(&blob, Element { big_endian: storages.big_endian, ..stored }, shape, offset, &strides).map(Some)
}

fn find_storage(graph: &Graph, storages: &Storages, id: Value) -> Result<(Blob, Element), Fault> {
    let (key, element) = storage_id(graph, id).ok_or_else(nonsense)?;
    let blob = storages.blobs.get(key).ok_or_else(|| Fault::damaged("a tensor's values are missing"))?;
    Ok((blob.clone(), element))
}

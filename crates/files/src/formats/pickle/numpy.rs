//! NumPy's arrays and scalars, as their `__reduce__` describes them.

use super::graph::{Graph, Object, Value, nonsense};
use crate::array::{Array, Element, Kind};
use crate::bytes::Blob;
use crate::error::Fault;

/// An array's description, before its data is looked at.
pub struct Description {
    pub shape: Vec<u64>,
    dtype: Value,
    pub fortran_order: bool,
    /// Bytes, or a list for an array of objects.
    pub data: Value,
}

pub fn describe(graph: &Graph, value: Value) -> Option<Description> {
    let (callee, arguments, call) = graph.call(value)?;
    let state = match (callee.strip_prefix("numpy.").and_then(|name| name.rsplit('.').next()), arguments) {
        (Some("_reconstruct"), _) => call.state,
        (Some("scalar"), &[dtype, data]) => {
            return Some(Description { shape: Vec::new(), dtype, fortran_order: false, data });
        }
        (Some("_frombuffer"), &[data, dtype, shape, order]) => {
            let fortran_order = graph.text(order) == Some("F");
            return Some(Description { shape: graph.lengths(shape)?, dtype, fortran_order, data });
        }
        (None, &[_, _, state, ..]) if callee == "jax._src.array._reconstruct_array" => state,
        _ => return None,
    };
    let [.., shape, dtype, order, data] = *graph.sequence(state)? else { return None };
    let fortran_order = matches!(order, Value::Bool(true) | Value::Int(1));
    Some(Description { shape: graph.lengths(shape)?, dtype, fortran_order, data })
}

impl Description {
    pub fn array(self, graph: &Graph) -> Result<Array, Fault> {
        let (element, bytes) = element(graph, self.dtype).zip(bytes(graph, self.data)).ok_or_else(nonsense)?;
        Array::packed(&bytes, element, self.shape, self.fortran_order)
    }
}

fn element(graph: &Graph, dtype: Value) -> Option<Element> {
    let ("numpy.dtype", &[code, ..], call) = graph.call(dtype)? else { return None };
    if let Some(name) = graph.global(code) {
        return Some(if name.ends_with(".bfloat16") { Element::new(Kind::Bfloat, 2) } else { Element::from_numpy("") });
    }
    let big_endian = graph.text(*graph.sequence(call.state)?.get(1)?)? == ">";
    Some(Element { big_endian, ..Element::from_numpy(graph.text(code)?) })
}

pub fn bytes(graph: &Graph, value: Value) -> Option<Blob> {
    match (graph.object(value)?, graph.call(value)) {
        (Object::Bytes(bytes), _) => Some(Blob::in_memory(bytes.clone())),
        (Object::LongBytes(blob), _) => Some(blob.clone()),
        // Protocol 2, which `torch.save` uses, has no bytes, and writes each as one character.
        (_, Some(("_codecs.encode", &[text, _], _))) => {
            let text = graph.text(text)?;
            graph.spend(text.len() as u64);
            Some(Blob::in_memory(text.chars().map(|byte| byte as u8).collect()))
        }
        (_, Some(("__builtin__.bytes" | "builtins.bytes", [], _))) => Some(Blob::in_memory(Vec::new())),
        _ => None,
    }
}

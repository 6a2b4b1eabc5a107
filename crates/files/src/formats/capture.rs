//! What `eulerscope.torch.capture` writes: an `.npz` with a list of its layers, so that nothing need be guessed.

use super::{Stored, npy};
use crate::array::Array;
use crate::bytes::Blob;
use crate::error::Fault;
use crate::formats::archive::Members;
use crate::limits;
use crate::progress::Progress;
use eulerscope_types::{Architecture, LayerKind};
use serde::Deserialize;
use std::sync::Arc;

pub const CONTENTS: &str = "capture.json";
pub const FORMAT: &str = "PyTorch capture";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Contents {
    layers: Vec<Listed>,
    architecture: Option<Architecture>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    kind: LayerKind,
    positions: usize,
    /// How its tokens or positions became one row, in words.
    reduced: Option<String>,
}

/// What a captured file holds for a layer, beside its rows.
pub struct Captured {
    pub name: String,
    pub kind: LayerKind,
    pub positions: usize,
    pub(crate) reduced: Option<String>,
    /// The controller's points, unreduced.
    pub(crate) points: Array,
    /// Of the whole model, and this layer's place in it.
    pub architecture: Option<Arc<Architecture>>,
    pub place: usize,
}

/// The layers in the order in which they ran, and then the labels and what comes with them.
pub fn open(members: &Members, progress: &mut Progress) -> Result<Vec<Stored>, Fault> {
    let Contents { layers, architecture } = contents(&members[CONTENTS], progress)?;
    if architecture.as_ref().is_some_and(|network| !network.fits(layers.len())) {
        return Err(Fault::damaged("its account of the model does not fit its layers"));
    }
    let architecture = architecture.map(Arc::new);
    let mut read = |path: &str| match members.get(&format!("{path}.npy")) {
        Some(member) => Ok::<_, Fault>(npy::open(member, &mut progress.aside())?.pop()),
        None => Ok(None),
    };
    let mut arrays = Vec::new();
    for (place, Listed { name, kind, positions, reduced }) in layers.into_iter().enumerate() {
        let mut matrix = |folder| {
            let is_matrix = |array: &Array| array.is_readable() && array.element.is_number() && array.shape.len() == 2;
            let array = read(&format!("{folder}/{name}"))?.map(|stored| stored.array).filter(is_matrix);
            let array = array.ok_or_else(|| Fault::damaged(format!("{folder}/{name} is missing, or is no matrix")))?;
            limits::ROWS.check(array.rows()).and(limits::EXAMPLE_VALUES.check(array.row_len())).map(|_| array)
        };
        let (rows, points) = (Stored::unnamed(matrix("layers")?).within(&name), matrix("points")?);
        let captured = Captured { name, kind, positions, reduced, points, architecture: architecture.clone(), place };
        arrays.push(Stored { captured: Some(captured.into()), ..rows });
    }
    for name in ["labels", "predictions", "class_names"] {
        arrays.extend(read(name)?.map(|stored| stored.within(name)));
    }
    Ok(arrays)
}

fn contents(member: &Blob, progress: &mut Progress) -> Result<Contents, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    limits::HEADER_BYTES.check(member.len())?;
    let json = member.head(member.len(), progress)?;
    let senseless = |error| Fault::damaged(format!("its list of layers makes no sense ({error})"));
    match serde_json::from_slice(&json).map_err(senseless)? {
        Versioned { version: VERSION } => serde_json::from_slice(&json).map_err(senseless),
        Versioned { version } => Err(Fault::Unsupported(format!("version {version} of a capture; update Eulerscope"))),
    }
}

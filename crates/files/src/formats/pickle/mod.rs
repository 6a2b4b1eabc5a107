//! Pickles, from `torch.save`, `np.save` and `pickle.dump`. Only known data types are understood, and nothing runs.

mod graph;
mod numpy;
mod torch;
mod walk;

use super::Stored;
use super::archive::Members;
use crate::bytes::{Blob, Cursor};
use crate::error::Fault;
use crate::progress::Progress;
use graph::Graph;
use torch::Storages;

pub fn open(blob: &Blob, progress: &mut Progress) -> Result<Vec<Stored>, Fault> {
    let mut cursor = Cursor::new(blob, progress.part(0, 1, 1));
    if blob.head(torch::LEGACY_MAGIC_END, &mut cursor.progress)?.ends_with(torch::LEGACY_MAGIC) {
        let (graph, storages) = torch::read_legacy(&mut cursor)?;
        return walk::arrays(&graph, &storages, progress);
    }
    let graph = Graph::read(&mut cursor)?;
    if cursor.position() < blob.len() {
        return Err(Fault::Unsupported("several pickles, one after the other".into()));
    }
    walk::arrays(&graph, &Storages::default(), progress)
}

/// A `.pt` archive, whose members all lie in one folder.
pub fn open_torch(members: &Members, folder: &str, progress: &mut Progress) -> Result<Vec<Stored>, Fault> {
    let graph = Graph::read(&mut Cursor::new(&members[&format!("{folder}/data.pkl")], progress.part(0, 1, 1)))?;
    let prefix = format!("{folder}/data/");
    let blobs = members.iter().filter_map(|(name, blob)| Some((name.strip_prefix(&prefix)?.to_owned(), blob.clone())));
    let order = members.get(&format!("{folder}/byteorder")).map(|blob| blob.head(8, progress)).transpose()?;
    let storages = Storages { blobs: blobs.collect(), big_endian: order.is_some_and(|order| order == b"big") };
    walk::arrays(&graph, &storages, progress)
}

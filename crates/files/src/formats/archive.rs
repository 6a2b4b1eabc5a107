//! Zip archives, which is what `.npz` and `.pt` files are.

use super::{Stored, capture, npy, pickle};
use crate::bytes::{Blob, Cursor};
use crate::error::Fault;
use crate::progress::Progress;
use indexmap::IndexMap;
use zip::read::{ArchiveOffset, Config};
use zip::{CompressionMethod, ZipArchive};

pub type Members = IndexMap<String, Blob>;

const END_RECORD: &[u8] = b"PK\x05\x06";
/// The end record and the longest comment that may follow it.
const END_REGION: u64 = 22 + 65_535;
/// Deflate cannot pack more tightly than this.
const DEFLATE_RATIO: u64 = 1032;
/// Activations pack by a factor of ten at best. An archive is refused when it is past both of these.
const SUSPECT_RATIO: u64 = 200;
const SUSPECT_BYTES: u64 = 1 << 30;

pub fn open(blob: &Blob, progress: &mut Progress) -> Result<(&'static str, Vec<Stored>), Fault> {
    let members = members(blob, progress)?;
    if members.contains_key(capture::CONTENTS) {
        return Ok((capture::FORMAT, capture::open(&members, progress)?));
    }
    let folder_of = |file: &str| members.keys().find_map(|name| name.strip_suffix(file));
    if folder_of("/constants.pkl").is_some() {
        return Err(Fault::Model("it is a TorchScript program".into()));
    }
    if let Some(folder) = folder_of("/data.pkl") {
        return Ok(("PyTorch", pickle::open_torch(&members, folder, progress)?));
    }
    if folder_of("workbook.xml").is_some() {
        return Err(Fault::Foreign("an Excel workbook"));
    }
    let mut arrays = Vec::new();
    for (number, (name, member)) in members.iter().enumerate() {
        let Some(name) = name.strip_suffix(".npy").filter(|name| !name.starts_with("__MACOSX/")) else { continue };
        let inner = npy::open(member, &mut progress.part(number as u64, 1, members.len() as u64))?;
        arrays.extend(inner.into_iter().map(|stored| stored.within(name)));
    }
    if arrays.is_empty() {
        return Err(Fault::Foreign("a zip archive without NumPy arrays"));
    }
    Ok(("npz", arrays))
}

fn members(blob: &Blob, progress: &mut Progress) -> Result<Members, Fault> {
    // Without this, the library would search the whole of a cut file, however large.
    let tail = blob.after(blob.len().saturating_sub(END_REGION))?.head(END_REGION, progress)?;
    if !tail.windows(END_RECORD.len()).any(|bytes| bytes == END_RECORD) {
        return Err(Fault::damaged("the archive is cut short, and its list of contents is missing"));
    }
    let mut cursor = Cursor::new(blob, progress.aside());
    let members = list(blob, &mut cursor);
    cursor.fault().map_or(members, Err)
}

fn list(blob: &Blob, cursor: &mut Cursor) -> Result<Members, Fault> {
    // Left to guess, the library overlooks the zip64 records that PyTorch always writes, and may lose a member.
    let config = Config { archive_offset: ArchiveOffset::Known(0) };
    let mut archive = ZipArchive::with_config(config, cursor).map_err(Fault::damaged)?;
    let mut members = Members::new();
    let (mut packed, mut expanded) = (0u64, 0u64);
    for number in 0..archive.len() {
        let entry = archive.by_index_raw(number).map_err(Fault::damaged)?;
        let inflated_len = match entry.compression() {
            _ if entry.encrypted() => return Err(Fault::Unsupported("encrypted members".into())),
            CompressionMethod::STORE => None,
            CompressionMethod::DEFLATE => Some(entry.size()),
            _ => return Err(Fault::Unsupported("members packed by another method than deflate".into())),
        };
        let start = entry.data_start().ok_or_else(|| Fault::damaged("a member of the archive has no start"))?;
        let bytes = blob.slice(start, entry.compressed_size())?;
        packed = packed.saturating_add(bytes.len());
        expanded = expanded.saturating_add(entry.size());
        if packed > blob.len() || entry.size() / DEFLATE_RATIO > bytes.len() {
            return Err(Fault::damaged("the archive claims more than it can hold"));
        }
        // PyTorch writes 0 when its checksums are switched off.
        let crc = Some(entry.crc32()).filter(|&crc| crc != 0);
        members.insert(String::from_utf8_lossy(entry.name_raw()).into_owned(), bytes.member(inflated_len, crc));
    }
    if expanded > SUSPECT_BYTES && expanded / SUSPECT_RATIO > blob.len() {
        return Err(Fault::Expands { packed: blob.len(), expanded });
    }
    Ok(members)
}

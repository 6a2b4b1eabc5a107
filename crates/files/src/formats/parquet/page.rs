//! One page of a column: unpacked, its levels read, and its values decoded.

use super::encoding::{self, take};
use super::nonsense;
use super::schema::Leaf;
use crate::array::{Element, Kind};
use crate::bytes::{Blob, little_endian};
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;
use polars_parquet_format::{CompressionCodec, Encoding, PageHeader};
use std::io::Read;
use std::rc::Rc;

/// A value as a feature, or as a label.
pub trait Item: Clone {
    fn missing() -> Self;
    fn from_text(bytes: &[u8]) -> Self;
    fn from_fixed(element: Element, bytes: &[u8]) -> Vec<Self>;
}

impl Item for f64 {
    fn missing() -> Self {
        Self::NAN
    }

    fn from_text(_: &[u8]) -> Self {
        Self::NAN
    }

    fn from_fixed(element: Element, bytes: &[u8]) -> Vec<Self> {
        let mut values = vec![0.0; bytes.len() / element.width];
        element.decode(bytes, &mut values);
        values
    }
}

impl Item for Rc<str> {
    fn missing() -> Self {
        Self::default()
    }

    fn from_text(bytes: &[u8]) -> Self {
        String::from_utf8_lossy(&bytes[..bytes.len().min(crate::array::LONGEST_CELL)]).into()
    }

    fn from_fixed(element: Element, bytes: &[u8]) -> Vec<Self> {
        bytes.chunks_exact(element.width).map(|bytes| element.spell(bytes).into()).collect()
    }
}

pub struct Page<T> {
    /// With a missing value for each null and each empty list.
    pub values: Vec<T>,
    /// Where each row starts, in a column of lists.
    starts: Option<Vec<usize>>,
    pub inner_len: Option<u64>,
}

impl<T> Page<T> {
    pub fn empty() -> Self {
        Self { values: Vec::new(), starts: None, inner_len: None }
    }

    /// How many rows start here.
    pub fn rows(&self) -> usize {
        self.starts.as_ref().map_or(self.values.len(), Vec::len)
    }

    /// After the last row, this is the end of the values.
    pub fn start_of(&self, row: usize) -> usize {
        self.starts.as_ref().map_or(row, |starts| starts.get(row).copied().unwrap_or(self.values.len()))
    }
}

fn count_and_encoding(header: &PageHeader) -> (i32, Encoding) {
    let first = header.data_page_header.as_ref().map(|page| (page.num_values, page.encoding));
    let second = header.data_page_header_v2.as_ref().map(|page| (page.num_values, page.encoding));
    let dictionary = header.dictionary_page_header.as_ref().map(|page| (page.num_values, Encoding::PLAIN));
    first.or(second).or(dictionary).unwrap_or((0, Encoding::PLAIN))
}

pub fn value_count(header: &PageHeader) -> usize {
    count_and_encoding(header).0.unsigned_abs() as usize
}

pub fn needs_dictionary(header: &PageHeader) -> bool {
    matches!(count_and_encoding(header).1, Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY)
}

pub fn dictionary<T: Item>(
    header: &PageHeader,
    bytes: &Blob,
    codec: CompressionCodec,
    leaf: &Leaf,
    progress: &mut Progress,
) -> Result<Vec<T>, Fault> {
    let bytes = unpack(header, bytes, codec, progress)?;
    values(&bytes, Encoding::PLAIN, leaf.element, value_count(header), &[]).ok_or_else(nonsense)
}

pub fn decode<T: Item>(
    header: &PageHeader,
    bytes: &Blob,
    codec: CompressionCodec,
    leaf: &Leaf,
    dictionary: &[T],
    progress: &mut Progress,
) -> Result<Page<T>, Fault> {
    limits::PIECE_BYTES.check(16 * value_count(header) as u64)?;
    parse(header, &unpack(header, bytes, codec, progress)?, leaf, dictionary).ok_or_else(nonsense)
}

fn unpack(
    header: &PageHeader,
    bytes: &Blob,
    codec: CompressionCodec,
    progress: &mut Progress,
) -> Result<Vec<u8>, Fault> {
    let packed = bytes.read(0, bytes.len(), progress)?;
    if header.crc.is_some_and(|crc| crc as u32 != crc32fast::hash(&packed)) {
        return Err(Fault::damaged("a page fails its checksum"));
    }
    let second = header.data_page_header_v2.as_ref();
    if codec == CompressionCodec::UNCOMPRESSED || second.is_some_and(|page| page.is_compressed == Some(false)) {
        return Ok(packed);
    }
    // The second version leaves its levels unpacked.
    let levels =
        second.map_or(0, |page| page.repetition_levels_byte_length.saturating_add(page.definition_levels_byte_length));
    let mut page = vec![0; limits::PIECE_BYTES.check(header.uncompressed_page_size as u64)?];
    let split = packed.split_at_checked(levels as usize).zip(page.split_at_mut_checked(levels as usize));
    let ((levels, packed), (copy, output)) = split.ok_or_else(nonsense)?;
    copy.copy_from_slice(levels);
    let len = output.len();
    let complete = match codec {
        _ if len == 0 => true,
        CompressionCodec::SNAPPY => snap::raw::Decoder::new().decompress(packed, output).is_ok_and(|made| made == len),
        CompressionCodec::GZIP => flate2::bufread::MultiGzDecoder::new(packed).read_exact(output).is_ok(),
        CompressionCodec::ZSTD => {
            ruzstd::decoding::FrameDecoder::new().decode_all(packed, output).is_ok_and(|made| made == len)
        }
        CompressionCodec::LZ4_RAW => lz4_flex::block::decompress_into(packed, output).is_ok_and(|made| made == len),
        _ => return Err(Fault::Unsupported("pages packed by another method than Snappy, zstd, gzip or LZ4".into())),
    };
    if complete { Ok(page) } else { Err(Fault::damaged("a page cannot be unpacked")) }
}

fn parse<T: Item>(header: &PageHeader, mut bytes: &[u8], leaf: &Leaf, dictionary: &[T]) -> Option<Page<T>> {
    let (count, second) = (value_count(header), header.data_page_header_v2.as_ref());
    let mut levels = |greatest: u32, stated_len: Option<i32>| {
        let len = match stated_len {
            Some(len) => len as usize,
            None if greatest == 0 => 0,
            None => little_endian(take(&mut bytes, 4)?) as usize,
        };
        encoding::hybrid(
            take(&mut bytes, len)?,
            u32::BITS - greatest.leading_zeros(),
            if greatest == 0 { 0 } else { count },
        )
    };
    let repetitions = levels(leaf.depth, second.map(|page| page.repetition_levels_byte_length))?;
    let definitions = levels(leaf.defined, second.map(|page| page.definition_levels_byte_length))?;
    let absent = definitions.iter().filter(|&&level| level != leaf.defined).count();
    let mut values = values(bytes, count_and_encoding(header).1, leaf.element, count - absent, dictionary)?;
    if absent > 0 {
        let mut present = values.into_iter();
        let value = |&level| if level == leaf.defined { present.next() } else { Some(T::missing()) };
        values = definitions.iter().map(value).collect::<Option<_>>()?;
    }
    let starts = (leaf.depth > 0).then(|| (0..count).filter(|&i| repetitions[i] == 0).collect());
    let inner = repetitions.iter().skip_while(|&&level| level < 2).take_while(|&&level| level == 2).count() as u64;
    Some(Page { values, starts, inner_len: (inner > 0).then_some(inner + 1) })
}

/// Exactly `count` values.
fn values<T: Item>(
    mut bytes: &[u8],
    how: Encoding,
    element: Element,
    count: usize,
    dictionary: &[T],
) -> Option<Vec<T>> {
    let bytes = &mut bytes;
    let fixed = |bytes: &[u8]| Some(T::from_fixed(element, bytes));
    let fixed_len = count.checked_mul(element.width)?;
    match (how, element.kind) {
        _ if count == 0 => Some(Vec::new()),
        (Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY, _) => {
            let width = take(bytes, 1)?[0];
            encoding::hybrid(bytes, width.into(), count)?
                .into_iter()
                .map(|index| dictionary.get(index as usize).cloned())
                .collect()
        }
        (Encoding::PLAIN, Kind::Utf8) => {
            let text = |_| take(bytes, 4).and_then(|len| take(bytes, little_endian(len) as usize)).map(T::from_text);
            (0..count).map(text).collect()
        }
        (Encoding::DELTA_LENGTH_BYTE_ARRAY, Kind::Utf8) => encoding::deltas(bytes, count)?
            .into_iter()
            .map(|len| take(bytes, len as u32 as usize).map(T::from_text))
            .collect(),
        (Encoding::DELTA_BYTE_ARRAY, Kind::Utf8) => {
            let (shared, added, mut text) =
                (encoding::deltas(bytes, count)?, encoding::deltas(bytes, count)?, Vec::new());
            let next = |(shared, added): (u64, u64)| {
                text.truncate(shared as u32 as usize);
                text.extend_from_slice(take(bytes, added as u32 as usize)?);
                Some(T::from_text(&text))
            };
            shared.into_iter().zip(added).map(next).collect()
        }
        (_, Kind::Utf8) => None,
        (Encoding::PLAIN, Kind::Bool) => {
            fixed(&encoding::bits(take(bytes, count.div_ceil(8))?, 1, count).map(|bit| bit as u8).collect::<Vec<_>>())
        }
        (Encoding::RLE, Kind::Bool) => {
            fixed(&encoding::hybrid(bytes.get(4..)?, 1, count)?.into_iter().map(|bit| bit as u8).collect::<Vec<_>>())
        }
        (Encoding::PLAIN, _) => fixed(take(bytes, fixed_len)?),
        (Encoding::BYTE_STREAM_SPLIT, _) => {
            let streams = take(bytes, fixed_len)?;
            fixed(&(0..count).flat_map(|i| streams[i..].iter().step_by(count).copied()).collect::<Vec<_>>())
        }
        (Encoding::DELTA_BINARY_PACKED, _) => {
            let numbers = encoding::deltas(bytes, count)?.into_iter();
            fixed(&numbers.flat_map(|number| number.to_le_bytes().into_iter().take(element.width)).collect::<Vec<_>>())
        }
        _ => None,
    }
}

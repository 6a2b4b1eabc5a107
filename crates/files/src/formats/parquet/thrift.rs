//! Parquet's footer and page headers, read so that damage and newer writers do no harm.

use polars_parquet_format::thrift::Result;
use polars_parquet_format::thrift::protocol::{
    ReadThrift, TCompactInputProtocol, TFieldIdentifier, TInputProtocol, TListIdentifier, TMapIdentifier,
    TMessageIdentifier, TSetIdentifier, TStructIdentifier, TType,
};
use polars_parquet_format::{PageHeader, RowGroup, SchemaElement};
use std::io::Read;

/// A header may carry the least and greatest text of its page.
const PAGE_HEADER_BYTES: usize = 1 << 22;
/// The ids of two fields of `FileMetaData`. The others are skipped unread, since newer writers extend them.
const SCHEMA: i16 = 2;
const ROW_GROUPS: i16 = 4;

pub fn footer(bytes: &[u8]) -> Result<(Vec<SchemaElement>, Vec<RowGroup>)> {
    let mut protocol = Careful(TCompactInputProtocol::new(bytes, bytes.len().saturating_mul(16)));
    let (mut schema, mut groups) = (Vec::new(), Vec::new());
    protocol.read_struct_begin()?;
    loop {
        let field = protocol.read_field_begin()?;
        match field.id {
            _ if field.field_type == TType::Stop => return Ok((schema, groups)),
            Some(SCHEMA) => schema = protocol.read_list()?,
            Some(ROW_GROUPS) => groups = protocol.read_list()?,
            _ => protocol.skip(field.field_type)?,
        }
    }
}

pub fn page_header(bytes: impl Read) -> Result<PageHeader> {
    PageHeader::read_from_in_protocol(&mut Careful(TCompactInputProtocol::new(bytes, PAGE_HEADER_BYTES)))
}

/// The library's protocol, but for two methods.
struct Careful<R: Read>(TCompactInputProtocol<R>);

macro_rules! delegate {
    ($($method:ident -> $output:ty),*) => {
        $(fn $method(&mut self) -> Result<$output> { self.0.$method() })*
    };
}

impl<R: Read> TInputProtocol for Careful<R> {
    /// The library reserves room for whatever length a list claims.
    fn read_list<P: ReadThrift>(&mut self) -> Result<Vec<P>> {
        (0..self.read_list_begin()?.size).map(|_| P::read_from_in_protocol(self)).collect()
    }

    /// The library skips unknown binary fields as strings, and fails on those that are not UTF-8.
    fn read_string(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.read_bytes()?).into_owned())
    }

    delegate!(
        read_message_begin -> TMessageIdentifier, read_message_end -> (),
        read_struct_begin -> Option<TStructIdentifier>, read_struct_end -> (),
        read_field_begin -> TFieldIdentifier, read_field_end -> (),
        read_list_begin -> TListIdentifier, read_list_end -> (),
        read_set_begin -> TSetIdentifier, read_set_end -> (),
        read_map_begin -> TMapIdentifier, read_map_end -> (),
        read_bool -> bool, read_byte -> u8, read_bytes -> Vec<u8>, read_double -> f64,
        read_i8 -> i8, read_i16 -> i16, read_i32 -> i32, read_i64 -> i64
    );
}

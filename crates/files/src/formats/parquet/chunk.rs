//! One column of one row group, read forwards a page at a time.

use super::nonsense;
use super::page::{self, Item, Page};
use super::schema::Leaf;
use crate::bytes::{Blob, Cursor};
use crate::error::Fault;
use crate::limits;
use crate::progress::Progress;

use polars_parquet_format::{ColumnChunk, CompressionCodec, PageHeader, PageType};

pub struct Chunk {
    blob: Blob,
    codec: CompressionCodec,
    values: u64,
    unpacked_bytes: i64,
}

impl Chunk {
    pub fn new(file: &Blob, column: &ColumnChunk, rows: u64) -> Result<Self, Fault> {
        let about = column.meta_data.as_ref().ok_or_else(nonsense)?;
        let count = |number: i64| u64::try_from(number).map_err(|_| nonsense());
        let start = about.dictionary_page_offset.filter(|&offset| offset > 0).unwrap_or(about.data_page_offset);
        Ok(Self {
            blob: file.slice(count(start)?, count(about.total_compressed_size)?)?,
            codec: about.codec,
            values: Some(count(about.num_values)?).filter(|&values| values >= rows).ok_or_else(nonsense)?,
            unpacked_bytes: about.total_uncompressed_size,
        })
    }

    /// The header of the page at this position, the page's bytes, and the position after it.
    fn page_at(&self, position: u64, progress: &mut Progress) -> Result<(PageHeader, Blob, u64), Fault> {
        let mut cursor = Cursor::new(&self.blob, progress.aside());
        cursor.jump(position);
        let header = super::thrift::page_header(&mut cursor);
        let header = header.map_err(|_| cursor.fault().unwrap_or_else(nonsense))?;
        if page::value_count(&header) as u64 > self.values && header.type_ != PageType::DICTIONARY_PAGE
            || !(0..=self.unpacked_bytes).contains(&header.uncompressed_page_size.into())
        {
            return Err(nonsense());
        }
        let bytes = cursor.next_blob(header.compressed_page_size.try_into().map_err(|_| nonsense())?)?;
        Ok((header, bytes, cursor.position()))
    }
}

pub struct ChunkReader<'a, T> {
    chunk: &'a Chunk,
    leaf: &'a Leaf,
    dictionary: Option<Vec<T>>,
    page: Page<T>,
    /// The first row that starts in the page.
    first_row: usize,
    page_start: u64,
    page_end: u64,
    /// The length of the first inner list that was seen, in a column of nested lists.
    pub inner_len: Option<u64>,
}

impl<'a, T: Item> ChunkReader<'a, T> {
    pub fn new(chunk: &'a Chunk, leaf: &'a Leaf) -> Self {
        Self {
            chunk,
            leaf,
            dictionary: None,
            page: Page::empty(),
            first_row: 0,
            page_start: 0,
            page_end: 0,
            inner_len: None,
        }
    }

    /// Replaces `values` with those of a row, which must come after the last one read.
    pub fn read_row(&mut self, row: usize, values: &mut Vec<T>, progress: &mut Progress) -> Result<(), Fault> {
        self.reach(row, progress)?;
        values.clear();
        let place = row - self.first_row;
        values.extend_from_slice(&self.page.values[self.page.start_of(place)..self.page.start_of(place + 1)]);
        // A list may go on in the next pages.
        while self.leaf.depth > 0
            && row + 1 == self.first_row + self.page.rows()
            && self.page_end < self.chunk.blob.len()
        {
            self.turn_page(row, progress)?;
            values.extend_from_slice(&self.page.values[..self.page.start_of(0)]);
            limits::EXAMPLE_VALUES.check(values.len() as u64)?;
        }
        Ok(())
    }

    /// The same for many rows of a column that holds no lists.
    pub fn read_singles(&mut self, rows: &[usize], values: &mut [T], progress: &mut Progress) -> Result<(), Fault> {
        for (&row, value) in rows.iter().zip(values) {
            self.reach(row, progress)?;
            *value = self.page.values[row - self.first_row].clone();
        }
        Ok(())
    }

    pub fn held(&self) -> usize {
        self.page.values.len() + self.dictionary.as_ref().map_or(0, Vec::len)
    }

    /// Frees the page and the dictionary, to be read again when they are needed.
    pub fn release(&mut self) {
        (self.page, self.dictionary, self.page_end) = (Page::empty(), None, self.page_start);
    }

    #[inline]
    fn reach(&mut self, row: usize, progress: &mut Progress) -> Result<(), Fault> {
        while row >= self.first_row + self.page.rows() {
            self.turn_page(row, progress)?;
        }
        Ok(())
    }

    /// Moves on by one page, and decodes it unless it is known to end before the wanted row.
    fn turn_page(&mut self, wanted: usize, progress: &mut Progress) -> Result<(), Fault> {
        self.first_row += self.page.rows();
        self.page = Page::empty();
        let (header, bytes, end) = self.chunk.page_at(self.page_end, progress)?;
        (self.page_start, self.page_end) = (self.page_end, end);
        let count = page::value_count(&header);
        match header.type_ {
            PageType::DATA_PAGE | PageType::DATA_PAGE_V2
                if self.leaf.depth == 0 && count <= wanted - self.first_row =>
            {
                self.first_row += count
            }
            PageType::DATA_PAGE | PageType::DATA_PAGE_V2 => {
                if page::needs_dictionary(&header) && self.dictionary.is_none() {
                    let (header, bytes, _) = self.chunk.page_at(0, progress)?;
                    self.dictionary = Some(page::dictionary(&header, &bytes, self.chunk.codec, self.leaf, progress)?);
                }
                let dictionary = self.dictionary.as_deref().unwrap_or_default();
                self.page = page::decode(&header, &bytes, self.chunk.codec, self.leaf, dictionary, progress)?;
                self.inner_len = self.inner_len.or(self.page.inner_len);
            }
            _ => {}
        }
        Ok(())
    }
}

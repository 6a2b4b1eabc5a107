//! A short value for each row, as labels and ids have.

use icu_normalizer::ComposingNormalizerBorrowed;
use indexmap::IndexSet;

/// Longer text is cut, so that a column of whole documents takes little memory.
pub const LONGEST_CELL: usize = 256;

/// Each distinct value is kept once, in the order in which they first appear. A missing value is empty.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub values: IndexSet<Box<str>>,
    pub codes: Vec<u32>,
}

impl Cells {
    pub fn push(&mut self, text: &str) {
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(LONGEST_CELL)];
        // macOS writes the accents in file names apart from their letters.
        let text = &*ComposingNormalizerBorrowed::new_nfc().normalize(text);
        let code = self.values.get_index_of(text).unwrap_or_else(|| self.values.insert_full(text.into()).0);
        self.codes.push(code as u32);
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn get(&self, row: usize) -> &str {
        &self.values[self.codes[row] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|row| self.get(row))
    }

    pub fn all_different(&self) -> bool {
        self.values.len() == self.len()
    }

    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let same_start = self.iter().zip(other.iter()).take_while(|(one, other)| one == other).count();
        (same_start < self.len().max(other.len())).then_some(same_start)
    }
}

impl<T: AsRef<str>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut cells = Self::default();
        texts.into_iter().for_each(|text| cells.push(text.as_ref()));
        cells
    }
}

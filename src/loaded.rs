//! The data set that is open.

use eulerscope_types::{Choice, Dataset, FileKey, Reading, SourceFile};

/// A data set that opened, and what it was taken to hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loaded {
    pub dataset: Dataset,
    pub reading: Reading,
}

impl Loaded {
    /// Whether these are other data than `earlier`, and not the same with a file or a choice changed.
    pub fn replaces(&self, earlier: &Self) -> bool {
        let is_new = |file: &FileKey| !earlier.dataset.files.contains(file);
        self.saved_file().is_some_and(is_new) || self.dataset.files.iter().all(is_new)
    }

    /// The files, without the strays that came along in a folder.
    pub fn files_in_use(&self) -> Vec<FileKey> {
        let is_read = |key: &&FileKey| match &self.reading.saved {
            Some(saved) => {
                key.name == saved.file || saved.sources.iter().any(|file| file.given.as_ref() == Some(&key.name))
            }
            None => self.reading.files.iter().any(|file| file.name == key.name),
        };
        self.dataset.files.iter().filter(is_read).cloned().collect()
    }

    /// How the data is read. The sources of a saved result are read as they were for it.
    pub fn choices(&self) -> &[Choice] {
        self.reading.saved.as_ref().map_or(&self.dataset.choices, |saved| &saved.choices)
    }

    /// The files of the data itself, under the names by which they are read.
    pub fn data_files(&self) -> Vec<FileKey> {
        let renamed = |(source, key): (&SourceFile, &FileKey)| FileKey { id: key.id, name: source.name.clone() };
        if self.reading.saved.is_some() {
            self.given_sources().map(renamed).collect()
        } else {
            self.dataset.files.clone()
        }
    }

    pub fn saved_file(&self) -> Option<&FileKey> {
        self.file_named(&self.reading.saved.as_ref()?.file)
    }

    pub fn file_named(&self, name: &str) -> Option<&FileKey> {
        self.dataset.files.iter().find(|file| file.name == name)
    }

    /// The files that stand for the sources of the saved result, whether or not they match.
    pub fn given_sources(&self) -> impl Iterator<Item = (&SourceFile, &FileKey)> {
        let sources = self.reading.saved.iter().flat_map(|saved| &saved.sources);
        sources.filter_map(|source| Some((source, self.file_named(source.given.as_ref()?)?)))
    }
}

//! All the arrays of all the files, and what has been decided about each.

use crate::array::{Array, Cells};
use crate::error::{Error, Fault};
use crate::formats::Origin;
use crate::formats::capture::{self, Captured};
use crate::names::Hint;
use crate::progress::Progress;
use eulerscope_types::{ArrayInfo, FileInfo, Layout, Question, Reduction, Role, Scaling};
use std::sync::Arc;

#[derive(Default)]
pub struct Catalog {
    pub files: Vec<FileInfo>,
    /// For each file, its path without the extension and the folders that all files share.
    pub stems: Vec<String>,
    pub entries: Vec<Entry>,
    pub questions: Vec<Question>,
    pub notes: Vec<String>,
}

pub struct Entry {
    pub name: String,
    /// The file's stem, then the path within the file.
    pub path: String,
    pub file: usize,
    pub array: Array,
    pub origin: Origin,
    pub captured: Option<Arc<Captured>>,
    pub hint: Option<Hint>,
    pub chosen: Chosen,
    pub role: Role,
    /// Whether it may yet turn out to be the labels.
    pub candidate: bool,
    pub layout: Option<Layout>,
    pub possible_layouts: Vec<Layout>,
    pub reduction: Option<Reduction>,
    pub explanation: String,
}

/// What the user chose for an array.
#[derive(Default)]
pub struct Chosen {
    pub role: Option<Role>,
    /// In the order of choosing, each with whether it named this array. The last that fits holds.
    pub layouts: Vec<(Layout, bool)>,
    pub reduction: Option<Reduction>,
    pub scaling: Scaling,
    /// The place of its role among the choices.
    pub when: usize,
}

impl Catalog {
    pub fn with_role(&self, role: Role) -> Vec<usize> {
        (0..self.entries.len()).filter(|&i| self.entries[i].role == role).collect()
    }

    pub fn is_capture(&self, file: usize) -> bool {
        self.files[file].format == capture::FORMAT
    }

    pub fn file_name(&self, entry: &Entry) -> &str {
        &self.files[entry.file].name
    }

    /// For messages: the file alone, if the array has no name of its own.
    pub fn describe(&self, entry: &Entry) -> String {
        match self.inner_path(entry) {
            "" => self.file_name(entry).into(),
            inner => format!("{inner} in {}", self.file_name(entry)),
        }
    }

    pub fn inner_path<'a>(&self, entry: &'a Entry) -> &'a str {
        entry.path.strip_prefix(&self.stems[entry.file]).unwrap_or(&entry.path).trim_start_matches('/')
    }

    /// Runs a read of an array, and names its file if that fails.
    pub fn read<T>(&self, index: usize, read: impl FnOnce(&Array) -> Result<T, Fault>) -> Result<T, Error> {
        let entry = &self.entries[index];
        read(&entry.array).map_err(|fault| fault.in_file(self.file_name(entry)))
    }

    pub fn cells(&self, index: usize, progress: &mut Progress) -> Result<Arc<Cells>, Error> {
        self.read(index, |array| array.cells(progress))
    }

    /// Leaves an array out, and says so where the user will see it.
    pub fn leave_out(&mut self, index: usize, why: &str) {
        self.notes.push(format!("{} is left out: {why}.", self.describe(&self.entries[index])));
        self.entries[index].set(Role::Ignored, why);
    }
}

impl Entry {
    pub fn set(&mut self, role: Role, explanation: impl Into<String>) {
        (self.role, self.explanation) = (role, explanation.into());
    }

    /// Whether it has one value a row.
    pub fn is_column(&self) -> bool {
        self.array.is_readable() && self.array.row_len() == 1
    }

    pub fn is_matrix(&self) -> bool {
        self.array.is_readable() && self.array.element.is_number() && self.array.row_axes().len() == 1
    }

    pub fn possible_roles(&self) -> Vec<Role> {
        let (column, matrix) = (self.is_column(), self.is_matrix());
        let roles = [
            (Role::Layer, self.array.is_readable() && self.array.element.is_number()),
            (Role::Labels, column || matrix),
            (Role::Predictions, column || matrix),
            (Role::ClassNames, column),
            (Role::Confusion, matrix && self.array.rows() == self.array.row_len()),
            (Role::Mask, matrix),
            (Role::Ids, column),
            (Role::Ignored, true),
        ];
        roles.into_iter().filter_map(|(role, possible)| possible.then_some(role)).collect()
    }

    pub fn info(&self, catalog: &Catalog) -> ArrayInfo {
        ArrayInfo {
            name: self.name.clone(),
            file: catalog.file_name(self).into(),
            shape: self.array.shape.clone(),
            element: self.array.element.to_string(),
            role: self.role,
            possible_roles: self.possible_roles(),
            layout: self.layout,
            possible_layouts: self.possible_layouts.clone(),
            reduction: self.reduction,
            scaling: if self.role == Role::Layer { self.chosen.scaling } else { Scaling::None },
            explanation: self.explanation.clone(),
        }
    }
}

pub fn spoken_shape(lengths: &[u64]) -> String {
    lengths.iter().map(u64::to_string).collect::<Vec<_>>().join(" × ")
}

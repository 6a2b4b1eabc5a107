//! Files that hold one class each.

use super::catalog::Catalog;
use super::gather::leaf;
use super::layers::Draft;
use crate::array::Cells;
use crate::error::{Error, listed};
use crate::limits;
use crate::names::Hint;
use indexmap::IndexMap;

/// Whether several files hold layers that could be joined, as [`join_files`] does.
pub fn could_be_classes(catalog: &Catalog) -> bool {
    let mut files = IndexMap::<usize, Vec<u64>>::new();
    for entry in catalog.entries.iter().filter(|entry| entry.is_matrix() || entry.array.row_axes().len() > 1) {
        if entry.hint.is_none_or(|hint| hint == Hint::MaybeLabels) {
            files.entry(entry.file).or_default().extend(entry.array.shape.last());
        }
    }
    files.len() > 1 && files.values().all(|widths| *widths == files[0])
}

/// Joins the files' layers of the same name, and labels each row with its file.
pub fn join_files(catalog: &Catalog, drafts: &mut Vec<Draft>) -> Result<Cells, Error> {
    let mut files = IndexMap::<usize, Vec<Draft>>::new();
    drafts.drain(..).for_each(|draft| files.entry(catalog.entries[draft.entry].file).or_default().push(draft));
    let unsuitable = |why: String| Error::Unsuitable { subject: "one class for each file".into(), why };
    if files.len() < 2 {
        return Err(unsuitable("two files with activations are needed".into()));
    }
    let stems: Vec<&str> = files.keys().map(|&file| &*catalog.stems[file]).collect();
    let names = crate::names::shortest_unique(&stems);
    let in_folders = stems.iter().all(|stem| leaf(stem) == leaf(stems[0]));
    let mut labels = Cells::default();
    for ((file, mut own), name) in files.into_iter().zip(names) {
        let file_name = &catalog.files[file].name;
        for draft in &mut own {
            let inner = draft.path.strip_prefix(&catalog.stems[file]).unwrap_or_default().trim_start_matches('/');
            draft.path = if inner.is_empty() { "features" } else { inner }.into();
        }
        let rows = own[0].layer.parts[0].array.rows();
        if own.iter().any(|draft| draft.layer.parts[0].array.rows() != rows) {
            return Err(unsuitable(format!("the layers of {file_name} differ in their numbers of rows")));
        }
        limits::ROWS.check(rows.saturating_add(labels.len() as u64)).map_err(|fault| fault.in_file(file_name))?;
        let class = name.rsplit_once('/').filter(|_| in_folders).map_or(&*name, |(folder, _)| folder);
        (0..rows).for_each(|_| labels.push(class));
        if drafts.is_empty() {
            *drafts = own;
            continue;
        }
        let summary = |drafts: &[Draft]| {
            listed(drafts.iter().map(|draft| format!("{} ({} features)", draft.path, draft.layer.parts[0].features())))
        };
        let differ = unsuitable(format!(
            "{file_name} has {}, but {} has {}",
            summary(&own),
            drafts[0].layer.parts[0].file,
            summary(drafts)
        ));
        let alone = own.len() == 1;
        for draft in drafts.iter_mut() {
            let matches = |other: &Draft| {
                (alone || other.path == draft.path)
                    && other.layer.parts[0].features() == draft.layer.parts[0].features()
            };
            let Some(other) = own.iter().position(matches) else { return Err(differ) };
            draft.layer.parts.append(&mut own.remove(other).layer.parts);
        }
        if !own.is_empty() {
            return Err(differ);
        }
    }
    Ok(labels)
}

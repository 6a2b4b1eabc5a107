//! Files that hold one class each, or the arrays of one file that do.

use super::catalog::Catalog;
use super::layers::Draft;
use crate::array::Cells;
use crate::error::{Error, listed};
use crate::limits;
use crate::names::Hint;
use eulerscope_types::base_name;
use indexmap::IndexMap;

/// What would be one class each, if the layers could be joined as [`join_files`] does.
pub fn could_be_classes(catalog: &Catalog) -> Option<&'static str> {
    let mut files = IndexMap::<usize, Vec<u64>>::new();
    for entry in catalog.entries.iter().filter(|entry| entry.is_matrix() || entry.array.row_axes().len() > 1) {
        if entry.hint.is_none_or(|hint| hint == Hint::MaybeLabels) {
            files.entry(entry.file).or_default().extend(entry.array.shape.last());
        }
    }
    match files.first()? {
        (_, first) if files.len() > 1 => files.values().all(|widths| widths == first).then_some("file"),
        (_, widths) => (widths.len() > 1 && widths.iter().all(|&width| width == widths[0])).then_some("array"),
    }
}

/// Joins the files' layers of the same name, and labels each row with its file.
pub fn join_files(catalog: &Catalog, drafts: &mut Vec<Draft>) -> Result<Cells, Error> {
    let file_of = |draft: &Draft| catalog.entries[draft.entry].file;
    let by_array = drafts.iter().all(|draft| file_of(draft) == file_of(&drafts[0]));
    let mut classes = IndexMap::<&str, Vec<Draft>>::new();
    for draft in drafts.drain(..) {
        let stem = if by_array { &catalog.entries[draft.entry].path } else { &catalog.stems[file_of(&draft)] };
        classes.entry(stem).or_default().push(draft);
    }
    let unsuitable = |why: String| Error::Unsuitable { subject: "one class for each file".into(), why };
    if classes.len() < 2 {
        return Err(unsuitable("two files or arrays with a row of activations for each example are needed".into()));
    }
    let stems: Vec<&str> = classes.keys().copied().collect();
    let names = crate::names::shortest_unique(&stems);
    let in_folders = stems.iter().all(|stem| base_name(stem) == base_name(stems[0]));
    let mut labels = Cells::default();
    for ((stem, mut own), name) in classes.into_iter().zip(names) {
        let file_name = &catalog.files[file_of(&own[0])].name;
        for draft in &mut own {
            let inner = draft.path.strip_prefix(stem).unwrap_or_default().trim_start_matches('/');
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
            // Its points are of one class alone.
            draft.layer.captured = None;
            draft.layer.parts.append(&mut own.remove(other).layer.parts);
        }
        if !own.is_empty() {
            return Err(differ);
        }
    }
    Ok(labels)
}

//! A first role for each array, from its name and shape alone.

use super::catalog::{Catalog, Entry};
use super::choices::Labelling;
use crate::array::{Array, Cells, Data};
use crate::formats::{Apart, Origin};
use crate::names::{self, Hint, Set};
use eulerscope_types::{Role, base_name, counted};
use std::collections::{BTreeSet, HashSet};

/// The most lines above a list of labels that can be a title and a header.
const MOST_TOP_LINES: u64 = 6;

pub fn assign(catalog: &mut Catalog, labelling: Labelling) {
    for entry in &mut catalog.entries {
        let (role, explanation) = match entry.chosen.role {
            Some(role) => (role, "as chosen".into()),
            None => by_name_and_shape(entry),
        };
        entry.set(role, explanation);
        let undecided = matches!(entry.hint, None | Some(Hint::Labels | Hint::MaybeLabels | Hint::ClassNames));
        entry.candidate = match entry.chosen.role {
            Some(role) => role == Role::Labels,
            None if entry.captured.is_some() => false,
            None => (entry.is_column() || entry.is_matrix()) && (undecided || labelling == Labelling::File(entry.file)),
        };
    }
    if labelling != Labelling::ClassPerFile {
        keep_one_set(catalog, labelling);
    }
    drop_top_lines(catalog);
}

fn by_name_and_shape(entry: &Entry) -> (Role, String) {
    let array = &entry.array;
    let (column, matrix) = (entry.is_column(), entry.is_matrix());
    let is_index = matches!(entry.origin, Origin::Column { why: Apart::Index, .. });
    let (role, explanation) = match entry.hint {
        _ if entry.captured.is_some() => (Role::Layer, ""),
        _ if array.element.width == 0 && matches!(array.data, Data::Unreadable) => {
            return (Role::Ignored, array.element.to_string());
        }
        _ if array.shape.contains(&0) => (Role::Ignored, "empty"),
        _ if !array.is_readable() || column && array.rows() == 1 => (Role::Ignored, "a single value"),
        _ if is_index => (Role::Ids, "numbers the rows"),
        Some(Hint::Ids) if column => (Role::Ids, "names the rows"),
        Some(Hint::Ids) if array.element.is_whole() || entry.path.ends_with("_ids") => (Role::Ignored, "ids of tokens"),
        Some(Hint::Predictions) if column || matrix => (Role::Predictions, "the predicted classes"),
        Some(Hint::ClassNames) if column => (Role::ClassNames, "names the classes"),
        Some(Hint::LayerNames) if column => (Role::Ignored, "names the layers of a stack"),
        Some(Hint::Confusion) if matrix && array.rows() == array.row_len() => {
            (Role::Confusion, "a row for each true class")
        }
        // PyTorch marks padding with 1 in such a mask, and Keras with 0.
        Some(Hint::Mask) if names::has_word(base_name(&entry.path), "pad padding") => {
            (Role::Ignored, "a padding mask, whose 1 may mean a token or padding")
        }
        Some(Hint::Mask) if names::has_word(base_name(&entry.path), "special") => {
            (Role::Ignored, "a mask of special tokens, not of padding")
        }
        Some(Hint::Mask) if matrix => (Role::Mask, "keeps padding out"),
        Some(Hint::Parameters) => (Role::Ignored, "a model's parameters"),
        Some(Hint::Labels) if !column => (Role::Ignored, "labels that are not used"),
        Some(Hint::Mask | Hint::Predictions) => (Role::Ignored, "of a shape that is not used"),
        // A column called `layer` numbers layers, but a table called so is one.
        Some(Hint::Bookkeeping) if !column && names::has_word(base_name(&entry.path), "layer") => (Role::Layer, ""),
        Some(Hint::Bookkeeping) if entry.origin == Origin::Columns || column => (Role::Ignored, "bookkeeping"),
        _ if array.element.is_text() => (Role::Ignored, "text"),
        _ if matches!(entry.origin, Origin::Column { why: Apart::Different, .. }) => {
            (Role::Ignored, "not among the features")
        }
        _ if column => (Role::Ignored, "one value a row"),
        _ => (Role::Layer, ""),
    };
    (role, explanation.into())
}

/// Of training, validation and test rows, one set is analysed.
fn keep_one_set(catalog: &mut Catalog, labelling: Labelling) {
    let marked: HashSet<Vec<&str>> = catalog
        .entries
        .iter()
        .filter(|entry| names::set_of(&entry.path).is_some_and(|set| set != Set::Training))
        .map(|entry| names::without_set(&entry.path))
        .collect();
    // Beside `X_test`, a plain `X` is the training set.
    let set_of = |entry: &Entry| {
        // A module may be called `train` or `val`.
        if catalog.is_capture(entry.file) {
            return names::set_of(&catalog.stems[entry.file]);
        }
        names::set_of(&entry.path).or(marked.contains(&names::without_set(&entry.path)).then_some(Set::Training))
    };
    let sets: Vec<Option<Set>> = catalog.entries.iter().map(set_of).collect();
    let members = || catalog.entries.iter().zip(&sets).filter_map(|(entry, set)| Some((entry, (*set)?)));
    let in_use = |entry: &Entry| entry.role == Role::Layer || entry.candidate && entry.hint.is_some();
    if members().filter(|(entry, _)| in_use(entry)).map(|(_, set)| set).collect::<BTreeSet<_>>().len() < 2 {
        return;
    }
    let picks = |entry: &Entry| {
        matches!(entry.chosen.role, Some(Role::Layer | Role::Labels)) || labelling == Labelling::File(entry.file)
    };
    let picked = members()
        .filter(|(entry, _)| picks(entry))
        .max_by_key(|(entry, set)| (entry.chosen.when, std::cmp::Reverse(*set)));
    // Labels without a set in their name go with the layers that have as many rows.
    let labels = || catalog.entries.iter().zip(&sets).filter(|(entry, _)| entry.candidate && entry.is_column());
    let labelled: HashSet<(Option<Set>, u64)> = labels().map(|(entry, &set)| (set, entry.array.rows())).collect();
    let is_labelled =
        |entry: &Entry, set| [Some(set), None].iter().any(|&set| labelled.contains(&(set, entry.array.rows())));
    let best = members()
        .filter(|(entry, _)| in_use(entry))
        .min_by_key(|&(entry, set)| (entry.role != Role::Layer, !is_labelled(entry, set), set));
    let Some(kept) = picked.or(best).map(|(_, set)| set) else { return };

    let word = |set| match set {
        Set::Test => "test",
        Set::Validation => "validation",
        Set::Training => "training",
    };
    if picked.is_none() {
        let how = "to use another, give its labels the role “labels”";
        catalog.notes.push(format!("The files hold several sets of rows. The {} set is used; {how}.", word(kept)));
    }
    for (entry, set) in catalog.entries.iter_mut().zip(sets) {
        if let Some(set) = set.filter(|&set| set != kept) {
            entry.set(Role::Ignored, format!("part of the {} set", word(set)));
            entry.candidate = false;
        }
    }
}

/// A list of words has no sign of a header but its length: it is a little longer than the layers.
fn drop_top_lines(catalog: &mut Catalog) {
    let layers = catalog.with_role(Role::Layer);
    let counts: BTreeSet<u64> = layers.iter().flat_map(|&i| super::rows::row_counts(&catalog.entries[i])).collect();
    for index in 0..catalog.entries.len() {
        let entry = &catalog.entries[index];
        let (Origin::Column { why, .. }, Data::Cells(cells)) = (entry.origin, &entry.array.data) else { continue };
        let Some(rows) = counts.range(..=entry.array.rows()).next_back() else { continue };
        let extra = (entry.array.rows() - rows) as usize;
        let is_top = match why {
            // A header's words do not come again.
            Apart::Untitled => {
                extra as u64 <= MOST_TOP_LINES
                    && cells.codes[extra..].iter().all(|code| !cells.codes[..extra].contains(code))
            }
            _ => false,
        };
        // pandas heads a series without a name with 0.
        let is_series = extra == 1 && cells.get(0) == "0" && catalog.inner_path(entry).is_empty();
        if extra > 0 && (is_top || is_series) && entry.role != Role::ClassNames {
            let (file, last) = (catalog.file_name(entry), cells.get(extra - 1));
            let note = format!(
                "{file} has {} more than there are rows, so “{last}” is taken for its header.",
                counted(extra, "line")
            );
            let array = Array::of_cells(cells.iter().skip(extra).collect::<Cells>(), entry.array.element);
            catalog.notes.push(note);
            catalog.entries[index].array = array;
        }
    }
}

//! How many examples there are, and which arrays have as many.

use super::catalog::{Catalog, Entry};
use super::choices::Labelling;
use super::labels::Found;
use crate::array::{Array, Data};
use crate::error::Error;
use crate::formats::Origin;
use crate::limits;
use crate::names::Hint;
use eulerscope_types::{Layout, Role, counted};
use indexmap::IndexMap;

/// The rows of each of its layers, if the array can be a stack of layers.
pub fn stack_rows(entry: &Entry) -> Option<u64> {
    match list_items(entry) {
        Some(items) => Some(items[0].rows()).filter(|&rows| items.iter().all(|item| item.rows() == rows)),
        _ if entry.array.shape.len() > 2 => entry.array.index(0).map(|first| first.rows()),
        _ => None,
    }
}

/// The numbers of examples that the array may hold.
pub fn row_counts(entry: &Entry) -> impl Iterator<Item = u64> + use<> {
    [entry.array.rows()].into_iter().chain(stack_rows(entry)).chain(list_items(entry).map(|items| items.len() as u64))
}

pub fn list_items(entry: &Entry) -> Option<&[Array]> {
    match &entry.array.data {
        Data::Joined(parts) if entry.origin == Origin::List => Some(parts),
        _ => None,
    }
}

/// A list with an item for each label holds examples, rather than batches or layers.
fn list_as_examples(entry: &mut Entry, rows: u64) -> Option<()> {
    let items = list_items(entry).filter(|items| items.len() as u64 == rows && entry.array.rows() != rows)?;
    entry.array = Array::joined(&items.iter().map(Array::as_one_row).collect::<Option<Vec<_>>>()?)?;
    entry.origin = Origin::Array;
    Some(())
}

/// Whether the user's last word on it was for a stack or against one.
pub fn chosen_stack(entry: &Entry) -> Option<bool> {
    let applies = |layout| layout != Layout::Stack || stack_rows(entry).is_some();
    entry.chosen.layouts.iter().rfind(|(layout, _)| applies(*layout)).map(|&(layout, _)| layout == Layout::Stack)
}

/// Without labels, a mask or the layers' names may still show that the second axis counts the examples.
fn shows_stack(entry: &Entry, witnesses: &[&Entry]) -> bool {
    let Array { shape, .. } = &entry.array;
    let shows = |other: &&Entry| match other.role {
        Role::Mask => other.array.rows() == shape[1] && shape[0] != shape[1] && shape.contains(&other.array.row_len()),
        _ => other.is_column() && other.array.rows() == shape[0] && shape[0] < shape[1],
    };
    shape.len() > 2 && witnesses.iter().any(shows)
}

/// Finds the number of rows, and leaves out the arrays that lack it. There is none when each file is a class.
pub fn settle_rows(catalog: &mut Catalog, labelling: Labelling, labels: Option<&Found>) -> Result<Option<u64>, Error> {
    if labelling == Labelling::ClassPerFile {
        return Ok(None);
    }
    let layers = catalog.with_role(Role::Layer);
    let is_witness = |entry: &&Entry| entry.role == Role::Mask || entry.hint == Some(Hint::LayerNames);
    let witnesses: Vec<&Entry> = catalog.entries.iter().filter(is_witness).collect();
    let mut votes = IndexMap::<u64, u64>::new();
    for entry in layers.iter().map(|&i| &catalog.entries[i]) {
        let is_stack = chosen_stack(entry).unwrap_or_else(|| entry.array.rows() == 1 || shows_stack(entry, &witnesses));
        *votes.entry(stack_rows(entry).filter(|_| is_stack).unwrap_or(entry.array.rows())).or_default() += 1;
    }
    let usual = votes.iter().max_by_key(|&(rows, votes)| (votes, rows)).map_or(0, |(&rows, _)| rows);
    let rows = labels.map_or(usual, |labels| labels.cells.len() as u64);
    let is_misfit = |&i: &usize| {
        let entry = &mut catalog.entries[i];
        entry.array.rows() != rows && stack_rows(entry) != Some(rows) && list_as_examples(entry, rows).is_none()
    };
    let misfits: Vec<usize> = layers.iter().copied().filter(is_misfit).collect();
    let insisted = misfits.iter().find(|&&i| catalog.entries[i].chosen.role.is_some());
    if let (Some(labels), Some(&misfit)) =
        (labels, insisted.or(misfits.first().filter(|_| misfits.len() == layers.len())))
    {
        let entry = &catalog.entries[misfit];
        let is_transposed = entry.array.shape[1..] == [rows];
        return Err(Error::LabelCount {
            layer: catalog.describe(entry),
            rows: entry.array.rows(),
            labels: catalog.describe(&catalog.entries[labels.entry]),
            count: rows,
            hint: match list_items(entry) {
                Some(items) if items.len() as u64 == rows => {
                    "; its examples differ in length, so pad them and save the mask"
                }
                _ if is_transposed => "; the examples seem to be its columns, so save it transposed",
                _ => "",
            },
        });
    }
    for index in misfits {
        let own = catalog.entries[index].array.rows();
        catalog.leave_out(index, &format!("it has {}, not {rows}", counted(own as usize, "row")));
    }
    if let Some(&first) = layers.first() {
        catalog.read(first, |_| limits::ROWS.check(rows))?;
    }
    Ok(Some(rows))
}

//! Signs that the files hold more than one group of examples.

use super::catalog::{Catalog, Entry};
use super::labels::Found;
use crate::error::Error;
use crate::names::{self, Hint};
use crate::progress::Progress;
use eulerscope_types::{Role, base_name};

/// Beside `source_labels` and `target_labels`, `source_features` must not get the target's labels.
pub fn leave_out_other_groups(catalog: &mut Catalog, labels: &Found, progress: &mut Progress) -> Result<(), Error> {
    let layers = catalog.with_role(Role::Layer);
    for other in 0..catalog.entries.len() {
        let entry = &catalog.entries[other];
        let is_named = matches!(entry.hint, Some(Hint::Labels | Hint::MaybeLabels));
        if !is_named
            || !is_spare_column(entry, labels.cells.len())
            || catalog.cells(other, progress)?.codes == labels.cells.codes
        {
            continue;
        }
        let nearness =
            |layer: usize, to: usize| names::shared_words(&catalog.entries[to].path, &catalog.entries[layer].path);
        let lean = |layer: usize| nearness(layer, other).cmp(&nearness(layer, labels.entry));
        // Labels without layers of their own are one more way to label the same examples.
        if !layers.iter().any(|&layer| lean(layer).is_lt()) {
            continue;
        }
        let is_guess = |entry: &Entry| entry.role == Role::Layer && entry.chosen.role.is_none();
        let theirs: Vec<usize> =
            layers.iter().copied().filter(|&layer| is_guess(&catalog.entries[layer]) && lean(layer).is_gt()).collect();
        let why = format!("it seems to go with {}, and those labels differ", catalog.describe(entry));
        theirs.into_iter().for_each(|layer| catalog.leave_out(layer, &why));
    }
    Ok(())
}

/// A long table has its layers, epochs or sets below one another, and pooling them changes the result.
pub fn note_pooled_rows(catalog: &mut Catalog, rows: usize, progress: &mut Progress) -> Result<(), Error> {
    for index in 0..catalog.entries.len() {
        let entry = &catalog.entries[index];
        let divides = match entry.hint {
            Some(Hint::Bookkeeping) => {
                names::has_word(base_name(&entry.path), "layer epoch step split seed train test")
            }
            hint => hint == Some(Hint::Mask),
        };
        if !divides || !is_spare_column(entry, rows) || entry.chosen.role.is_some() {
            continue;
        }
        let groups = catalog.cells(index, progress)?.values.len();
        if (2..=rows / 2).contains(&groups) {
            let name = catalog.describe(entry);
            catalog.notes.push(format!(
                "{name} divides the rows into {groups} groups, but all are analysed together. To keep them apart, save each in a file of its own."
            ));
            break;
        }
    }
    Ok(())
}

fn is_spare_column(entry: &Entry, rows: usize) -> bool {
    entry.role == Role::Ignored && entry.is_column() && entry.array.rows() == rows as u64
}

//! The accuracy of a captured model, which the controller needs before it prunes.

use super::catalog::Catalog;
use crate::error::Error;
use crate::progress::Progress;
use eulerscope_types::Role;

/// For each file. None unless it is a capture, and most of its predictions are among its labels.
pub fn of_files(catalog: &Catalog, progress: &mut Progress) -> Result<Vec<Option<f64>>, Error> {
    let mut found = vec![None; catalog.files.len()];
    let Some(&labels) = catalog.with_role(Role::Labels).first() else { return Ok(found) };
    for index in catalog.with_role(Role::Predictions) {
        let entry = &catalog.entries[index];
        if !catalog.is_capture(entry.file) || !entry.is_column() {
            continue;
        }
        let (labels, predicted) = (catalog.cells(labels, progress)?, catalog.cells(index, progress)?);
        let known = predicted.iter().filter(|&class| labels.values.contains(class)).count();
        let right = labels.iter().zip(predicted.iter()).filter(|(label, class)| label == class).count();
        let is_of_labels = predicted.len() == labels.len() && 2 * known > labels.len();
        found[entry.file] = is_of_labels.then(|| right as f64 / labels.len() as f64);
    }
    Ok(found)
}

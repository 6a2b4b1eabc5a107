//! What may come with the labels: predictions, a confusion matrix, and the rows' ids.

use super::catalog::Catalog;
use super::classes::Classes;
use crate::array::{Array, Cells};
use crate::error::{Error, Fault};
use crate::limits::CONFUSED_CLASSES;
use crate::progress::Progress;
use crate::sort::sort_by_key;
use eulerscope_types::{Role, base_name};
use std::collections::HashMap;
use std::sync::Arc;

/// From the array that the user chose, else a stored matrix, else predictions; of several, the last checkpoint's.
pub fn confusion(
    catalog: &mut Catalog,
    classes: Option<&Classes>,
    progress: &mut Progress,
) -> Result<Option<Vec<f64>>, Error> {
    let Some(classes) = classes else { return Ok(None) };
    let mut sources = [catalog.with_role(Role::Predictions), catalog.with_role(Role::Confusion)].concat();
    sort_by_key(&mut sources, |&i| catalog.entries[i].chosen.role.is_some());
    let mut found = None;
    for &index in sources.iter().rev() {
        let outcome = match catalog.entries[index].role {
            _ if found.is_some() => {
                catalog.entries[index].set(Role::Ignored, "another array gives the confusions");
                continue;
            }
            _ if classes.infos.len() as u64 > CONFUSED_CLASSES.most => {
                Err("there are too many classes for a confusion matrix")
            }
            Role::Confusion => catalog
                .read(index, |array| stored(array, classes, progress))?
                .ok_or("its size does not fit the classes"),
            _ => catalog
                .read(index, |array| counted(array, classes, progress))?
                .ok_or("it does not give one of the classes for each row"),
        };
        match outcome {
            Ok(matrix) => found = Some(matrix),
            // A capture has the model's predictions unasked, and they may be of other classes.
            Err(why) if catalog.is_capture(catalog.entries[index].file) => {
                catalog.entries[index].set(Role::Ignored, why)
            }
            Err(why) => catalog.leave_out(index, why),
        }
    }
    Ok(found)
}

/// For each of `len` places in a matrix or a row of scores, the class that it stands for.
fn classes_by_place(classes: &Classes, len: usize) -> Option<Vec<Option<usize>>> {
    let mut by_place = vec![None; len];
    match &classes.numbers {
        Some(numbers) if numbers.iter().all(|&number| number < len) => {
            numbers.iter().enumerate().for_each(|(class, &number)| by_place[number] = Some(class));
        }
        // As scikit-learn orders them: numbers by value, and text by code point.
        _ if len == classes.values.len() => {
            by_place = (0..len).map(Some).collect();
            sort_by_key(&mut by_place, |class| {
                class.map(|class| (classes.values[class].parse::<i64>().ok(), &classes.values[class]))
            });
        }
        _ => return None,
    }
    Some(by_place)
}

fn stored(array: &Array, classes: &Classes, progress: &mut Progress) -> Result<Option<Vec<f64>>, Fault> {
    let rows = array.first_rows(u64::MAX)?;
    let Some(by_place) = classes_by_place(classes, rows.len()) else { return Ok(None) };
    let count = classes.infos.len();
    let mut matrix = vec![0.0; count * count];
    array.read(&rows, progress, &mut |row, values| {
        for (predicted, &value) in by_place.iter().zip(values) {
            if let (Some(actual), Some(predicted)) = (by_place[row], predicted) {
                matrix[actual * count + predicted] = value;
            }
        }
    })?;
    Ok(Some(matrix).filter(|matrix| matrix.iter().all(|value| value.is_finite())))
}

/// Predictions of a class that no row has are not counted.
fn counted(array: &Array, classes: &Classes, progress: &mut Progress) -> Result<Option<Vec<f64>>, Fault> {
    if array.rows() != classes.of_row.len() as u64 {
        return Ok(None);
    }
    let predicted = match array.row_len() {
        1 => Some(by_name(&*array.cells(progress)?, classes)),
        _ => by_score(array, classes, progress)?,
    };
    let Some(predicted) = predicted.filter(|predicted| 2 * predicted.iter().flatten().count() > predicted.len()) else {
        return Ok(None);
    };
    let count = classes.infos.len();
    let mut matrix = vec![0.0; count * count];
    for (&actual, predicted) in classes.of_row.iter().zip(predicted) {
        if let Some(predicted) = predicted {
            matrix[actual as usize * count + predicted] += 1.0;
        }
    }
    Ok(Some(matrix))
}

fn by_name(predictions: &Cells, classes: &Classes) -> Vec<Option<usize>> {
    let numbers = classes.numbers.iter().flatten().map(usize::to_string).enumerate();
    let names = classes.infos.iter().map(|info| info.name.clone()).enumerate();
    let spellings = numbers.chain(names).chain(classes.values.iter().cloned().enumerate());
    let class_of: HashMap<String, usize> = spellings.map(|(class, spelling)| (spelling, class)).collect();
    predictions.iter().map(|prediction| class_of.get(prediction).copied()).collect()
}

fn by_score(array: &Array, classes: &Classes, progress: &mut Progress) -> Result<Option<Vec<Option<usize>>>, Fault> {
    let len = crate::limits::EXAMPLE_VALUES.check(array.row_len())?;
    let Some(by_place) = classes_by_place(classes, len) else { return Ok(None) };
    let mut predicted = Vec::new();
    array.read(&array.first_rows(u64::MAX)?, progress, &mut |_, scores| {
        let best = (0..len).rev().max_by(|&one, &other| scores[one].total_cmp(&scores[other]));
        predicted.push(best.and_then(|place| by_place[place]));
    })?;
    Ok(Some(predicted))
}

/// Also refuses files that list the same examples in different orders, which would mislabel them.
pub fn ids(catalog: &mut Catalog, rows: usize, progress: &mut Progress) -> Result<Option<Vec<String>>, Error> {
    let mut sources = catalog.with_role(Role::Ids);
    sort_by_key(&mut sources, |&i| {
        (catalog.entries[i].chosen.role.is_none(), !catalog.entries[i].array.element.is_text())
    });
    let mut first_of_name = HashMap::<String, (usize, Arc<Cells>)>::new();
    let mut found: Option<(usize, Arc<Cells>)> = None;
    for index in sources {
        if catalog.entries[index].array.rows() != rows as u64 {
            catalog.entries[index].set(Role::Ignored, "not one for each row");
            continue;
        }
        let cells = catalog.cells(index, progress)?;
        let name = base_name(&catalog.entries[index].path).to_lowercase();
        let namesake = &*first_of_name.entry(name).or_insert_with(|| (index, cells.clone()));
        let entry = &catalog.entries[index];
        let elsewhere = found.as_ref().filter(|(first, _)| catalog.entries[*first].file != entry.file);
        for (first, first_cells) in [namesake].into_iter().chain(elsewhere) {
            let same_examples = cells.all_different() && cells.values == first_cells.values;
            let Some(row) = first_cells.first_difference(&cells).filter(|_| same_examples) else { continue };
            let (one, other) = (catalog.describe(&catalog.entries[*first]), catalog.describe(entry));
            // Under another name, the same numbers may be the rows' own count beside a shuffled loader's.
            if *first == namesake.0 || entry.array.element.is_text() {
                return Err(Error::Disagreement { what: "ids", one, other, row });
            }
            catalog.notes.push(format!(
                "{one} and {other} hold the same numbers in different orders. Rows are matched by position, not by id."
            ));
        }
        match found {
            Some(_) => catalog.entries[index].set(Role::Ignored, "another array names the rows"),
            None => found = Some((index, cells)),
        }
    }
    Ok(found.map(|(_, cells)| cells.iter().map(Into::into).collect()))
}

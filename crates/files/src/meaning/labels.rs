//! Which array holds the labels.

use super::catalog::{Catalog, Entry};
use super::choices::Labelling;
use super::rows::row_counts;
use crate::array::{Array, Cells};
use crate::error::{Error, Fault, LabelFlaw};
use crate::formats::{Apart, Origin};
use crate::names::Hint;
use crate::progress::Progress;
use crate::sort::sort_by_key;
use eulerscope_types::{Answer, Choice, Question, Role};
use std::collections::HashSet;
use std::sync::Arc;

/// So many rows show whether an array is worth reading whole.
const GLIMPSE: u64 = 64;
/// With no more rows than this, each may well be a class of its own.
const FEW_ROWS: usize = 8;

pub struct Found {
    pub entry: usize,
    pub cells: Arc<Cells>,
}

/// The evidence that an array is the labels, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Chosen,
    Name,
    PartOfName,
    Shape,
    /// Small whole numbers among larger ones.
    Position,
}

pub fn find(catalog: &mut Catalog, labelling: Labelling, progress: &mut Progress) -> Result<Option<Found>, Error> {
    let found = match labelling {
        Labelling::Arrays => search(catalog, None, progress)?,
        Labelling::File(file) => search(catalog, Some(file), progress)?,
        Labelling::ClassPerFile | Labelling::ClassBlocks(_) | Labelling::None => None,
    };
    let labels = found.as_ref().map(|found| found.entry);
    settle_other_candidates(catalog, labelling, labels, progress)?;
    Ok(found)
}

/// A candidate that is not the labels may be a copy of them, or a feature.
fn settle_other_candidates(
    catalog: &mut Catalog,
    labelling: Labelling,
    labels: Option<usize>,
    progress: &mut Progress,
) -> Result<(), Error> {
    let layers = catalog.with_role(Role::Layer);
    let layer_files: HashSet<usize> = layers.iter().map(|&i| catalog.entries[i].file).collect();
    for index in (0..catalog.entries.len()).filter(|&index| Some(index) != labels) {
        let entry = &catalog.entries[index];
        if entry.chosen.role.is_some() || !entry.candidate {
            continue;
        }
        let (is_layer, element) = (entry.role == Role::Layer, entry.array.element);
        let in_labels_file = labelling == Labelling::File(entry.file) && layer_files.len() > 1;
        let is_spare_column =
            entry.is_column() && element.is_number() && entry.hint.is_none() && catalog.questions.is_empty();
        let is_feature = match entry.origin {
            Origin::Column { why: Apart::Perhaps, .. } if layer_files.contains(&entry.file) => true,
            _ => {
                !element.is_whole()
                    && (entry.array.shape.len() > 1
                        || layers.is_empty() && labels.is_some() && is_only_spare(catalog, entry))
            }
        };
        let may_be_copy = is_layer && entry.hint == Some(Hint::MaybeLabels);
        if is_layer && in_labels_file {
            catalog.entries[index].set(Role::Ignored, "in the labels file");
        } else if may_be_copy && catalog.read(index, |array| one_hot(array, GLIMPSE, progress))?.is_some() {
            catalog.entries[index].set(Role::Ignored, "labels that are not used");
        } else if is_spare_column && is_feature {
            catalog.entries[index].set(Role::Layer, "");
        }
    }
    Ok(())
}

/// Data of one dimension: nothing else is there but the labels.
fn is_only_spare(catalog: &Catalog, entry: &Entry) -> bool {
    catalog.entries.iter().all(|other| std::ptr::eq(other, entry) || other.role != Role::Ignored)
}

fn evidence(entry: &Entry) -> Evidence {
    match (entry.hint, entry.origin) {
        _ if entry.chosen.role == Some(Role::Labels) => Evidence::Chosen,
        (Some(Hint::Labels), _) => Evidence::Name,
        (Some(Hint::MaybeLabels | Hint::ClassNames), _) => Evidence::PartOfName,
        (_, Origin::Column { why: Apart::Perhaps, .. }) if entry.path.contains('/') => Evidence::Position,
        _ => Evidence::Shape,
    }
}

fn search(catalog: &mut Catalog, file: Option<usize>, progress: &mut Progress) -> Result<Option<Found>, Error> {
    let is_candidate = |entry: &Entry| entry.candidate && file.is_none_or(|file| entry.file == file);
    let candidates: Vec<usize> = (0..catalog.entries.len()).filter(|&i| is_candidate(&catalog.entries[i])).collect();
    let layers = catalog.with_role(Role::Layer);
    let counts: HashSet<u64> = layers.iter().flat_map(|&i| row_counts(&catalog.entries[i])).collect();
    let fits = |entry: &Entry| counts.is_empty() || counts.contains(&entry.array.rows());

    let mut contents = vec![0; catalog.files.len()];
    catalog.entries.iter().filter(|entry| entry.role != Role::Ids).for_each(|entry| contents[entry.file] += 1);

    let mut complaint = None;
    let mut misfit = None;
    for level in [Evidence::Chosen, Evidence::Name, Evidence::PartOfName, Evidence::Shape, Evidence::Position] {
        let (mut valid, mut of_tokens) = (Vec::new(), Vec::new());
        let is_of_tokens = |entry: &Entry| {
            let has_tokens = |shape: &[u64]| shape.windows(3).any(|axes| axes[..2] == entry.array.shape);
            entry.array.element.is_whole()
                && layers.iter().any(|&layer| has_tokens(&catalog.entries[layer].array.shape))
        };
        for &index in candidates.iter().filter(|&&i| evidence(&catalog.entries[i]) == level) {
            let entry = &catalog.entries[index];
            let is_whole_file = contents[entry.file] == 1
                && entry.array.shape.len() == 1
                && !matches!(entry.role, Role::ClassNames | Role::Ids);
            // These were surely meant as labels, so what is wrong with them is worth an error.
            let meant = level <= Evidence::Name || is_whole_file || file.is_some() && candidates.len() == 1;
            if !meant && !fits(entry) {
                continue;
            }
            match catalog.read(index, |array| as_labels(array, level == Evidence::Chosen, progress))? {
                Ok(cells) if meant && !fits(entry) => misfit = misfit.or(Some(Found { entry: index, cells })),
                Ok(cells) if meant || 2 * cells.values.len() <= cells.len() && cells.values.len() > 1 => {
                    valid.push(Found { entry: index, cells })
                }
                Err(LabelFlaw::AllDifferent)
                    if entry.array.element.is_text()
                        && !fits(entry)
                        && entry.hint == Some(Hint::Labels)
                        && level != Evidence::Chosen => {}
                Err(LabelFlaw::NotOneHot) if level == Evidence::Name && file.is_none() && is_of_tokens(entry) => {
                    of_tokens.push(index)
                }
                Err(flaw) if meant => {
                    complaint = complaint.or(Some(Error::Labels { array: catalog.describe(entry), flaw }))
                }
                _ => {}
            }
        }
        // A language model's dump has them, and serves the controller all the same.
        of_tokens.into_iter().for_each(|index| catalog.leave_out(index, "it labels each token, not each example"));
        // A short list such as `classes` names the classes.
        let names_classes = misfit.as_ref().filter(|misfit| level == Evidence::Name && misfit.cells.all_different());
        if let Some(names) = names_classes.map(|misfit| misfit.entry) {
            catalog.entries[names].set(Role::ClassNames, "names the classes");
            misfit = None;
        }
        if !valid.is_empty() {
            return decide(catalog, valid);
        }
        if misfit.is_some() || complaint.is_some() {
            break;
        }
    }
    match (misfit, complaint, file) {
        (Some(misfit), ..) => Ok(Some(misfit)),
        (_, Some(complaint), _) => Err(complaint),
        (.., Some(file)) => Err(Error::Unsuitable {
            subject: catalog.files[file].name.clone(),
            why: "it has no column or array with a class for each row".into(),
        }),
        _ => Ok(None),
    }
}

/// Among arrays with the same evidence.
fn decide(catalog: &mut Catalog, mut valid: Vec<Found>) -> Result<Option<Found>, Error> {
    let is_constant = |found: &Found| found.cells.values.len() == 1;
    if valid.iter().all(is_constant) {
        let classes: HashSet<&str> = valid.iter().map(|found| found.cells.get(0)).collect();
        // Files of one class each get an offer to read them so.
        if classes.len() > 1 {
            return Ok(None);
        }
        let flaw = LabelFlaw::OneClass(valid[0].cells.get(0).into());
        return Err(Error::Labels { array: catalog.describe(&catalog.entries[valid[0].entry]), flaw });
    }
    sort_by_key(&mut valid, |found| (is_constant(found), !catalog.entries[found.entry].array.element.is_text()));
    let layer_files: HashSet<usize> = catalog.with_role(Role::Layer).iter().map(|&i| catalog.entries[i].file).collect();
    let first = &catalog.entries[valid[0].entry];
    let mut rivals: Vec<&Found> = vec![&valid[0]];
    for found in &valid[1..] {
        let entry = &catalog.entries[found.entry];
        let in_step = |path: &str| crate::names::checkpoint_marker(path).map(|marker| marker.rest);
        let is_counterpart = entry.file != first.file
            && layer_files.contains(&entry.file)
            && layer_files.contains(&first.file)
            && catalog.inner_path(entry) == catalog.inner_path(first)
            || in_step(&entry.path).is_some_and(|rest| Some(rest) == in_step(&first.path));
        match valid[0].cells.first_difference(&found.cells) {
            Some(row) if is_counterpart => {
                let (one, other) = (catalog.describe(first), catalog.describe(entry));
                let rows = [valid[0].cells.len(), found.cells.len()];
                return Err(match rows[0] == rows[1] {
                    true => Error::Disagreement { what: "labels", one, other, row },
                    false => Error::OtherExamples { one, other, rows },
                });
            }
            // Codes are given in order of appearance, so equal codes mean the same classes under other names.
            _ if is_constant(found) || rivals.iter().any(|rival| rival.cells.codes == found.cells.codes) => {}
            _ => rivals.push(found),
        }
    }
    if rivals.len() > 1 {
        let answer = |found: &&Found| {
            let entry = &catalog.entries[found.entry];
            let text = format!("{}, with {} classes", catalog.describe(entry), found.cells.values.len());
            Answer { text, choice: Choice::Role { array: entry.name.clone(), role: Role::Labels } }
        };
        let answers = rivals.iter().map(answer).collect();
        catalog.questions.push(Question { text: "Which of these are the labels?".into(), answers });
        valid.iter().for_each(|found| catalog.entries[found.entry].set(Role::Ignored, "may be the labels"));
        return Ok(None);
    }
    valid.iter().for_each(|found| catalog.entries[found.entry].set(Role::Ignored, "the same labels again"));
    let found = valid.swap_remove(0);
    let entry = &mut catalog.entries[found.entry];
    let how = if entry.is_column() { "" } else { ", from one-hot rows" };
    entry.set(Role::Labels, format!("{} classes{how}", found.cells.values.len()));
    if evidence(entry) >= Evidence::Shape && entry.path.contains('/') {
        let name = catalog.describe(&catalog.entries[found.entry]);
        catalog.notes.push(format!("Nothing is named as labels; {name} is taken for them, by its values."));
    }
    Ok(Some(found))
}

/// Fractions count as classes only if the user insists, and if they repeat.
fn as_labels(array: &Array, insisted: bool, progress: &mut Progress) -> Result<Result<Arc<Cells>, LabelFlaw>, Fault> {
    if array.row_len() > 1 {
        let cells = match one_hot(array, GLIMPSE, progress)? {
            Some(_) => one_hot(array, u64::MAX, progress)?,
            None => None,
        };
        return Ok(cells.map(Arc::new).ok_or(LabelFlaw::NotOneHot));
    }
    let is_fraction = |value: f64| !value.is_nan() && value.fract() != 0.0;
    let mut fraction = None;
    if !array.element.is_text() && !array.element.is_whole() {
        array.read(&array.first_rows(u64::MAX)?, progress, &mut |_, values| {
            fraction = fraction.or(Some(values[0]).filter(|&value| is_fraction(value)));
        })?;
    }
    let measurements = fraction.map(|value| LabelFlaw::Measurements(format!("{}", value as f32)));
    let cells = match measurements {
        Some(flaw) if !insisted => return Ok(Err(flaw)),
        _ => array.cells(progress)?,
    };
    let missing = cells.iter().position(str::is_empty);
    Ok(match (missing, measurements) {
        (Some(row), _) => Err(LabelFlaw::Missing(row)),
        (_, Some(flaw)) if 2 * cells.values.len() > cells.len() => Err(flaw),
        _ if cells.all_different() && cells.len() > FEW_ROWS => Err(LabelFlaw::AllDifferent),
        _ => Ok(cells),
    })
}

/// The place of the 1 in each of the first rows, if all else is 0.
fn one_hot(array: &Array, most_rows: u64, progress: &mut Progress) -> Result<Option<Cells>, Fault> {
    let mut cells = Some(Cells::default());
    array.read(&array.first_rows(most_rows)?, progress, &mut |_, values| {
        let mut hot = values.iter().enumerate().filter(|&(_, &value)| value != 0.0);
        match (&mut cells, hot.next(), hot.next()) {
            (Some(cells), Some((class, 1.0)), None) => cells.push(&class.to_string()),
            _ => cells = None,
        }
    })?;
    Ok(cells)
}

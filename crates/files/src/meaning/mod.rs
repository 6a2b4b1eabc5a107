//! From named arrays to a labelled data set, by names, shapes and the user's choices.

mod accuracy;
mod catalog;
mod choices;
mod classes;
mod companions;
mod gather;
mod groups;
mod labels;
mod layers;
mod layout;
mod order;
mod per_file;
mod roles;
mod rows;
mod stacking;

use crate::dataset::Dataset;
use crate::error::{Error, listed};
use crate::formats::{Apart, Origin};
use crate::limits;
use crate::progress::Progress;
use crate::source::Input;
use catalog::{Catalog, Entry};
use choices::Labelling;
use eulerscope_types::{Answer, Choice, Reading, Role};

pub fn understand(inputs: &[Input], choices: &[Choice], progress: &mut Progress) -> Result<Dataset, Error> {
    match as_chosen(inputs, choices, progress) {
        Err(cause) if cause.is_of_labels() && choices::may_drop_labels(choices) => {
            let unlabelled = [choices, &[Choice::NoLabels]].concat();
            let mut dataset = as_chosen(inputs, &unlabelled, &mut progress.aside())?;
            let note = format!("The labels are left out: {}.", cause.to_string().trim_end_matches('.'));
            dataset.reading.notes.insert(0, note);
            Ok(dataset)
        }
        outcome => outcome,
    }
}

fn as_chosen(inputs: &[Input], choices: &[Choice], progress: &mut Progress) -> Result<Dataset, Error> {
    let mut catalog = gather::catalog(inputs, choices, &mut progress.part(0, 9, 10))?;
    let progress = &mut progress.aside();
    let labelling = choices::apply(&mut catalog, choices)?;
    roles::assign(&mut catalog, labelling);
    let found = labels::find(&mut catalog, labelling, progress)?;
    let rows = rows::settle_rows(&mut catalog, labelling, found.as_ref())?;
    if let Some(found) = &found {
        groups::leave_out_other_groups(&mut catalog, found, progress)?;
    }
    let mut drafts = layers::draft(&mut catalog, rows, progress)?;
    let mut labels = found.map(|found| found.cells);
    match (labelling, rows) {
        (Labelling::ClassPerFile, _) => labels = Some(per_file::join_files(&catalog, &mut drafts)?.into()),
        (Labelling::ClassBlocks(count), Some(rows @ 1..)) => labels = Some(classes::blocks(count, rows)?.into()),
        _ => {}
    }
    let rows = labels.as_ref().map_or(rows.unwrap_or(0) as usize, |labels| labels.len());
    // A user who has ignored every array must still be able to undo that.
    let by_choice = catalog.entries.iter().any(|entry| entry.chosen.role.is_some());
    if drafts.is_empty() && labels.is_none() && catalog.questions.is_empty() && !by_choice {
        return Err(nothing_usable(&catalog));
    }
    limits::ARRAYS.check(drafts.len() as u64).map_err(|fault| fault.in_file(&drafts[0].layer.parts[0].file))?;
    let (infos, layers) = order::arrange(&catalog, drafts, choices)?;

    let classes = labels.map(|labels| classes::Classes::new(&mut catalog, &labels, progress)).transpose()?;
    let accuracies = accuracy::of_files(&catalog, progress)?;
    let confusion = companions::confusion(&mut catalog, classes.as_ref(), progress)?;
    let ids = companions::ids(&mut catalog, rows, progress)?;
    groups::note_pooled_rows(&mut catalog, rows, progress)?;
    note_columns_apart(&mut catalog);
    let unlabelled = classes.is_none() && !layers.is_empty();
    let reading = Reading {
        saved: None,
        arrays: catalog.entries.iter().map(|entry| entry.info(&catalog)).collect(),
        label_offers: if unlabelled { label_offers(&catalog, rows as u64) } else { Vec::new() },
        classes: classes.as_ref().map_or_else(Vec::new, |classes| classes.infos.clone()),
        files: catalog.files,
        layers: infos,
        rows,
        questions: catalog.questions,
        notes: catalog.notes,
    };
    Ok(Dataset { reading, layers, labels: classes.map(|classes| classes.of_row), confusion, ids, accuracies })
}

/// A numeric column that is missing from the features changes the result, so it is never left out in silence.
fn note_columns_apart(catalog: &mut Catalog) {
    let has_features = |file| catalog.entries.iter().any(|entry| entry.file == file && entry.role == Role::Layer);
    let is_apart = |entry: &&Entry| {
        let is_guess = entry.role == Role::Ignored && entry.chosen.role.is_none() && entry.hint.is_none();
        let is_numeric_column = matches!(entry.origin, Origin::Column { why, .. } if why != Apart::Index)
            && entry.array.element.is_number();
        is_guess && is_numeric_column && has_features(entry.file)
    };
    let apart = listed(catalog.entries.iter().filter(is_apart).map(|entry| &entry.name));
    if !apart.is_empty() {
        catalog.notes.push(format!("Not among the features: {apart}. The role “layer” adds a column to them."));
    }
}

fn nothing_usable(catalog: &Catalog) -> Error {
    let arrays = catalog.entries.iter().map(|entry| format!("{} ({})", catalog.describe(entry), entry.explanation));
    let why = match (&catalog.entries[..], &catalog.notes[..]) {
        ([], []) if catalog.files.is_empty() => "No file was given.".into(),
        ([], []) => format!("There are no arrays in {}.", listed(catalog.files.iter().map(|file| &file.name))),
        ([], notes) => notes.join(" "),
        _ => format!("There is only {}.", listed(arrays)),
    };
    Error::NothingUsable { why }
}

fn label_offers(catalog: &Catalog, rows: u64) -> Vec<Answer> {
    let mut offers = Vec::new();
    if let Some(holder) = per_file::could_be_classes(catalog) {
        offers.push(Answer { text: format!("Each {holder} is one class"), choice: Choice::ClassPerFile });
    }
    let counts = (2..=10).filter(|&count| rows.is_multiple_of(count) && rows >= 2 * count);
    offers.extend(counts.map(|count| Answer {
        text: format!("{count} classes, in blocks of {} consecutive rows", rows / count),
        choice: Choice::ClassBlocks(count as usize),
    }));
    offers
}

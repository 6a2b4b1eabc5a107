//! Handing the user's choices to the arrays that they name.

use super::catalog::{Catalog, Entry, spoken_shape};
use crate::error::{Error, listed};
use crate::names;
use eulerscope_types::{Choice, Role, base_name, name_of};

/// Where the labels come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labelling {
    /// From the arrays that the user gave that role, or else from whichever fits.
    Arrays,
    File(usize),
    ClassPerFile,
    ClassBlocks(usize),
    None,
}

pub fn apply(catalog: &mut Catalog, choices: &[Choice]) -> Result<Labelling, Error> {
    let mut labelling = Labelling::Arrays;
    for (when, choice) in choices.iter().enumerate() {
        let new = match choice {
            Choice::LabelsFile(name) => Some(Labelling::File(file_named(catalog, name)?)),
            Choice::NoLabels => Some(Labelling::None),
            Choice::ClassPerFile => Some(Labelling::ClassPerFile),
            Choice::ClassBlocks(count) => Some(Labelling::ClassBlocks(*count)),
            Choice::Role { role: Role::Labels, .. } => Some(Labelling::Arrays),
            _ => None,
        };
        if let Some(new) = new {
            labelling = new;
            for entry in &mut catalog.entries {
                entry.chosen.role.take_if(|role| *role == Role::Labels);
            }
        }
        let array = match choice {
            Choice::Role { array, .. } => Some(array),
            Choice::Layout { array, .. } | Choice::Reduction { array, .. } | Choice::Scaling { array, .. } => {
                array.as_ref()
            }
            _ => continue,
        };
        for entry in arrays_named(catalog, array)? {
            match *choice {
                Choice::Role { role, .. } => give_role(entry, role, when)?,
                Choice::Layout { layout, .. } => entry.chosen.layouts.push((layout, array.is_some())),
                Choice::Reduction { reduction, .. } => entry.chosen.reduction = Some(reduction),
                Choice::Scaling { scaling, .. } => entry.chosen.scaling = scaling,
                _ => {}
            }
        }
    }
    Ok(labelling)
}

/// Labels that the user named are never dropped.
pub fn may_drop_labels(choices: &[Choice]) -> bool {
    let names_labels =
        |choice: &Choice| matches!(choice, Choice::LabelsFile(_) | Choice::Role { role: Role::Labels, .. });
    choices.contains(&Choice::OptionalLabels) && !choices.iter().any(names_labels)
}

fn give_role(entry: &mut Entry, role: Role, when: usize) -> Result<(), Error> {
    let possible = entry.possible_roles();
    if !possible.contains(&role) {
        let (shape, element) = (spoken_shape(&entry.array.shape), entry.array.element);
        let why = format!("as {shape} values of {element}, its role can be {}", listed(possible.iter().map(name_of)));
        return Err(Error::Unsuitable { subject: entry.name.clone(), why });
    }
    (entry.chosen.role, entry.chosen.when) = (Some(role), when);
    Ok(())
}

fn file_named(catalog: &Catalog, name: &str) -> Result<usize, Error> {
    let names = || catalog.files.iter().map(|file| file.name.as_str());
    let found = names().position(|own| own == name).or_else(|| names().position(|own| ends_with_path(own, name)));
    found.ok_or_else(|| no_such("file", name, names()))
}

/// `fc1` stands for `epoch_0/fc1` and `epoch_1/fc1` alike, unless an array has just that name.
fn arrays_named<'a>(catalog: &'a mut Catalog, name: Option<&String>) -> Result<Vec<&'a mut Entry>, Error> {
    let Some(name) = name else { return Ok(catalog.entries.iter_mut().collect()) };
    let exact = catalog.entries.iter().any(|entry| entry.name == *name);
    let is_named = |entry: &Entry| if exact { entry.name == *name } else { answers_to(entry, name) };
    if !catalog.entries.iter().any(is_named) {
        return Err(no_such("array", name, catalog.entries.iter().map(|entry| entry.name.as_str())));
    }
    Ok(catalog.entries.iter_mut().filter(|entry| is_named(entry)).collect())
}

pub fn answers_to(entry: &Entry, name: &str) -> bool {
    let without_checkpoint =
        || names::checkpoint_marker(&entry.path).is_some_and(|marker| base_name(&marker.rest) == name);
    entry.name == name || ends_with_path(&entry.path, name) || without_checkpoint()
}

fn ends_with_path(path: &str, ending: &str) -> bool {
    path.strip_suffix(ending).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

pub fn no_such<'a>(kind: &'static str, name: &str, names: impl Iterator<Item = &'a str>) -> Error {
    let names: Vec<&str> = names.collect();
    let names = match names[..] {
        [] => "are none".into(),
        [only] => format!("is only {only}"),
        _ => format!("are {}", listed(names)),
    };
    Error::NoSuchName { kind, name: name.into(), names }
}

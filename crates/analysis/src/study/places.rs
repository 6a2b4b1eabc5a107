//! Which files belong to which row of the table.

use super::{Member, ModelTable, Sweep};
use crate::saved::is_saved;
use crate::{Error, Input};
use eulerscope_types::{Roster, SAVED_EXTENSION, base_name};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A row and a file may differ in these. Any other ending is part of a name, as in `decay_0.1`.
const EXTENSIONS: [&str; 13] =
    ["npz", "npy", "pt", "pth", "pkl", "pickle", "safetensors", "parquet", "csv", "tsv", "txt", "bin", "eulerscope"];

type Path<'a> = Vec<&'a str>;

fn steps(name: &str) -> Path<'_> {
    name.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | "..")).collect()
}

/// Without its extension.
fn path(name: &str) -> Path<'_> {
    let mut path = steps(name);
    if let Some(last) = path.last_mut() {
        *last = last.rsplit_once('.').filter(|(_, end)| EXTENSIONS.contains(end)).map_or(last, |(stem, _)| stem);
    }
    path
}

pub fn is_hidden(name: &str) -> bool {
    base_name(name).starts_with('.')
}

fn result_stem(cell: &str) -> String {
    path(cell).join("_")
}

impl Member {
    /// That of its file in a campaign's folder.
    pub fn result_name(&self) -> String {
        result_stem(&self.name) + SAVED_EXTENSION
    }
}

/// Each file and each folder, by its last name, with the places of its files among the inputs.
pub struct Places<'a>(HashMap<&'a str, BTreeMap<Path<'a>, Vec<usize>>>);

impl<'a> Places<'a> {
    pub fn of(inputs: impl Iterator<Item = (usize, &'a Input)>) -> Self {
        let mut places = HashMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (place, input) in inputs {
            let path = path(&input.name);
            for end in 0..path.len() {
                places.entry(path[end]).or_default().entry(path[..=end].to_vec()).or_default().push(place);
            }
        }
        Self(places)
    }

    pub fn may_hold(&self, cell: &str) -> bool {
        path(cell).last().is_some_and(|last| self.0.contains_key(last)) || self.0.contains_key(&*result_stem(cell))
    }

    /// For each cell, its place, or why that is in doubt. A cell is a path from the table's `folder`. Failing that, it
    /// may have more or fewer folders before it, since a drop loses them.
    fn assign(&self, cells: &[String], folder: &[&str]) -> Vec<Result<Found<'_>, String>> {
        let named = |last: Option<&str>| last.and_then(|last| self.0.get(last)).into_iter().flatten();
        let exactly = |cell: &String| {
            let whole = [folder, &path(cell)].concat();
            named(path(cell).last().copied()).find(|(place, _)| **place == whole)
        };
        let taken: HashSet<&Path> = cells.iter().filter_map(exactly).map(|(place, _)| place).collect();
        let fitting = |cell: &String| {
            let (own, stem) = (path(cell), result_stem(cell));
            let alike = named(own.last().copied()).filter(|(place, _)| {
                place.ends_with(&own) || own.ends_with(place.strip_prefix(folder).unwrap_or(place))
            });
            let others = alike.chain(named(Some(&*stem).filter(|_| own.len() > 1)));
            exactly(cell).map_or_else(|| others.filter(|(place, _)| !taken.contains(place)).collect(), |one| vec![one])
        };
        let fitting: Vec<Vec<_>> = cells.iter().map(fitting).collect();
        let claims = fitting.iter().flatten().counts_by(|&(place, _)| place);
        let only = |(cell, places): (&String, &Vec<(&Path, _)>)| match places[..] {
            [] => Ok(Found::default()),
            [(place, files)] if claims[place] == 1 => Ok(Found { steps: place.len(), files: Vec::as_slice(files) }),
            [(place, _)] => {
                Err(format!("{} may be {cell} or another row. Give the folder that holds them.", place.join("/")))
            }
            [(one, _), (other, _), ..] => {
                Err(format!("The row {cell} may be {} or {}.", one.join("/"), other.join("/")))
            }
        };
        cells.iter().zip(&fitting).map(only).collect()
    }
}

/// A file or a folder.
#[derive(Default)]
struct Found<'a> {
    /// Of its path.
    steps: usize,
    files: &'a [usize],
}

impl Found<'_> {
    /// Of files that differ only in their extensions, the one that the `cell` spells out.
    fn narrowed(self, cell: &str, inputs: &[Input]) -> Self {
        let is_meant = |&&place: &&usize| steps(&inputs[place].name)[self.steps - 1..] == [base_name(cell)];
        Self { files: self.files.iter().find(is_meant).map_or(self.files, std::slice::from_ref), ..self }
    }
}

impl ModelTable {
    /// The names that the rows' results have in a campaign's folder.
    pub fn result_names(&self) -> impl Iterator<Item = String> {
        self.files().iter().map(|cell| result_stem(cell) + SAVED_EXTENSION)
    }

    /// The rows that have files among these, and the names of the others.
    fn members(&self, inputs: &[Input], files: &[usize]) -> Result<(Vec<Member>, Vec<String>), String> {
        let (cells, mut stems) = (self.files(), HashMap::new());
        for cell in cells.iter().filter(|cell| !cell.is_empty()) {
            if let Some(other) = stems.insert(result_stem(cell), cell) {
                return Err(format!(
                    "The rows {other} and {cell} name one model, or would share one result. Rename either."
                ));
            }
        }
        let kinds: (Vec<_>, Vec<_>) =
            files.iter().map(|&place| (place, &inputs[place])).partition(|file| is_saved(file.1));
        let (kinds, table) = ([kinds.0, kinds.1].map(|files| Places::of(files.into_iter())), steps(&self.name));
        let [saved, dumps] = kinds.each_ref().map(|places| places.assign(cells, &table[..table.len() - 1]));
        let (mut members, mut lacking) = (Vec::new(), Vec::new());
        for (row, (saved, dump)) in saved.into_iter().zip(dumps).enumerate() {
            let name = if cells[row].is_empty() { format!("row {}", row + 1) } else { cells[row].clone() };
            let dump = dump?.narrowed(&name, inputs);
            // Beside a dump, a saved result only spares the work.
            let saved = if dump.files.is_empty() { saved? } else { saved.unwrap_or_default() }.files.first().copied();
            if dump.files.is_empty() && saved.is_none() {
                lacking.push(name);
                continue;
            }
            // From the model's own name on, so that its result does not depend on what else was given.
            let renamed = |&place: &usize| Input {
                name: steps(&inputs[place].name)[dump.steps - 1..].join("/"),
                ..inputs[place].clone()
            };
            members.push(Member {
                name,
                row,
                cells: self.columns.iter().map(|column| column.cells[row].clone()).collect(),
                dump: dump.files.iter().map(renamed).collect(),
                labels: None,
                saved: saved.map(|place| inputs[place].clone()),
                places: dump.files.iter().copied().chain(saved).collect(),
            });
        }
        Ok((members, lacking))
    }
}

impl Sweep {
    /// Gives each row its dump, its saved result or both. The `labels` are for all the dumps; by default, so is a file
    /// without a row that is named `labels`.
    pub fn gather(table: Option<ModelTable>, inputs: &[Input], labels: Option<Input>) -> Result<Self, Error> {
        let name = table.as_ref().map(|table| table.name.clone());
        let mut files = Vec::from_iter(
            inputs.iter().positions(|input| Some(&input.name) != name.as_ref() && !is_hidden(&input.name)),
        );
        let found = table.as_ref().map(|table| table.members(inputs, &files)).transpose().map_err(Error::Refused)?;
        let (mut members, rows_without_file) = found.unwrap_or_default();
        let used: HashSet<usize> = members.iter().flat_map(|member| member.places.clone()).collect();
        files.retain(|place| !used.contains(place));
        let is_labels = |place: &usize| labels.is_none() && path(&inputs[*place].name).last() == Some(&"labels");
        let shared = files.iter().copied().filter(is_labels).min_by_key(|&place| steps(&inputs[place].name).len());
        files.retain(|&place| Some(place) != shared);
        let labels = labels.or(shared.map(|place| inputs[place].clone()));
        for member in &mut members {
            member.labels = labels.clone().map(|labels| Input { name: base_name(&labels.name).into(), ..labels });
            member.places.extend(shared);
        }
        let columns = table.iter().flat_map(|table| &table.columns);
        let roster = Roster {
            table: name,
            columns: columns.map(|column| (column.heading.clone(), column.role)).collect(),
            models: members.iter().map(|member| member.name.clone()).collect(),
            rows_without_file,
            files_without_row: files.iter().map(|&place| inputs[place].name.clone()).collect(),
        };
        Ok(Self { roster, members })
    }
}

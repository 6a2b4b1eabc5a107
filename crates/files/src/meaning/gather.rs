//! Opening the files, passing over strays, joining shards, and naming the arrays.

use super::catalog::{Catalog, Chosen, Entry};
use crate::PASSED_OVER;
use crate::array::Array;
use crate::error::{Error, Fault, listed};
use crate::formats::{self, Origin, Stored, join_path};
use crate::limits;
use crate::names::{self, Hint};
use crate::progress::Progress;
use crate::sort::{sort_by, sort_by_key};
use crate::source::Input;
use eulerscope_types::{Choice, FileInfo, Role, base_name, counted};
use indexmap::IndexMap;

const DATA_EXTENSIONS: [&str; 12] =
    ["npy", "npz", "safetensors", "pt", "pth", "pkl", "pickle", "parquet", "csv", "tsv", "txt", "bin"];
const STRAY_EXTENSIONS: [&str; 21] = [
    "md", "rst", "py", "pyc", "ipynb", "sh", "r", "m", "jl", "json", "yaml", "yml", "toml", "ini", "cfg", "log", "out",
    "err", "html", "svg", "pbtxt",
];

pub fn catalog(inputs: &[Input], choices: &[Choice], progress: &mut Progress) -> Result<Catalog, Error> {
    let wanted = |column: &str| {
        choices
            .iter()
            .any(|choice| matches!(choice, Choice::Role { array, .. } if base_name(array) == base_name(column)))
    };
    let mut inputs: Vec<&Input> = inputs.iter().collect();
    sort_by(&mut inputs, |one, other| names::natural_order(stem(&one.name), stem(&other.name)));
    let total = inputs.iter().map(|input| input.source.size()).sum();
    let (mut catalog, mut contents, mut strays, mut done) = (Catalog::default(), Vec::new(), Vec::new(), 0);
    for input in &inputs {
        let (name, bytes) = (&input.name, input.source.size());
        let progress = &mut progress.part(done, bytes, total);
        done += bytes;
        let may_stray = inputs.len() > 1 && !choices.contains(&Choice::LabelsFile(name.clone()));
        if may_stray && is_stray(name) {
            strays.push(name);
            continue;
        }
        match formats::open(input, &wanted, progress) {
            Ok(file) => {
                catalog.notes.extend(file.notes.iter().map(|note| format!("{name}: {note}.")));
                catalog.files.push(FileInfo { name: name.clone(), format: file.format.into(), bytes });
                contents.push(file.arrays);
            }
            Err(fault) if may_stray && is_harmless(name, &fault, inputs.len()) => {
                catalog.notes.push(format!("{PASSED_OVER} {name}: {fault}."))
            }
            Err(fault) => return Err(fault.in_file(name)),
        }
    }
    if !strays.is_empty() {
        catalog.notes.push(format!("{PASSED_OVER} {}, by name: {}.", counted(strays.len(), "file"), listed(strays)));
    }

    catalog.stems = stems(&catalog.files);
    for (file, arrays) in contents.into_iter().enumerate() {
        let alone = arrays.len() == 1;
        for stored in arrays {
            let path = join_path(&catalog.stems[file], &stored.path);
            // A file's name speaks for its only array, and for the spare columns of a table of labels.
            let hint = match names::hint(&path) {
                _ if stored.captured.is_some() => None,
                hint if alone && (stored.path.is_empty() || stored.origin == Origin::Array) => hint,
                hint @ Some(Hint::Labels | Hint::Bookkeeping) if stored.path.is_empty() => hint,
                _ => names::hint(&stored.path),
            };
            catalog.entries.push(entry(path, file, stored, hint));
        }
        limits::ARRAYS.check(catalog.entries.len() as u64).map_err(|fault| fault.in_file(&catalog.files[file].name))?;
    }
    if !choices.contains(&Choice::ClassPerFile) {
        join_shards(&mut catalog);
    }
    let names = names::shortest_unique(&catalog.entries.iter().map(|entry| &*entry.path).collect::<Vec<_>>());
    catalog.entries.iter_mut().zip(names).for_each(|(entry, name)| entry.name = name);
    Ok(catalog)
}

fn entry(path: String, file: usize, Stored { array, origin, captured, .. }: Stored, hint: Option<Hint>) -> Entry {
    // Labels saved as a single row, as MATLAB's users have them.
    let as_column = array.index(0).filter(|_| hint == Some(Hint::Labels) && matches!(array.shape[..], [1, _]));
    Entry {
        name: String::new(),
        path,
        file,
        array: as_column.unwrap_or(array),
        origin,
        captured,
        hint,
        chosen: Chosen::default(),
        role: Role::Ignored,
        candidate: false,
        layout: None,
        possible_layouts: Vec::new(),
        reduction: None,
        explanation: String::new(),
    }
}

/// A name such as `layer1.0` has no extension.
fn extension(name: &str) -> Option<&str> {
    let (stem, extension) = base_name(name).rsplit_once('.')?;
    (!stem.is_empty() && extension.starts_with(char::is_alphabetic)).then_some(extension)
}

fn stem(name: &str) -> &str {
    extension(name).map_or(name, |extension| &name[..name.len() - extension.len() - 1])
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    extension(name).is_some_and(|own| extensions.iter().any(|known| known.eq_ignore_ascii_case(own)))
}

fn is_stray(name: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with('.') && !matches!(part, "." | "..") || part.starts_with("__");
    let is_prose = names::has_word(base_name(name), "readme license licence requirements makefile notes log");
    let in_hidden_folder = name
        .split('/')
        .any(|part| is_hidden(part) && (part == base_name(name) || names::has_word(part, "git macosx pycache ipynb")));
    in_hidden_folder
        || has_extension(name, &STRAY_EXTENSIONS)
        || is_prose && (extension(name).is_none() || has_extension(name, &["txt"]))
}

/// A damaged data file is never passed over, since the result would then be missing a part.
fn is_harmless(name: &str, fault: &Fault, files: usize) -> bool {
    match fault {
        // Unless there are layers and labels besides, the user took it for activations.
        Fault::Model(_) => {
            files > 2 || files > 1 && name.contains('/') && names::has_word(base_name(name), "model weights")
        }
        Fault::Foreign(_) | Fault::Unknown | Fault::Empty | Fault::NoRows | Fault::Line { .. } => {
            !has_extension(name, &DATA_EXTENSIONS) && names::hint(stem(name)).is_none()
        }
        _ => false,
    }
}

fn stems(files: &[FileInfo]) -> Vec<String> {
    let first = files.first().map_or("", |file| &file.name);
    let folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    let shared =
        folders.into_iter().find(|folder| files.iter().all(|file| file.name.starts_with(folder))).map_or(0, str::len);
    let mut counts = IndexMap::<&str, usize>::new();
    files.iter().for_each(|file| *counts.entry(stem(&file.name)).or_default() += 1);
    files
        .iter()
        .map(|file| if counts[stem(&file.name)] > 1 { &file.name } else { stem(&file.name) }[shared..].into())
        .collect()
}

/// Arrays such as `batch_0/fc1`, `batch_1/fc1`, … are one array.
fn join_shards(catalog: &mut Catalog) {
    let mut groups = IndexMap::<String, Vec<(u64, usize)>>::new();
    for (index, entry) in catalog.entries.iter().enumerate() {
        let is_whole = matches!(entry.hint, Some(Hint::ClassNames | Hint::LayerNames | Hint::Confusion))
            || catalog.is_capture(entry.file);
        if let Some(marker) = names::shard_marker(&entry.path).filter(|_| !is_whole) {
            groups.entry(marker.rest).or_default().push((marker.number, index));
        }
    }
    let mut absorbed = vec![false; catalog.entries.len()];
    let mut joined = Vec::new();
    for (rest, mut shards) in groups {
        sort_by_key(&mut shards, |&shard| shard);
        let consecutive =
            shards.len() > 1 && shards[0].0 <= 1 && shards.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
        let parts: Vec<Array> = shards.iter().map(|&(_, index)| catalog.entries[index].array.clone()).collect();
        if let Some(array) = Array::joined(&parts).filter(|_| consecutive) {
            shards[1..].iter().for_each(|&(_, index)| absorbed[index] = true);
            let first = &mut catalog.entries[shards[0].1];
            first.path = if rest.is_empty() { "features".into() } else { rest };
            first.array = array;
            joined.push(format!("{} ({})", first.path, counted(shards.len(), "part")));
        }
    }
    if !joined.is_empty() {
        catalog.notes.push(format!("Numbered parts are joined, one after the other: {}.", listed(joined)));
        let mut absorbed = absorbed.into_iter();
        catalog.entries.retain(|_| absorbed.next() == Some(false));
    }
}

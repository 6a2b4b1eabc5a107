//! From paths to an open session.

use crate::args::ReadingFlags;
use crate::front::Front;
use anyhow::{Result, ensure};
use eulerscope_analysis::saved::is_saved;
use eulerscope_analysis::{Input, Session};
use eulerscope_types::Choice;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Opened {
    pub session: Session,
    /// The files that were read, without a folder's strays.
    pub inputs: Vec<(PathBuf, Input)>,
    /// For each path that was given, the names of its files.
    pub files: Vec<Vec<String>>,
}

/// Files are named from the folder that holds all that was `given`, as if dropped on the page together.
fn named(given: &[PathBuf], front: &dyn Front) -> Result<Vec<(PathBuf, String)>> {
    let on_disk = Vec::from_iter(given.iter().filter(|path| front.held(path).is_none()));
    let above = on_disk.iter().take(1).flat_map(|first| first.ancestors().skip(1));
    let mut shared = above.filter(|folder| on_disk.iter().all(|path| path.starts_with(folder)));
    let folder = shared.next().unwrap_or(Path::new(""));
    let mut named: Vec<(PathBuf, String)> = Vec::new();
    for start in given {
        if let Some(held) = front.held(start) {
            if named.iter().all(|(known, _)| known != start) {
                named.push((start.clone(), held.name));
            }
            continue;
        }
        for entry in WalkDir::new(start).follow_links(true).sort_by_file_name() {
            let path = entry?.into_path();
            if !path.is_dir() && named.iter().all(|(known, _)| *known != path) {
                let parts: Vec<_> = path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
                let name = parts.join("/");
                named.push((path, name));
            }
        }
    }
    Ok(named)
}

/// Every file at or under `paths`.
pub fn all(paths: &[PathBuf], front: &dyn Front) -> Result<Vec<Input>> {
    let given: Vec<PathBuf> = paths.iter().map(|path| located(path, front)).collect::<Result<_>>()?;
    named(&given, front)?.iter().map(|(path, name)| input(path, name, front)).collect()
}

fn input(path: &Path, name: &str, front: &dyn Front) -> Result<Input> {
    Ok(front.held(path).map_or_else(|| Input::from_path(path, name), Ok)?)
}

pub fn open(paths: &[PathBuf], arguments: &ReadingFlags, needs_labels: bool, front: &dyn Front) -> Result<Opened> {
    let given: Vec<PathBuf> = paths.iter().map(|path| located(path, front)).collect::<Result<_>>()?;
    let mut named = named(&given, front)?;
    let mut choices = Vec::from_iter((!needs_labels).then_some(Choice::OptionalLabels));
    if let Some(labels) = &arguments.labels {
        let path = located(labels, front)?;
        let known = named.iter().find(|(known, _)| *known == path).map(|(_, name)| name.clone());
        let name = known.unwrap_or_else(|| {
            let short = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let name = if named.iter().any(|(_, name)| *name == short) { path.display().to_string() } else { short };
            named.push_mut((path, name)).1.clone()
        });
        choices.push(Choice::LabelsFile(name));
    }
    choices.extend(arguments.choices.choices());
    let mut inputs = Vec::new();
    for (path, name) in &named {
        let input = input(path, name, front)?;
        // A folder of data may hold results that were saved from it.
        if is_saved(&input) {
            let advice = "Drop it on the page, check it with `eulerscope verify`, or add to it with --save.";
            ensure!(!given.contains(path), "{name} is a saved result, not data. {advice}");
        } else {
            inputs.push((path.clone(), input));
        }
    }
    let session = Session::open(&inputs.iter().map(|(_, input)| input.clone()).collect::<Vec<_>>(), &choices, front)?;
    inputs.retain(|(_, input)| session.reading().files.iter().any(|file| file.name == input.name));
    let files_of =
        |given: &PathBuf| named.iter().filter(|file| file.0.starts_with(given)).map(|file| file.1.clone()).collect();
    Ok(Opened { session, inputs, files: given.iter().map(files_of).collect() })
}

/// An absolute path. A link to a file keeps its own name, which may name a layer.
fn located(path: &Path, front: &dyn Front) -> Result<PathBuf> {
    if front.held(path).is_some() {
        return Ok(path.into());
    }
    let real = path.canonicalize().map_err(at(path))?;
    let absolute = std::path::absolute(path)?;
    Ok(match (absolute.parent(), absolute.file_name()) {
        (Some(folder), Some(name)) => folder.canonicalize()?.join(name),
        _ => real,
    })
}

/// Names the path in an error. It keeps its kind, by which Python chooses the exception.
pub fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

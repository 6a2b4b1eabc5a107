//! From paths to an open session.

use crate::args::ReadingFlags;
use anyhow::{Result, anyhow};
use eulerscope_analysis::{Input, Session, Watch};
use eulerscope_types::Choice;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The session, and for each of `paths` the names of its files there.
pub fn open(paths: &[PathBuf], arguments: &ReadingFlags, watch: &dyn Watch) -> Result<(Session, Vec<Vec<String>>)> {
    let given: Vec<PathBuf> = paths.iter().map(|path| located(path)).collect::<Result<_>>()?;
    // Files are named from the folder that holds all that was given, as if dropped on the page together.
    let mut shared = given[0].ancestors().skip(1).filter(|folder| given.iter().all(|path| path.starts_with(folder)));
    let folder = shared.next().unwrap_or(Path::new(""));
    let mut named: Vec<(PathBuf, String)> = Vec::new();
    for entry in given.iter().flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name()) {
        let path = entry?.into_path();
        if !path.is_dir() && named.iter().all(|(known, _)| *known != path) {
            let parts: Vec<_> = path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
            let name = parts.join("/");
            named.push((path, name));
        }
    }

    let mut choices = Vec::new();
    if let Some(labels) = &arguments.labels {
        let path = located(labels)?;
        let known = named.iter().find(|(known, _)| *known == path).map(|(_, name)| name.clone());
        let name = known.unwrap_or_else(|| {
            let short = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let name = if named.iter().any(|(_, name)| *name == short) { path.display().to_string() } else { short };
            named.push_mut((path, name)).1.clone()
        });
        choices.push(Choice::LabelsFile(name));
    }
    choices.extend(arguments.choices.choices());
    let inputs: Vec<Input> = named.iter().map(|(path, name)| Input::from_path(path, name)).collect::<Result<_, _>>()?;
    let files_of =
        |given: &PathBuf| named.iter().filter(|file| file.0.starts_with(given)).map(|file| file.1.clone()).collect();
    Ok((Session::open(&inputs, &choices, watch)?, given.iter().map(files_of).collect()))
}

/// An absolute path. A link to a file keeps its own name, which may name a layer.
fn located(path: &Path) -> Result<PathBuf> {
    let real = path.canonicalize().map_err(|error| anyhow!("{}: {error}", path.display()))?;
    let absolute = std::path::absolute(path)?;
    Ok(match (absolute.parent(), absolute.file_name()) {
        (Some(folder), Some(name)) => folder.canonicalize()?.join(name),
        _ => real,
    })
}

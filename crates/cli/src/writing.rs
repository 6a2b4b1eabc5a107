//! Writing a file whole or not at all.

use crate::inputs::at;
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Where a file will be written, with links followed.
pub fn target(path: &Path) -> Result<PathBuf> {
    ensure!(!path.exists() || path.is_file(), "{}: it is not a regular file.", path.display());
    let absolute = std::path::absolute(path)?;
    let in_folder = |_| {
        absolute
            .parent()
            .unwrap_or(&absolute)
            .canonicalize()
            .map(|folder| folder.join(path.file_name().unwrap_or_default()))
    };
    Ok(path.canonicalize().or_else(in_folder).map_err(at(path))?)
}

/// Leaves the old file or the new one, whatever happens.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = target(path)?;
    let partial = target.with_added_extension(format!("{}.part", std::process::id()));
    let write = || {
        let mut file = File::create(&partial)?;
        // A result that was kept private stays so.
        fs::metadata(&target).into_iter().try_for_each(|old| file.set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, &target)
    };
    Ok(write().inspect_err(|_| drop(fs::remove_file(&partial))).map_err(at(path))?)
}

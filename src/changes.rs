//! What a drop, a removal or a choice makes of the loaded data.

use crate::loaded::Loaded;
use eulerscope_types::{Choice, Dataset, FileKey, Reading, Role, SAVED_EXTENSION, SavedInfo, SourceFile};

/// A labelled file with more features than this is data in its own right.
const MOST_METADATA_COLUMNS: usize = 8;

#[derive(Clone, Debug)]
pub enum Change {
    /// Completes the data or replaces it, depending on what the files hold.
    Drop(Vec<FileKey>),
    Add(Vec<FileKey>),
    /// Removes the file of this name.
    Remove(String),
    Choose(Choice),
    ForgetChoices,
}

fn comes_from_a_drop(choice: &Choice) -> bool {
    matches!(choice, Choice::LabelsFile(_) | Choice::OptionalLabels)
}

impl Loaded {
    fn has(&self, role: Role) -> bool {
        self.reading.arrays.iter().any(|array| array.role == role)
    }

    fn has_layers(&self) -> bool {
        self.has(Role::Layer)
    }

    fn has_labels(&self) -> bool {
        self.has(Role::Labels) || !self.reading.classes.is_empty()
    }

    fn is_complete(&self) -> bool {
        self.has_layers() && self.has_labels()
    }

    fn features(&self) -> usize {
        self.reading.layers.iter().map(|layer| layer.features).sum()
    }

    /// A table of labels may have a few numeric columns too, and so look complete.
    fn is_described_by(&self, other: &Self) -> bool {
        let is_narrow = other.features() <= MOST_METADATA_COLUMNS && other.features() < self.features();
        is_narrow && !self.has_labels() && self.reading.rows == other.reading.rows
    }

    /// Whether the user has changed how the files are read. Dropping labels does not count.
    pub fn has_choices(&self) -> bool {
        !self.dataset.choices.iter().all(comes_from_a_drop)
    }

    /// The saved result, with those of its sources that are wanted, and with `more` in the place of their namesakes.
    fn saved_with(&self, is_wanted: impl Fn(&SourceFile) -> bool, more: &[FileKey]) -> Dataset {
        let sources = self.given_sources().filter(|(source, _)| is_wanted(source)).map(|(_, file)| file);
        let kept = self.saved_file().into_iter().chain(sources);
        let kept = kept.filter(|file| more.iter().all(|new| new.name != file.name));
        Dataset { files: kept.chain(more).cloned().collect(), choices: Vec::new() }
    }

    /// Closing a saved result leaves its sources, named and read as they were for it.
    fn saved_without(&self, saved: &SavedInfo, name: &str) -> Result<Dataset, String> {
        if name == saved.file {
            let choices = if saved.has_sources() { saved.choices.clone() } else { Vec::new() };
            Ok(Dataset { files: self.data_files(), choices })
        } else if self.given_sources().any(|(source, _)| source.name == name) {
            Ok(self.saved_with(|source| source.name != name, &[]))
        } else {
            Err(format!("{name} is not loaded: the saved result only describes it. Close that instead."))
        }
    }

    /// The data set without the files that are `unwanted`, and without the choices that name their contents.
    fn without(&self, unwanted: impl Fn(&str) -> bool) -> Dataset {
        let gone = |array: &String| self.reading.arrays.iter().any(|info| info.name == *array && unwanted(&info.file));
        let mut dataset = self.dataset.clone();
        // Stray files go too: the rail does not list them, so nobody could remove them.
        let is_listed = |name: &String| self.reading.files.iter().any(|file| file.name == *name);
        dataset.files.retain(|file| is_listed(&file.name) && !unwanted(&file.name));
        dataset.choices.retain(|choice| match choice {
            Choice::LabelsFile(file) => !unwanted(file),
            Choice::Role { array, .. } => !gone(array),
            Choice::Layout { array, .. } | Choice::Reduction { array, .. } | Choice::Scaling { array, .. } => {
                !array.as_ref().is_some_and(gone)
            }
            Choice::Order(layers) => {
                !self.reading.layers.iter().any(|layer| layers.contains(&layer.name) && gone(&layer.array))
            }
            Choice::NoLabels | Choice::OptionalLabels | Choice::ClassPerFile | Choice::ClassBlocks(_) => true,
            Choice::SkipBadRows(_) => true,
        });
        dataset
    }

    /// The data set with more files. A new file takes the place of an old one of its name.
    fn with(&self, files: &[FileKey]) -> Dataset {
        let mut dataset = self.without(|name| files.iter().any(|file| file.name == name));
        dataset.files.extend_from_slice(files);
        dataset
    }

    /// The data set with the labels of `dropped`, in place of any file that gave nothing else.
    fn relabelled_by(&self, dropped: &Self) -> Dataset {
        let roles_in =
            |name: &str, wanted| self.reading.arrays.iter().any(|info| info.file == name && info.role == wanted);
        let only_labels = |name: &str| roles_in(name, Role::Labels) && !roles_in(name, Role::Layer);
        let rest = Self { dataset: self.without(only_labels), reading: self.reading.clone() };
        let mut dataset = rest.with(&dropped.dataset.files);
        let labels = dropped.reading.arrays.iter().find(|array| array.role == Role::Labels);
        dataset.choices.extend(labels.map(|labels| Choice::LabelsFile(labels.file.clone())));
        dataset
    }
}

/// Applies `changes` in order. There are several when the user did not wait for one to finish. A change that
/// fails is passed over, unless it is the last.
pub async fn apply(
    loaded: &Loaded,
    changes: &[Change],
    open: &impl AsyncFn(Dataset) -> Result<Loaded, String>,
) -> Result<Loaded, String> {
    let Some((last, earlier)) = changes.split_last() else { return Ok(loaded.clone()) };
    let before = async || Box::pin(apply(loaded, earlier, open)).await.unwrap_or_else(|_| loaded.clone());
    let has_saved =
        |change: &Change| matches!(change, Change::Drop(files) | Change::Add(files) if names_a_saved(files));
    let dataset = match last {
        Change::Drop(files) | Change::Add(files) if loaded.saved_file().is_some() || changes.iter().any(has_saved) => {
            return with_saved(&before().await, files, open).await;
        }
        Change::Drop(files) => {
            let alone = open(Dataset { files: files.clone(), choices: Vec::new() }).await;
            match &alone {
                Ok(dropped) if dropped.is_complete() && earlier.is_empty() && loaded.is_described_by(dropped) => {
                    return open(loaded.relabelled_by(dropped)).await.or(alone);
                }
                Ok(dropped) if dropped.is_complete() || dropped.saved_file().is_some() => return alone,
                _ => {}
            }
            let before = before().await;
            match &alone {
                _ if before.dataset.files.is_empty() => return alone,
                Ok(dropped) if !dropped.has_layers() && dropped.has_labels() => before.relabelled_by(dropped),
                Ok(dropped) if !dropped.has_layers() => before.with(files),
                _ if before.is_complete() => return alone,
                // More layers join those that wait for labels, if they fit.
                Ok(_) if before.has_layers() => return open(before.with(files)).await.or(alone),
                _ => before.with(files),
            }
        }
        Change::Add(files) => before().await.with(files),
        Change::Remove(file) => match &before().await {
            before @ Loaded { reading: Reading { saved: Some(saved), .. }, .. } => before.saved_without(saved, file)?,
            before => before.without(|name| name == file),
        },
        Change::Choose(choice) => {
            let mut dataset = before().await.dataset;
            dataset.choices.push(choice.clone());
            dataset
        }
        Change::ForgetChoices => {
            let mut dataset = before().await.dataset;
            dataset.choices.retain(comes_from_a_drop);
            dataset
        }
    };
    if dataset.files.is_empty() { Ok(Loaded::default()) } else { open(dataset).await }
}

fn names_a_saved(files: &[FileKey]) -> bool {
    files.iter().any(|file| file.name.ends_with(SAVED_EXTENSION))
}

/// A saved result and its sources join, whichever comes first. Other data takes its place.
async fn with_saved(
    before: &Loaded,
    files: &[FileKey],
    open: &impl AsyncFn(Dataset) -> Result<Loaded, String>,
) -> Result<Loaded, String> {
    let plain = |files: Vec<FileKey>| open(Dataset { files, choices: Vec::new() });
    let awaits_sources = before.saved_file().is_some() && !names_a_saved(files);
    if awaits_sources
        && let Ok(joined) = open(before.saved_with(|_| true, files)).await
        && joined.given_sources().any(|(_, file)| files.contains(file))
    {
        return Ok(joined);
    }
    let alone = plain(files.into()).await?;
    let Some(saved) = &alone.reading.saved else {
        return match awaits_sources && !alone.has_layers() {
            true => Err("That is no source of the saved result, and it holds no activations.".into()),
            false => Ok(alone),
        };
    };
    let others = before.dataset.files.iter().filter(|&file| Some(file) != before.saved_file());
    let others: Vec<FileKey> = others.filter(|file| alone.file_named(&file.name).is_none()).cloned().collect();
    if saved.has_sources() || others.is_empty() {
        return Ok(alone);
    }
    let joined = plain([files, &others].concat()).await.ok();
    Ok(joined.filter(|joined| joined.reading.saved.as_ref().is_some_and(|saved| saved.has_sources())).unwrap_or(alone))
}

#[cfg(test)]
mod tests;

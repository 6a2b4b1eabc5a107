//! The table of models: which file it is, and what its columns hold.

use super::places::{self, Places};
use crate::{Error, Input};
use eulerscope_files::read_sheet;
use eulerscope_types::{ColumnRole, MAX_COLUMNS, MAX_LEVELS, MAX_MODELS, base_name};
use itertools::Itertools;

const EXTENSIONS: [&str; 4] = [".csv", ".tsv", ".txt", ".parquet"];
const MOST_BYTES: u64 = 4_000_000;
/// Dumps may be tables too, so only the likeliest files are read.
const TRIED: usize = 8;
/// A heading is told by its last word.
const FILE_WORDS: [&str; 5] = ["file", "filename", "path", "dump", "folder"];
const SEED_WORDS: [&str; 5] = ["seed", "replicate", "repeat", "repetition", "trial"];
const SCORE_WORDS: [&str; 14] = [
    "accuracy",
    "acc",
    "top1",
    "top5",
    "error",
    "err",
    "loss",
    "gap",
    "score",
    "f1",
    "auc",
    "perplexity",
    "ppl",
    "ece",
];
/// The squares of larger numbers would overflow.
const LARGEST_NUMBER: f64 = 1e100;

pub struct ModelTable {
    pub(super) name: String,
    pub(super) columns: Vec<Column>,
    /// The column that names the files.
    file: usize,
}

pub(super) struct Column {
    pub heading: String,
    pub role: ColumnRole,
    pub cells: Vec<String>,
}

/// A percentage counts as its number of points.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim_end_matches(['%', ' ']).parse().ok().filter(|value: &f64| value.abs() < LARGEST_NUMBER)
}

impl ModelTable {
    /// Whether a file of this name can be one.
    pub fn may_be(name: &str) -> bool {
        EXTENSIONS.iter().any(|extension| name.to_lowercase().ends_with(extension)) && !places::is_hidden(name)
    }

    /// The one of the `candidates` whose rows name some of the `inputs`, or else that has a column headed as files.
    pub fn among(
        candidates: &[Input],
        inputs: &[Input],
        roles: &[(String, ColumnRole)],
    ) -> Result<Option<Self>, Error> {
        let mut likely = Vec::from_iter(candidates.iter().filter(|input| Self::may_be(&input.name)));
        let is_alone = likely.len() == 1;
        likely.retain(|input| is_alone || input.source.size() <= MOST_BYTES);
        likely.sort_by_key(|Input { name, source }| {
            (!base_name(name).starts_with("models."), name.matches('/').count(), source.size())
        });
        let mut without_files = None;
        for input in likely.into_iter().take(TRIED) {
            let places = Places::of(inputs.iter().enumerate().filter(|(_, other)| other.name != input.name));
            match Self::read(input, &places, roles) {
                Ok(Some(table)) if table.files().iter().any(|cell| places.may_hold(cell)) => return Ok(Some(table)),
                Ok(table) => without_files = without_files.or(table),
                Err(error) if is_alone || base_name(&input.name).starts_with("models.") => return Err(error),
                Err(_) => {}
            }
        }
        Ok(without_files)
    }

    /// Each row's file or folder, as the table spells it.
    pub fn files(&self) -> &[String] {
        &self.columns[self.file].cells
    }

    fn read(input: &Input, places: &Places, roles: &[(String, ColumnRole)]) -> Result<Option<Self>, Error> {
        let name = input.name.clone();
        let too_large = || {
            let megabytes = MOST_BYTES / 1_000_000;
            Error::Refused(format!(
                "{name}: a table of models has at most {MAX_MODELS} rows, {MAX_COLUMNS} columns and {megabytes} MB."
            ))
        };
        if input.source.size() > MOST_BYTES {
            return Err(too_large());
        }
        let sheet = read_sheet(input, [MAX_MODELS, MAX_COLUMNS])?.ok_or_else(too_large)?;
        let given = |heading: &String| roles.iter().rfind(|(name, _)| name == heading).map(|&(_, role)| role);
        let names_files = |(heading, cells): &(String, Vec<String>)| {
            let is_headed = ends_in(heading, &FILE_WORDS);
            // A column of labels or of row numbers may hold a file's name by chance.
            let can_name = is_headed || cells.iter().all_unique() && cells.iter().any(|cell| number(cell).is_none());
            let found = cells.iter().filter(|cell| can_name && places.may_hold(cell)).count();
            match given(heading) {
                Some(role) => (role == ColumnRole::File, if role == ColumnRole::File { found } else { 0 }, false),
                None => (false, found, is_headed),
            }
        };
        let best = sheet.iter().map(names_files).enumerate().rev().max_by_key(|&(_, fit)| fit);
        let Some((file, _)) = best.filter(|(_, fit)| *fit != Default::default()) else { return Ok(None) };
        let mut columns: Vec<Column> = Vec::new();
        for (place, (heading, cells)) in sheet.into_iter().enumerate() {
            let role = match given(&heading) {
                _ if place == file => ColumnRole::File,
                Some(ColumnRole::File) | None => guess(&heading, &cells, &columns),
                Some(role) => role,
            };
            columns.push(Column { heading, role, cells });
        }
        Ok(Some(Self { name, columns, file }))
    }
}

fn ends_in(heading: &str, words: &[&str]) -> bool {
    let last = heading.split(|letter: char| !letter.is_alphanumeric()).rfind(|word| !word.is_empty());
    last.is_some_and(|last| words.iter().any(|word| word.eq_ignore_ascii_case(last)))
}

fn guess(heading: &str, cells: &[String], earlier: &[Column]) -> ColumnRole {
    let levels = cells.iter().unique().count();
    // A run that failed may have a word in place of its score.
    let is_numeric =
        2 * cells.iter().filter_map(|cell| number(cell)).count() > cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_seed = ends_in(heading, &SEED_WORDS) || heading.eq_ignore_ascii_case("random_state");
    let hardly_repeats = levels > MAX_LEVELS || levels > 2 && 2 * levels > cells.len();
    // As a count of parameters follows the width. No two models would differ in only one of the two.
    let renames = |other: &Column| {
        let distinct = [other.cells.iter().unique().count(), other.cells.iter().zip(cells).unique().count()];
        other.role == ColumnRole::Factor && distinct == [levels; 2]
    };
    let counts_rows = (0..2).any(|first| cells.iter().zip(first..).all(|(cell, row)| *cell == row.to_string()));
    match () {
        () if is_seed && levels < cells.len() => ColumnRole::Seed,
        // Seeds that never repeat would leave no match.
        () if is_seed => ColumnRole::Ignored,
        () if levels < 2 || counts_rows && levels > 2 => ColumnRole::Ignored,
        () if is_numeric && (hardly_repeats || ends_in(heading, &SCORE_WORDS)) => ColumnRole::Score,
        () if hardly_repeats || earlier.iter().any(renames) => ColumnRole::Ignored,
        () => ColumnRole::Factor,
    }
}

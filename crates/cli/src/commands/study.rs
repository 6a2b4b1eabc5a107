//! `eulerscope study`.

use crate::args::{FoldFlags, ReadingFlags, SettingFlags};
use crate::front::Front;
use crate::inputs::{self, at};
use crate::outcome::Outcome;
use crate::output::Text;
use crate::work::chosen_classes;
use crate::writing::{replace, target};
use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use eulerscope_analysis::Input;
use eulerscope_analysis::saved::is_saved;
use eulerscope_analysis::study::{Measures, Member, ModelTable, Recipe, Sweep};
use eulerscope_report::{Table, command_line, document, headline, study};
use eulerscope_types::{ColumnRole, Reading, StudyReport, StudyRequest, StudyScope, StudyState, counted, named};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// The table of models, then their files or folders [default: those that it names]; or a folder with both
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Say what a column holds: file, factor, seed, score or ignored; may be repeated
    #[arg(long, value_name = "NAME=ROLE", value_parser = column)]
    column: Vec<(String, ColumnRole)>,
    /// Study only this layer; may be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// The classes to compare [default: the 12 largest]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    classes: Vec<String>,
    /// Skip the mixup barcodes
    #[arg(long)]
    no_mixup: bool,
    /// Write each dump's saved result into this folder, and skip those that are there for the same files and settings
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Leave the clouds out of those results, which are then small, and need their sources to be verified
    #[arg(long, requires = "out")]
    no_clouds: bool,
    /// Only measure every Nth row of the table, from row K on
    #[arg(long, value_name = "K/N", requires = "out", conflicts_with = "report", value_parser = shard)]
    shard: Option<[usize; 2]>,
    /// Also write a self-contained HTML report
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    folds: FoldFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten, next_help_heading = "The test")]
    settings: SettingFlags,
}

fn column(text: &str) -> Result<(String, ColumnRole)> {
    let (name, role) = text.rsplit_once('=').context("write it as in width=factor")?;
    Ok((name.into(), named(role)?))
}

fn shard(text: &str) -> Result<[usize; 2]> {
    let (first, count) = text.split_once('/').context("write it as in 3/8")?;
    let [first, count] = [first.parse()?, count.parse()?];
    ensure!((1..=count).contains(&first), "K must be from 1 to N");
    Ok([first, count])
}

impl Arguments {
    fn request(&self, classes: Option<Vec<String>>) -> Result<StudyRequest> {
        let scope =
            StudyScope { columns: self.column.clone(), layers: self.layer.clone(), classes, mixup: !self.no_mixup };
        let settings = self.settings.over(self.folds.defaults());
        settings.check().and(scope.check()).map_err(anyhow::Error::msg)?;
        Ok(StudyRequest { scope, settings })
    }

    /// Only a model can tell a name with a comma from a list. A lone value is a list, since a study needs two classes.
    fn classes(&self, sweep: &Sweep, front: &dyn Front) -> Option<Vec<String>> {
        let is_in_doubt =
            self.classes.len() > 1 && self.classes.iter().any(|value| value.contains(',') || value.trim() != value);
        let choices = self.reading.choices.choices();
        let reading =
            sweep.members.iter().filter(|_| is_in_doubt).find_map(|member| member.reading(&choices, front).ok());
        chosen_classes(&self.classes, &reading.unwrap_or_default())
    }

    fn sweep(&self, front: &dyn Front) -> Result<Sweep> {
        let (first, mut inputs) = (&self.files[0], inputs::all(&self.files, front)?);
        let is_table = !first.is_dir() && ModelTable::may_be(&first.to_string_lossy());
        // The first file may as well be a dump in CSV.
        let find = |inputs: &[Input]| match is_table.then(|| ModelTable::among(&inputs[..1], inputs, &self.column)) {
            Some(Ok(Some(table))) => Ok(Some(table)),
            first => match ModelTable::among(inputs, inputs, &self.column)? {
                None => first.unwrap_or(Ok(None)),
                table => Ok(table),
            },
        };
        let mut table = find(&inputs)?;
        if let Some(alone) = table.as_ref().filter(|_| is_table && self.files.len() == 1) {
            let names = alone.files().iter().map(String::as_str).filter(|cell| !cell.is_empty()).chain(["labels"]);
            let beside = names.flat_map(|name| found_beside(first, name));
            // A finished model counts even where its dump has since been removed.
            let out = self.out.as_ref().filter(|_| self.shard.is_none());
            let results = alone.result_names().filter_map(|name| Some(out?.join(name))).filter(|path| path.is_file());
            inputs = inputs::all(&Vec::from_iter([first.clone()].into_iter().chain(beside).chain(results)), front)?;
            table = find(&inputs)?;
        }
        let labels =
            self.reading.labels.iter().map(|path| inputs::all(std::slice::from_ref(path), front)).next().transpose()?;
        let mut sweep = Sweep::gather(table, &inputs, labels.and_then(|mut files| files.pop()))?;
        for member in sweep.members.iter_mut().filter(|member| member.has_dump()) {
            if let Some(path) = self.out.as_ref().map(|folder| folder.join(member.result_name())) {
                member.saved = Input::from_path(path, member.result_name()).ok();
            }
        }
        sweep.check()?;
        let headings = Vec::from_iter(sweep.roster.columns.iter().map(|column| column.0.as_str()));
        for (name, _) in &self.column {
            ensure!(
                headings.contains(&name.as_str()),
                "There is no column \"{name}\". The columns are {}.",
                headings.join(", ")
            );
        }
        Ok(sweep)
    }

    /// A fault of the model leaves it out. One of the folder ends the run.
    fn measure(&self, member: &Member, recipe: &Recipe, front: &dyn Front) -> Result<Result<Measures, String>> {
        let result = member.result(recipe, front);
        let measures = result.as_ref().map_err(Clone::clone).and_then(|(saved, _)| Measures::of(saved, recipe.request));
        if let (Some(folder), Ok((saved, is_new)), Ok(_)) = (&self.out, result, &measures) {
            if is_new {
                replace(&folder.join(member.result_name()), &saved.to_bytes()?)?;
            }
            let done = match (is_new, &member.saved) {
                (true, None) => "measured",
                (true, Some(_)) => "measured again, since its earlier result is of another file or other settings",
                (false, _) => "finished earlier",
            };
            front.note(&format!("{}: {done}", member.name));
        }
        Ok(Measures::or_cause(measures)?)
    }
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let mut sweep = arguments.sweep(front)?;
    let request = arguments.request(arguments.classes(&sweep, front))?;
    arguments.report.as_deref().map(check_report).transpose()?;
    arguments.out.iter().try_for_each(|folder| fs::create_dir_all(folder).map_err(at(folder)))?;
    // A job that is handed one model's file knows that the others are elsewhere.
    let is_for_one = arguments.out.is_some() && arguments.files.len() > 1 && sweep.members.len() == 1;
    study::unmatched(&sweep.roster).iter().filter(|_| !is_for_one).for_each(|line| front.warn(line));
    if let Some([first, count]) = arguments.shard {
        sweep.members.retain(|member| member.row % count == first - 1);
    }
    let (choices, total) = (arguments.reading.choices.choices(), sweep.members.len());
    let recipe =
        Recipe { request: &request, choices: &choices, clouds: arguments.out.is_some() && !arguments.no_clouds };
    let mut measured = Vec::new();
    for (place, member) in sweep.members.iter().enumerate() {
        front.begin(&format!("{} ({}/{total})", member.name, place + 1), total - place - 1);
        measured.push(arguments.measure(member, &recipe, front)?);
    }
    let failures =
        sweep.members.iter().zip(&measured).filter_map(|(member, outcome)| Some((member, outcome.as_ref().err()?)));
    let failures = Vec::from_iter(failures.map(|(member, cause)| format!("{}: {cause}", member.name)));
    let failure = (!failures.is_empty())
        .then(|| anyhow!("{} could not be measured.\n{}", counted(failures.len(), "model"), failures.join("\n")));
    // One job of many has nothing to compare.
    if arguments.shard.is_some() || is_for_one {
        let report = StudyReport { roster: sweep.roster, settings: request.settings, ..StudyReport::default() };
        return Ok(Outcome::versioned(&report)?.failing(failure));
    }
    front.begin("comparing", 0);
    let report = sweep.compare(&measured, &request, front)?;
    front.show(Text::of(|out| text(&report, out)));
    let written = arguments.report.iter().try_for_each(|path| {
        let paths = arguments.files.iter().map(|path| path.display().to_string()).collect();
        let line = command_line::of_study(paths, &request)
            .options("labels", arguments.reading.labels.iter().map(|path| path.display()));
        let html = document::study_html(&report, &StudyState::default(), line.text(&Reading::default(), &choices));
        replace(path, html.map_err(anyhow::Error::msg)?.as_bytes())
    });
    let mut outcome = Outcome::versioned(&report)?;
    outcome.study = Some(report);
    Ok(outcome.failing(written.err().or(failure)))
}

/// The files of a row. A path from another machine loses its first folders until it fits.
fn found_beside(table: &Path, cell: &str) -> Vec<PathBuf> {
    let steps = Vec::from_iter(cell.trim_end_matches(['/', '\\']).split(['/', '\\']));
    let mut found = (0..steps.len()).map(|start| spelled_like(table.with_file_name(steps[start..].join("/"))));
    found.find(|paths| !paths.is_empty()).unwrap_or_default()
}

/// The path if it exists, or else those that differ from it in their extensions.
fn spelled_like(path: PathBuf) -> Vec<PathBuf> {
    if path.exists() {
        return vec![path];
    }
    let neighbours = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten().map(|entry| entry.path());
    neighbours.filter(|other| [path.file_name(), path.file_stem()].contains(&other.file_stem())).collect()
}

/// Before the work, which may be long. Any file of a sweep may be data, so only an earlier report is replaced.
fn check_report(path: &Path) -> Result<()> {
    let is_html = path.extension().is_some_and(|extension| extension == "html" || extension == "htm");
    let is_free = !target(path)?.exists() || is_html && !is_saved(&Input::from_path(path, "")?);
    ensure!(is_free, "{}: the report would overwrite a file that is no report.", path.display());
    Ok(())
}

fn text(report: &StudyReport, out: &mut Text) {
    let table = |out: &mut Text, table: Table| {
        if !table.rows.is_empty() {
            out.lines(["", &table.title]);
            out.report_table(&table);
        }
    };
    let of_role = |(title, role): (&str, ColumnRole)| {
        let names = Vec::from_iter(report.roster.columns.iter().filter(|one| one.1 == role).map(|one| one.0.as_str()));
        (!names.is_empty()).then(|| format!("{title}: {}", names.join(", ")))
    };
    let roles = [
        ("Factors", ColumnRole::Factor),
        ("Seeds", ColumnRole::Seed),
        ("Scores", ColumnRole::Score),
        ("Ignored", ColumnRole::Ignored),
    ];
    out.lines([study::extent(report)].into_iter().chain(roles.into_iter().filter_map(of_role)));
    out.lines(["", &headline(&study::finding(report), &report.settings)]);
    out.lines([report.notes.clone(), study::limits(report)].concat().iter().map(|note| format!("  {note}")));
    let contrasts = study::contrast_table(report);
    let key = contrasts.key;
    table(out, contrasts);
    table(out, study::score_table(report));
    for prediction in &report.predictions {
        table(out, Table { title: study::prediction_finding(prediction), ..study::fit_table(prediction) });
    }
    out.lines(["", key, "`--json` and `--report` have each pair, and the models that were matched."]);
}

//! What every analysis starts and ends with.

use crate::args::{Common, ReadingFlags};
use crate::commands::inspect;
use crate::inputs::{self, Opened};
use crate::keeping::Keeper;
use crate::output::{self, printable};
use crate::progress::Terminal;
use anyhow::{Result, bail};
use eulerscope_analysis::Session;
use eulerscope_types::{
    LayerReport, REPORT_VERSION, Reading, Report, Section, SeriesRequest, Settings, Task, labels_left_out,
};
use serde::Serialize;
use std::io;
use std::path::PathBuf;

pub struct Work {
    pub session: Session,
    pub terminal: Terminal,
    /// The layers are those that were named, or else all.
    pub request: SeriesRequest,
    /// For each path that was given, the names of its files.
    pub files: Vec<Vec<String>>,
    keeper: Keeper,
    json: bool,
}

/// By default, one for each core.
pub fn use_threads(count: Option<u16>) -> Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0).into()).build_global()?)
}

/// Opens the files and prints the notes on them. Fails if they cannot be analysed as they are.
pub fn open(paths: &[PathBuf], flags: &ReadingFlags, needs_labels: bool, terminal: &Terminal) -> Result<Opened> {
    let opened = match inputs::open(paths, flags, terminal) {
        Err(error) if !needs_labels && flags.labels.is_none() => {
            let mut unlabelled = flags.clone();
            unlabelled.choices.no_labels = true;
            let Ok(opened) = inputs::open(paths, &unlabelled, terminal) else { return Err(error) };
            terminal.clear();
            eprintln!("{}", printable(&labels_left_out(&error.to_string())));
            opened
        }
        opened => opened?,
    };
    terminal.clear();
    let reading = opened.session.reading();
    reading.notes.iter().for_each(|note| eprintln!("{}", printable(note)));
    let missing = inspect::missing(reading);
    let has_layers = reading.questions.is_empty() && !reading.layers.is_empty();
    if !missing.is_empty() && (needs_labels || !has_layers) {
        bail!(missing.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"));
    }
    Ok(opened)
}

impl Work {
    pub fn start(paths: &[PathBuf], common: &Common, defaults: Settings) -> Result<Self> {
        let settings = common.settings.over(defaults);
        settings.check().map_err(anyhow::Error::msg)?;
        use_threads(common.threads)?;
        let terminal = Terminal::new();
        let opened = open(paths, &common.reading, true, &terminal)?;
        let keeper = Keeper::start(&common.keep, Some(&opened), &terminal)?;
        let Opened { session, files, .. } = opened;
        let reading = session.reading();
        let request = SeriesRequest {
            layers: reading.layers_named(&common.layer),
            classes: chosen_classes(&common.classes, reading),
            settings,
        };
        Ok(Self { session, terminal, request, files, keeper, json: common.reading.json })
    }

    /// Puts a section in the report and the saved result, if they were asked for.
    pub fn keep(&mut self, section: impl FnOnce() -> Section) {
        self.keeper.keep(section);
    }

    /// The pairs or the triples of a layer, each with so many examples.
    pub fn family(&mut self, task: &Task, examples: usize) -> Result<LayerReport> {
        let section = self.session.section(task, &self.terminal)?;
        let (Section::Pairs { report, evidence, .. } | Section::Triples { report, evidence, .. }) = &section else {
            unreachable!("the task is one of pairs or triples")
        };
        let mut report = report.clone();
        for (test, evidence) in report.tests.iter_mut().zip(evidence) {
            test.examples =
                evidence.ranked().into_iter().take(examples).map(|place| evidence.example(test, place)).collect();
        }
        self.keep(|| section);
        Ok(report)
    }

    /// Analyses the layers one by one. Unless JSON is wanted, prints each as it finishes.
    pub fn each_layer<T>(
        &mut self,
        mut analyse: impl FnMut(&mut Self, &str) -> Result<T>,
        print: impl Fn(&T) -> io::Result<()>,
    ) -> Result<Vec<T>> {
        let (names, mut results) = (self.request.layers.clone(), Vec::new());
        for (place, name) in names.iter().enumerate() {
            self.terminal.begin(&format!("{name} ({}/{})", place + 1, names.len()), names.len() - place - 1);
            let result = results.push_mut(analyse(self, name)?);
            self.show(|| print(result))?;
        }
        Ok(results)
    }

    /// Prints text, unless JSON is wanted.
    pub fn show(&self, print: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.terminal.clear();
        if self.json {
            return Ok(());
        }
        // A reader that has had enough, such as `head`, does not call off the files.
        print().or_else(|error| match error.kind() {
            io::ErrorKind::BrokenPipe if self.keeper.is_wanted() => Ok(()),
            _ => Err(error),
        })
    }

    /// Writes the files, and prints the JSON or the `key` to the text. Fails if every part has an error.
    pub fn finish<'a>(
        &mut self,
        findings: impl Serialize,
        errors: impl Iterator<Item = &'a Option<String>>,
        key: &[&str],
    ) -> Result<()> {
        let all_errors = errors.map(|error| error.as_deref().map(printable)).collect::<Option<Vec<_>>>();
        // The findings are printed even if the files cannot be written.
        let written =
            if all_errors.is_none() { self.keeper.write(Some(&mut self.session), &self.terminal) } else { Ok(()) };
        self.terminal.clear();
        if self.json {
            output::json(&Report { version: REPORT_VERSION, settings: self.request.settings.clone(), findings })?;
        }
        if let Some(mut errors) = all_errors {
            errors.dedup();
            bail!("No layer could be analysed.\n{}", errors.join("\n"));
        }
        self.show(|| output::lines(key))?;
        written
    }
}

/// A value that is a class's whole name is not split at its commas.
fn chosen_classes(values: &[String], reading: &Reading) -> Option<Vec<String>> {
    let is_class = |name: &str| reading.classes.iter().any(|class| class.name == name);
    let names = |value: &String| match is_class(value) {
        true => vec![value.clone()],
        false => value.split(',').map(|name| name.trim().into()).collect(),
    };
    (!values.is_empty()).then(|| values.iter().flat_map(names).collect())
}

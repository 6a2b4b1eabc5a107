//! What every analysis starts and ends with.

use crate::args::{Common, ReadingFlags};
use crate::choices::missing;
use crate::front::Front;
use crate::inputs::{self, Opened};
use crate::keeping::Keeper;
use crate::outcome::Outcome;
use crate::output::{Text, printable};
use anyhow::{Result, anyhow, bail, ensure};
use eulerscope_analysis::Session;
use eulerscope_types::{LayerReport, REPORT_VERSION, Reading, Report, Section, SeriesRequest, Settings, Task};
use serde::Serialize;
use std::path::PathBuf;

pub struct Work<'a> {
    pub session: Session,
    /// The layers are those that were named, or else all.
    pub request: SeriesRequest,
    /// For each path that was given, the names of its files.
    pub files: Vec<Vec<String>>,
    keeper: Keeper,
    front: &'a dyn Front,
}

/// Ends the work early, and is no failure.
#[derive(Debug, thiserror::Error)]
#[error("Nobody reads the report any more.")]
pub struct Unread;

/// Opens the files and prints the notes on them. Fails if they cannot be analysed as they are.
pub fn open(paths: &[PathBuf], flags: &ReadingFlags, needs_labels: bool, front: &dyn Front) -> Result<Opened> {
    let opened = inputs::open(paths, flags, needs_labels, front)?;
    let reading = opened.session.reading();
    reading.notes.iter().for_each(|note| front.warn(note));
    let missing = missing(reading);
    let has_layers = reading.questions.is_empty() && !reading.layers.is_empty();
    if !missing.is_empty() && (needs_labels || !has_layers) {
        bail!(missing.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"));
    }
    Ok(opened)
}

impl<'a> Work<'a> {
    pub fn start(paths: &[PathBuf], common: &Common, defaults: Settings, front: &'a dyn Front) -> Result<Self> {
        let settings = common.settings.over(defaults);
        settings.check().map_err(anyhow::Error::msg)?;
        let opened = open(paths, &common.reading, true, front)?;
        let keeper = Keeper::start(&common.keep, Some(&opened), front)?;
        let Opened { session, files, .. } = opened;
        let reading = session.reading();
        let request = SeriesRequest {
            layers: reading.layers_named(&common.layer),
            classes: chosen_classes(&common.classes, reading),
            settings,
        };
        Ok(Self { session, request, files, keeper, front })
    }

    /// Puts a section in the report and the saved result, if they were asked for.
    pub fn keep(&mut self, section: impl FnOnce() -> Section) {
        self.keeper.keep(section);
    }

    /// The pairs or the triples of a layer, each with so many examples.
    pub fn family(&mut self, task: &Task, examples: usize) -> Result<LayerReport> {
        let section = self.session.section(task, self.front)?;
        let (Section::Pairs { report, evidence, .. } | Section::Triples { report, evidence, .. }) = &section else {
            unreachable!("the task is one of pairs or triples")
        };
        let mut report = report.clone();
        for (test, evidence) in report.tests.iter_mut().zip(evidence).filter(|_| examples > 0) {
            test.examples =
                evidence.ranked().into_iter().take(examples).map(|place| evidence.example(test, place)).collect();
        }
        self.keep(|| section);
        Ok(report)
    }

    /// Analyses the layers one by one. Shows each as it finishes.
    pub fn each_layer<T>(
        &mut self,
        mut analyse: impl FnMut(&mut Self, &str) -> Result<T>,
        print: impl Fn(&T, &mut Text),
    ) -> Result<Vec<T>> {
        let (names, mut results) = (self.request.layers.clone(), Vec::new());
        for (place, name) in names.iter().enumerate() {
            self.front.begin(&format!("{name} ({}/{})", place + 1, names.len()), names.len() - place - 1);
            let result = results.push_mut(analyse(self, name)?);
            self.show(|out| print(result, out));
            // A reader that has had enough does not call off the files.
            ensure!(self.front.has_reader() || self.keeper.is_wanted(), Unread);
        }
        Ok(results)
    }

    pub fn show(&self, print: impl FnOnce(&mut Text)) {
        self.front.show(Text::of(print));
    }

    /// Shows the `key` to the text, and writes the files. Fails if every part has an error.
    pub fn finish<'e>(
        self,
        findings: impl Serialize,
        errors: impl Iterator<Item = &'e Option<String>>,
        key: &[&str],
    ) -> Result<Outcome> {
        let all_errors = errors.map(|error| error.as_deref().map(printable)).collect::<Option<Vec<_>>>();
        let failure = all_errors.map(|mut errors| {
            errors.dedup();
            anyhow!("No layer could be analysed.\n{}", errors.join("\n"))
        });
        if failure.is_none() {
            self.show(|out| out.lines(key));
        }
        let report = Report { version: REPORT_VERSION, settings: self.request.settings, findings };
        Ok(Outcome::of(&report)?.failing(failure).kept(self.keeper, Some(self.session), self.front))
    }
}

/// A value that is a class's whole name is not split at its commas.
pub fn chosen_classes(values: &[String], reading: &Reading) -> Option<Vec<String>> {
    let is_class = |name: &str| reading.classes.iter().any(|class| class.name == name);
    let names = |value: &String| match is_class(value) {
        true => vec![value.clone()],
        false => value.split(',').map(|name| name.trim().into()).collect(),
    };
    (!values.is_empty()).then(|| values.iter().flat_map(names).collect())
}

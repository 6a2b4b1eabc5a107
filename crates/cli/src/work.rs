//! What every analysis starts and ends with.

use crate::args::Common;
use crate::commands::inspect;
use crate::inputs;
use crate::output::{self, printable};
use crate::progress::Terminal;
use anyhow::{Result, bail};
use eulerscope_analysis::Session;
use eulerscope_types::{LayerInfo, REPORT_VERSION, Reading, Report, SeriesRequest, Settings};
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
    json: bool,
}

impl Work {
    pub fn start(paths: &[PathBuf], common: &Common, defaults: Settings) -> Result<Self> {
        let settings = common.settings.over(defaults);
        settings.check().map_err(anyhow::Error::msg)?;
        rayon::ThreadPoolBuilder::new().num_threads(common.threads.unwrap_or(0).into()).build_global()?;
        let terminal = Terminal::new();
        let (session, files) = inputs::open(paths, &common.reading, &terminal)?;
        terminal.clear();
        let reading = session.reading();
        reading.notes.iter().for_each(|note| eprintln!("{}", printable(note)));
        let missing = inspect::missing(reading);
        if !missing.is_empty() {
            bail!(missing.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"));
        }
        let request = SeriesRequest {
            layers: chosen_layers(&common.layer, reading),
            classes: chosen_classes(&common.classes, reading),
            settings,
        };
        Ok(Self { session, terminal, request, files, json: common.reading.json })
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
        if self.json { Ok(()) } else { print() }
    }

    /// Prints the JSON or the `key` to the text. Fails if every part has an error.
    pub fn finish<'a>(
        &self,
        findings: impl Serialize,
        errors: impl Iterator<Item = &'a Option<String>>,
        key: &[&str],
    ) -> Result<()> {
        self.terminal.clear();
        if self.json {
            output::json(&Report { version: REPORT_VERSION, settings: self.request.settings.clone(), findings })?;
        }
        match errors.map(|error| error.as_deref().map(printable)).collect::<Option<Vec<_>>>() {
            Some(mut errors) => {
                errors.dedup();
                bail!("No layer could be analysed.\n{}", errors.join("\n"))
            }
            None => Ok(self.show(|| output::lines(key))?),
        }
    }
}

/// A name within the checkpoints stands for that layer in each of them. Unknown names are left for the analysis to
/// refuse.
fn chosen_layers(names: &[String], reading: &Reading) -> Vec<String> {
    let those = |wanted: &dyn Fn(&LayerInfo) -> bool| -> Vec<String> {
        reading.layers.iter().filter(|layer| wanted(layer)).map(|layer| layer.name.clone()).collect()
    };
    let meant = |name: &String| match those(&|layer| layer.name == *name || layer.short_name() == name) {
        found if found.is_empty() => vec![name.clone()],
        found => found,
    };
    if names.is_empty() { those(&|_| true) } else { names.iter().flat_map(meant).collect() }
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

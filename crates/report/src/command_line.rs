//! The command line that gives the same numbers, for a POSIX shell.

mod capacity;
mod choices;
mod tasks;
mod words;

pub use capacity::of_lab;
pub use choices::flag;
pub use tasks::{of_study, of_task};

use eulerscope_types::{Choice, Reading, Settings, name_of};
use std::fmt::Display;

/// A subcommand with its flags, which are named without their dashes.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    subcommand: &'static str,
    input: Input,
    classes: Vec<String>,
    /// Ready for a shell.
    flags: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Input {
    None,
    AllFiles,
    Paths(Vec<String>),
}

impl Line {
    /// For a subcommand that reads no files.
    fn new(subcommand: &'static str) -> Self {
        Self { subcommand, input: Input::None, classes: Vec::new(), flags: Vec::new() }
    }

    /// For one that takes the files, and the choices on how to read them.
    fn on_files(subcommand: &'static str) -> Self {
        Self { input: Input::AllFiles, ..Self::new(subcommand) }
    }

    /// For one that takes these files or folders.
    fn on_paths(subcommand: &'static str, paths: Vec<String>) -> Self {
        Self { input: Input::Paths(paths), ..Self::new(subcommand) }
    }

    pub fn options(mut self, name: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.flags.extend(values.into_iter().map(|value| words::option(name, &value.to_string())));
        self
    }

    fn option(self, name: &str, value: impl Display) -> Self {
        self.options(name, [value])
    }

    /// Leaves out a value that is the default.
    fn changed<T: Display + PartialEq>(self, name: &str, value: T, default: T) -> Self {
        self.options(name, (value != default).then_some(value))
    }

    fn switch(mut self, name: &str, is_on: bool) -> Self {
        self.flags.extend(is_on.then(|| format!("--{name}")));
        self
    }

    fn classes(self, classes: &Option<Vec<String>>) -> Self {
        Self { classes: classes.clone().unwrap_or_default(), ..self }
    }

    /// All but those of folds.
    fn settings(self, settings: &Settings, defaults: &Settings) -> Self {
        self.changed("points", settings.points, defaults.points)
            .changed("dims", settings.dims, defaults.dims)
            .changed("relabelings", settings.relabelings, defaults.relabelings)
            .changed("projection", name_of(settings.projection), name_of(defaults.projection))
            .changed("sample", name_of(settings.sample), name_of(defaults.sample))
            .changed("seed", settings.seed, defaults.seed)
            .changed("fdr", settings.fdr, defaults.fdr)
            .changed("adjustment", name_of(settings.adjustment), name_of(defaults.adjustment))
            .options("r-max", settings.r_max.map(|r_max| format!("{r_max:?}")))
            .switch("shuffle-labels", settings.shuffle_labels)
            .switch("density-offset", settings.density_offset)
    }

    /// All, for a subcommand that has both certificates and folds.
    fn with_folds(self, settings: &Settings) -> Self {
        let defaults = Settings::default();
        let line = self.settings(settings, &defaults).changed("folds", settings.folds, defaults.folds);
        line.changed("fold-relabelings", settings.fold_relabelings, defaults.fold_relabelings)
    }

    /// To be run in the folder from which the files were taken.
    pub fn text(&self, reading: &Reading, choices: &[Choice]) -> String {
        let mut line = vec!["eulerscope".into(), self.subcommand.into()];
        match &self.input {
            Input::None => {}
            // A report of the lab alone does not know the table that it trained on.
            Input::AllFiles if reading.files.is_empty() => line.push("FILES".into()),
            Input::AllFiles => line.extend(reading.files.iter().map(|file| words::path(&file.name))),
            Input::Paths(files) => line.extend(files.iter().map(|file| words::path(file))),
        }
        if self.input != Input::None {
            line.extend(choices::flags(choices));
        }
        line.extend(self.class_flags(reading));
        line.extend(self.flags.iter().cloned());
        line.join(" ")
    }

    /// The command splits a value at its commas and trims the parts, unless it is the whole name of a class.
    fn class_flags(&self, reading: &Reading) -> Vec<String> {
        let mut names = reading.classes.iter().map(|class| &class.name).chain(&self.classes);
        let can_join = names.all(|name| !name.contains(',') && name.trim() == name);
        let together = if can_join { self.classes.len().max(1) } else { 1 };
        self.classes.chunks(together).map(|classes| words::option("classes", &classes.join(","))).collect()
    }
}

//! The command's own parser and subcommands, for Python.

use crate::Error;
use crate::caller::{Caller, exception};
use crate::memory::MemoryFile;
use crate::outcome::Outcome;
use clap::{CommandFactory, Parser};
use eulerscope_analysis::Input;
use eulerscope_cli::Arguments;
use pyo3::prelude::*;
use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Arc;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Outcome>()?;
    module.add_function(wrap_pyfunction!(flags, module)?)?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}

/// For each subcommand its flags, and whether each takes a value.
#[pyfunction]
fn flags() -> HashMap<String, HashMap<String, bool>> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let flag = |flag: &clap::Arg| Some((flag.get_long()?.into(), flag.get_action().takes_values()));
    let of = |one: &clap::Command| (one.get_name().into(), one.get_arguments().filter_map(flag).collect());
    command.get_subcommands().map(of).collect()
}

/// Runs a command line, in which the names of the `held` files stand for them.
#[pyfunction]
fn run(
    py: Python,
    words: Vec<OsString>,
    held: Vec<(String, Vec<Bound<PyAny>>)>,
    listener: Py<PyAny>,
) -> PyResult<Outcome> {
    let arguments = Arguments::try_parse_from(words).map_err(|error| {
        // The usage and the pointer to --help follow an empty line.
        let message = error.to_string();
        Error::new_err(message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default().to_owned())
    })?;
    let input = |(name, parts): (_, Vec<_>)| Ok(Input { name, source: Arc::new(MemoryFile::of(&parts)?) });
    let caller = Caller::new(held.into_iter().map(input).collect::<PyResult<_>>()?, listener);
    let outcome = caller.wait(py, || Ok(Outcome::new(arguments.run(&caller)?, caller.text(), arguments.threads)))?;
    outcome.map_err(|error| exception(&error))
}

/// The command itself. Returns its exit status.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| eulerscope_cli::run(words))
}

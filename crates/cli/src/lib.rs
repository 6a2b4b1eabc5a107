//! The `eulerscope` command.

mod args;
mod choices;
mod inputs;
mod inspect;
mod output;
mod pairs;
mod progress;

use args::{Arguments, Command};
use clap::Parser;
use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

/// Runs a command line, whose first word is the program's name.
pub fn run(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    let outcome = match Arguments::parse_from(words).command {
        Command::Pairs(arguments) => pairs::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has had enough.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", error.to_string().lines().map(output::printable).collect::<Vec<_>>().join("\n"));
            ExitCode::FAILURE
        }
    }
}

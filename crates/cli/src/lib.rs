//! The `eulerscope` command.

mod args;
mod choices;
mod commands;
mod inputs;
mod keeping;
mod output;
mod progress;
mod text;
mod work;

use args::{Arguments, Command};
use clap::Parser;
use commands::{compare, controller, depth, inspect, lab, pairs, spectrum, triples, verify};
use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

/// Runs a command line, whose first word is the program's name.
pub fn run(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    let outcome = match Arguments::parse_from(words).command {
        Command::Pairs(arguments) => pairs::run(&arguments),
        Command::Depth(arguments) => depth::run(&arguments),
        Command::Training(arguments) => compare::training(&arguments),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Triples(arguments) => triples::run(&arguments),
        Command::Spectrum(arguments) => spectrum::run(&arguments),
        Command::Controller(arguments) => controller::run(&arguments),
        Command::Lab(arguments) => lab::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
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

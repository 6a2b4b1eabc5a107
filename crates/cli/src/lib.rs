//! The `eulerscope` command. Python runs the same subcommands, through another [`Front`].

mod args;
mod choices;
mod commands;
mod front;
mod inputs;
mod keeping;
mod outcome;
mod output;
mod terminal;
mod text;
mod work;
mod writing;

pub use args::Arguments;
pub use front::{Front, status};
pub use keeping::KeepFlags;
pub use outcome::Outcome;
pub use output::{Text, printable};
pub use writing::replace;

use anyhow::Result;
use args::Command;
use clap::Parser;
use commands::{compare, controller, depth, inspect, lab, mixup, pairs, spectrum, study, triples, verify};
use std::ffi::OsString;
use terminal::Terminal;

/// Runs a command line, whose first word is the program's name, and returns the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Arguments::parse_from(words);
    let terminal = Terminal::new(arguments.json);
    let outcome = arguments.run(&terminal).and_then(|Outcome { json, failure, .. }| {
        terminal.show_json(&json);
        failure.map_or(Ok(()), Err)
    });
    let outcome = outcome.or_else(|error| if error.is::<work::Unread>() { Ok(()) } else { Err(error) });
    let Err(error) = outcome.and(terminal.finish().map_err(Into::into)) else { return 0 };
    eprintln!("error: {}", error.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"));
    1
}

impl Arguments {
    pub fn run(&self, front: &dyn Front) -> Result<Outcome> {
        on_threads(self.threads, || match &self.command {
            Command::Pairs(arguments) => pairs::run(arguments, front),
            Command::Depth(arguments) => depth::run(arguments, front),
            Command::Training(arguments) => compare::training(arguments, front),
            Command::Compare(arguments) => compare::compare(arguments, front),
            Command::Triples(arguments) => triples::run(arguments, front),
            Command::Spectrum(arguments) => spectrum::run(arguments, front),
            Command::Mixup(arguments) => mixup::run(arguments, front),
            Command::Controller(arguments) => controller::run(arguments, front),
            Command::Study(arguments) => study::run(arguments, front),
            Command::Lab(arguments) => lab::run(arguments, front),
            Command::Inspect(arguments) => inspect::run(arguments, front),
            Command::Verify(arguments) => verify::run(arguments, front),
        })?
    }
}

/// Does the work on a pool of its own, by default with a thread for each core. The global pool could not change its
/// size between Python's calls, and would have no threads after a fork.
pub fn on_threads<T: Send>(count: Option<u16>, work: impl FnOnce() -> T + Send) -> Result<T> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0).into()).build()?.install(work))
}

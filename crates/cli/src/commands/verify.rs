//! `eulerscope verify`.

use crate::args::Verify;
use crate::progress::Terminal;
use crate::{inputs, output, work};
use anyhow::{Result, ensure};
use eulerscope_analysis::Input;
use eulerscope_analysis::saved::Desk;
use eulerscope_report::saved;
use eulerscope_types::{Difference, Verification};
use std::io;

pub fn run(arguments: &Verify) -> Result<()> {
    work::use_threads(arguments.threads)?;
    let (terminal, sources) = (Terminal::new(), inputs::all(&arguments.sources)?);
    ensure!(arguments.sources.is_empty() || !sources.is_empty(), "There are no files in the folders that were given.");
    let input = Input::from_path(&arguments.saved, arguments.saved.display().to_string())?;
    let verification = Desk::of_saved(&input, &sources, &terminal)?.verify(&terminal)?;
    terminal.clear();
    let printed = if arguments.json { output::json(&verification) } else { print(&verification) };
    // A closed pipe must not hide the failure.
    ensure!(verification.passed, "{} did not pass.", input.name);
    Ok(printed?)
}

fn print(verification: &Verification) -> io::Result<()> {
    output::lines([saved::finding(verification), String::new()])?;
    let rows = verification.sections.iter().map(|section| [section.title.clone(), saved::outcome(section)]);
    output::table(&["section", "outcome"], rows)?;
    for section in verification.sections.iter().filter(|section| section.difference_count > 0) {
        output::lines([String::new(), format!("{}:", section.title)])?;
        let row = |Difference { place, saved, recomputed }: &Difference| [place, saved, recomputed].map(String::clone);
        output::table(&["where", "saved", "recomputed"], section.differences.iter().map(row))?;
        output::lines(saved::unlisted(section).map(|more| format!("  {more}")))?;
    }
    if !verification.sources.is_empty() {
        output::lines([""])?;
        let rows =
            verification.sources.iter().map(|one| [one.name.clone(), saved::source_state(one), one.sha256.clone()]);
        output::table(&["source", "state", "SHA-256"], rows)?;
    }
    output::lines([String::new()].into_iter().chain(saved::scope(verification)))
}

//! `eulerscope verify`.

use crate::front::Front;
use crate::inputs;
use crate::outcome::Outcome;
use crate::output::Text;
use anyhow::{Result, anyhow, ensure};
use clap::Args;
use eulerscope_analysis::Input;
use eulerscope_analysis::saved::Desk;
use eulerscope_report::saved;
use eulerscope_types::{Difference, Verification};
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// A saved result
    saved: PathBuf,
    /// The files or folders that it was made from, to check their fingerprints and rebuild the clouds
    sources: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let sources = inputs::all(&arguments.sources, front)?;
    ensure!(arguments.sources.is_empty() || !sources.is_empty(), "There are no files in the folders that were given.");
    let input = Input::from_path(&arguments.saved, arguments.saved.display().to_string())?;
    let verification = Desk::of_saved(&input, &sources, front)?.verify(front)?;
    front.show(Text::of(|out| print(&verification, out)));
    Ok(Outcome::of(&verification)?.failing((!verification.passed).then(|| anyhow!("{} did not pass.", input.name))))
}

fn print(verification: &Verification, out: &mut Text) {
    out.lines([saved::finding(verification), String::new()]);
    let rows = verification.sections.iter().map(|section| [section.title.clone(), saved::outcome(section)]);
    out.table(&["section", "outcome"], rows);
    for section in verification.sections.iter().filter(|section| section.difference_count > 0) {
        out.lines([String::new(), format!("{}:", section.title)]);
        let row = |Difference { place, saved, recomputed }: &Difference| [place, saved, recomputed].map(String::clone);
        out.table(&["where", "saved", "recomputed"], section.differences.iter().map(row));
        out.lines(saved::unlisted(section).map(|more| format!("  {more}")));
    }
    if !verification.sources.is_empty() {
        out.lines([""]);
        let rows =
            verification.sources.iter().map(|one| [one.name.clone(), saved::source_state(one), one.sha256.clone()]);
        out.table(&["source", "state", "SHA-256"], rows);
    }
    out.lines([String::new()].into_iter().chain(saved::scope(verification)))
}

//! What a subcommand ends with.

use crate::front::Front;
use crate::keeping::{KeepFlags, Keeper};
use anyhow::{Context, Error, Result};
use eulerscope_analysis::{Input, Session};
use eulerscope_types::{Analysis, REPORT_VERSION, StudyReport};
use serde::Serialize;

pub struct Outcome {
    /// What `--json` prints.
    pub json: String,
    /// Why the subcommand fails, although it has findings.
    pub failure: Option<Error>,
    /// To draw from, since a study has no sections.
    pub study: Option<StudyReport>,
    kept: Option<(Keeper, Option<Session>)>,
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    report: T,
}

impl Outcome {
    /// Findings that no saved result can hold.
    pub(crate) fn of(findings: &impl Serialize) -> Result<Self> {
        Ok(Self { json: serde_json::to_string(findings)?, failure: None, study: None, kept: None })
    }

    /// A report that holds its own settings, and so lacks only the version.
    pub(crate) fn versioned(report: &impl Serialize) -> Result<Self> {
        Self::of(&Versioned { version: REPORT_VERSION, report })
    }

    /// Writes the files that were asked for, unless it has failed. The findings stand even if that goes wrong.
    pub(crate) fn kept(mut self, mut keeper: Keeper, mut session: Option<Session>, front: &dyn Front) -> Self {
        self.failure = self.failure.or_else(|| keeper.write(session.as_mut(), front).err());
        Self { kept: Some((keeper, session)), ..self }
    }

    pub(crate) fn failing(self, failure: Option<Error>) -> Self {
        Self { failure, ..self }
    }

    /// The sections, if the front keeps results.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.kept.as_ref().map(|(keeper, _)| &keeper.analysis)
    }

    /// The files that [`Self::write`] reads again.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.kept.iter().flat_map(|(keeper, _)| &keeper.inputs).map(|(_, input)| input)
    }

    /// Writes the files as if the flags had been given.
    pub fn write(&mut self, flags: &KeepFlags, front: &dyn Front) -> Result<()> {
        let (keeper, session) = self.kept.as_mut().context("Only an analysis of one data set can be written later.")?;
        keeper.aim(flags, session.as_ref(), front)?;
        keeper.write(session.as_mut(), front)
    }
}

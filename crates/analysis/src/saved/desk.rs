//! What a front end has open: data, a saved result, or both. It answers the tasks of the page.

use super::abridged::abridged;
use super::sections::certified;
use super::{Saved, SectionClouds, is_saved, replay, showing, sources, verify};
use crate::classes::listed;
use crate::watch::Parts;
use crate::{Error, Input, Session, Watch};
use eulerscope_types::{
    Analysis, Choice, Contents, Entry, MadeFile, NOT_SAVED, Reading, Reply, SavedInfo, SavedReply, SavedTask, Section,
    SourceFile, SourceState, Task, Verification, View,
};

/// Past this many, the section that finished longest ago is computed again if it is to be saved.
const KEPT: usize = 48;

#[derive(Default)]
pub struct Desk {
    /// Absent beside a saved result, unless all its sources are at hand.
    session: Option<Session>,
    opened: Option<Opened>,
    /// Answers so far, but for pairs and triples, whose tests the session keeps.
    finished: Vec<Section>,
}

struct Opened {
    file: String,
    saved: Saved,
    parts: Vec<Section>,
    sources: Vec<SourceFile>,
    came_alone: bool,
}

fn place_of(task: &Task, sections: &[Section]) -> Option<usize> {
    sections.iter().position(|section| section.task().as_ref() == Some(task))
}

impl Desk {
    pub fn open(inputs: &[Input], choices: &[Choice], watch: &dyn Watch) -> Result<Self, Error> {
        let (saved, others): (Vec<Input>, Vec<Input>) = inputs.iter().cloned().partition(is_saved);
        match (&saved[..], &others[..]) {
            ([], []) => Ok(Self::default()),
            ([saved], _) if matches!(choices, [] | [Choice::OptionalLabels]) => Self::of_saved(saved, &others, watch),
            ([saved], _) => Err(Error::Refused(format!(
                "{} keeps the files as they were read when it was made. To read them another way, close it.",
                saved.name
            ))),
            (_, []) => Err(Error::Refused(
                "These are several saved results. Open one at a time, or drop them with their table in Models.".into(),
            )),
            // A folder of data may hold any number of results that were saved from it.
            _ => Ok(Self { session: Some(Session::open(&others, choices, watch)?), ..Self::default() }),
        }
    }

    /// Opens a saved result, and looks for its sources among `others`.
    pub fn of_saved(input: &Input, others: &[Input], watch: &dyn Watch) -> Result<Self, Error> {
        Self::holding(&input.name, Saved::read(input)?, others, watch)
    }

    pub(crate) fn holding(file: &str, saved: Saved, others: &[Input], watch: &dyn Watch) -> Result<Self, Error> {
        let sources = sources::matched(&saved.analysis, others, watch)?;
        let inputs = sources::renamed(&sources, others).filter(|inputs| !inputs.is_empty());
        let session = inputs.map(|inputs| Session::open(&inputs, &saved.analysis.choices, watch)).transpose()?;
        let parts = saved.analysis.sections.iter().flat_map(replay::parts).collect();
        let opened = Opened { file: file.into(), saved, parts, sources, came_alone: others.is_empty() };
        Ok(Self { session, opened: Some(opened), finished: Vec::new() })
    }

    pub fn answer(&mut self, task: &Task, watch: &dyn Watch) -> Result<Reply, Error> {
        let known = self.opened.iter().flat_map(|opened| [&opened.saved.analysis.sections, &opened.parts]);
        let known = known.chain([&self.finished]).find_map(|sections| Some(&sections[place_of(task, sections)?]));
        let stand_in = self.opened.as_ref().filter(|_| self.session.is_none() && known.is_none());
        let nearest = stand_in.and_then(|opened| replay::nearest(task, &opened.saved.analysis.sections, &opened.parts));
        if let Some(section) = known.or(nearest.as_ref()) {
            replay::announce(section, watch);
            return Ok(replay::reply(section));
        }
        Ok(match task {
            Task::Open => Reply::Opened(self.reading()),
            Task::Saved(SavedTask::Gather(contents)) => Reply::Saved(
                SavedReply::Gathered(abridged(self.gather(contents, false, watch)?.analysis).into()).into(),
            ),
            Task::Saved(SavedTask::Write(contents, name)) => Reply::Made(vec![MadeFile {
                name: name.clone(),
                bytes: self.gather(contents, true, watch)?.to_bytes()?,
            }]),
            Task::Saved(SavedTask::Verify) => Reply::Saved(SavedReply::Verified(self.verify(watch)?).into()),
            Task::Scatter { layer } => Reply::Scatter(self.session_for(task)?.scatter(layer, watch)?),
            Task::Pairs(request) => Reply::Family(self.session_for(task)?.pairs(request, watch)?.into()),
            Task::Triples(request) => Reply::Family(self.session_for(task)?.triples(request, watch)?.into()),
            _ => {
                let section = match stand_in.and_then(|opened| opened.saved.clouds_for(task)) {
                    Some(mut stored) => certified(&mut stored, task, watch)?,
                    None => self.session_for(task)?.section(task, watch)?,
                };
                self.finished.drain(..self.finished.len().saturating_sub(KEPT - 1));
                replay::reply(self.finished.push_mut(section))
            }
        })
    }

    pub fn verify(&mut self, watch: &dyn Watch) -> Result<Verification, Error> {
        let opened = self.opened.as_ref().ok_or(Error::Refused("No saved result is open.".into()))?;
        let mut verification = verify::verify(&opened.saved, opened.sources.clone(), self.session.as_mut(), watch)?;
        verification.passed &= opened.came_alone || opened.sources.iter().all(|one| one.state == SourceState::Matches);
        Ok(verification)
    }

    fn reading(&self) -> Reading {
        let Some(Opened { file, saved, parts, sources, .. }) = &self.opened else {
            return self.session.as_ref().map(|session| session.reading().clone()).unwrap_or_default();
        };
        let Analysis { reading, choices, view, sections, .. } = &saved.analysis;
        // A section that adds to a view, such as a spectrum, is shown within the one before it.
        let entries = sections.iter().scan(view.clone(), |view, section| {
            *view = showing(section, reading, view);
            let entry = match section {
                Section::Lab(record) => Entry::Lab(record.clone().into()),
                _ => Entry::Answer(section.task()?.into()),
            };
            Some((entry, view.clone()))
        });
        let info = SavedInfo {
            file: file.clone(),
            view: view.clone(),
            choices: choices.clone(),
            sources: sources.clone(),
            entries: entries.collect(),
            answered: sections.iter().chain(parts).filter_map(Section::task).collect(),
        };
        Reading { saved: Some(info.into()), ..reading.clone() }
    }

    fn session_for(&mut self, task: &Task) -> Result<&mut Session, Error> {
        let (title, opened) = (task.title().unwrap_or("This view".into()), &self.opened);
        self.session.as_mut().ok_or_else(|| {
            let wanted =
                opened.iter().flat_map(|opened| &opened.sources).filter(|one| one.state != SourceState::Matches);
            Error::Refused(match wanted.map(|source| &source.name).collect::<Vec<_>>() {
                names if names.is_empty() && opened.is_some() => format!("{title}: {NOT_SAVED}."),
                names if names.is_empty() => "No data is loaded.".into(),
                names => format!(
                    "{title}: {NOT_SAVED}, for these classes and settings. To compute it, drop {}.",
                    listed(names.into_iter())
                ),
            })
        })
    }

    fn gather(&mut self, contents: &Contents, with_clouds: bool, watch: &dyn Watch) -> Result<Saved, Error> {
        let mut analysis = match (&self.opened, &self.session) {
            (Some(opened), _) => opened.saved.analysis.without_results(),
            (None, Some(session)) => session.analysis(contents.sources.clone()),
            (None, None) => Analysis::default(),
        };
        analysis.view = contents.view.clone();
        let (mut saved, parts) =
            (Saved { analysis, clouds: Vec::new() }, Parts::new(watch, contents.entries.len() as f64));
        for entry in &contents.entries {
            let (section, clouds) = match entry {
                Entry::Answer(task) => self.section(task, with_clouds, &parts.next(1.0))?,
                Entry::Lab(record) => (Section::Lab((**record).clone()), SectionClouds::default()),
            };
            saved.add(section, clouds);
        }
        // A file opens on a view that it can fill.
        let Analysis { reading, view, sections, .. } = &mut saved.analysis;
        let held: Vec<View> = sections.iter().map(|section| showing(section, reading, view)).collect();
        let other_tab = held.first().filter(|_| held.iter().all(|other| other.tab != view.tab)).cloned();
        if let Some(other) = other_tab.or_else(|| view.nearest_of(held.into_iter())) {
            *view = other;
        }
        Ok(saved)
    }

    fn section(
        &mut self,
        task: &Task,
        with_clouds: bool,
        watch: &dyn Watch,
    ) -> Result<(Section, SectionClouds), Error> {
        if let Some(Opened { saved, .. }) = &self.opened
            && let Some(place) = place_of(task, &saved.analysis.sections)
        {
            return Ok((saved.analysis.sections[place].clone(), saved.clouds[place].clone()));
        }
        let finished = place_of(task, &self.finished).map(|place| self.finished[place].clone());
        let session = self.session_for(task)?;
        let section = finished.map_or_else(|| session.section(task, watch), Ok)?;
        let clouds = if with_clouds { session.clouds(&section, watch)? } else { SectionClouds::default() };
        Ok((section, clouds))
    }
}

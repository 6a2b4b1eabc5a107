//! From one model's files to its saved result.

use super::measures::{depth_of, is_wanted, measuring};
use crate::saved::{Desk, Saved, SectionClouds, showing};
use crate::watch::Parts;
use crate::{Error, Input, Session, Watch, fingerprints};
use eulerscope_files::is_named_as_labels;
use eulerscope_types::{
    Analysis, ArrayInfo, Choice, CompareRequest, Listing, Reading, Reply, Role, Section, SeriesRequest, StudyRequest,
    Task, View,
};
use itertools::Itertools;

/// A row of the table, with a dump, a saved result or both.
pub struct Member {
    pub name: String,
    /// In the table, from 0.
    pub row: usize,
    pub saved: Option<Input>,
    pub(super) cells: Vec<String>,
    pub(super) dump: Vec<Input>,
    pub(super) labels: Option<Input>,
    /// Of all these files, among those that were given.
    pub(super) places: Vec<usize>,
}

/// How a dump becomes a saved result.
pub struct Recipe<'a> {
    pub request: &'a StudyRequest,
    pub choices: &'a [Choice],
    /// Whether it holds the projected clouds, from which it can be verified.
    pub clouds: bool,
}

impl Member {
    pub fn has_dump(&self) -> bool {
        !self.dump.is_empty()
    }

    pub fn reading(&self, choices: &[Choice], watch: &dyn Watch) -> Result<Reading, Error> {
        let (inputs, choices) = self.to_read(choices);
        Ok(match self.saved.as_ref().filter(|_| !self.has_dump()) {
            Some(input) => Saved::read(input)?.analysis.reading,
            None => Session::open(&inputs, &choices, watch)?.reading().clone(),
        })
    }

    /// The dump with its labels, and the choices with the one that names those.
    fn to_read(&self, choices: &[Choice]) -> (Vec<Input>, Vec<Choice>) {
        let labels = self.labels.iter().map(|labels| Choice::LabelsFile(labels.name.clone()));
        (self.dump.iter().chain(&self.labels).cloned().collect(), labels.chain(choices.iter().cloned()).collect())
    }

    /// The saved result, and whether it was made now. One that came with the dump stands if it is of the same files
    /// and settings. At other settings, it gains sections and loses none.
    pub fn result(&self, recipe: &Recipe, watch: &dyn Watch) -> Result<(Saved, bool), Error> {
        if let Some(input) = self.saved.as_ref().filter(|_| !self.has_dump()) {
            return Ok((with_mixup(input, recipe.request, watch)?, false));
        }
        let (inputs, choices) = self.to_read(recipe.choices);
        let mut session = Session::open(&inputs, &choices, watch)?;
        let (reading, mut saved) = (session.reading(), Saved::default());
        let series = series(reading, recipe.request)?;
        let is_read = |input: &&Input| reading.files.iter().any(|file| file.name == input.name);
        saved.analysis =
            session.analysis(fingerprints(&Vec::from_iter(inputs.iter().filter(is_read).cloned()), watch)?);
        let listings = &mut saved.analysis.listings;
        let own = self.own_labels(reading, recipe, watch)?;
        listings.extend(own.filter(|[entries, _]| listings.first().is_some_and(|[shared, _]| shared == entries)));
        let is_of_this_dump = |Saved { analysis, .. }: &Saved| {
            (&analysis.sources, &analysis.choices) == (&saved.analysis.sources, &choices)
        };
        if let Some(mut earlier) = self.saved.as_ref().and_then(|input| Saved::read(input).ok()).filter(is_of_this_dump)
        {
            earlier.analysis.listings = saved.analysis.listings;
            if is_finished(&earlier, &series, recipe) {
                return Ok((earlier, false));
            }
            saved = earlier;
        }
        let tasks = tasks(&series, recipe.request.scope.mixup);
        let cost = |task: &Task| if let Task::Depth(request) = task { 2.0 * request.layers.len() as f64 } else { 1.0 };
        let parts = Parts::new(watch, tasks.iter().map(cost).sum());
        for task in &tasks {
            let section = session.section(task, &parts.next(cost(task)))?;
            let clouds =
                if recipe.clouds { session.clouds(&section, &parts.next(0.0))? } else { SectionClouds::default() };
            if matches!(section, Section::Depth { .. }) {
                saved.analysis.view = showing(&section, session.reading(), &View::default());
            }
            saved.add(section, clouds);
        }
        Ok((saved, true))
    }

    /// Labels that all the dumps share say nothing of this one's order, but those that they set aside in it do.
    fn own_labels(&self, reading: &Reading, recipe: &Recipe, watch: &dyn Watch) -> Result<Option<Listing>, Error> {
        let has = |reading: &Reading, role: Role| {
            reading.arrays.iter().any(|array: &ArrayInfo| array.role == role && is_named_as_labels(&array.name))
        };
        if self.labels.is_none() || !has(reading, Role::Ignored) {
            return Ok(None);
        }
        match Session::open(&self.dump, recipe.choices, watch) {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            Ok(alone) if has(alone.reading(), Role::Labels) => Ok(alone.listings().into_iter().next()),
            _ => Ok(None),
        }
    }
}

/// What a study needs of a dump, in its last checkpoint.
fn series(reading: &Reading, StudyRequest { scope, settings }: &StudyRequest) -> Result<SeriesRequest, Error> {
    let checkpoint = reading.last_checkpoint();
    let latest = || reading.layers.iter().filter(|layer| layer.belongs_to(checkpoint));
    let wanted = latest().filter(|layer| is_wanted(layer, scope));
    let layers: Vec<String> = wanted.map(|layer| layer.name.clone()).collect();
    if layers.is_empty() {
        return Err(Error::Refused(
            match (reading.questions.first(), latest().map(|layer| layer.short_name()).join(", ")) {
                (Some(question), _) => question.text.clone(),
                (None, names) if names.is_empty() => "There is no layer.".into(),
                (None, names) => format!("There is no such layer. The layers are {names}."),
            },
        ));
    }
    Ok(SeriesRequest { layers, classes: scope.classes.clone(), settings: settings.clone() })
}

/// It may have more layers than are `wanted`, and other verdicts.
fn is_finished(Saved { analysis, clouds }: &Saved, wanted: &SeriesRequest, recipe: &Recipe) -> bool {
    let Ok((held, depth, place)) = depth_of(analysis, recipe.request) else { return false };
    (&held.classes, measuring(&held.settings)) == (&wanted.classes, measuring(&wanted.settings))
        && wanted.layers.iter().all(|layer| held.layers.contains(layer))
        && tasks(held, recipe.request.scope.mixup).iter().all(|task| holds(analysis, task))
        && depth.has_baselines()
        && !(recipe.clouds && clouds[place].is_empty())
}

fn holds(analysis: &Analysis, task: &Task) -> bool {
    analysis.sections.iter().any(|section| section.task().as_ref() == Some(task))
}

fn tasks(request: &SeriesRequest, with_mixup: bool) -> Vec<Task> {
    // Folds are kept with a step, and a lone layer has none but to itself.
    let folds = request.layers.iter().exactly_one().ok().map(|only| {
        let SeriesRequest { classes, settings, .. } = request.clone();
        Task::Compare(CompareRequest { steps: vec![[only.clone(), only.clone()]], classes, settings })
    });
    let mixup = request.layers.iter().filter(|_| with_mixup).map(|layer| Task::Mixup(request.of(layer)));
    mixup.chain([Task::Depth(request.clone())]).chain(folds).collect()
}

/// A saved result, with the barcodes that it lacks worked out from its clouds, where it has those.
fn with_mixup(input: &Input, request: &StudyRequest, watch: &dyn Watch) -> Result<Saved, Error> {
    let mut saved = Saved::read(input)?;
    let (series, ..) = depth_of(&saved.analysis, request)?;
    let lacking = series
        .layers
        .iter()
        .map(|layer| series.of(layer))
        .filter(|one| !holds(&saved.analysis, &Task::Mixup(one.clone())));
    let lacking: Vec<_> = lacking.collect();
    if !request.scope.mixup || lacking.is_empty() || saved.clouds.iter().all(SectionClouds::is_empty) {
        return Ok(saved);
    }
    let (mut desk, parts) =
        (Desk::holding(&input.name, saved.clone(), &[], watch)?, Parts::new(watch, lacking.len() as f64));
    for request in lacking {
        if let Reply::Mixup(report) = desk.answer(&Task::Mixup(request.clone()), &parts.next(1.0))? {
            saved.add(Section::Mixup { request, report }, SectionClouds::default());
        }
    }
    Ok(saved)
}

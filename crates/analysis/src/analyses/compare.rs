//! Paired tests between two layers, over the same folds of the same examples.

use super::fault;
use super::pairs::sets_of;
use crate::classes::{self, Chosen};
use crate::job::Job;
use crate::layer::{Layer, Loaded};
use crate::runner::Runner;
use crate::watch::Parts;
use crate::{Error, Session, Watch};
use eulerscope_core::{Cancelled, Pace, cheap, paired, permutation};
use eulerscope_types::{CompareRequest, Comparison, Event, FOLD_SIZES, Note, PairChange, Paired, Sample, Settings};
use itertools::Itertools;
use std::collections::HashSet;

type Field = fn(&mut PairChange) -> &mut Paired;

/// In the order of [`FoldValues`].
const STATISTICS: [Field; 7] = [
    |change| &mut change.quotient,
    |change| &mut change.scale_free,
    |change| &mut change.neighbour_rate,
    |change| &mut change.fisher_ratio,
    |change| &mut change.mean_distance_ratio,
    |change| &mut change.energy_distance,
    |change| &mut change.probe_error,
];

/// The statistics of one fold on one side.
pub type FoldValues = [Option<f64>; STATISTICS.len()];

/// One pair on one side.
struct Folds {
    classes: Vec<String>,
    size: usize,
    values: Vec<FoldValues>,
}

impl Session {
    /// A layer that takes part in several steps is measured once.
    pub fn compare(&mut self, request: &CompareRequest, watch: &dyn Watch) -> Result<Vec<Comparison>, Error> {
        let chosen = self.choose(request.classes.as_deref(), classes::FOR_PAIRS, &request.settings)?;
        let mut unmeasured: HashSet<usize> =
            request.steps.as_flattened().iter().map(|name| self.layer(name)).collect::<Result<_, _>>()?;
        let parts = Parts::new(watch, unmeasured.len() as f64);
        let mut comparisons = Vec::new();
        for [before, after] in &request.steps {
            let sides = [self.layer(before)?, self.layer(after)?];
            let watches = sides.map(|layer| parts.next(f64::from(unmeasured.remove(&layer))));
            let comparison = self.compare_layers(sides, &chosen, &request.settings, [&watches[0], &watches[1]])?;
            watch.emit(Event::Compared(Box::new(comparisons.push_mut(comparison).clone())));
        }
        Ok(comparisons)
    }

    pub(super) fn compare_layers(
        &mut self,
        sides: [usize; 2],
        chosen: &Chosen,
        settings: &Settings,
        watches: [&dyn Watch; 2],
    ) -> Result<Comparison, Error> {
        let [before, after] = sides.map(|layer| &self.reading().layers[layer]);
        let name = match before.short_name() == after.short_name() {
            true => before.short_name().into(),
            false => format!("{} → {}", before.name, after.name),
        };
        let (before, after, classes) = (before.name.clone(), after.name.clone(), chosen.names.clone());
        let (mut notes, mut tests) = (chosen.notes.clone(), Vec::new());
        let mut run = || {
            let before = self.folds(sides[0], &chosen.places, settings, &mut notes, watches[0])?;
            let after = self.folds(sides[1], &chosen.places, settings, &mut notes, watches[1])?;
            tests = before.iter().zip(&after).map(|(before, after)| change(before, after)).collect();
            Ok(())
        };
        let error = fault(run())?;
        let mut notes: Vec<Note> = notes.into_iter().unique_by(Note::to_string).collect();
        let limits = STATISTICS.map(|field| paired::judge(tests.iter_mut().map(field), settings));
        notes.extend(limits[0].clone());
        tests.iter_mut().for_each(|test| test.disagrees = paired::disagree(&test.quotient, &test.neighbour_rate));
        let pairs = tests.iter().filter(|test| test.fold_size < *FOLD_SIZES.start()).count();
        notes.extend((pairs > 0).then_some(Note::SmallFolds { pairs }));
        Ok(Comparison { name, before, after, error, classes, tests, notes })
    }

    fn folds(
        &mut self,
        index: usize,
        places: &[usize],
        settings: &Settings,
        notes: &mut Vec<Note>,
        watch: &dyn Watch,
    ) -> Result<Vec<Folds>, Error> {
        let layer = Layer::open((&self.dataset, &mut self.survey), index, settings, notes, watch)?;
        let most = settings.folds * settings.points.min(*FOLD_SIZES.end());
        let mut drawn = layer.draw(places, most);
        drawn.iter_mut().for_each(|class| class.rows.truncate(most));
        // However the rows were drawn, folds are of equal size.
        let in_folds = &Settings { sample: Sample::First, relabelings: settings.fold_relabelings, ..settings.clone() };
        let (jobs, finished) =
            (sets_of(2, &drawn, in_folds), self.cache.run(index, settings).folds.entry(settings.folds).or_default());
        let runner = Runner { settings: in_folds, load: &|watch| layer.load(&drawn, watch) };
        runner.complete(
            &jobs,
            finished,
            |job, loaded, pace| measure(job, loaded, in_folds, pace),
            |_, _, _| {},
            watch,
        )?;
        let folds = |job: &Job| Folds {
            classes: job.names(),
            size: fold_size(job, in_folds),
            values: finished[&job.key(in_folds)].clone(),
        };
        Ok(jobs.iter().map(folds).collect())
    }
}

fn fold_size(job: &Job, settings: &Settings) -> usize {
    job.sizes(settings)[0] / settings.folds
}

/// The pair has one projection for all its folds. Each fold has its own grid, and the same shuffles in every layer.
fn measure(job: &Job, loaded: &Loaded, settings: &Settings, pace: Pace) -> Result<Vec<FoldValues>, Cancelled> {
    let (size, unit) = (fold_size(job, settings), loaded.rows.unit);
    if size < 2 {
        return Ok(Vec::new());
    }
    let in_fold = |fold: usize| job.members.iter().flat_map(move |class| &class.rows[fold * size..][..size]);
    let numbers: Vec<usize> = (0..settings.folds).flat_map(in_fold).copied().collect();
    let axes = loaded.axes(&numbers, None, settings.dims, &|_| pace(0.0))?;
    let measure_fold = |(fold, numbers): (usize, &[usize])| {
        let (cloud, _) = axes.project(&loaded.rows.pick(numbers));
        let Some(growth) = permutation::growth(&cloud, settings, unit) else { return Ok(FoldValues::default()) };
        let labelings = job.labelings(&format!("fold {fold}"), &[size; 2], settings);
        let pace = |fraction| pace((fold as f64 + fraction) / settings.folds as f64);
        let (test, cheap) =
            (permutation::test(&cloud, &labelings, growth, &pace)?.0, cheap::statistics(&cloud, size, unit));
        Ok([
            test.quotient,
            test.scale_free_mass,
            Some(cheap.neighbour_rate),
            cheap.fisher_ratio,
            cheap.mean_distance_ratio,
            Some(cheap.energy_distance),
            Some(cheap.probe_error),
        ])
    };
    numbers.chunks(2 * size).enumerate().map(measure_fold).collect()
}

fn change(before: &Folds, after: &Folds) -> PairChange {
    let mut change = PairChange { classes: before.classes.clone(), fold_size: before.size, ..PairChange::default() };
    for (statistic, field) in STATISTICS.iter().enumerate() {
        let values =
            |side: &Folds| side.values.iter().map(|fold| fold[statistic]).collect::<Option<_>>().unwrap_or_default();
        *field(&mut change) = match before.size >= *FOLD_SIZES.start() {
            true => paired::test(values(before), values(after)),
            false => Paired { before: values(before), after: values(after), ..Paired::default() },
        };
    }
    change
}

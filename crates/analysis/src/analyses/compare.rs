//! Paired tests between two layers, over the same folds of the same examples.

use super::{Data, Draw, fault, sets_of};
use crate::classes::{self, Chosen};
use crate::job::{Clouds, Job, Purpose};
use crate::layer::Drawn;
use crate::watch::Parts;
use crate::{Error, Watch};
use eulerscope_core::{Cloud, Pace, cheap, paired, permutation};
use eulerscope_types::{CompareRequest, Comparison, Event, FOLD_SIZES, Note, PairChange, Paired, Settings};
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

impl dyn Data + '_ {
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
        let (draw, mut all) = (Draw { layer: index, places, settings, for_folds: true }, Vec::new());
        self.draw(draw, notes, watch, &mut |drawn, runner, run| {
            let (jobs, finished) = (folded_pairs(drawn, settings), run.folds.entry(settings.folds).or_default());
            runner.complete(
                &jobs,
                finished,
                |job, clouds, pace| measure(job, clouds, settings, pace),
                |_, _, _| {},
                watch,
            )?;
            let folds = |job: &Job| Folds {
                classes: job.names(),
                size: job.fold_size(settings),
                values: finished[&job.key(settings)].clone(),
            };
            all = jobs.iter().map(folds).collect();
            Ok(())
        })?;
        Ok(all)
    }
}

pub fn folded_pairs<'a>(drawn: &'a [Drawn], settings: &Settings) -> Vec<Job<'a>> {
    let folded = |pair| Job { relabelings: settings.fold_relabelings, purpose: Purpose::Folds, ..pair };
    sets_of(2, drawn, settings).into_iter().map(folded).collect()
}

/// The pair has one projection for all its folds. Each fold has its own grid, and the same shuffles in every layer.
fn measure(job: &Job, clouds: &dyn Clouds, settings: &Settings, pace: Pace) -> Result<Vec<FoldValues>, Error> {
    if !job.has_cloud(settings) {
        return Ok(Vec::new());
    }
    let (size, unit) = (job.fold_size(settings), clouds.unit());
    let whole = clouds.project(job, settings, None, &|_| pace(0.0))?.0;
    let (first, second) = whole.points().split_at(settings.folds * size);
    let measure_fold = |(fold, (first, second)): (usize, (&[_], &[_]))| {
        let cloud = Cloud::new(whole.dims(), first.iter().chain(second));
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
    first.chunks(size).zip(second.chunks(size)).enumerate().map(measure_fold).collect()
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

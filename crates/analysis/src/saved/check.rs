//! What a saved result must satisfy before anything draws it or computes on it.
//!
//! Only shapes and ranges are checked here. Whether the numbers are right is for `verify` to say.

use super::clouds::{Held, Sampled};
use crate::classes::{self, Limits};
use eulerscope_types::{
    Analysis, Comparison, DIMS, Evidence, FOLDS, GRID_POINTS, LayerReport, MixupReport, NullFloor, POINTS, Paired,
    REDRAWS, Ratios, Reading, SWEPT_DIMS, SWEPT_POINTS, Section, Settings, Spectrum, Test,
};
use itertools::Itertools;
use std::collections::HashSet;

type Outcome = Result<(), String>;

/// Layers are rescaled long before their coordinates reach this, and its fourth power is still finite.
const LARGEST_COORDINATE: f64 = 1e60;
/// No count of rows or simplices, and no quotient or ratio, comes near this. Two such counts add up on 32 bits.
const LARGEST: u32 = 1_000_000_000;

fn require(holds: bool, fault: &str) -> Outcome {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn within(values: impl IntoIterator<Item = impl Into<Option<f64>>>, most: impl Into<f64>, what: &str) -> Outcome {
    let range = 0.0..=most.into();
    match values.into_iter().filter_map(Into::into).find(|value| !range.contains(value)) {
        Some(value) => Err(format!("{value:?} is out of range for {what}")),
        None => Ok(()),
    }
}

fn counts(values: impl IntoIterator<Item = usize>, most: usize, what: &str) -> Outcome {
    within(values.into_iter().map(|count| count as f64), most as f64, what)
}

pub fn clouds(samples: &[Vec<Sampled>], coordinates: &[f64], sections: usize) -> Outcome {
    require(samples.len() == sections, "the clouds are not those of the sections")?;
    require(coordinates.iter().all(|x| x.abs() <= LARGEST_COORDINATE), "a cloud holds NaN, infinity or a vast number")?;
    for Sampled { classes, unit, clouds, .. } in samples.iter().flatten() {
        require(unit.is_normal() && *unit > 0.0, "the unit of a cloud is not positive")?;
        counts(classes.iter().map(|class| class.rows), *POINTS.end(), "the size of a sample")?;
        for Held { subject, dims, starts } in clouds {
            counts(subject.sizes.iter().copied(), *POINTS.end(), "the size of a cloud")?;
            require(DIMS.contains(dims), "a cloud has too few or too many dimensions")?;
            let fits = |(&start, size): (&usize, &usize)| {
                coordinates.get(start..).is_some_and(|rest| size * dims <= rest.len())
            };
            let whole = starts.len() == subject.sizes.len() && starts.iter().zip(&subject.sizes).all(fits);
            require(whole, "a cloud lies outside the coordinates")?;
        }
    }
    Ok(())
}

pub fn analysis(analysis: &Analysis) -> Outcome {
    let Analysis { reading, sources, view, sections, .. } = analysis;
    let Reading { files, layers, classes, rows, questions, saved, .. } = reading;
    require(questions.is_empty() && saved.is_none(), "the reading of the files is not settled")?;
    require(layers.iter().map(|layer| &layer.name).all_unique(), "two layers have one name")?;
    require(classes.iter().map(|class| &class.name).all_unique(), "two classes have one name")?;
    counts([*rows, classes.iter().fold(0, |sum, class| class.rows.saturating_add(sum))], LARGEST as usize, "rows")?;
    counts(layers.iter().map(|layer| layer.features), LARGEST as usize, "features")?;
    let named: HashSet<_> = sources.iter().map(|source| &source.name).collect();
    let each_once = named.len() == sources.len() && named == files.iter().map(|file| &file.name).collect();
    require(
        each_once && (layers.is_empty() || analysis.is_log() || !files.is_empty()),
        "the fingerprints are not those of the files",
    )?;
    view.check()?;
    require(!sections.is_empty(), "it has no sections")?;
    sections.iter().try_for_each(|one| section(one, reading).map_err(|fault| format!("{}: {fault}", one.title())))
}

fn section(section: &Section, reading: &Reading) -> Outcome {
    let task = section.task();
    let (wanted, settings) = match task.as_ref().and_then(|task| task.terms()) {
        Some((wanted, settings)) => (wanted.as_deref(), settings),
        None => (None, &Settings::default()),
    };
    settings.check()?;
    let chosen = |limits: Limits| classes::choose(&reading.classes, wanted, limits).map_err(|error| error.to_string());
    let known =
        |name: &String| require(reading.layers.iter().any(|layer| layer.name == *name), "it is of an unknown layer");
    let families = |reports: &[LayerReport], layers: &[String], order: usize| {
        let classes = chosen(if order == 2 { classes::FOR_PAIRS } else { classes::FOR_TRIPLES })?.names;
        layers.iter().try_for_each(known)?;
        require(
            !layers.is_empty() && reports.iter().map(|report| &report.name).eq(layers),
            "its layers are not those of its request",
        )?;
        reports.iter().try_for_each(|report| family(report, &classes, order))
    };
    let steps = |comparisons: &[Comparison], sides: &[[String; 2]]| {
        let classes = chosen(classes::FOR_PAIRS)?.names;
        sides.as_flattened().iter().try_for_each(known)?;
        let found = comparisons.iter().map(|step| [&step.before, &step.after]);
        require(found.eq(sides.iter().map(<[_; 2]>::each_ref)), "its steps are not those of its request")?;
        comparisons.iter().try_for_each(|step| comparison(step, &classes))
    };
    match section {
        Section::Pairs { request, report, evidence: all } | Section::Triples { request, report, evidence: all } => {
            let order = if matches!(section, Section::Pairs { .. }) { 2 } else { 3 };
            families(std::slice::from_ref(report), std::slice::from_ref(&request.layer), order)?;
            require(all.len() == report.tests.len(), "not every test has its evidence")?;
            all.iter().zip(&report.tests).try_for_each(|(one, test)| evidence(one, test, settings, reading.rows))
        }
        Section::NullFloor { request, scans, floor } => families(scans, &request.layers, 3).and(null_floor(floor)),
        Section::Spectrum { request, spectrum: found } => {
            known(&request.layer).and(spectrum(found, &chosen(classes::FOR_SPECTRUM)?.names))
        }
        Section::Depth { request, depth } => {
            let sides: Vec<_> = request.layers.array_windows().cloned().collect();
            families(&depth.layers, &request.layers, 2).and(steps(&depth.steps, &sides))
        }
        Section::Compare { request, comparisons } => {
            require(!comparisons.is_empty(), "it has no steps").and(steps(comparisons, &request.steps))
        }
        Section::Redraws { request, spreads } => {
            known(&request.layer)?;
            sets(spreads.iter().map(|spread| &spread.classes), &chosen(classes::FOR_PAIRS)?.names, 2, &None)?;
            counts(spreads.iter().map(|spread| spread.quotients.len()), REDRAWS, "the number of samples")?;
            within(spreads.iter().flat_map(|spread| spread.quotients.iter().copied()), LARGEST, "a quotient")
        }
        Section::Stability { request, cells } => {
            let grid = SWEPT_POINTS.into_iter().cartesian_product(SWEPT_DIMS);
            known(&request.layer).and(chosen(classes::FOR_PAIRS))?;
            require(cells.iter().map(|cell| (cell.points, cell.dims)).eq(grid), "its cells are not those of a sweep")
        }
        Section::Mixup { request, report } => {
            require(report.name == request.layer, "its layer is not that of its request")?;
            known(&request.layer).and(mixup(report, &chosen(classes::FOR_PAIRS)?.names))
        }
        Section::Controller { request, report } => {
            request.layers.iter().try_for_each(known).and(request.settings.check()).and(report.check())
        }
        Section::Lab(record) => record.check(),
    }
}

/// Every set of `order` classes must stand in its turn, unless there is an error.
fn sets<'a>(
    found: impl Iterator<Item = &'a Vec<String>>,
    classes: &[String],
    order: usize,
    error: &Option<String>,
) -> Outcome {
    let expected = classes.iter().cloned().combinations(order).filter(|_| error.is_none());
    require(found.cloned().eq(expected), "its tests are not those of its classes")
}

fn family(report: &LayerReport, classes: &[String], order: usize) -> Outcome {
    require(report.classes == classes, "its classes are not those of its request")?;
    sets(report.tests.iter().map(|test| &test.classes), classes, order, &report.error)?;
    require(report.redraws.is_empty() && report.stability.is_empty(), "checks are sections of their own")?;
    for baselines in report.summary.iter().flat_map(|summary| &summary.baselines) {
        within([baselines.probe_accuracy, baselines.cka], 1, "a baseline").and(within(
            [baselines.nc1],
            f64::MAX,
            "NC1",
        ))?;
    }
    report.ratios.iter().try_for_each(ratios)?;
    report.tests.iter().try_for_each(|one| test(one).map_err(|fault| format!("{}: {fault}", one.classes.join(", "))))
}

fn test(test: &Test) -> Outcome {
    require(test.sizes.len() == test.classes.len(), "not every class has a size")?;
    counts(test.sizes.iter().copied(), *POINTS.end(), "the size of a class")?;
    require(test.verdict.is_some(), "it has no verdict")?;
    curves(&test.profile, &[], test.r_max)?;
    within([test.p_down, test.p_up, test.p_down_adjusted, test.p_up_adjusted], 1, "a p-value")?;
    within([test.quotient, test.ratio], LARGEST, "a quotient or a ratio")?;
    within([test.first_contact, test.mass, test.scale_free_mass, test.finer_r_max], f64::MAX, "a length")?;
    test.dominance.iter().try_for_each(|dominance| {
        sets(dominance.pairs.iter().map(|pair| &pair.classes), &test.classes, 2, &None)?;
        within(dominance.pairs.iter().map(|pair| pair.quotient).chain([dominance.strongest]), LARGEST, "a quotient")
    })
}

/// A profile has the whole grid if there is one, and a band may.
fn curves(profile: &[i32], band: &[[i32; 3]], r_max: Option<f64>) -> Outcome {
    let points = if r_max.is_some() { GRID_POINTS } else { 0 };
    require(profile.len() == points && [0, points].contains(&band.len()), "a profile does not fit the grid")?;
    require(r_max.is_none_or(|r_max| r_max > 0.0), "the largest radius is not positive")?;
    within(profile.iter().chain(band.as_flattened()).map(|&chi| f64::from(chi).abs()), LARGEST, "a profile")
}

fn evidence(evidence: &Evidence, test: &Test, settings: &Settings, rows: usize) -> Outcome {
    let Evidence { null_masses, band, scatter, simplices, neighbour_rates, ids } = evidence;
    let (points, relabelings) = test.r_max.map_or((0, 0), |_| (test.sizes.iter().sum(), settings.relabelings));
    let lengths = [scatter.points.len(), scatter.rows.len(), simplices.len(), neighbour_rates.len()];
    require(lengths == [points; 4] && [0, points].contains(&ids.len()), "the evidence is not of the test's points")?;
    require(null_masses.len() == relabelings, "the null masses are not as many as the relabelings")?;
    curves(&test.profile, band, test.r_max)?;
    counts(scatter.rows.iter().copied(), rows, "a row")?;
    within(null_masses.iter().copied(), f64::MAX, "a mass")?;
    within(neighbour_rates.iter().copied(), 1, "a neighbour rate")
}

fn ratios(&Ratios { median, dominated, exceptions, undefined }: &Ratios) -> Outcome {
    within([median], LARGEST, "a ratio").and(counts([dominated, exceptions, undefined], LARGEST as usize, "triples"))
}

fn null_floor(floor: &NullFloor) -> Outcome {
    let medians = floor.layers.iter().map(|(_, median)| median);
    within(
        [&floor.gaussian, &floor.shuffled, &floor.ratios].into_iter().flatten().chain(medians).copied(),
        LARGEST,
        "a ratio",
    )?;
    within([floor.p], 2, "a p-value").and(ratios(&floor.pooled))
}

fn spectrum(spectrum: &Spectrum, classes: &[String]) -> Outcome {
    let count = if spectrum.error.is_none() { classes.len() } else { 0 };
    require(spectrum.classes == classes && spectrum.sizes.len() == count, "its classes are not those of its request")?;
    require(spectrum.floors.iter().map(|floor| floor.level).eq(2..=count), "its floors are not those of its classes")?;
    counts(spectrum.sizes.iter().copied(), *POINTS.end(), "the size of a class")?;
    spectrum.floors.iter().try_for_each(|floor| {
        curves(&floor.profile, &floor.band, spectrum.r_max)?;
        within([floor.p_down, floor.p_up], 1, "a p-value")?;
        within([floor.quotient], LARGEST, "a quotient").and(within(
            [floor.onset, Some(floor.mass)],
            f64::MAX,
            "a length",
        ))
    })
}

fn mixup(report: &MixupReport, classes: &[String]) -> Outcome {
    require(report.classes == classes, "its classes are not those of its request")?;
    sets(report.tests.iter().map(|test| &test.classes), classes, 2, &report.error)?;
    report.tests.iter().try_for_each(|test| {
        let sums = [&test.total, &test.share_sum].into_iter().flat_map(|sums| sums.degrees()).flatten();
        within(sums.copied(), f64::MAX, "a total")?;
        within(test.share_mean.degrees().into_iter().flatten().copied(), 1, "a share")?;
        let mut bars = test.bars.iter().flat_map(|bars| bars.degrees()).flatten().flatten();
        let is_ordered = |&[birth, sooner, death]: &[f64; 3]| [0.0, birth, sooner, death].is_sorted() && birth < death;
        require(bars.all(is_ordered), "a bar ends before it starts")
    })
}

fn comparison(step: &Comparison, classes: &[String]) -> Outcome {
    require(step.classes == classes, "its classes are not those of its request")?;
    sets(step.tests.iter().map(|test| &test.classes), classes, 2, &step.error)?;
    step.tests.iter().try_for_each(|test| {
        let quotients = test.quotient.before.iter().chain(&test.quotient.after);
        within(quotients.copied(), LARGEST, "a quotient")?;
        [&test.quotient, &test.scale_free, &test.neighbour_rate].into_iter().try_for_each(paired)
    })
}

fn paired(Paired { before, after, p, p_adjusted, .. }: &Paired) -> Outcome {
    counts([before.len(), after.len()], *FOLDS.end(), "the number of folds")?;
    within([*p, *p_adjusted], 1, "a p-value")
}

//! The effect of each factor, over the models that differ in it alone.

use super::example_order::keep_independent;
use super::measures::{Layer, Pair};
use super::table::number;
use crate::classes::listed;
use eulerscope_core::flips::Flips;
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Pace, family, paired};
use eulerscope_files::lookalikes;
use eulerscope_types::{
    ColumnRole, FactorContrast, LayerEffect, Listing, MAX_LEVELS, MatchChange, PairEffect, Paired, SIGN_FLIPS,
    Settings, StudyReport, Trend, mean,
};
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// `layers` and `listings` are those of each of the report's models.
pub fn add_to(
    report: &mut StudyReport,
    layers: &[&[&Layer]],
    listings: &[&[Listing]],
    pace: Pace,
) -> Result<(), Cancelled> {
    let mut steps = Vec::new();
    for (column, (factor, _)) in report.roster.columns.iter().enumerate().filter(|(_, one)| one.1 == ColumnRole::Factor)
    {
        let levels = levels(report, column);
        let alike =
            lookalikes(&levels).map(|[one, other]| format!("In {factor}, “{one}” and “{other}” count as two levels."));
        report.notes.extend(alike);
        match &levels[..] {
            [_] => report.notes.push(format!("All the models have the same {factor}.")),
            all if all.len() > MAX_LEVELS => {
                report.notes.push(format!("{factor} has more than {MAX_LEVELS} levels, too many to contrast."));
            }
            all => steps.extend(all[1..].iter().map(|level| (column, [all[0].clone(), level.clone()]))),
        }
    }
    let twins = twins(report).filter(|_| !steps.is_empty());
    report.notes.extend(twins);
    for (done, (column, levels)) in steps.iter().enumerate() {
        let pace = |_| pace(done as f64 / steps.len() as f64);
        let mut matched = matches(report, *column, levels);
        let all = matched.len();
        keep_independent(&mut matched, listings);
        let contrast = contrast(report, (*column, levels), matched, layers, &pace)?;
        if contrast.matches.len() < all {
            report.notes.push(format!(
                "{}: {} of the {all} matches are left out, since the order of the examples changes with the factor. \
                 Save every dump without shuffling.",
                contrast.name(),
                all - contrast.matches.len()
            ));
        }
        report.contrasts.push(contrast);
    }
    Ok(())
}

/// A note on models that no factor or seed tells apart. A factor may have been taken for something else.
fn twins(StudyReport { roster, models, .. }: &StudyReport) -> Option<String> {
    let of_roles = |roles: [ColumnRole; 2]| roster.columns.iter().positions(move |(_, role)| roles.contains(role));
    let mut seen = BTreeMap::new();
    let (one, other) = models.iter().find_map(|model| {
        let design =
            Vec::from_iter(of_roles([ColumnRole::Factor, ColumnRole::Seed]).map(|column| &model.cells[column]));
        Some((seen.insert(design, model)?, model))
    })?;
    let differing =
        of_roles([ColumnRole::Score, ColumnRole::Ignored]).filter(|&column| one.cells[column] != other.cells[column]);
    let advice = match Vec::from_iter(differing.map(|column| &roster.columns[column].0)) {
        names if names.is_empty() => String::new(),
        names => format!(" Those two differ in {}: check whether that is a factor or a seed.", listed(names.iter())),
    };
    Some(format!(
        "Models that agree in every factor and seed, as {} and {} do, are matched in the table's order.{advice}",
        one.name, other.name
    ))
}

/// Numbers ascend, and words keep the table's order. But a rare level, such as a stray cell makes, is never the first.
fn levels(report: &StudyReport, column: usize) -> Vec<String> {
    let mut levels: Vec<String> = report.models.iter().map(|model| &model.cells[column]).unique().cloned().collect();
    if levels.iter().all(|level| level.is_empty() || number(level).is_some()) {
        let value = |level: &str| number(level).unwrap_or(f64::NEG_INFINITY);
        levels.sort_by(|one, other| value(one).total_cmp(&value(other)));
    }
    let sizes = report.models.iter().counts_by(|model| model.cells[column].clone());
    let most = sizes.values().copied().max().unwrap_or_default();
    let first = levels.iter().position(|level| 2 * sizes[level] >= most).unwrap_or_default();
    levels[..=first].rotate_right(1);
    levels
}

/// The models at the two levels that share their seed and every other factor.
fn matches(report: &StudyReport, column: usize, levels: &[String; 2]) -> Vec<[usize; 2]> {
    let is_held = |&other: &usize| {
        other != column && matches!(report.roster.columns[other].1, ColumnRole::Factor | ColumnRole::Seed)
    };
    let mut groups = BTreeMap::<Vec<&String>, [Vec<usize>; 2]>::new();
    for (place, model) in report.models.iter().enumerate() {
        if let Some(side) = levels.iter().position(|level| *level == model.cells[column]) {
            let rest = (0..model.cells.len()).filter(is_held).map(|other| &model.cells[other]).collect();
            groups.entry(rest).or_default()[side].push(place);
        }
    }
    groups.into_values().flat_map(|[before, after]| before.into_iter().zip(after).map(<[_; 2]>::from)).collect()
}

fn contrast(
    report: &StudyReport,
    (column, levels): (usize, &[String; 2]),
    matched: Vec<[usize; 2]>,
    layers: &[&[&Layer]],
    pace: Pace,
) -> Result<FactorContrast, Cancelled> {
    let StudyReport { roster, settings, classes, models, .. } = report;
    let tester =
        Tester { settings, flips: flips(matched.len(), settings), of_folds: Flips::all(settings.folds), matched };
    let pairs: Vec<Vec<String>> = classes.iter().cloned().combinations(2).collect();
    let effect = |(place, name): (usize, &String)| tester.layer(name, &pairs, &|model| layers[model][place], pace);
    let scores = roster.columns.iter().enumerate().filter(|(_, (_, role))| *role == ColumnRole::Score);
    let on_score = |(column, (name, _)): (usize, &(String, _))| {
        (name.clone(), tester.alone(&|model| number(&models[model].cells[column])).into())
    };
    let least_p = tester.flips.least_p();
    Ok(FactorContrast {
        factor: roster.columns[column].0.clone(),
        levels: levels.clone().map(|level| if level.is_empty() { "none".into() } else { level }),
        matches: tester.matched.iter().map(|both| both.map(|model| models[model].name.clone())).collect(),
        least_p,
        least_together: Some(family::least_together(least_p, pairs.len(), settings))
            .filter(|&count| count <= pairs.len()),
        layers: report.layers.iter().enumerate().map(effect).collect::<Result<_, _>>()?,
        scores: scores.map(on_score).collect(),
    })
}

fn flips(matches: usize, settings: &Settings) -> Flips {
    Flips::at_most(SIGN_FLIPS, matches, &mut Stream::new(settings.seed, "sign flips", &[]))
}

struct Tester<'a> {
    settings: &'a Settings,
    matched: Vec<[usize; 2]>,
    flips: Flips,
    of_folds: Flips,
}

impl Tester<'_> {
    /// Over the matches whose models both have the value.
    fn test(&self, value: &dyn Fn(usize) -> Option<f64>) -> Paired {
        let (before, after): (Vec<_>, Vec<_>) =
            self.matched.iter().filter_map(|&[a, b]| value(a).zip(value(b))).unzip();
        let fewer = (before.len() < self.matched.len()).then(|| flips(before.len(), self.settings));
        paired::test_under(fewer.as_ref().unwrap_or(&self.flips), before, after)
    }

    /// A test that is a family of its own.
    fn alone(&self, value: &dyn Fn(usize) -> Option<f64>) -> Paired {
        let mut test = self.test(value);
        paired::judge([&mut test].into_iter(), self.settings);
        test
    }

    fn layer<'a>(
        &self,
        name: &str,
        pairs: &[Vec<String>],
        of: &(dyn Fn(usize) -> &'a Layer + Sync),
        pace: Pace,
    ) -> Result<LayerEffect, Cancelled> {
        let go_on = || pace(0.0).then_some(()).ok_or(Cancelled);
        let test = |pair: usize| go_on().map(|()| self.test(&|model| of(model).pairs[pair].quotient));
        let mut tests: Vec<Paired> = (0..pairs.len()).into_par_iter().map(test).collect::<Result<_, _>>()?;
        paired::judge(tests.iter_mut(), self.settings);
        let effect = |(pair, (classes, test)): (usize, (&Vec<String>, Paired))| {
            let mass = |model: usize| of(model).pairs[pair].scale_free;
            let scale_free = mean(self.matched.iter().filter_map(|&[a, b]| Some(mass(b)? - mass(a)?)));
            PairEffect { classes: classes.clone(), quotient: test.into(), scale_free }
        };
        let of_means = |value: Statistic| self.alone(&|model| mean(of(model).pairs.iter().filter_map(value))).into();
        let change = |both: &[usize; 2]| go_on().map(|()| self.change(both.map(of)));
        Ok(LayerEffect {
            name: name.into(),
            quotient: of_means(|pair| pair.quotient),
            scale_free: of_means(|pair| pair.scale_free),
            pairs: pairs.iter().zip(tests).enumerate().map(effect).collect(),
            matches: self.matched.par_iter().map(change).collect::<Result<_, _>>()?,
        })
    }

    fn change(&self, [before, after]: [&Layer; 2]) -> MatchChange {
        let both = || before.pairs.iter().zip(&after.pairs);
        let difference =
            |value: Statistic| mean(both().filter_map(|(before, after)| Some(value(after)? - value(before)?)));
        let folded =
            both().filter(|(before, after)| [before.folds.len(), after.folds.len()] == [self.settings.folds; 2]);
        let test = |(before, after): (&Pair, &Pair)| {
            paired::test_under(&self.of_folds, before.folds.clone(), after.folds.clone())
        };
        let mut tests: Vec<Paired> = folded.map(test).collect();
        paired::judge(tests.iter_mut(), self.settings);
        let count = |trend: Trend| tests.iter().filter(|test| test.verdict == trend).count();
        MatchChange {
            quotient: difference(|pair| pair.quotient),
            scale_free: difference(|pair| pair.scale_free),
            mass_tested: tests.len(),
            mass_decreased: count(Trend::Decreased),
            mass_increased: count(Trend::Increased),
        }
    }
}

type Statistic = fn(&Pair) -> Option<f64>;

//! Every triple of classes in one layer, beside its pairs.

use super::{Data, sets_of};
use crate::classes;
use crate::job::{Job, Key, Purpose};
use crate::runner::{Runner, Tests};
use crate::watch::Parts;
use crate::{Error, Watch};
use eulerscope_core::{dominance, family};
use eulerscope_types::{LayerReport, LayerRequest, Refined, Settings, Test};
use itertools::Itertools;
use std::collections::HashMap;

/// The largest ratios are run again with more relabelings.
const REFINED_TRIPLES: usize = 10;
const REFINED_RELABELINGS: usize = 999;
/// Rough costs, in tests of a pair: of a triple, and of refining one with its pairs.
const TRIPLE_COST: f64 = 3.0;
const REFINING_COST: f64 = 10.0;

impl dyn Data + '_ {
    pub fn triples(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<LayerReport, Error> {
        let mut report = self.test_family(request, classes::FOR_TRIPLES, watch, |drawn, runner, finished| {
            let triples = sets_of(3, drawn, runner.settings);
            let sharp = runner.settings.relabelings >= REFINED_RELABELINGS;
            let refining = if sharp { 0 } else { triples.len().min(REFINED_TRIPLES) };
            let scanning = pairs_within(&triples, runner.settings).len() as f64 + TRIPLE_COST * triples.len() as f64;
            let parts = Parts::new(watch, scanning + REFINING_COST * refining as f64);
            let mut tests = scan(&triples, runner, finished, &parts.next(scanning).announcing())?;

            let with_ratio = (0..tests.len()).filter_map(|place| Some((tests[place].ratio?, place)));
            let largest = with_ratio.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(refining).map(|(_, place)| place);
            let again = |place: usize| {
                (place, Job { relabelings: REFINED_RELABELINGS, purpose: Purpose::Quotient, ..triples[place].clone() })
            };
            let (places, jobs): (Vec<_>, Vec<_>) = largest.map(again).unzip();
            let refined = scan(&jobs, runner, finished, &parts.next(REFINING_COST * refining as f64))?;
            places.into_iter().zip(refined).for_each(|(place, refined)| refine(&mut tests[place], &refined));
            Ok(tests)
        })?;
        report.ratios = Some(dominance::summary(&report.tests.iter().map(|test| test.ratio).collect::<Vec<_>>()));
        Ok(report)
    }
}

/// Tests the triples' pairs as one family, and then the triples.
pub fn scan(triples: &[Job], runner: Runner, finished: &mut Tests, watch: &dyn Watch) -> Result<Vec<Test>, Error> {
    let (settings, jobs) = (runner.settings, pairs_within(triples, runner.settings));
    let costs = [jobs.len() as f64, TRIPLE_COST * triples.len() as f64];
    let parts = Parts::new(watch, costs.iter().sum());
    let mut pairs = runner.tests(&jobs, finished, |_, test| test, &parts.next(costs[0]))?;
    family::judge(&mut pairs, settings);
    let keys = jobs.iter().map(|job| job.key(settings));
    let by_key: HashMap<Key, _> = keys.zip(pairs.iter().map(dominance::brief)).collect();
    let beside_pairs = |triple: &Job, test: Test| {
        dominance::beside_pairs(test, pairs_of(triple).map(|pair| by_key[&pair.key(settings)].clone()).collect())
    };
    runner.tests(triples, finished, beside_pairs, &parts.next(costs[1]).announcing())
}

fn pairs_of<'a>(triple: &Job<'a>) -> impl Iterator<Item = Job<'a>> {
    triple.members.iter().copied().combinations(2).map(|members| Job {
        members,
        purpose: Purpose::Quotient,
        ..triple.clone()
    })
}

pub fn pairs_within<'a>(triples: &[Job<'a>], settings: &Settings) -> Vec<Job<'a>> {
    triples.iter().flat_map(pairs_of).unique_by(|pair| pair.key(settings)).collect()
}

fn refine(test: &mut Test, again: &Test) {
    if let (Some(dominance), Some(quotient), Some(ratio)) = (&mut test.dominance, again.quotient, again.ratio) {
        dominance.refined = Some(Refined { relabelings: REFINED_RELABELINGS, quotient, ratio });
    }
}

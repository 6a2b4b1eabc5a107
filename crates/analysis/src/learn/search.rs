//! The search for three Gaussians whose triple overlaps more than any of its pairs.

use super::sample::{Sample, derived_seed};
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Pace, order, toys};
use eulerscope_types::{Candidate, Search, Settings};
use rayon::prelude::*;

type Gaussians = [[[f64; 2]; 3]; 3];

const POINTS: usize = 30;
const RELABELINGS: usize = 99;
/// The deviations of a centre and of a log deviation: at a start, and in a step.
const START: [f64; 2] = [1.2, 0.4];
const STEP: [f64; 2] = [0.5, 0.5];
const FAILURES_BEFORE_RESTART: usize = 25;
const FRESH_DRAWS: usize = 20;

/// Each step has a seed of its own, so the search is the same however it is cut into batches.
pub fn advanced(search: &Search, steps: usize, pace: Pace) -> Result<Search, Cancelled> {
    let mut search = search.clone();
    for step in search.trail.len()..steps {
        if search.failures == FAILURES_BEFORE_RESTART {
            (search.current, search.failures) = (None, 0);
        }
        let seed = derived_seed(search.seed, "search", step);
        let (from, deviations) =
            search.current.as_ref().map_or((Gaussians::default(), START), |at| (at.gaussians, STEP));
        let mut stream = Stream::new(seed, "step", &[]);
        let moved = |axis: [f64; 2]| [0, 1].map(|part| axis[part] + deviations[part] * stream.normal());
        let (tried, guarded) = measured(with_each_axis(from, moved), seed, pace)?;
        match tried.filter(|tried| !guarded && Some(tried.ratio) > ratio(&search.current)) {
            Some(kept) => (search.current, search.failures) = (Some(kept), 0),
            None => search.failures += 1,
        }
        if ratio(&search.current) > ratio(&search.best) {
            (search.best, search.confirmations) = (search.current.clone(), None);
        }
        search.trail.push(ratio(&search.current));
    }
    Ok(search)
}

/// Draws afresh from the best candidate's Gaussians.
pub fn confirmed(search: &Search, pace: Pace) -> Result<Search, Cancelled> {
    let Some(best) = &search.best else { return Ok(search.clone()) };
    let fresh = |draw| Ok(ratio(&measured(best.gaussians, derived_seed(search.seed, "confirmation", draw), pace)?.0));
    let ratios: Vec<_> = (0..FRESH_DRAWS).into_par_iter().map(fresh).collect::<Result<_, _>>()?;
    let ratios: Vec<f64> = ratios.into_iter().flatten().collect();
    Ok(Search { fresh_median: order::median(ratios.clone()), confirmations: Some(ratios), ..search.clone() })
}

fn with_each_axis(gaussians: Gaussians, mut change: impl FnMut([f64; 2]) -> [f64; 2]) -> Gaussians {
    gaussians.map(|class| class.map(&mut change))
}

fn ratio(candidate: &Option<Candidate>) -> Option<f64> {
    candidate.as_ref().map(|candidate| candidate.ratio)
}

/// One draw, if it has a ratio, and whether the guard of a pair fires.
fn measured(gaussians: Gaussians, seed: u32, pace: Pace) -> Result<(Option<Candidate>, bool), Cancelled> {
    let mut stream = Stream::new(seed, "candidate", &[]);
    let classes = gaussians.iter().map(|axes| toys::gaussian(axes, POINTS, &mut stream)).collect();
    let sample = Sample::new(3, classes, Settings { relabelings: RELABELINGS, seed, ..Settings::default() });
    let mut tests = sample.tests(pace)?;
    let (triple, _) = tests.pop().expect("there is a triple");
    let falsifier = triple.dominance.is_some_and(|dominance| dominance.falsifier);
    let candidate = triple.ratio.map(|ratio| Candidate { gaussians, ratio, falsifier, clouds: sample.clouds() });
    Ok((candidate, tests.iter().any(|(pair, _)| pair.guard)))
}

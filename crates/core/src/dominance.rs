//! Triples beside their pairs.

use crate::order::median;
use eulerscope_types::{Dominance, PairOfTriple, Ratios, Test, Verdict};

/// A falsifier's pairs have quotients of at most this,
const WELL_SEPARATED: f64 = 0.15;
/// and it has at least this quotient and this ratio.
const OVERLAPPING: (f64, f64) = (0.2, 2.0);

/// The largest of the pairs' quotients, if they all have one.
pub fn strongest(pairs: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    pairs.into_iter().try_fold(0.0, |largest: f64, quotient| Some(largest.max(quotient?)))
}

pub fn ratio(triple: Option<f64>, strongest: Option<f64>) -> Option<f64> {
    Some(triple? / strongest.filter(|&strongest| strongest > 0.0)?)
}

pub fn is_falsifier(quotient: Option<f64>, ratio: Option<f64>, pairs: &[PairOfTriple]) -> bool {
    let apart = |pair: &PairOfTriple| pair.verdict == Some(Verdict::Separated) && pair.quotient <= Some(WELL_SEPARATED);
    // Without a ratio, no pair overlaps at all, which is the plainest case.
    pairs.iter().all(apart) && quotient >= Some(OVERLAPPING.0) && ratio.is_none_or(|ratio| ratio >= OVERLAPPING.1)
}

pub fn brief(pair: &Test) -> PairOfTriple {
    PairOfTriple { classes: pair.classes.clone(), quotient: pair.quotient, verdict: pair.verdict }
}

/// Gives a triple's test its ratio and its dominance.
pub fn beside_pairs(triple: Test, pairs: Vec<PairOfTriple>) -> Test {
    let strongest = strongest(pairs.iter().map(|pair| pair.quotient));
    let ratio = ratio(triple.quotient, strongest);
    let falsifier = is_falsifier(triple.quotient, ratio, &pairs);
    Test { ratio, dominance: Some(Dominance { pairs, strongest, refined: None, falsifier }), ..triple }
}

pub fn summary(ratios: &[Option<f64>]) -> Ratios {
    let defined: Vec<f64> = ratios.iter().flatten().copied().collect();
    let dominated = defined.iter().filter(|&&ratio| ratio <= 1.0).count();
    let (exceptions, undefined) = (defined.len() - dominated, ratios.len() - defined.len());
    Ratios { median: median(defined), dominated, exceptions, undefined }
}

//! Tests of classes that need no projection. They draw as a session does, and so give its numbers.

use eulerscope_core::permutation::{self, Labelings};
use eulerscope_core::profile::Growth;
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Cloud, Pace, dominance, family, sample, toys};
use eulerscope_types::{Evidence, Settings, TOY_CLASS_NAMES, Test, Toy};
use itertools::Itertools;
use rayon::prelude::*;

pub struct Sample {
    dims: usize,
    classes: Vec<Vec<toys::Point>>,
    settings: Settings,
}

impl Sample {
    /// The points are random draws, so not all the same.
    pub fn new(dims: usize, classes: Vec<Vec<toys::Point>>, settings: Settings) -> Self {
        let drawn = |(points, name): (Vec<_>, _)| {
            let rows =
                sample::of_class((0..points.len()).collect(), name, settings.sample, points.len(), settings.seed);
            rows.into_iter().map(|row| points[row]).collect()
        };
        Self { dims, classes: classes.into_iter().zip(TOY_CLASS_NAMES).map(drawn).collect(), settings }
    }

    pub fn of(toy: &Toy, settings: Settings) -> Self {
        Self::new(toy.dims, toys::classes(toy), settings)
    }

    /// Some classes as one cloud, with their labelings and their grid.
    pub fn pooled(&self, members: &[usize]) -> (Cloud, Labelings, Growth) {
        let cloud = Cloud::new(self.dims, members.iter().flat_map(|&class| &self.classes[class]));
        let stream = Stream::new(self.settings.seed, "relabelings", &names(members));
        let sizes: Vec<usize> = members.iter().map(|&class| self.classes[class].len()).collect();
        let growth = permutation::growth(&cloud, &self.settings, 1.0).expect("the points differ");
        (cloud, Labelings::new(&sizes, self.settings.relabelings, stream), growth)
    }

    /// The pairs, then the triples, each with its verdict and each triple beside its pairs.
    pub fn tests(&self, pace: Pace) -> Result<Vec<(Test, Evidence)>, Cancelled> {
        let (pairs, pair_evidence) = self.family(2, pace)?;
        let (mut triples, triple_evidence) = self.family(3, pace)?;
        for triple in &mut triples {
            let own = pairs.iter().filter(|pair| pair.classes.iter().all(|class| triple.classes.contains(class)));
            *triple = dominance::beside_pairs(triple.clone(), own.map(dominance::brief).collect());
        }
        Ok(pairs.into_iter().zip(pair_evidence).chain(triples.into_iter().zip(triple_evidence)).collect())
    }

    fn family(&self, size: usize, pace: Pace) -> Result<(Vec<Test>, Vec<Evidence>), Cancelled> {
        let test = |members: Vec<usize>| {
            let (cloud, labelings, growth) = self.pooled(&members);
            let (test, evidence) = permutation::test(&cloud, &labelings, growth, pace)?;
            let (classes, sizes) = (names(&members).into_iter().map_into().collect(), labelings.sizes().into());
            Ok((Test { classes, sizes, ..test }, Evidence { simplices: Vec::new(), ..evidence }))
        };
        let sets: Vec<_> = (0..self.classes.len()).combinations(size).collect();
        let (mut tests, evidence): (Vec<_>, _) = sets.into_par_iter().map(test).collect::<Result<_, Cancelled>>()?;
        family::judge(&mut tests, &self.settings);
        Ok((tests, evidence))
    }

    /// Each class in its first two features.
    pub fn clouds(&self) -> Vec<Vec<[f64; 2]>> {
        self.classes.iter().map(|points| points.iter().map(|point| [point[0], point[1]]).collect()).collect()
    }
}

fn names(members: &[usize]) -> Vec<&'static str> {
    members.iter().map(|&class| TOY_CLASS_NAMES[class]).collect()
}

/// A seed of its own for each numbered use of one.
pub fn derived_seed(seed: u32, purpose: &str, number: usize) -> u32 {
    Stream::new(seed, purpose, &[&number.to_string()]).below(u32::MAX as usize) as u32
}

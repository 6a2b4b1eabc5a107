//! A toy's tests, with what its lesson shows beside them.

use super::network;
use super::sample::{Sample, derived_seed};
use eulerscope_core::{Cancelled, Pace, permutation, profile};
use eulerscope_types::{LESSON_RADII, Lesson, Redraw, Settings, Shuffle, Study, TOY_SCALES, Toy, Trial};
use rayon::prelude::*;
use std::ops::Range;

const SCALES: [f64; 5] = [*TOY_SCALES.start(), 1.0, 2.0, 3.0, *TOY_SCALES.end()];

pub fn study(trial: &Trial, pace: Pace) -> Result<Study, Cancelled> {
    // The first lesson has a fixed grid, so that the profile's axis stays still while the clouds move.
    let r_max = (trial.lesson == Lesson::Balls).then_some(*LESSON_RADII.end());
    let settings = Settings { relabelings: trial.relabelings, r_max, ..Settings::default() };
    let sample = Sample::of(&trial.toy, settings.clone());
    let (clouds, tests) = (sample.clouds(), sample.tests(pace)?);
    let mut study = Study {
        trial: trial.clone(),
        clouds,
        tests,
        shuffle: None,
        scaled: Vec::new(),
        floors: Vec::new(),
        snapshots: Vec::new(),
    };
    match trial.lesson {
        Lesson::Test => study.shuffle = last_shuffle(&sample, pace)?,
        Lesson::Scale => {
            let scaled = |scale| {
                let mut tests = Sample::of(&Toy { scale, ..trial.toy.clone() }, settings.clone()).tests(pace)?;
                Ok((scale, tests.swap_remove(0).0))
            };
            study.scaled = SCALES.into_par_iter().map(scaled).collect::<Result<_, _>>()?;
        }
        Lesson::Triples => {
            let (cloud, labelings, growth) = sample.pooled(&Vec::from_iter(0..trial.toy.classes));
            study.floors = permutation::spectrum(&cloud, &labelings, growth, pace)?;
        }
        Lesson::Network => study.snapshots = network::snapshots(&trial.toy, pace)?,
        _ => {}
    }
    Ok(study)
}

fn last_shuffle(sample: &Sample, pace: Pace) -> Result<Option<Shuffle>, Cancelled> {
    let (cloud, labelings, growth) = sample.pooled(&[0, 1]);
    let Some(labels) = labelings.shuffled().last() else { return Ok(None) };
    let mut clouds = vec![Vec::new(); 2];
    cloud.points().iter().zip(labels).for_each(|(point, &label)| clouds[usize::from(label)].push([point[0], point[1]]));
    let found = profile::profiles(&cloud, 2, std::slice::from_ref(labels), growth, pace)?;
    Ok(Some(Shuffle { clouds, profile: found.floors[0].curves[0].into() }))
}

/// Each draw has points and relabelings of its own.
pub fn redraws(toy: &Toy, numbers: Range<usize>, pace: Pace) -> Result<Vec<Redraw>, Cancelled> {
    let redraw = |number| {
        let seed = derived_seed(toy.seed, "redraw", number);
        let tests = Sample::of(&Toy { seed, ..toy.clone() }, Settings { seed, ..Settings::default() }).tests(pace)?;
        let (test, _) = tests.last().expect("a toy has a pair");
        Ok(Redraw { p_down: test.p_down, p_up: test.p_up, ratio: test.ratio })
    };
    numbers.into_par_iter().map(redraw).collect()
}

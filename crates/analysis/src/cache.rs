//! Finished tests, kept so that nothing is computed twice.

use crate::analyses::FoldValues;
use crate::job::Key;
use crate::runner::Tests;
use eulerscope_types::{Evidence, Settings, Test};
use std::collections::HashMap;

/// Past this, the runs that were used longest ago are dropped.
const BYTES_KEPT: usize = 64 << 20;

/// What is known of one layer under some settings.
#[derive(Default)]
pub struct Run {
    pub tests: Tests,
    /// By the number of folds.
    pub folds: HashMap<usize, HashMap<Key, Vec<FoldValues>>>,
}

#[derive(Default)]
pub struct Cache {
    /// By layer and settings, the latest last.
    runs: Vec<((usize, Settings), Run)>,
}

impl Cache {
    pub fn run(&mut self, layer: usize, settings: &Settings) -> &mut Run {
        // The first two only bear on the verdicts, which are not kept. The others are keys within a run.
        let Settings { fdr, adjustment, relabelings, folds, fold_relabelings, .. } = Settings::default();
        let key = (layer, Settings { fdr, adjustment, relabelings, folds, fold_relabelings, ..settings.clone() });
        let known = self.runs.iter().position(|(other, _)| *other == key).map(|place| self.runs.remove(place));
        let mut bytes = 0;
        let latest_that_fit = self.runs.iter().rev().take_while(|(_, run)| {
            bytes += run.tests.values().map(test_bytes).sum::<usize>();
            bytes += run.folds.values().flat_map(HashMap::values).map(|folds| size_of_val(&folds[..])).sum::<usize>();
            bytes <= BYTES_KEPT
        });
        let dropped = self.runs.len() - latest_that_fit.count();
        self.runs.drain(..dropped);
        &mut self.runs.push_mut(known.unwrap_or((key, Run::default()))).1
    }
}

fn test_bytes((test, evidence): &(Test, Evidence)) -> usize {
    /// Its place in the scatter, its row, and its two measures as an example.
    const POINT: usize = 40;
    let ids: usize = evidence.ids.iter().map(|id| size_of::<String>() + id.len()).sum();
    let curves = size_of_val(&test.profile[..]) + size_of_val(&evidence.band[..]);
    size_of_val(test) + curves + size_of_val(&evidence.null_masses[..]) + POINT * evidence.simplices.len() + ids
}

//! Finished tests, kept so that nothing is computed twice.

use eulerscope_types::{Evidence, Settings, Test};
use std::collections::HashMap;

/// Past this, the runs that were used longest ago are dropped.
const BYTES_KEPT: usize = 64 << 20;

/// By the places of the two classes.
pub type Finished = HashMap<[usize; 2], (Test, Evidence)>;

#[derive(Default)]
pub struct Cache {
    /// By layer and settings, the latest last.
    runs: Vec<((usize, Settings), Finished)>,
}

impl Cache {
    pub fn run(&mut self, layer: usize, settings: &Settings) -> &mut Finished {
        // These two only bear on the verdicts, which are not kept.
        let Settings { fdr, adjustment, .. } = Settings::default();
        let key = (layer, Settings { fdr, adjustment, ..settings.clone() });
        let known = self.runs.iter().position(|(other, _)| *other == key).map(|place| self.runs.remove(place));
        while self.runs.iter().flat_map(|(_, finished)| finished.values()).map(bytes).sum::<usize>() > BYTES_KEPT {
            self.runs.remove(0);
        }
        &mut self.runs.push_mut(known.unwrap_or((key, Finished::new()))).1
    }
}

fn bytes((test, Evidence { null_masses, band, scatter }): &(Test, Evidence)) -> usize {
    let scatter = size_of_val(&scatter.points[..]) + size_of_val(&scatter.rows[..]);
    size_of_val(test)
        + size_of_val(&test.profile[..])
        + size_of_val(&null_masses[..])
        + size_of_val(&band[..])
        + scatter
}

//! Runs many pairs' tests on the pool.

use crate::cache::Finished;
use crate::pair::{self, Drawn};
use crate::rows::Rows;
use crate::watch::{Meter, Watch};
use eulerscope_core::Cancelled;
use eulerscope_core::pca::Axes;
use eulerscope_types::{Event, Evidence, Settings, Stage, Test};
use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Tests with more points a class run one at a time: each holds tens of megabytes, and keeps the pool busy alone.
const SIDE_BY_SIDE_POINTS: usize = 500;
/// Progress is summed in whole parts of a test.
const PARTS: f64 = 1e6;

/// Adds each test to `finished` as it ends, so that a cancelled run can be resumed.
pub fn run(
    pairs: &[[&Drawn; 2]],
    rows: &Rows,
    layer_axes: Option<&Axes>,
    settings: &Settings,
    finished: &mut Finished,
    watch: &dyn Watch,
) -> Result<(), Cancelled> {
    let (meter, all_parts, finished) = (Meter::start(watch, Stage::Testing), AtomicU64::new(0), Mutex::new(finished));
    let run_one = |&pair: &[&Drawn; 2]| {
        let own_parts = AtomicU64::new(0);
        let pace = |fraction: f64| {
            let reached = (fraction * PARTS) as u64;
            let gain = reached.saturating_sub(own_parts.fetch_max(reached, Relaxed));
            meter.reach((all_parts.fetch_add(gain, Relaxed) + gain) as f64 / (PARTS * pairs.len() as f64))
        };
        let result = pair::test(pair, rows, layer_axes, settings, &pace)?;
        announce(&result, watch);
        finished.lock().expect("no test panics").insert(pair.map(|class| class.place), result);
        if pace(1.0) { Ok(()) } else { Err(Cancelled) }
    };
    if pairs.as_flattened().iter().any(|class| class.rows.len() > SIDE_BY_SIDE_POINTS) {
        pairs.iter().try_for_each(run_one)
    } else {
        pairs.iter().par_bridge().try_for_each(run_one)
    }
}

pub fn announce((test, evidence): &(Test, Evidence), watch: &dyn Watch) {
    watch.emit(Event::Tested(Box::new(test.clone()), Box::new(evidence.clone())));
}

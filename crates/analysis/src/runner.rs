//! Runs many jobs on the pool.

use crate::Error;
use crate::job::{Clouds, Job, Key};
use crate::watch::{Meter, Watch, on_pool};
use eulerscope_core::Pace;
use eulerscope_types::{Event, Evidence, Settings, Stage, Test};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Tests with more points run one at a time: each holds tens of megabytes, and keeps the pool busy alone.
const SIDE_BY_SIDE_POINTS: usize = 1_200;
/// Progress is summed in whole parts of a job.
const PARTS: f64 = 1e6;

pub type Tests = HashMap<Key, (Test, Evidence)>;

/// What jobs run on. The rows are loaded only if some job needs them.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub settings: &'a Settings,
    pub load: &'a dyn Fn(&dyn Watch) -> Result<&'a dyn Clouds, Error>,
}

impl Runner<'_> {
    /// The test of each job, completed by `finish` and announced.
    pub fn tests(
        self,
        jobs: &[Job],
        finished: &mut Tests,
        finish: impl Fn(&Job, Test) -> Test + Sync,
        watch: &dyn Watch,
    ) -> Result<Vec<Test>, Error> {
        let settings = self.settings;
        let announce = |job: &Job, (test, evidence): &(Test, Evidence), watch: &dyn Watch| {
            watch.emit(Event::Tested(Box::new(finish(job, test.clone())), Box::new(evidence.clone())));
        };
        self.complete(jobs, finished, |job, clouds, pace| job.run(clouds, settings, pace), announce, watch)?;
        Ok(jobs.iter().map(|job| finish(job, finished[&job.key(settings)].0.clone())).collect())
    }

    /// Adds each job's result to `finished` as it ends, so that a cancelled run can be resumed.
    pub fn complete<T: Send>(
        self,
        jobs: &[Job],
        finished: &mut HashMap<Key, T>,
        work: impl Fn(&Job, &dyn Clouds, Pace) -> Result<T, Error> + Sync,
        announce: impl Fn(&Job, &T, &dyn Watch) + Sync,
        watch: &dyn Watch,
    ) -> Result<(), Error> {
        let (settings, mut seen, mut pending) = (self.settings, HashSet::new(), Vec::new());
        for job in jobs.iter().filter(|job| seen.insert(job.key(settings))) {
            match finished.get(&job.key(settings)) {
                Some(result) => announce(job, result, watch),
                None => pending.push(job),
            }
        }
        if pending.is_empty() {
            return Ok(());
        }
        let (clouds, finished) = ((self.load)(watch)?, Mutex::new(finished));
        if let Some(r_max) = settings.r_max.filter(|r_max| [0.0, f64::INFINITY].contains(&(r_max / clouds.unit()))) {
            return Err(Error::Refused(format!(
                "The largest radius, {r_max:e}, is out of all proportion to values of about {:.0e}.",
                clouds.unit()
            )));
        }
        on_pool(watch, |watch| {
            let (meter, all_parts) = (Meter::start(watch, Stage::Testing), AtomicU64::new(0));
            let run_one = |job: &&Job| {
                let own_parts = AtomicU64::new(0);
                let pace = |fraction: f64| {
                    let reached = (fraction * PARTS) as u64;
                    let gain = reached.saturating_sub(own_parts.fetch_max(reached, Relaxed));
                    meter.reach((all_parts.fetch_add(gain, Relaxed) + gain) as f64 / (PARTS * pending.len() as f64))
                };
                let result = work(job, clouds, &pace)?;
                announce(job, &result, watch);
                finished.lock().expect("no job panics").insert(job.key(settings), result);
                if pace(1.0) { Ok(()) } else { Err(Error::Cancelled) }
            };
            if pending.iter().any(|job| job.sizes(settings).iter().sum::<usize>() > SIDE_BY_SIDE_POINTS) {
                pending.iter().try_for_each(run_one)
            } else {
                pending.iter().par_bridge().try_for_each(run_one)
            }
        })
    }
}

//! Progress, time left and cancelling.

use eulerscope_types::{Event, Progress, Stage};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use web_time::Instant;

const MILLIS_BETWEEN_REPORTS: u64 = 100;
/// Earlier than this, an estimate would be mostly noise.
const SECONDS_BEFORE_ESTIMATE: f64 = 0.5;

/// A front end's view of running work.
pub trait Watch: Sync {
    /// Called only on the thread that called the session, unless that is one of the pool's.
    fn emit(&self, event: Event);
    /// Called often, from any thread.
    fn cancelled(&self) -> bool;
}

/// Turns the finished share of a stage into occasional events.
pub struct Meter<'a> {
    watch: &'a dyn Watch,
    stage: Stage,
    start: Instant,
    next_report: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn start(watch: &'a dyn Watch, stage: Stage) -> Self {
        Self { watch, stage, start: Instant::now(), next_report: AtomicU64::new(0) }
    }

    /// False once the work is cancelled.
    pub fn reach(&self, fraction: f64) -> bool {
        self.reach_in(self.stage, fraction)
    }

    fn reach_in(&self, stage: Stage, fraction: f64) -> bool {
        let elapsed = self.start.elapsed();
        let (now, seconds) = (elapsed.as_millis() as u64, elapsed.as_secs_f64());
        let postpone = |due: u64| (now >= due).then_some(now + MILLIS_BETWEEN_REPORTS);
        if self.next_report.fetch_update(Relaxed, Relaxed, postpone).is_ok() {
            let known = seconds >= SECONDS_BEFORE_ESTIMATE && fraction > 0.0;
            let seconds_left = known.then(|| seconds * (1.0 - fraction) / fraction);
            self.watch.emit(Event::Progress(Progress { stage, fraction, seconds_left }));
        }
        !self.watch.cancelled()
    }
}

/// Shows the parts of a long analysis as one piece of work, with one estimate.
pub struct Parts<'a> {
    meter: Meter<'a>,
    total_cost: f64,
    started_cost: Cell<f64>,
}

pub struct Part<'a> {
    meter: &'a Meter<'a>,
    /// As shares of the whole.
    start: f64,
    length: f64,
    announcing: bool,
}

impl<'a> Parts<'a> {
    pub fn new(watch: &'a dyn Watch, total_cost: f64) -> Self {
        Self { meter: Meter::start(watch, Stage::Testing), total_cost, started_cost: Cell::new(0.0) }
    }

    pub fn next(&self, cost: f64) -> Part<'_> {
        let start = self.started_cost.replace(self.started_cost.get() + cost);
        Part { meter: &self.meter, start: start / self.total_cost, length: cost / self.total_cost, announcing: false }
    }
}

impl Part<'_> {
    /// Passes on its finished tests too.
    pub fn announcing(self) -> Self {
        Self { announcing: true, ..self }
    }
}

impl Watch for Part<'_> {
    fn emit(&self, event: Event) {
        match event {
            Event::Progress(Progress { stage, fraction, .. }) => {
                let done = if stage == Stage::Testing { fraction } else { 0.0 };
                self.meter.reach_in(stage, self.start + self.length * done);
            }
            _ if self.announcing => self.meter.watch.emit(event),
            _ => {}
        }
    }

    fn cancelled(&self) -> bool {
        self.meter.watch.cancelled()
    }
}

struct Relay<'a> {
    events: mpsc::Sender<Event>,
    to: &'a dyn Watch,
}

impl Watch for Relay<'_> {
    fn emit(&self, event: Event) {
        self.events.send(event).expect("the caller listens until the work ends");
    }

    fn cancelled(&self) -> bool {
        self.to.cancelled()
    }
}

/// Runs `work` on the pool, while this thread passes its events on.
pub fn on_pool<T: Send>(watch: &dyn Watch, work: impl FnOnce(&dyn Watch) -> T + Send) -> T {
    // A caller that is one of the pool's threads must work, not wait. Without threads, rayon makes it the only one.
    if rayon::current_thread_index().is_some() {
        return work(watch);
    }
    let (events, received) = mpsc::channel();
    let mut result = None;
    rayon::in_place_scope(|scope| {
        let (relay, result) = (Relay { events, to: watch }, &mut result);
        scope.spawn(move |_| *result = Some(work(&relay)));
        received.into_iter().for_each(|event| watch.emit(event));
    });
    result.expect("the scope waits for the work")
}

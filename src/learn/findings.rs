//! What is known in a lesson, and the task that comes next.

use eulerscope_types::{LearnReply, LearnState, LearnTask, Lesson, Redraw, Search, Study, Toy};
use leptos::prelude::*;

/// Long work is cut into batches this short, so that a drag gets its turn between them.
const REDRAW_BATCH: usize = 20;
pub const SEARCH_BATCH: usize = 10;
const FLOOR_DRAWS: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct Findings {
    /// The latest, which may lag behind the controls.
    pub study: RwSignal<Option<Box<Study>>>,
    redraws: RwSignal<(Toy, Vec<Redraw>)>,
    search: RwSignal<Search>,
    /// Holds up the redraws.
    pub paused: RwSignal<bool>,
}

/// The toy that a lesson draws afresh, and how often.
fn redrawn(state: &LearnState) -> (Toy, usize) {
    let toy @ Toy { classes, points, seed, .. } = state.toy();
    match state.lesson {
        Lesson::Calibration => (toy, state.runs()),
        // No ratio depends on the spread of one Gaussian, so only these three call for a new floor.
        Lesson::Triples => (Toy { classes, points, seed, gap: 0.0, ..Toy::default() }, FLOOR_DRAWS),
        _ => (toy, 0),
    }
}

impl Findings {
    /// Those that belong to this state, so far.
    pub fn redraws(self, state: &LearnState) -> Vec<Redraw> {
        let ((toy, count), known) = (redrawn(state), self.redraws.read());
        known.1.iter().take(if known.0 == toy { count } else { 0 }).copied().collect()
    }

    /// Likewise. A search cannot go back, so for fewer steps it starts again.
    pub fn search(self, state: &LearnState) -> Search {
        let search = self.search.read();
        let belongs = search.seed == state.seed && search.trail.len() <= state.search_steps;
        if belongs { search.clone() } else { Search { seed: state.seed, ..Search::default() } }
    }

    pub fn next_task(self, state: &LearnState) -> Option<LearnTask> {
        let trial = state.trial();
        if self.study.read().as_ref().is_none_or(|study| study.trial != trial) {
            return Some(LearnTask::Study(trial));
        }
        let ((toy, count), done) = (redrawn(state), self.redraws(state).len());
        if done < count && !self.paused.get() {
            return Some(LearnTask::Redraw(toy, done..count.min(done + REDRAW_BATCH)));
        }
        let search = (state.lesson == Lesson::Triples).then(|| Box::new(self.search(state)))?;
        let steps = state.search_steps.min(search.trail.len() + SEARCH_BATCH);
        if steps > search.trail.len() {
            return Some(LearnTask::Search(search, steps));
        }
        (search.best.is_some() && search.confirmations.is_none()).then_some(LearnTask::Confirm(search))
    }

    pub fn add(self, reply: LearnReply) {
        match reply {
            LearnReply::Study(study) => self.study.set(Some(study)),
            LearnReply::Search(search) => self.search.set(*search),
            LearnReply::Redrawn(toy, more) => self.redraws.update(|known| match known.0 == toy {
                true => known.1.extend(more),
                false => *known = (toy, more),
            }),
        }
    }
}

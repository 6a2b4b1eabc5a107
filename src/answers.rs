//! What the engine has said so far, by task. A view looks up the task that it shows, so nothing stale can appear.

use eulerscope_types::{
    Comparison, ControllerReport, Event, LayerReport, MixupReport, NullFloor, Reply, Spectrum, Spread, SweepCell, Task,
};
use leptos::prelude::*;
use std::sync::Arc;

/// Past this many, the answer that was used longest ago is dropped.
const KEPT: usize = 48;

/// Only the parts that belong to its task are filled.
#[derive(Clone, Default)]
pub struct Answer {
    pub layers: Vec<Arc<LayerReport>>,
    pub steps: Vec<Arc<Comparison>>,
    pub swept: Vec<SweepCell>,
    pub spreads: Vec<Spread>,
    pub floor: Option<Arc<NullFloor>>,
    pub spectrum: Option<Arc<Spectrum>>,
    pub mixup: Option<Arc<MixupReport>>,
    pub controller: Arc<ControllerReport>,
    pub finished: bool,
}

impl Answer {
    /// A resumed task sends its parts again from the first, so those that are known are passed over.
    pub fn add(&mut self, event: Event) {
        match event {
            Event::Layer(report) if self.layers.iter().all(|known| known.name != report.name) => {
                self.layers.push(report.into());
            }
            Event::Compared(step) if self.steps.iter().all(|known| known.after != step.after) => {
                self.steps.push(step.into());
            }
            Event::Swept(cell) if !self.swept.contains(&cell) => self.swept.push(cell),
            Event::Checked(check)
                if self.controller.checks.iter().all(|known| known.checkpoint != check.checkpoint) =>
            {
                Arc::make_mut(&mut self.controller).checks.push(*check);
            }
            _ => {}
        }
    }

    pub fn finish(&mut self, reply: Reply) {
        match reply {
            Reply::NullFloor(floor) => self.floor = Some(floor.into()),
            Reply::Spectrum(spectrum) => self.spectrum = Some(spectrum.into()),
            Reply::Redraws(spreads) => self.spreads = spreads,
            Reply::Mixup(report) => self.mixup = Some(report.into()),
            Reply::Controller(report) => self.controller = report.into(),
            // The others only repeat the parts that came as events.
            _ => {}
        }
        self.finished = true;
    }

    /// Whether it has finished, and every part of it is an error.
    pub fn is_refused(&self) -> bool {
        let errors = self.layers.iter().map(|layer| &layer.error).chain(self.steps.iter().map(|step| &step.error));
        let errors = errors.chain(self.controller.checks.iter().map(|check| &check.error));
        self.finished && errors.clone().next().is_some() && errors.clone().all(Option::is_some)
    }
}

/// Those about the loaded data, the latest last.
#[derive(Clone, Copy, Default)]
pub struct Answers {
    kept: StoredValue<Vec<(Task, ArcRwSignal<Answer>)>>,
    cleared: Trigger,
}

impl Answers {
    /// Empty if the task has never run.
    pub fn of(self, task: &Task) -> ArcRwSignal<Answer> {
        self.cleared.track();
        let kept = &mut *self.kept.write_value();
        let known = kept.iter().position(|(other, _)| other == task).map(|place| kept.remove(place));
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push_mut(known.unwrap_or_else(|| (task.clone(), ArcRwSignal::default()))).1.clone()
    }

    pub fn get(self, task: Option<Task>) -> Answer {
        task.map(|task| self.of(&task).get()).unwrap_or_default()
    }

    pub fn clear(self) {
        self.kept.set_value(Vec::new());
        self.cleared.notify();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_task_adds_only_what_is_new() {
        let mut answer = Answer::default();
        for name in ["a", "a", "b"] {
            answer.add(Event::Layer(LayerReport { name: name.into(), ..LayerReport::default() }.into()));
            answer.add(Event::Compared(Comparison { after: name.into(), ..Comparison::default() }.into()));
        }
        assert_eq!([answer.layers.len(), answer.steps.len()], [2, 2]);
    }

    #[test]
    fn an_answer_in_use_outlasts_the_others() {
        let (answers, task) = (Answers::default(), |layer: usize| Task::Scatter { layer: layer.to_string() });
        for layer in 0..2 * KEPT {
            answers.of(&task(layer)).write().finished = true;
            assert!(answers.get(Some(task(0))).finished);
        }
        assert!(!answers.get(Some(task(1))).finished);
    }
}

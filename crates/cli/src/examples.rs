//! Picks the examples out of the evidence, which passes by only as each test finishes.

use eulerscope_analysis::Watch;
use eulerscope_types::{Event, Example, LayerReport};
use std::collections::HashMap;
use std::sync::Mutex;

pub struct Collector<'a> {
    watch: &'a dyn Watch,
    count: usize,
    by_classes: Mutex<HashMap<Vec<String>, Vec<Example>>>,
}

impl<'a> Collector<'a> {
    pub fn new(watch: &'a dyn Watch, count: usize) -> Self {
        Self { watch, count, by_classes: Mutex::default() }
    }

    pub fn add_to(self, mut report: LayerReport) -> LayerReport {
        let mut by_classes = self.by_classes.into_inner().expect("collecting does not panic");
        report.tests.iter_mut().for_each(|test| test.examples = by_classes.remove(&test.classes).unwrap_or_default());
        report
    }
}

impl Watch for Collector<'_> {
    fn emit(&self, event: Event) {
        let Event::Tested(test, evidence) = event else { return self.watch.emit(event) };
        let examples = evidence.ranked().into_iter().take(self.count).map(|place| evidence.example(&test, place));
        self.by_classes.lock().expect("collecting does not panic").insert(test.classes.clone(), examples.collect());
    }

    fn cancelled(&self) -> bool {
        self.watch.cancelled()
    }
}

//! From a task to the section that answers it.

use crate::analyses::Data;
use crate::{Error, Session, Watch};
use eulerscope_types::{Event, Evidence, LayerReport, Section, Task};
use std::collections::HashMap;
use std::sync::Mutex;

impl Session {
    pub fn section(&mut self, task: &Task, watch: &dyn Watch) -> Result<Section, Error> {
        Ok(match task.clone() {
            Task::NullFloor(request) => {
                let (scans, floor) = self.null_floor(&request, watch)?;
                Section::NullFloor { request, scans, floor }
            }
            Task::Redraws(request) => Section::Redraws { spreads: self.redraws(&request, watch)?, request },
            Task::Stability(request) => Section::Stability { cells: self.stability(&request, watch)?, request },
            Task::Controller(request) => Section::Controller { report: self.controller(&request, watch)?, request },
            _ => certified(self, task, watch)?,
        })
    }
}

/// A section that follows from clouds.
pub fn certified(data: &mut dyn Data, task: &Task, watch: &dyn Watch) -> Result<Section, Error> {
    let collector = Collector { watch, by_classes: Mutex::default() };
    Ok(match task.clone() {
        Task::Pairs(request) => {
            let report = data.pairs(&request, &collector)?;
            Section::Pairs { request, evidence: collector.evidence_for(&report), report }
        }
        Task::Triples(request) => {
            let report = data.triples(&request, &collector)?;
            Section::Triples { request, evidence: collector.evidence_for(&report), report }
        }
        Task::Spectrum(request) => Section::Spectrum { spectrum: data.spectrum(&request, watch)?, request },
        Task::Mixup(request) => Section::Mixup { report: data.mixup(&request, watch)?, request },
        Task::Depth(request) => Section::Depth { depth: data.depth(&request, watch)?, request },
        Task::Compare(request) => Section::Compare { comparisons: data.compare(&request, watch)?, request },
        _ => return Err(Error::Refused("That task is no part of an analysis.".into())),
    })
}

/// Keeps the evidence, which passes by only as each test finishes.
struct Collector<'a> {
    watch: &'a dyn Watch,
    by_classes: Mutex<HashMap<Vec<String>, Evidence>>,
}

impl Collector<'_> {
    fn evidence_for(self, report: &LayerReport) -> Vec<Evidence> {
        let mut by_classes = self.by_classes.into_inner().expect("collecting does not panic");
        report.tests.iter().map(|test| by_classes.remove(&test.classes).unwrap_or_default()).collect()
    }
}

impl Watch for Collector<'_> {
    fn emit(&self, event: Event) {
        let Event::Tested(test, evidence) = event else { return self.watch.emit(event) };
        self.by_classes.lock().expect("collecting does not panic").insert(test.classes, *evidence);
    }

    fn cancelled(&self) -> bool {
        self.watch.cancelled()
    }
}

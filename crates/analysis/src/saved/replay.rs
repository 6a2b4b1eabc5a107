//! Finished sections as the answers to tasks.

use crate::Watch;
use eulerscope_types::{CompareRequest, Comparison, Event, LayerReport, LayerRequest, Reply, Section, Task};

/// Sends the events that the task would have sent.
pub fn announce(section: &Section, watch: &dyn Watch) {
    let layers = |reports: &[LayerReport]| reports.iter().for_each(|one| watch.emit(Event::Layer(one.clone().into())));
    let steps = |steps: &[Comparison]| steps.iter().for_each(|step| watch.emit(Event::Compared(step.clone().into())));
    match section {
        Section::Pairs { report, evidence, .. } | Section::Triples { report, evidence, .. } => {
            watch.emit(Event::Planned(report.classes.clone()));
            for (test, evidence) in report.tests.iter().zip(evidence) {
                watch.emit(Event::Tested(test.clone().into(), evidence.clone().into()));
            }
        }
        Section::NullFloor { scans, .. } => layers(scans),
        Section::Depth { depth, .. } => {
            layers(&depth.layers);
            steps(&depth.steps);
        }
        Section::Compare { comparisons, .. } => steps(comparisons),
        Section::Stability { cells, .. } => cells.iter().for_each(|cell| watch.emit(Event::Swept(cell.clone()))),
        Section::Controller { report, .. } => {
            report.checks.iter().for_each(|check| watch.emit(Event::Checked(check.clone().into())));
        }
        Section::Spectrum { .. } | Section::Redraws { .. } | Section::Mixup { .. } | Section::Lab(_) => {}
    }
}

pub fn reply(section: &Section) -> Reply {
    match section {
        Section::Pairs { report, .. } | Section::Triples { report, .. } => Reply::Family(report.clone().into()),
        Section::NullFloor { floor, .. } => Reply::NullFloor(floor.clone()),
        Section::Spectrum { spectrum, .. } => Reply::Spectrum(spectrum.clone()),
        Section::Depth { depth, .. } => Reply::Depth(depth.clone()),
        Section::Compare { comparisons, .. } => Reply::Compared(comparisons.clone()),
        Section::Redraws { spreads, .. } => Reply::Redraws(spreads.clone()),
        Section::Stability { cells, .. } => Reply::Stability(cells.clone()),
        Section::Mixup { report, .. } => Reply::Mixup(report.clone()),
        Section::Controller { report, .. } => Reply::Controller(report.clone().into()),
        Section::Lab(_) => unreachable!("a run of the lab answers no task"),
    }
}

/// The parts of a section that the page asks for on their own, or in other words than the command does.
pub fn parts(section: &Section) -> Vec<Section> {
    let steps = |steps: &[Comparison], classes: &Option<_>, settings: &eulerscope_types::Settings| {
        let alone = |step: &Comparison| {
            let steps = vec![[step.before.clone(), step.after.clone()]];
            let request = CompareRequest { steps, classes: classes.clone(), settings: settings.clone() };
            Section::Compare { request, comparisons: vec![step.clone()] }
        };
        steps.iter().map(alone).collect()
    };
    let of =
        |request: &LayerRequest, classes: &[String]| LayerRequest { classes: Some(classes.into()), ..request.clone() };
    match section {
        Section::Depth { request, depth } => steps(&depth.steps, &request.classes, &request.settings),
        Section::Compare { request, comparisons } => steps(comparisons, &request.classes, &request.settings),
        Section::Spectrum { request, spectrum } => {
            vec![Section::Spectrum { request: of(request, &spectrum.classes), spectrum: spectrum.clone() }]
        }
        Section::Mixup { request, report } if report.classes.len() == 2 => {
            vec![Section::Mixup { request: of(request, &report.classes), report: report.clone() }]
        }
        Section::Redraws { request, spreads } => spreads
            .iter()
            .map(|spread| Section::Redraws { request: of(request, &spread.classes), spreads: vec![spread.clone()] })
            .collect(),
        _ => Vec::new(),
    }
}

/// The page asks for all the layers or steps, or for the floor of one. Where nothing can be computed, it is better
/// served by the layers that were saved, at the same settings, than by a refusal.
pub fn nearest(task: &Task, sections: &[Section], parts: &[Section]) -> Option<Section> {
    let alike = |section: &&Section| section.task().is_some_and(|other| other.terms() == task.terms());
    let shared = |wanted: &[String], held: &[String]| held.iter().filter(|layer| wanted.contains(layer)).count();
    if let Task::Compare(request) = task {
        let steps = parts.iter().filter(alike).filter_map(|part| match part {
            Section::Compare { comparisons, .. } => comparisons.first(),
            _ => None,
        });
        let steps: Vec<&Comparison> = steps.collect();
        let find =
            |[before, after]: &[String; 2]| steps.iter().find(|step| (&step.before, &step.after) == (before, after));
        let comparisons: Vec<Comparison> = request.steps.iter().filter_map(find).map(|&step| step.clone()).collect();
        return (!comparisons.is_empty()).then(|| Section::Compare { request: request.clone(), comparisons });
    }
    let overlap = |section: &Section| match (task, section) {
        (Task::Depth(wanted), Section::Depth { request, .. })
        | (Task::NullFloor(wanted), Section::NullFloor { request, .. }) => shared(&wanted.layers, &request.layers),
        _ => 0,
    };
    sections.iter().filter(alike).filter(|section| overlap(section) > 0).max_by_key(|section| overlap(section)).cloned()
}

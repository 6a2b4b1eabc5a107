//! Where in the page each section is shown.

use eulerscope_types::{DEFAULT_CLASSES, Reading, Section, Settings, Tab, View};

/// `base`, changed so that the page asks for this section.
pub fn showing(section: &Section, reading: &Reading, base: &View) -> View {
    let mut view = base.clone();
    match section {
        Section::Controller { request, .. } => request.show_in(&mut view),
        Section::Lab(record) => record.show_in(&mut view),
        _ => {}
    }
    let (selection, task) = (&mut view.selection, section.task());
    view.tab = match section {
        Section::Pairs { request, .. }
        | Section::Redraws { request, .. }
        | Section::Stability { request, .. }
        | Section::Mixup { request, .. } => {
            selection.layer = Some(request.layer.clone());
            Tab::Pairs
        }
        Section::Triples { request, .. } | Section::Spectrum { request, .. } => {
            selection.layer = Some(request.layer.clone());
            Tab::Triples
        }
        Section::NullFloor { request, .. } => {
            let shown = selection.layer.take().filter(|layer| request.layers.contains(layer));
            selection.layer = shown.or_else(|| request.layers.last().cloned());
            Tab::Triples
        }
        Section::Depth { request, .. } => {
            let last = reading.layers.iter().find(|layer| Some(&layer.name) == request.layers.last());
            selection.checkpoint = last.map(|layer| layer.checkpoint_name().into());
            Tab::Depth
        }
        Section::Compare { request, .. } => {
            selection.sides = request.steps.last().cloned();
            Tab::Training
        }
        Section::Controller { .. } => Tab::Controller,
        Section::Lab(_) => Tab::Lab,
    };
    let Some((classes, settings)) = task.as_ref().and_then(|task| task.terms()) else { return view };
    let is_compared = |class: &String| match &selection.classes {
        Some(compared) => compared.contains(class),
        None => classes.is_none() || reading.classes.len() <= DEFAULT_CLASSES,
    };
    // These are of some of the compared classes, which may stay as they are.
    match section {
        Section::Spectrum { spectrum, .. } => {
            let Settings { relabelings, .. } = view.triple_settings;
            if !spectrum.classes.iter().all(is_compared) {
                selection.classes.clone_from(classes);
            }
            selection.spectrum_classes = Some(spectrum.classes.clone());
            selection.spectrum_relabelings = Some(settings.relabelings);
            view.triple_settings = Settings { relabelings, ..settings.clone() };
            return view;
        }
        Section::Redraws { spreads, .. } if spreads.len() == 1 => selection.pair = Some(spreads[0].classes.clone()),
        Section::Mixup { report, .. } if report.classes.len() == 2 => selection.pair = Some(report.classes.clone()),
        _ => selection.classes.clone_from(classes),
    }
    *if view.tab == Tab::Triples { &mut view.triple_settings } else { &mut view.settings } = settings.clone();
    view
}

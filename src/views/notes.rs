//! Notes about results, each with its remedies.

use crate::remedy::Remedy;
use crate::state::App;
pub use eulerscope_report::notes::Part;
use eulerscope_report::notes::{Remark, remarks};
use eulerscope_types::{LayerReport, Note};
use leptos::prelude::*;

/// Beyond this many, layers that were passed over are only counted.
const PASSED_OVER_SHOWN: usize = 3;

pub fn remedy_button(app: App, remedy: Remedy) -> impl IntoView {
    let label = remedy.label();
    view! { <button on:click=move |_| remedy.clone().apply(app)>{label}</button> }
}

pub fn notice(app: App, text: String, remedies: Vec<Remedy>) -> AnyView {
    let buttons = remedies.into_iter().map(|remedy| remedy_button(app, remedy)).collect_view();
    view! {
        <div class="notice">
            <p>{text}</p>
            {buttons}
        </div>
    }
    .into_any()
}

pub fn error_notice(text: String) -> AnyView {
    view! {
        <div class="notice error" role="alert">
            <p>{text}</p>
        </div>
    }
    .into_any()
}

pub fn caveat_list(caveats: impl IntoIterator<Item = impl Into<String>>) -> AnyView {
    let items = caveats.into_iter().map(|caveat| view! { <li>{caveat.into()}</li> }).collect_view();
    view! { <ul class="caveats">{items}</ul> }.into_any()
}

/// `layer` is the one that the note is about, if that is known.
fn remedies(app: App, layer: Option<&str>, note: &Note) -> Vec<Remedy> {
    let layer = layer.and_then(|layer| app.layer_named(layer));
    Remedy::for_note(note, layer.as_ref().map(|layer| layer.array.as_str()))
}

/// None for the control, which has a banner of its own.
pub fn note_notice(app: App, prefix: &str, layer: Option<&str>, note: &Note) -> Option<AnyView> {
    let advice = if matches!(note, Note::LargestClasses { .. }) { " Choose others under Classes." } else { "" };
    (*note != Note::ShuffledLabels).then(|| notice(app, format!("{prefix}{note}{advice}"), remedies(app, layer, note)))
}

pub fn notes_of_parts(app: App, parts: &[Part]) -> AnyView {
    let notice = |remark| match remark {
        Remark::Error(text) => Some(error_notice(text)),
        Remark::Note { prefix, layer, note } => note_notice(app, &prefix, layer, note),
    };
    remarks(parts).into_iter().filter_map(notice).collect_view().into_any()
}

fn passed_over(app: App, report: &LayerReport) -> AnyView {
    let cause = report.error.clone().unwrap_or_else(|| Note::ConstantLayer.to_string());
    let remedies = report.notes.iter().flat_map(|note| remedies(app, Some(&report.name), note)).collect();
    notice(app, format!("The layer “{}” was passed over. {cause}", report.name), remedies)
}

#[component]
pub fn Notes(app: App) -> impl IntoView {
    let results = app.results;
    let about_later_layers = move || {
        let reports = results.passed_over.read();
        let more = reports.len().saturating_sub(PASSED_OVER_SHOWN);
        let shown = reports.iter().take(PASSED_OVER_SHOWN).map(|report| passed_over(app, report));
        shown.chain((more > 0).then(|| notice(app, format!("So were {more} more."), Vec::new()))).collect_view()
    };
    let about_this_layer = move || Some(notes_of_parts(app, &[results.report.read().as_ref()?.into()]));
    (about_later_layers, about_this_layer)
}

//! Notes about a layer's results, each with its remedies.

use crate::remedy::Remedy;
use crate::state::App;
use eulerscope_report::significant;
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

fn remedies(app: App, report: &LayerReport, note: &Note) -> Vec<Remedy> {
    app.layer_named(&report.name).map(|layer| Remedy::for_note(note, &layer.array)).unwrap_or_default()
}

fn passed_over(app: App, report: &LayerReport) -> AnyView {
    let cause = report.error.clone().unwrap_or_else(|| Note::ConstantLayer.to_string());
    let remedies = report.notes.iter().flat_map(|note| remedies(app, report, note)).collect();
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
    let about_this_layer = move || {
        let report = results.report.read();
        let report = report.as_ref()?;
        let error = report.error.clone().map(|error| {
            view! {
                <div class="notice error" role="alert">
                    <p>{error}</p>
                </div>
            }
        });
        let note = |note: &Note| match note {
            Note::LargestClasses { .. } => notice(app, format!("{note} Choose others under Classes."), Vec::new()),
            _ => notice(app, note.to_string(), remedies(app, report, note)),
        };
        Some((error, report.notes.iter().map(note).collect_view()))
    };
    let about_the_range = move || {
        let r_max = significant(app.settings.read().r_max?);
        Some(notice(app, format!("The radii of every pair end at {r_max}."), vec![Remedy::Range(None)]))
    };
    (about_later_layers, about_this_layer, about_the_range)
}

//! The Pairs view: the finding, the matrix, and one pair's certificate.

use super::{certificate::Certificate, controls::LayerHeading, matrix::Matrix, notes::Notes, overview::Overview};
use crate::{family::Family, state::App};
use eulerscope_report::{finding, grouped};
use leptos::prelude::*;

/// The opening sentence, at any point of the work.
fn headline(app: App) -> String {
    let results = app.results;
    if let Some(report) = &*results.report.read() {
        return if report.error.is_some() { "This layer cannot be analysed.".into() } else { finding(&report.tests) };
    }
    if app.has_too_few_classes() {
        return "Choose at least two classes.".into();
    }
    let count = |family: Family| [results.tested.get(), family.size()].map(|count| grouped(count as u64));
    match (results.family.get().map(count), app.is_busy()) {
        (Some([tested, all]), true) => format!("{tested} of {all} pairs tested; verdicts come at the end."),
        (Some([tested, all]), false) => format!("Stopped at {tested} of {all} pairs; verdicts need them all."),
        (None, true) => "Preparing the layer.".into(),
        (None, false) => "Stopped before the first test.".into(),
    }
}

#[component]
pub fn Pairs(app: App) -> impl IntoView {
    let results = app.results;
    let open_pair = Memo::new(move |_| app.open_pair());
    let can_resume = move || !app.is_busy() && results.report.read().is_none() && !app.has_too_few_classes();
    let body = move || {
        let family = results.family.get()?;
        Some(view! {
            <div class="pairs">
                <Matrix app family=family.clone() open_pair />
                <Certificate app family open_pair />
                <Overview app />
            </div>
        })
    };
    view! {
        <LayerHeading app title="Pairs" />
        <div class="headline">
            <p class="finding" aria-live="polite" aria-busy=move || app.is_busy().to_string()>
                {move || headline(app)}
            </p>
            <Show when=can_resume>
                <button class="primary" on:click=move |_| app.restart()>
                    "Resume"
                </button>
            </Show>
        </div>
        <Notes app />
        {body}
    }
}

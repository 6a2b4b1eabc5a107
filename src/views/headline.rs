//! A view's opening sentence, at any point of its work.

use crate::family::Family;
use crate::state::App;
use eulerscope_report::{LAYER_REFUSED, grouped, headline};
use eulerscope_types::LayerReport;
use leptos::prelude::*;

#[component]
pub fn Headline(app: App, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let text = move || app.class_problem().unwrap_or_else(|| headline(&text.get(), &app.settings.read()));
    view! {
        <div class="headline">
            <p class="finding" aria-live="polite" aria-busy=move || app.is_busy().to_string()>
                {text}
            </p>
            <Show when=move || !app.is_busy() && app.is_unfinished()>
                <button class="primary" on:click=move |_| app.restart()>
                    "Resume"
                </button>
            </Show>
        </div>
    }
}

/// For a view of one layer's pairs or triples.
pub fn of_family(app: App, finding: impl FnOnce(&LayerReport) -> String) -> String {
    let (results, noun) = (app.results, app.tab.get().noun());
    if let Some(report) = &*results.report.read() {
        return if report.error.is_some() { LAYER_REFUSED.into() } else { finding(report) };
    }
    let count = |family: Family| [results.tested.get(), family.size()].map(|count| grouped(count as u64));
    match (results.family.get().map(count), app.is_busy()) {
        (Some([tested, all]), true) => format!("{tested} of {all} {noun}s tested; verdicts come at the end."),
        (Some([tested, all]), false) => format!("Stopped at {tested} of {all} {noun}s; verdicts need them all."),
        (None, true) => "Preparing the layer.".into(),
        (None, false) if app.saved_info(|info| !info.has_sources()) == Some(true) => {
            format!("This saved result holds no {noun}s of this layer at these settings.")
        }
        (None, false) => "Stopped before the first test.".into(),
    }
}

/// For a view whose `parts` have not all finished.
pub fn of_parts(app: App, [done, all]: [usize; 2], parts: &str) -> String {
    format!("{} {done} of {all} {parts}.", if app.is_busy() { "Finished so far:" } else { "Stopped after" })
}

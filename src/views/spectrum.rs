//! The spectrum of some classes, on request.

use super::controls::{class_checkbox, section, select};
use super::notes::error_notice;
use super::{export::plot, on_request::on_request, table::table};
use crate::answers::Answer;
use crate::state::App;
use eulerscope_report::{spectrum, titled};
use eulerscope_types::{DEFAULT_SPECTRUM_CLASSES, MAX_SPECTRUM_CLASSES, Settings};
use leptos::prelude::*;

const RELABELINGS: [usize; 6] = [0, 19, 49, 99, 199, 999];

#[component]
pub fn Spectrum(app: App) -> impl IntoView {
    let chosen = Memo::new(move |_| app.spectrum_classes());
    let checkbox = move |name: String| {
        let choose = move |classes| app.picks.spectrum_classes.set(Some(classes));
        view! {
            <label class="check">
                {class_checkbox(name.clone(), chosen, MAX_SPECTRUM_CLASSES.into(), choose)}
                {name}
            </label>
        }
    };
    let [few, many] =
        [DEFAULT_SPECTRUM_CLASSES, MAX_SPECTRUM_CLASSES].map(|count| Settings::for_spectrum(count).relabelings);
    let usual = (None, format!("{few}, or {many} past {DEFAULT_SPECTRUM_CLASSES} classes"));
    let options = [usual].into_iter().chain(RELABELINGS.map(|count| (Some(count), count.to_string()))).collect();
    let relabelings = app.picks.spectrum_relabelings;
    let body = view! {
        <p class="hint">
            "Floor j is the region that at least j of the chosen classes cover. Each further class doubles the work."
        </p>
        <fieldset class="chips">
            <legend>"Classes of the spectrum, 2 to " {MAX_SPECTRUM_CLASSES}</legend>
            <For each=move || app.compared_classes() key=String::clone children=checkbox />
        </fieldset>
        <div class="buttons">
            {select("Its relabelings", options, move || Some(relabelings.get()), move |count| relabelings.set(count))}
        </div>
        {on_request(app, "Measure the spectrum", move || app.spectrum_task(), floors)}
    };
    section("The spectrum", body)
}

fn floors(answer: Answer) -> Option<AnyView> {
    let found = answer.spectrum?;
    if let Some(error) = &found.error {
        return Some(error_notice(error.clone()));
    }
    let floors = view! {
        <p class="lesser-finding">{spectrum::finding(&found)}</p>
        <div class="figures floors">{titled::floors(&found).map(plot).collect_view()}</div>
        {table(spectrum::table(&found), None)}
    };
    Some(floors.into_any())
}

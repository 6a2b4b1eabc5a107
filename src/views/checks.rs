//! The examples behind an overlap, and the checks that wait to be asked for.

use super::notes::{notice, remedy_button};
use super::on_request::on_request;
use super::table::table;
use crate::answers::Answer;
use crate::remedy::Remedy;
use crate::state::App;
use eulerscope_report::checks;
use eulerscope_types::{Evidence, LEAST_RANKED_PAIRS, Task, Test};
use leptos::prelude::*;

pub fn examples(test: &Test, evidence: &Evidence) -> AnyView {
    let examples = checks::examples_table(test, evidence);
    let hint = match examples.rows.is_empty() {
        true => "No row takes part in an overlap within the grid.",
        false => "The first are the likeliest to be confusable or mislabelled.",
    };
    view! {
        <div class="check-part">
            <h4>{examples.title.clone()}</h4>
            <p class="hint">{hint}</p>
            {(!examples.rows.is_empty()).then(|| table(examples, None))}
        </div>
    }
    .into_any()
}

pub fn redraws(app: App, pair: Vec<String>) -> AnyView {
    let show = move |answer: Answer| {
        let spread = answer.spreads.first()?;
        let warning = checks::spread_warning(spread).map(|warning| notice(app, warning, Vec::new()));
        Some((view! { <p data-spread=spread.deviation>{checks::spread_sentence(spread)}</p> }, warning).into_any())
    };
    view! {
        <div class="check-part">
            <h4>"Does it depend on the sample?"</h4>
            {on_request(app, "Redraw the sample 10 times", move || app.redraws_task(pair.clone()), show)}
        </div>
    }
    .into_any()
}

/// For a layer in which so many `pairs` have a quotient.
pub fn of_layer(app: App, pairs: usize) -> AnyView {
    let control = (!app.settings.read_untracked().shuffle_labels).then(|| {
        view! {
            <h3>"Would random labels pass?"</h3>
            <p class="hint">"The same analysis with shuffled labels should certify nothing, with every Ê near 1."</p>
            <div class="buttons">{remedy_button(app, Remedy::Shuffle(true))}</div>
        }
    });
    let show = |Answer { swept, finished, .. }| {
        let sentence = finished.then(|| view! { <p>{checks::sweep_sentence(&swept)}</p> });
        (!swept.is_empty()).then(|| (sentence, checks::sweep_tables(&swept).map(|cells| table(cells, None))).into_any())
    };
    let sweep = (pairs >= LEAST_RANKED_PAIRS).then(|| {
        view! {
            <h3>"Does the ranking depend on m and d₀?"</h3>
            <p class="hint">"The stability sweep repeats the layer at 16 other settings, with 19 relabelings."</p>
            {on_request(app, "Run the sweep", move || app.layer_request().map(Task::Stability), show)}
        }
    });
    (control, sweep).into_any()
}

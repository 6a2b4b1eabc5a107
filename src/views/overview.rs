//! The numbers of a finished family: its closest pairs, and how statistics rank the network's confusions.

use super::{
    certificate::open_certificate,
    checks,
    notes::{caveat_list, remedy_button},
    table::{Choosing, table},
};
use crate::remedy::{Remedy, SHARP_RELABELINGS};
use crate::state::App;
use eulerscope_report::{Table, layer_caveats, overview, p_value};
use eulerscope_types::by_overlap;
use leptos::prelude::*;

const PAIRS_LISTED: usize = 6;

#[component]
pub fn Overview(app: App) -> impl IntoView {
    move || {
        let (report, settings) = (app.results.report.read(), app.settings.read_untracked());
        let report = report.as_ref()?;
        let caveats = caveat_list(layer_caveats(&report.tests, &settings));
        let ranked = by_overlap(&report.tests);
        let sharpen = (settings.relabelings < SHARP_RELABELINGS && !ranked.is_empty()).then(|| {
            let least = p_value(Some(1.0 / (settings.relabelings + 1) as f64));
            view! {
                <div class="buttons">
                    {remedy_button(app, Remedy::Sharpen)}
                    <span class="hint">"More relabelings, B, allow a smaller p. The least now is " {least} "."</span>
                </div>
            }
        });
        let choose = Callback::new(move |classes| open_certificate(app, classes));
        let choosing = Choosing { current: Signal::stored(None), choose };
        Some(view! {
            <section class="overview">
                {(ranked.len() > 1).then(|| headed(overview::closest_pairs(&report.tests, PAIRS_LISTED), Some(choosing)))}
                {sharpen}
                {(!report.rankings.is_empty()).then(|| headed(overview::rankings(&report.rankings), None))}
                {caveats} {(!ranked.is_empty()).then(|| checks::of_layer(app, ranked.len()))}
            </section>
        })
    }
}

fn headed(numbers: Table, choosing: Option<Choosing>) -> AnyView {
    let title = numbers.title.clone();
    (view! { <h3>{title}</h3> }, table(numbers, choosing)).into_any()
}

//! The numbers of a finished family: its closest pairs, and how statistics rank the network's confusions.

use super::{
    certificate::open_certificate,
    checks,
    controls::number_table,
    notes::{caveat_list, remedy_button},
};
use crate::remedy::{Remedy, SHARP_RELABELINGS};
use crate::state::App;
use eulerscope_report::{by_overlap, count_or_rate, fixed, layer_caveats, p_value, set_name};
use eulerscope_types::{Ranking, Test};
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
                    <span class="hint">"The least p at present is " {least} "."</span>
                </div>
            }
        });
        Some(view! {
            <section class="overview">
                {(ranked.len() > 1).then(|| closest_pairs(app, &ranked))} {sharpen}
                {(!report.rankings.is_empty()).then(|| rankings(&report.rankings))}
                {caveats} {(!ranked.is_empty()).then(|| checks::of_layer(app, ranked.len()))}
            </section>
        })
    }
}

fn closest_pairs(app: App, ranked: &[&Test]) -> AnyView {
    let has_confusions = ranked.iter().any(|test| test.confusions.is_some());
    let row = |test: &&Test| {
        let classes = test.classes.clone();
        view! {
            <tr>
                <th scope="row">
                    <button class="link" on:click=move |_| open_certificate(app, classes.clone())>
                        {set_name(&test.classes)}
                    </button>
                </th>
                <td>{fixed(test.quotient, 2)}</td>
                <td>{p_value(test.p_down_adjusted)}</td>
                {has_confusions.then(|| view! { <td>{test.confusions.map(count_or_rate)}</td> })}
                <td>{test.verdict.map(|verdict| verdict.to_string())}</td>
            </tr>
        }
    };
    let headings = ["Pair", "Ê", "p↓ adjusted", "Confused", "Verdict"];
    let headings: Vec<_> = headings.into_iter().filter(|&heading| has_confusions || heading != "Confused").collect();
    view! {
        <h3>"The pairs that overlap most"</h3>
        {number_table(&headings, ranked.iter().take(PAIRS_LISTED).map(row).collect_view().into_any())}
    }
    .into_any()
}

fn rankings(rankings: &[Ranking]) -> AnyView {
    let row = |ranking: &Ranking| {
        view! {
            <tr>
                <th scope="row">{ranking.statistic.replace('_', " ")}</th>
                <td>{fixed(Some(ranking.spearman), 2)}</td>
            </tr>
        }
    };
    view! {
        <h3>"Against the network's confusions"</h3>
        <p class="hint">
            "How well each statistic ranks the pairs by how often the network takes one class for the other."
        </p>
        {number_table(&["Statistic", "Spearman"], rankings.iter().map(row).collect_view().into_any())}
    }
    .into_any()
}

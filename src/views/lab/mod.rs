//! The Lab view: one network in training, and the controller against the other arms.

mod account;
mod actions;
mod settings;

pub use settings::LabRail;

use super::notes::error_notice;
use super::table::table_section;
use crate::state::App;
use eulerscope_report::lab::{CREDIT, OUTCOME, history};
use eulerscope_types::LabData;
use leptos::prelude::*;

const INTRODUCTION: &str = "The network trains on this computer. At each check, the lab measures where along its depth \
                            the data's topology simplifies. From that, the controller widens, deepens or prunes it, \
                            within a budget of parameters.";
const EXPERIMENT: &str = "The controller is a heuristic. Comparing the arms tests it against no growth, and against four \
                          other ways to the same size.";

#[component]
pub fn Lab(app: App) -> impl IntoView {
    let lab = app.lab;
    let latest = Memo::new(move |_| lab.results.read().reports.last().map(|report| report.state.compare));
    let has = [false, true].map(|compare| Memo::new(move |_| lab.results.read().latest(compare).is_some()));
    let finished_runs = Memo::new(move |_| history(&lab.results.read().reports));
    let part = move |compare: bool| {
        move || {
            let scores = (!compare).then_some(move || table_section(finished_runs.get()?, None));
            has[usize::from(compare)].get().then(|| account::account(app, compare, scores.into_any()))
        }
    };
    let parts = move || match latest.get() {
        Some(compare) => (part(compare), part(!compare)).into_any(),
        None => view! {
            <div class="lacking">
                <p class="finding">"Train a small network, and watch the controller reshape it."</p>
                <p>{INTRODUCTION}</p>
                <p>{EXPERIMENT} " " {OUTCOME}</p>
            </div>
        }
        .into_any(),
    };
    let state_name = move || match lab.failure.read().is_some() {
        _ if lab.under_way().is_some() || lab.is_exporting() => "running",
        true => "error",
        false => "idle",
    };
    view! {
        <div class="lab" data-lab=state_name>
            {actions::starts(app)}
            {move || lab.failure.get().map(error_notice)}
            {table_offer(app)}
            {parts}
            <p class="hint">{move || (!lab.state.read().uses_loaded_data()).then_some(CREDIT)}</p>
        </div>
    }
}

/// A file that is dropped on the lab does not replace MNIST unasked.
fn table_offer(app: App) -> AnyView {
    let train = move |_| {
        app.lab.state.update(|state| state.data = LabData::Loaded);
        app.train(false);
    };
    let name = move || app.reading(|reading| reading.files.first().map(|file| file.name.clone()));
    view! {
        <Show when=move || app.has_table() && !app.lab.state.read().uses_loaded_data()>
            <div class="notice">
                <p>"“" {name} "” is loaded, and can take the place of MNIST."</p>
                <button on:click=train>"Train on it"</button>
            </div>
        </Show>
    }
    .into_any()
}

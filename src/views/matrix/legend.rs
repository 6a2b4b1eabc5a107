//! What the colours and marks of the matrix mean.

use crate::state::App;
use eulerscope_report::matrix::{self, Key, SCALE_ENDS, css};
use eulerscope_report::quotient_colours;
use leptos::prelude::*;

/// The colour scale, and the marks that occur.
#[component]
pub fn Legend(app: App) -> impl IntoView {
    let stops: Vec<String> = (0..=8).map(|step| css(quotient_colours(f64::from(step) / 8.0)[0])).collect();
    let entry = |Key { symbol, name, meaning }| {
        view! {
            <li>
                <b aria-hidden="true">{symbol}</b>
                <span>
                    <strong>{name}</strong>
                    ": "
                    {meaning}
                </span>
            </li>
        }
    };
    let marks = move || {
        let (report, settings) = (app.results.report.read(), app.settings.read());
        let tests: Vec<_> = report.iter().flat_map(|report| &report.tests).collect();
        matrix::legend(&tests, &settings).into_iter().map(entry).collect_view()
    };
    view! {
        <div class="scale">
            <div class="ramp" style=format!("background:linear-gradient(90deg,{})", stops.join(","))></div>
            <span>{SCALE_ENDS[0]}</span>
            <span>{SCALE_ENDS[1]}</span>
        </div>
        <ul class="marks">{marks}</ul>
    }
}

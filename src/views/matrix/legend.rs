//! What the colours and marks of the matrix mean.

use super::cell::{SHORT_MARK, css};
use crate::state::App;
use eulerscope_report::{is_short, quotient_colours, verdict_meaning, verdict_symbol};
use eulerscope_types::Verdict;
use leptos::prelude::*;

/// The colour scale, and the marks that occur.
#[component]
pub fn Legend(app: App) -> impl IntoView {
    let stops: Vec<String> = (0..=8).map(|step| css(quotient_colours(f64::from(step) / 8.0)[0])).collect();
    let entry = |symbol, name: String, meaning: String| {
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
        let Some(report) = report.as_ref() else {
            return vec![entry("p", "raw p↓".into(), "how often random labels overlap this little".into())];
        };
        let verdicts =
            [Verdict::Separated, Verdict::NotCertified, Verdict::Excess, Verdict::Withheld, Verdict::Untestable];
        let present =
            verdicts.into_iter().filter(|&verdict| report.tests.iter().any(|test| test.verdict == Some(verdict)));
        let short = report.tests.iter().any(|test| is_short(test, &settings) && test.quotient.is_some());
        present
            .map(|verdict| entry(verdict_symbol(verdict), verdict.to_string(), verdict_meaning(verdict).into()))
            .chain(short.then(|| {
                entry(SHORT_MARK, "small sample".into(), format!("fewer than {} points a class", settings.points))
            }))
            .collect()
    };
    view! {
        <div class="scale">
            <div class="ramp" style=format!("background:linear-gradient(90deg,{})", stops.join(","))></div>
            <span>"0: no overlap"</span>
            <span>"1 or more: as by chance"</span>
        </div>
        <ul class="marks">{marks}</ul>
    }
}

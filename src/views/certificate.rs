//! The certificate of one pair or triple: the verdict, the figures and the numbers.

use super::export::{csv_button, plot, scatter_plot};
use super::notes::{caveat_list, notice};
use super::table::{table, whole_table};
use super::{checks, controls::folded, on_request::on_request};
use crate::answers::Answer;
use crate::family::{Family, Finished};
use crate::remedy::Remedy;
use crate::state::App;
use eulerscope_report::{self as report, Fact, FactTable, Table, coordinates, mixup, titled};
use eulerscope_types::{Tab, Verdict};
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

const HEADING_ID: &str = "certificate-heading";

/// Shows the certificate of some classes, and scrolls to it where it is out of sight.
pub fn open_certificate(app: App, classes: Vec<String>) {
    if classes.len() == 3 { app.picks.triple } else { app.picks.pair }.set(Some(classes));
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(heading) = document().get_element_by_id(HEADING_ID) {
        heading.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

#[component]
pub fn Certificate(app: App, family: Family, open: Memo<Option<Vec<String>>>) -> impl IntoView {
    let (family, tab) = (StoredValue::new(family), app.tab.get_untracked());
    let finished = move || family.read_value().cell_of(&open.get()?)?.get();
    let title = move || open.get().map(|classes| report::set_name(&classes));
    let subject = move || Some(format!("{} {}", app.results.layer.get()?, title()?));
    let badge = move || {
        let verdict = finished()?.test.verdict?;
        Some(view! {
            <span class="badge" class:certified=verdict == Verdict::Separated>
                <b aria-hidden="true">{report::verdict_symbol(verdict)}</b>
                {verdict.to_string()}
            </span>
        })
    };
    let body = move || match finished() {
        Some(finished) => details(app, finished),
        None => {
            let hint = match (open.get(), tab) {
                (Some(_), _) => format!("This {} has not been tested yet.", tab.noun()),
                (None, Tab::Triples) => "Select a triple in the plot to see its test.".into(),
                (None, _) => "Select a cell of the matrix to see its test.".into(),
            };
            view! { <p class="hint">{hint}</p> }.into_any()
        }
    };
    view! {
        <section class="certificate" aria-label="Certificate" data-subject=subject>
            <header id=HEADING_ID aria-live="polite">
                <h3>"Certificate"</h3>
                <span class="pair-name">{title}</span>
                {badge}
            </header>
            {body}
        </section>
    }
}

fn details(app: App, finished: Finished) -> AnyView {
    let (Finished { test, evidence }, settings) = (&finished, app.settings.get_untracked());
    let caveats = caveat_list(report::caveats(test, &settings));
    let coarse =
        test.finer_r_max.map(|r_max| notice(app, report::COARSE_GRID.into(), vec![Remedy::Range(Some(r_max))]));
    let clouds = finished.clone();
    let plots = [
        titled::profile(test, evidence).map(plot),
        titled::null(test, evidence).map(plot),
        titled::clouds(test, evidence)
            .map(|figure| scatter_plot(figure, move || coordinates::of_clouds(&clouds.test, &clouds.evidence))),
    ];
    let facts = report::fact_tables(test).into_iter().map(fact_table).collect_view();
    let verdict = report::verdict_sentence(test, &settings);
    let examples = (!evidence.simplices.is_empty()).then(|| checks::examples(test, evidence));
    let redraws =
        (test.classes.len() == 2 && test.quotient.is_some()).then(|| checks::redraws(app, test.classes.clone()));
    let mixup = (test.classes.len() == 2 && test.r_max.is_some()).then(|| mixup(app, test.classes.clone()));
    let has_profile = !test.profile.is_empty();
    let profile = move || long_table(coordinates::of_profile(&finished.test, &finished.evidence));
    let numbers = has_profile.then(|| folded(coordinates::PROFILE_TITLE, profile));
    view! {
        <p class="verdict">{verdict}</p>
        {caveats}
        {coarse}
        <div class="plots">{plots}</div>
        {examples}
        <div class="fact-tables">{facts}</div>
        {redraws}
        {mixup}
        {numbers}
    }
    .into_any()
}

fn mixup(app: App, pair: Vec<String>) -> AnyView {
    let show = |answer: Answer| {
        let report = answer.mixup?;
        let found = report.tests.first().map(|found| {
            let plots = Vec::from_iter(mixup::figures(found).into_iter().map(plot));
            let bars = mixup::bars_table(found);
            let bars = folded("The bars as numbers", move || long_table(bars.clone()));
            (view! { <div class="figures">{plots}</div> }, table(mixup::pair_table(found), None), bars)
        });
        Some((view! { <p data-mixup>{mixup::finding(&report)}</p> }, found).into_any())
    };
    view! {
        <div class="check-part">
            <h4>"Does one class lie within the other?"</h4>
            {on_request(app, "Draw the mixup barcode", move || app.mixup_task(pair.clone()), show)}
        </div>
    }
    .into_any()
}

fn fact_table(table: FactTable) -> impl IntoView {
    let FactTable { title, facts } = table.clone();
    let row = |Fact { term, value, explanation }| {
        view! {
            <div>
                <dt>{term}</dt>
                <dd>{value.text}</dd>
                <dd class="hint">{explanation}</dd>
            </div>
        }
    };
    view! {
        <div>
            <div class="titled">
                <h4>{title}</h4>
                {csv_button(title, Callback::new(move |()| table.table()))}
            </div>
            <dl class="facts">{facts.into_iter().map(row).collect_view()}</dl>
        </div>
    }
}

fn long_table(numbers: Table) -> AnyView {
    view! { <div class="profile-numbers">{whole_table(numbers)}</div> }.into_any()
}

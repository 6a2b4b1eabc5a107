//! One pair's certificate: the verdict, the figures and the numbers.

use super::controls::{folded, number_table};
use super::{notes::notice, plot::Plot};
use crate::family::{Family, Finished, Pair};
use crate::remedy::Remedy;
use crate::state::App;
use eulerscope_report::{self as report, Fact, FactTable, Figure};
use eulerscope_types::{Evidence, Test};
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

const HEADING_ID: &str = "certificate-heading";

type Drawing = fn(&Test, &Evidence) -> Option<Figure>;

const FIGURES: [(Drawing, &str, &str); 3] = [
    (
        report::profile_figure,
        "The profile",
        "Grow a ball of radius r around each point. Δχ counts the pieces of the region that both classes cover, \
         less its loops, plus its voids, and so on.",
    ),
    (
        report::null_figure,
        "The mass against chance",
        "The mass is the area under |Δχ|. A relabeling shuffles the labels and keeps the points.",
    ),
    (report::pair_figure, "The two clouds", "The first two of the projection's axes. Rows count from 0."),
];

/// Shows a pair's certificate, and scrolls to it where it is out of sight.
pub fn open_certificate(app: App, classes: Vec<String>) {
    app.chosen_pair.set(Some(classes));
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(heading) = document().get_element_by_id(HEADING_ID) {
        heading.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

#[component]
pub fn Certificate(app: App, family: Family, open_pair: Memo<Option<Pair>>) -> impl IntoView {
    let family = StoredValue::new(family);
    let finished = move || family.read_value().cell(open_pair.get()?).get();
    let title = move || open_pair.get().map(|pair| report::pair_name(&family.read_value().classes_of(pair)));
    let badge = move || {
        let verdict = finished()?.test.verdict?;
        Some(view! {
            <span class="badge">
                <b aria-hidden="true">{report::verdict_symbol(verdict)}</b>
                {verdict.to_string()}
            </span>
        })
    };
    let body = move || match finished() {
        Some(finished) => details(app, finished),
        None if open_pair.get().is_some() => {
            view! { <p class="hint">"This pair has not been tested yet."</p> }.into_any()
        }
        None => view! { <p class="hint">"Select a cell of the matrix to see its test."</p> }.into_any(),
    };
    view! {
        <section class="certificate" aria-label="Certificate">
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
    let caveats = report::caveats(test, &settings).into_iter().map(|caveat| view! { <li>{caveat}</li> }).collect_view();
    let coarse = test.finer_r_max.map(|r_max| {
        let text = "One step of the grid is longer than the usual distance between neighbours. The test loses power, \
                    not validity.";
        notice(app, text.into(), vec![Remedy::Range(Some(r_max))])
    });
    let plot = |(drawing, title, caption): (Drawing, _, _)| {
        drawing(test, evidence).map(|figure| view! { <Plot figure title caption /> })
    };
    let plots = FIGURES.into_iter().map(plot).collect_view();
    let facts = report::fact_tables(test).into_iter().map(fact_table).collect_view();
    let verdict = report::verdict_sentence(test, &settings);
    let numbers = (!test.profile.is_empty()).then(|| folded("The profile's numbers", move || profile_table(&finished)));
    view! {
        <p class="verdict">{verdict}</p>
        <ul class="caveats">{caveats}</ul>
        {coarse}
        <div class="plots">{plots}</div>
        <div class="fact-tables">{facts}</div>
        {numbers}
    }
    .into_any()
}

fn fact_table(FactTable { title, facts }: FactTable) -> impl IntoView {
    let row = |Fact { term, value, explanation }| {
        view! {
            <div>
                <dt>{term}</dt>
                <dd>{value}</dd>
                <dd class="hint">{explanation}</dd>
            </div>
        }
    };
    view! {
        <div>
            <h4>{title}</h4>
            <dl class="facts">{facts.into_iter().map(row).collect_view()}</dl>
        </div>
    }
}

fn profile_table(Finished { test, evidence }: &Finished) -> AnyView {
    let row = |(r, observed, band): (f64, i32, Option<[i32; 3]>)| {
        let band = [0, 1, 2].map(|level| view! { <td>{band.map(|band| band[level])}</td> });
        view! {
            <tr>
                <th scope="row">{report::significant(r)}</th>
                <td>{observed}</td>
                {band}
            </tr>
        }
    };
    let rows = report::profile_rows(test, evidence).into_iter().map(row).collect_view().into_any();
    view! {
        <div class="profile-numbers" role="region" aria-label="The profile's numbers" tabindex="0">
            {number_table(&["Radius", "Observed Δχ", "Relabelings: 2.5%", "Median", "97.5%"], rows)}
        </div>
    }
    .into_any()
}

//! A run or a comparison as it goes on. Only what has changed is drawn again.

use super::actions;
use crate::lab::Phase;
use crate::state::App;
use crate::views::controls::folded;
use crate::views::notes::caveat_list;
use crate::views::plot::Plot;
use crate::views::table::{table, table_section};
use eulerscope_report::Titled;
use eulerscope_report::lab::{self as report, Account};
use leptos::prelude::*;

/// `scores` come after the figures.
pub fn account(app: App, compare: bool, scores: AnyView) -> AnyView {
    let (lab, phase) = (app.lab, app.lab.course(compare).phase);
    let account = Memo::new(move |_| {
        let results = lab.results.read();
        results.latest(compare).map(|latest| report::account(latest, &results.reports)).unwrap_or_default()
    });
    let examples = move || Some(report::examples(&lab.results.read().latest(compare)?.examples));
    let remark = Memo::new(move |_| {
        let results = lab.results.read();
        match results.latest(compare).filter(|_| lab.starting.read().is_none())? {
            latest if !latest.state.same_run(&lab.state.read()) => {
                Some("This was trained with other settings than the present ones.")
            }
            latest if latest.state.uses_loaded_data() && app.has_other_table() => {
                Some("This was trained on other data than is loaded now.")
            }
            latest if latest.is_finished() || matches!(phase.get(), Phase::Running | Phase::Paused) => None,
            _ => Some("It was stopped before its end."),
        }
    });
    let details = Memo::new(move |_| account.read().details.clone());
    let caveats = Memo::new(move |_| account.read().caveats.clone());
    view! {
        <section class="part lab-account" aria-label=report::title(compare)>
            <div class="view-heading">
                <h3>{report::title(compare)}</h3>
                <span class="hint">{examples}</span>
            </div>
            {actions::progress(app, compare)}
            <p class="finding" aria-live="polite" aria-busy=move || (phase.get() == Phase::Running).to_string()>
                {move || account.read().finding.clone()}
            </p>
            {move || remark.get().map(|remark| view! { <div class="notice"><p>{remark}</p></div> })}
            <div class="lab-details">{move || details.get().into_iter().map(|detail| view! { <p>{detail}</p> }).collect_view()}</div>
            {(!compare).then(|| actions::sequels(app))}
            <div class="figures">{figures(account)}</div>
            {scores}
            {tables(account)}
            {move || caveat_list(caveats.get())}
        </section>
    }
    .into_any()
}

fn figures(account: Memo<Account>) -> AnyView {
    let plot = move |Titled { title, caption, figure }| {
        let name = title.clone();
        let latest = move || Some(account.read().figures.iter().find(|titled| titled.title == name)?.figure.clone());
        let figure = Memo::new(move |_| latest().unwrap_or_else(|| figure.clone()));
        view! { <Plot figure title caption /> }.into_any()
    };
    view! { <For each=move || account.read().figures.clone() key=|titled| titled.title.clone() children=plot /> }
        .into_any()
}

/// The last table is the long one, with a row for each check or run.
fn tables(account: Memo<Account>) -> AnyView {
    let short =
        Memo::new(move |_| account.read().tables.split_last().map(|tables| tables.1.to_vec()).unwrap_or_default());
    let long = Memo::new(move |_| account.read().tables.last().cloned());
    let title = Memo::new(move |_| Some(long.read().as_ref()?.title.clone()));
    let sections = move || short.get().into_iter().map(|short| table_section(short, None)).collect_view();
    let rest = move || Some(folded(title.get()?, move || long.get().map(|long| table(long, None)).into_any()));
    (sections, rest).into_any()
}

//! What Depth and Training share: the pairs' trajectories, and the paired tests of each step.

use super::controls::section;
use super::export::plot;
use super::notes::{caveat_list, note_notice};
use super::plot::Plot;
use super::table::{Choosing, table, table_section};
use crate::state::App;
use eulerscope_report::notes::is_about_folds;
use eulerscope_report::series::Series;
use eulerscope_report::step::{self, Step};
use eulerscope_report::{Titled, titled};
use leptos::prelude::*;

/// The pair that is singled out is the one whose certificate Pairs opens.
fn choosing_pair(app: App, current: Signal<Option<Vec<String>>>) -> Choosing {
    Choosing { current, choose: Callback::new(move |classes| app.picks.pair.set(Some(classes))) }
}

/// The figure and the table of every pair's course.
pub fn trajectories(app: App, series: Memo<Option<Series>>) -> [AnyView; 2] {
    let current = Memo::new(move |_| series.read().as_ref()?.pair_or_worst(app.picks.pair.get()));
    let choosing = choosing_pair(app, current.into());
    let figure = move || {
        let Titled { title, caption, figure } = titled::trajectories(series.read().as_ref()?, &current.get()?)?;
        Some(view! {
            <div class="choosable">
                <Plot figure title caption choose=choosing.choose />
                <p class="hint">"Select a pair here or in a table to follow it."</p>
            </div>
        })
    };
    let numbers = move || table_section(series.read().as_ref()?.table(), Some(choosing));
    [figure.into_any(), numbers.into_any()]
}

/// The pairs of one step.
pub fn details(app: App, step: &Step) -> AnyView {
    let choosing = choosing_pair(app, app.picks.pair.into());
    let notes = step.comparison.notes.iter().filter(|note| is_about_folds(note));
    let notes = notes.map(|note| note_notice(app, "", None, note)).collect_view();
    let plots = titled::step(step).into_iter().map(plot).collect_view();
    view! {
        <p>{step.finding()}</p>
        {notes}
        <div class="figures">{plots}</div>
        {(!step.comparison.tests.is_empty()).then(|| table(step.table(), Some(choosing)))}
    }
    .into_any()
}

/// All the `steps`, and the pairs of the user's, or else of the main step of `series`.
pub fn changes(app: App, steps: Memo<Vec<Step>>, series: Memo<Option<Series>>) -> AnyView {
    let open = Memo::new(move |_| {
        let chosen = app.picks.step.get();
        let chosen = steps.read().iter().find(|step| Some(step.subject()) == chosen).cloned();
        chosen.or_else(|| series.read().as_ref()?.main_step().cloned())
    });
    let choosing = Choosing {
        current: Memo::new(move |_| open.read().as_ref().map(Step::subject)).into(),
        choose: Callback::new(move |sides| app.picks.step.set(Some(sides))),
    };
    let overview = move || {
        let steps = steps.read();
        let numbers = step::overview(&steps);
        (!steps.is_empty())
            .then(|| section(numbers.title.clone(), (table(numbers, Some(choosing)), caveat_list(step::CAVEATS))))
    };
    let opened = move || open.get().map(|step| section(step.name(), details(app, &step)));
    (overview, opened).into_any()
}

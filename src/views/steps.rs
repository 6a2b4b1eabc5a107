//! What Depth and Training share: the pairs' trajectories, and the paired tests of each step.

use super::controls::section;
use super::notes::{Part, caveat_list, is_about_folds, note_notice};
use super::plot::Plot;
use super::table::{Choosing, table};
use crate::state::App;
use eulerscope_report::series::Series;
use eulerscope_report::step::{self, Step};
use leptos::prelude::*;

/// The pair that is singled out is the one whose certificate Pairs opens.
fn choosing_pair(app: App, current: Signal<Option<Vec<String>>>) -> Choosing {
    Choosing { current, choose: Callback::new(move |classes| app.picks.pair.set(Some(classes))) }
}

/// The figure and the table of every pair's course.
pub fn trajectories(app: App, title: Signal<String>, series: Memo<Option<Series>>) -> [AnyView; 2] {
    let current = Memo::new(move |_| series.read().as_ref()?.pair_or_worst(app.picks.pair.get()));
    let choosing = choosing_pair(app, current.into());
    let plot = move || {
        let figure = series.read().as_ref()?.figure(&current.get()?)?;
        let caption =
            "0 is no overlap, and 1 as much as random labels give. Select a pair here or in a table to follow it.";
        Some(view! { <Plot figure title=title.get() caption choose=choosing.choose /> })
    };
    let numbers = move || {
        let numbers = series.read().as_ref()?.table();
        (!numbers.rows.is_empty()).then(|| section(title.get(), table(numbers, Some(choosing))))
    };
    [plot.into_any(), numbers.into_any()]
}

pub fn part(step: &Step) -> Part<'_> {
    Part { name: step.name(), layer: None, error: step.comparison.error.as_ref(), notes: &step.comparison.notes }
}

/// The pairs of one step.
pub fn details(app: App, step: &Step) -> AnyView {
    let choosing = choosing_pair(app, app.picks.pair.into());
    let notes = step.comparison.notes.iter().filter(|note| is_about_folds(note));
    let notes = notes.map(|note| note_notice(app, "", None, note)).collect_view();
    let figures = [
        (step.figure(), "Each pair, before and after", "Below the line, a pair overlaps less than before."),
        (
            step.agreement_figure(),
            "The quotient against the neighbour rate",
            "They agree at the lower left and the upper right.",
        ),
    ];
    let plots = figures.map(|(figure, title, caption)| figure.map(|figure| view! { <Plot figure title caption /> }));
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
        let body = || (table(step::overview(&steps), Some(choosing)), caveat_list(step::CAVEATS));
        (!steps.is_empty()).then(|| section("Which changes are certified", body()))
    };
    let opened = move || open.get().map(|step| section(step.name(), details(app, &step)));
    (overview, opened).into_any()
}

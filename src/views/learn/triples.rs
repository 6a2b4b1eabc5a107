//! The lesson on three classes, with the search for a counterexample.

use super::stage::{Parts, Stage, finding, live_plot, paragraph};
use crate::learn::SEARCH_BATCH;
use crate::views::{controls::section, table::table};
use eulerscope_report::learn::{search, sets};
use eulerscope_types::SEARCH_STEPS;
use leptos::prelude::*;

/// What one press of the button adds.
const STEPS: usize = 200;

pub fn lesson(stage: Stage) -> Parts {
    let findings = stage.work.findings;
    let sentence = move || stage.read(|study, state| Some(sets::triple_finding(study, &findings.redraws(state))));
    let floor = move || stage.read(|study, state| Some(sets::floor_figure(study, &findings.redraws(state))));
    Parts {
        text: &[
            "The region that three classes all cover is tested as a pair's is. Its *ratio* is its Ê over the largest Ê \
             of its three pairs. At 1 or less the triple is *dominated*: it overlaps no more than a pair.",
            "Classes without any structure mostly score under 1 too, so read a ratio against that *null floor*. The \
             *spectrum* has a profile for each depth of overlap: where at least two classes meet, and where all three do.",
        ],
        controls: vec![stage.radius(), stage.gap(), stage.spread(), stage.points()],
        finding: finding(Signal::derive(sentence)),
        figures: vec![
            stage.balls(("Three classes", "Drag any class.")),
            live_plot(
                ("The null floor", "The ratios of three classes drawn from one Gaussian."),
                None,
                Box::new(floor),
            ),
            stage.plot(("The spectrum", "Pieces less holes, for each shade of grey."), None, |study, state| {
                sets::spectrum_figure(study, state.radius())
            }),
        ],
        below: vec![
            (move || stage.read(|study, _| Some(table(sets::table(study), None)))).into_any(),
            searching(stage),
        ],
    }
}

fn searching(stage: Stage) -> AnyView {
    let found = Memo::new(move |_| stage.work.findings.search(&stage.work.state.read()));
    let planned = Memo::new(move |_| stage.work.state.read().search_steps);
    let (has_begun, is_running) =
        (Memo::new(move |_| planned.get() > 0), move || found.read().trail.len() < planned.get());
    let toggle = move |_| {
        // A stop lets the batch in hand finish.
        let steps = untrack(|| match is_running() {
            true => planned.get().min(found.read().trail.len() + SEARCH_BATCH),
            false => planned.get() + STEPS,
        });
        stage.edit(|state| state.search_steps = steps.min(*SEARCH_STEPS.end()));
    };
    let label = move || match (has_begun.get(), is_running()) {
        (false, _) => "Run the search",
        (true, true) => "Stop the search",
        (true, false) => "Search further",
    };
    let results = move || {
        let trail = move || Some(search::trail_figure(&found.read(), planned.get()));
        let best = move || search::best_figure(&found.read());
        view! {
            {finding(Signal::derive(move || Some(search::finding(&found.read()))))}
            <div class="figures">
                {live_plot(("The search", "It starts afresh after 25 failures in a row."), None, Box::new(trail))}
                {live_plot(("The best candidate", "Two of its three features. Nothing keeps the spreads alike."), None, Box::new(best))}
            </div>
        }
        .into_any()
    };
    let text = "Can a triple overlap more than any of its pairs? The search nudges three Gaussians in space, and keeps \
                each nudge that raises the ratio. The best of many tries is partly luck, so it is drawn afresh at the \
                end. A *falsifier* would have a high ratio, and yet three well separated pairs.";
    let body = view! {
        {paragraph(text)}
        <div class="buttons">
            <button class="primary" disabled=move || found.read().trail.len() == *SEARCH_STEPS.end() on:click=toggle>
                {label}
            </button>
        </div>
        {move || has_begun.get().then(results)}
    };
    section("The search for a counterexample", body)
}

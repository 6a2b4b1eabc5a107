//! Every toy, and the way from it to the other views.

use super::knobs::counts;
use super::stage::{Parts, Stage, live_plot};
use crate::views::table::{Choosing, table};
use eulerscope_report::learn::{clouds, sets};
use eulerscope_report::{null_figure, profile_figure};
use eulerscope_types::{LearnState, Settings, TOY_CLASSES, TOY_DIMS, Tab};
use leptos::prelude::*;

fn opener(stage: Stage, tab: Tab) -> AnyView {
    let (app, state) = (stage.app, stage.work.state);
    let open = move |_| {
        let toy = state.read_untracked().toy();
        app.pair_settings.set(toy.settings(Settings::default()));
        app.triple_settings.set(toy.settings(Settings::for_triples()));
        app.open_toy(toy, tab);
    };
    let lacks_classes = move || tab == Tab::Triples && state.read().toy().classes < 3;
    view! { <button disabled=lacks_classes on:click=open>"Open in " {tab.name()}</button> }.into_any()
}

pub fn sandbox(stage: Stage) -> Parts {
    let count = |label, limits, get, set| stage.form.slider(label, counts(limits, 1), get, set);
    let classes = count(
        "Classes",
        TOY_CLASSES,
        |state: &LearnState| state.toy().classes as f64,
        |state, to| state.classes = Some(to as usize),
    );
    let dims =
        count("Dimensions", TOY_DIMS, |state| state.toy().dims as f64, |state, to| state.dims = Some(to as usize));
    let choosing = Choosing {
        current: Signal::derive(move || {
            stage.read(|study, state| Some(sets::chosen(study, &state.chosen).0.classes.clone()))
        }),
        choose: Callback::new(move |chosen| stage.edit(|state| state.chosen = chosen)),
    };
    let tests = move || Some(table(sets::table(stage.work.findings.study.read().as_ref()?), Some(choosing)));
    let moved = move || stage.read(|study, _| Some(clouds::moved_figure(study, &stage.work.state.read().shifts)));
    let openers = view! {
        <div class="buttons">
            {[Tab::Pairs, Tab::Triples].map(|tab| opener(stage, tab))}
            <span class="hint">"The toy takes the place of any loaded data, and the settings go back to their defaults."</span>
        </div>
    };
    Parts {
        text: &["The gap says how much the classes differ, and the spread adds noise to every feature. Features that \
                 the shape does not use hold noise alone. The scale multiplies all features, and the stretch the \
                 first. Each test takes 199 shuffles."],
        controls: vec![
            stage.shape(),
            classes,
            dims,
            stage.points(),
            stage.gap(),
            stage.spread(),
            stage.scale(),
            stage.stretch(),
        ],
        finding: stage.finding(|study, _| Some(sets::pairs_finding(study))),
        figures: vec![
            live_plot(
                ("The clouds", "The first two features. Drag any class."),
                Some(stage.moving_classes()),
                Box::new(moved),
            ),
            stage.plot(("The profile", "Of the row that is chosen in the table."), None, |study, state| {
                let (test, evidence) = sets::chosen(study, &state.chosen);
                profile_figure(test, evidence)
            }),
            stage.plot(("The mass against chance", "Of the same row."), None, |study, state| {
                let (test, evidence) = sets::chosen(study, &state.chosen);
                null_figure(test, evidence)
            }),
        ],
        below: vec![tests.into_any(), openers.into_any()],
    }
}

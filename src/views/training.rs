//! The Training view: each layer from checkpoint to checkpoint, and a comparison of any two layers.

use super::controls::{layer_names, names, section, select};
use super::headline::{self, Headline};
use super::notes::{Part, caveat_list, notes_of_parts};
use super::table::{Choosing, table_section};
use super::{export::plot, lacking::Lacking, on_request::on_request, steps};
use crate::answers::Answer;
use crate::state::App;
use eulerscope_report::step::{CAVEATS, Step};
use eulerscope_report::{titled, training};
use eulerscope_types::{Tab, counted};
use leptos::prelude::*;

#[component]
pub fn Training(app: App) -> impl IntoView {
    view! {
        <Show when=move || app.has_input() fallback=move || view! { <Lacking app tab=Tab::Training /> }>
            {findings(app)}
        </Show>
        <Show when=move || app.sides().is_some()>{comparison(app)}</Show>
    }
}

fn findings(app: App) -> AnyView {
    let answer = move || app.answers.get(app.usual_task());
    let run = Memo::new(move |_| app.reading(|reading| training::Training::new(&reading.layers, &answer().steps)));
    let followed = Memo::new(move |_| run.read().layer_or_last(app.picks.followed_layer.get().as_deref()).cloned());
    let layer = Memo::new(move |_| Some(followed.read().as_ref()?.0.clone()));
    let series = Memo::new(move |_| Some(followed.read().as_ref()?.1.clone()));
    let all_steps = Memo::new(move |_| run.read().steps());
    let follow = move |layer: Option<String>| {
        app.picks.followed_layer.set(layer);
        app.picks.step.set(None);
    };

    let layers = Memo::new(move |_| names(run.read().layers.iter().map(|(name, _)| name.clone())));
    let picker = move || {
        let layers = layers.get();
        (!layers.is_empty()).then(|| select("Layer", layers, move || layer.get(), move |layer| follow(Some(layer))))
    };
    let size = move || counted(app.reading(|reading| training::checkpoints(&reading.layers).len()), "checkpoint");
    let text = move || match answer() {
        answer if answer.finished => run.read().finding(layer.get().as_deref()),
        answer => {
            let all = app.reading(|reading| reading.training_steps().len());
            headline::of_parts(app, [answer.steps.len(), all], "steps")
        }
    };
    let notes = move || notes_of_parts(app, &all_steps.read().iter().map(Part::from).collect::<Vec<Part>>());
    let overview = move || titled::training(&run.read()).map(plot);
    let [trajectories, pairs] = steps::trajectories(app, series);
    let choosing = Choosing {
        current: Signal::derive(move || layer.get().map(|layer| vec![layer])),
        choose: Callback::new(move |mut layer: Vec<String>| follow(layer.pop())),
    };
    let means = move || table_section(run.read().table(), Some(choosing));
    view! {
        <div class="view-heading">{picker} <span class="hint">{size}</span></div>
        <Headline app text />
        {notes}
        <div class="figures lead-figures">{overview} {trajectories}</div>
        {means}
        {steps::changes(app, all_steps, series)}
        {pairs}
    }
    .into_any()
}

fn comparison(app: App) -> AnyView {
    let picker = move |label, side: usize| {
        let choose = move |layer| {
            let mut sides = app.sides();
            if let Some(sides) = &mut sides {
                sides[side] = layer;
            }
            app.picks.sides.set(sides);
        };
        move || select(label, layer_names(app), move || Some(app.sides()?[side].clone()), choose)
    };
    let task = move || app.compare_task(vec![app.sides().filter(|[before, after]| before != after)?]);
    let show = move |answer: Answer| {
        let step = Step::from(answer.steps.first()?.clone());
        // Above a run's own steps, they have been said.
        let caveats = (!app.has_input()).then(|| caveat_list(CAVEATS));
        Some((notes_of_parts(app, &[Part::from(&step)]), steps::details(app, &step), caveats).into_any())
    };
    let body = view! {
        <p class="hint">"Two different layers, checkpoints or models that are loaded, on the same examples."</p>
        <div class="buttons">{picker("Before", 0)} {picker("After", 1)}</div>
        <div class="part-body" data-comparison>
            {on_request(app, "Compare", task, show)}
        </div>
    };
    section("Compare any two", body)
}

//! Data that cannot be tested yet, and what it lacks.

use super::controls::{FilePicker, LayerHeading};
use super::export::scatter_plot;
use crate::changes::Change;
use crate::state::App;
use eulerscope_report::{coordinates, titled};
use eulerscope_types::{Answer, Question};
use leptos::prelude::*;

fn answer_buttons(app: App, answers: Vec<Answer>) -> impl IntoView {
    let button = move |Answer { text, choice }| {
        view! { <button on:click=move |_| app.change(Change::Choose(choice.clone()))>{text}</button> }
    };
    answers.into_iter().map(button).collect_view()
}

#[component]
pub fn Questions(app: App) -> impl IntoView {
    let question = move |Question { text, answers }| {
        view! {
            <fieldset class="question">
                <legend>{text}</legend>
                <div class="buttons">{answer_buttons(app, answers)}</div>
            </fieldset>
        }
    };
    view! {
        <h2 class="finding">"These files can be read in more than one way."</h2>
        {move || app.reading(|reading| reading.questions.clone()).into_iter().map(question).collect_view()}
    }
}

#[component]
pub fn NoLayers() -> impl IntoView {
    view! {
        <h2 class="finding">"There are no activations yet."</h2>
        <p>"Drop a file with one row for each example, or give one of the arrays the role of a layer."</p>
    }
}

#[component]
pub fn NoLabels(app: App) -> impl IntoView {
    let scatter = move || {
        let scatter = app.results.scatter.get()?;
        Some(scatter_plot(titled::layer(&scatter)?, move || coordinates::of_layer(&scatter)))
    };
    let offers = move || {
        let offers = app.reading(|reading| reading.label_offers.clone());
        (!offers.is_empty()).then(|| {
            view! {
                <p class="hint">"Or, if the order tells the classes:"</p>
                {answer_buttons(app, offers)}
            }
        })
    };
    view! {
        <LayerHeading app />
        <p class="finding">"Drop the labels of these rows to test which classes are separated."</p>
        <div class="unlabelled">
            <div class="ways">
                <FilePicker app label="Choose a labels file" change=Change::Drop />
                {offers}
            </div>
            {scatter}
        </div>
    }
}

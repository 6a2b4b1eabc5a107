//! The Learn view.

mod calibration;
mod knobs;
mod network;
mod pair;
mod sandbox;
mod stage;
mod triples;

use crate::state::App;
use eulerscope_types::{LearnState, Lesson};
use leptos::prelude::*;
use stage::{Parts, Stage};

type Entry = (Lesson, &'static str, fn(Stage) -> Parts);

const LESSONS: [Entry; 8] = [
    (Lesson::Balls, "Growing balls", pair::balls),
    (Lesson::Test, "The test", pair::test),
    (Lesson::BlindSpot, "The blind spot", pair::blind_spot),
    (Lesson::Scale, "The scale trap", pair::scale),
    (Lesson::Triples, "Three classes", triples::lesson),
    (Lesson::Calibration, "Calibration", calibration::lesson),
    (Lesson::Network, "Through a network", network::lesson),
    (Lesson::Sandbox, "Sandbox", sandbox::sandbox),
];
const LIST_ID: &str = "lessons";

#[component]
pub fn Learn(app: App) -> impl IntoView {
    let state = app.learn.state;
    let place = Memo::new(move |_| LESSONS.iter().position(|entry| entry.0 == state.read().lesson).unwrap_or(0));
    let open = move |lesson| {
        if lesson != state.read_untracked().lesson {
            state.update(|state| *state = LearnState { lesson, seed: state.seed, ..LearnState::default() });
        }
    };
    let entry = move |(own, (lesson, title, _)): (usize, Entry)| {
        let number = (lesson != Lesson::Sandbox).then(|| view! { <b>{own + 1}</b> });
        view! {
            <button aria-current=move || (place.get() == own).then_some("step") on:click=move |_| open(lesson)>
                {number}
                {title}
            </button>
        }
    };
    let article = move || {
        let (lesson, title, parts) = LESSONS[place.get()];
        Stage::start(app, lesson).article(title, parts)
    };
    let next = move || {
        let &(lesson, title, _) = LESSONS.get(place.get() + 1)?;
        let go_on = move |_| {
            // The button is about to go, so the focus moves to the lesson's entry in the list.
            let entry = document().query_selector(&format!("#{LIST_ID} [aria-current] + button")).ok().flatten();
            entry.inspect(|entry| _ = wasm_bindgen::JsCast::unchecked_ref::<web_sys::HtmlElement>(entry).focus());
            window().scroll_to_with_x_and_y(0.0, 0.0);
            open(lesson);
        };
        Some(view! {
            <nav aria-label="Next lesson">
                <button class="primary" on:click=go_on>"Next: " {title}</button>
            </nav>
        })
    };
    view! {
        <nav id=LIST_ID aria-label="Lessons">{LESSONS.into_iter().enumerate().map(entry).collect_view()}</nav>
        // Keyed, so that no canvas or control passes from one lesson to the next.
        <For each=move || [place.get()] key=|place| *place children=move |_| untrack(article) />
        {next}
    }
}

//! The frame of the page. All of it takes drops.

use super::{controls::FilePicker, incomplete, pairs::Pairs, rail::Rail, status, welcome::Welcome};
use crate::changes::Change;
use crate::files;
use crate::state::{Activity, App};
use leptos::{ev::DragEvent, prelude::*};

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Welcome,
    Questions,
    NoLayers,
    NoLabels,
    Pairs,
}

fn screen(app: App) -> Screen {
    app.reading(|reading| match reading {
        _ if !app.has_data() => Screen::Welcome,
        _ if !reading.questions.is_empty() => Screen::Questions,
        _ if reading.layers.is_empty() => Screen::NoLayers,
        _ if reading.classes.is_empty() => Screen::NoLabels,
        _ => Screen::Pairs,
    })
}

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::start();
    let screen = Memo::new(move |_| screen(app));
    let opening = Memo::new(move |_| app.activity.get() == Activity::Opening);
    let content = move || match screen.get() {
        Screen::Welcome => view! { <Welcome app /> }.into_any(),
        _ if opening.get() => ().into_any(),
        Screen::Questions => view! { <incomplete::Questions app /> }.into_any(),
        Screen::NoLayers => view! { <incomplete::NoLayers /> }.into_any(),
        Screen::NoLabels => view! { <incomplete::NoLabels app /> }.into_any(),
        Screen::Pairs => view! { <Pairs app /> }.into_any(),
    };

    // A new screen and an error both start at the top, which on a phone may be far from the control just used.
    let failed = Memo::new(move |_| app.failure.read().is_some());
    Effect::new(move |earlier: Option<Screen>| {
        let now = screen.get();
        if failed.get() || earlier != Some(now) {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        now
    });

    // Each element that a drag crosses reports its own entering and leaving.
    let entered = RwSignal::new(0u32);
    let is_dragging = move || entered.get() > 0;
    let on_enter = move |event: DragEvent| *entered.write() += u32::from(carries_files(&event));
    let on_drop = move |event: DragEvent| {
        entered.set(0);
        if let Some(transfer) = event.data_transfer().filter(|_| carries_files(&event)) {
            event.prevent_default();
            app.drop_when_ready(files::dropped(&transfer));
        }
    };

    view! {
        <div
            class="app"
            class:dragging=is_dragging
            data-state=move || app.state_name()
            data-threads=move || app.engine.threads.get()
            on:dragenter=on_enter
            on:dragleave=move |_| entered.update(|count| *count = count.saturating_sub(1))
            on:dragover=|event| event.prevent_default()
            on:drop=on_drop
        >
            <header class="masthead">
                <h1>"Eulerscope"</h1>
                <status::Status app />
                <FilePicker app label="Open files" change=Change::Drop />
                <FilePicker app label="Open a folder" change=Change::Drop folder=true />
            </header>
            <div class="workspace">
                <main>
                    <status::Failure app />
                    {content}
                </main>
                <Show when=move || app.has_data()>
                    <Rail app />
                </Show>
            </div>
        </div>
    }
}

fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
}

//! The frame of the page. All of it takes drops.

use super::variants::{Variants, ViewSettings};
use super::{
    controller::Controller,
    export::ExportButtons,
    lab::{Lab, LabRail},
    learn::Learn,
    link, models, saved,
};
use super::{controls::FilePicker, incomplete, lacking::Lacking, rail::Rail, status, tabs};
use super::{depth::Depth, pairs::Pairs, training::Training, triples::Triples, welcome::Welcome};
use crate::changes::Change;
use crate::files;
use crate::state::{Activity, App};
use eulerscope_types::Tab;
use leptos::{ev::DragEvent, prelude::*};

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Empty(Tab),
    Awaiting,
    Questions,
    NoLayers,
    NoLabels,
    Ready(Tab),
}

fn screen(app: App) -> Screen {
    app.reading(|reading| match reading {
        _ if app.is_awaiting() => Screen::Awaiting,
        _ if !app.tab.get().shows_data() => Screen::Ready(app.tab.get()),
        _ if !app.has_data() => Screen::Empty(app.tab.get()),
        _ if !reading.questions.is_empty() => Screen::Questions,
        _ if reading.layers.is_empty() => Screen::NoLayers,
        _ if reading.classes.is_empty() && app.tab.get() != Tab::Controller => Screen::NoLabels,
        _ => Screen::Ready(app.tab.get()),
    })
}

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::start();
    app.follow_address();
    let settings = ViewSettings::of(app);
    provide_context(settings);
    let screen = Memo::new(move |_| screen(app));
    let opening = Memo::new(move |_| app.activity.get() == Activity::Opening);
    let content = move || match screen.get() {
        Screen::Awaiting => view! { <link::Awaiting app /> }.into_any(),
        Screen::Empty(Tab::Pairs) => view! { <Welcome app /> }.into_any(),
        Screen::Empty(tab) => view! { <Lacking app tab /> }.into_any(),
        Screen::Ready(Tab::Models) => models::view(app),
        Screen::Ready(Tab::Lab) => view! { <Lab app /> }.into_any(),
        Screen::Ready(Tab::Learn) => view! { <Learn app /> }.into_any(),
        _ if opening.get() => ().into_any(),
        Screen::Questions => view! { <incomplete::Questions app /> }.into_any(),
        Screen::NoLayers => view! { <incomplete::NoLayers /> }.into_any(),
        Screen::NoLabels => view! { <incomplete::NoLabels app /> }.into_any(),
        Screen::Ready(Tab::Pairs) => view! { <Pairs app /> }.into_any(),
        Screen::Ready(Tab::Depth) => view! { <Depth app /> }.into_any(),
        Screen::Ready(Tab::Training) => view! { <Training app /> }.into_any(),
        Screen::Ready(Tab::Triples) => view! { <Triples app /> }.into_any(),
        Screen::Ready(Tab::Controller) => view! { <Controller app /> }.into_any(),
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

    let open_tab = move || tabs::id(app.tab.get());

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
            class:embedded=move || app.linking.embed.read().is_some()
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
            <nav class="bar" aria-label="Views and exports">
                <tabs::Tabs app />
                <div class="toolbar">
                    <link::Share app />
                    <Show when=move || !app.shows_models()>
                        <saved::SaveButton app />
                    </Show>
                    <ExportButtons app />
                </div>
            </nav>
            <div class="workspace">
                <main>
                    <status::Failure app />
                    <link::MatchNotice app />
                    <Show when=move || !app.shows_models()>
                        <saved::SavedBanner app />
                    </Show>
                    <Variants app settings />
                    <div id=tabs::PANEL_ID class="panel" role="tabpanel" aria-labelledby=open_tab>
                        <h2 class="unseen">{move || app.tab.get().name()}</h2>
                        {content}
                    </div>
                    <link::Embedding app />
                </main>
                <Show when=move || app.has_data() && app.tab.get().shows_data() && !app.is_awaiting()>
                    <Rail app />
                </Show>
                <Show when=move || app.tab.get() == Tab::Lab>
                    <LabRail app />
                </Show>
                <Show when=move || app.shows_models() && !app.models.files.read().is_empty() && !app.is_awaiting()>
                    {models::rail(app)}
                </Show>
            </div>
        </div>
    }
}

fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
}

//! The choice of classes to compare.

use crate::state::App;
use crate::views::controls::{class_checkbox, folded};
use eulerscope_report::grouped;
use eulerscope_types::{ClassInfo, DEFAULT_CLASSES};
use leptos::prelude::*;

/// The search field reaches the rest.
const CLASSES_LISTED: usize = 200;

#[component]
pub fn Classes(app: App) -> impl IntoView {
    let all = Memo::new(move |_| app.reading(|reading| reading.classes.clone()));
    let compared = Memo::new(move |_| app.compared_classes());
    let summary = move || match (compared.read().len(), grouped(all.read().len() as u64)) {
        (0, all) => format!("Classes: {all}"),
        (compared, all) => format!("Classes: {compared} of {all}"),
    };
    folded(summary, move || chooser(app, all, compared))
}

fn chooser(app: App, all: Memo<Vec<ClassInfo>>, compared: Memo<Vec<String>>) -> AnyView {
    let limit = move || *app.tab.get().classes().end();
    let search = RwSignal::new(String::new());
    let matching = Memo::new(move |_| {
        let search = search.get().to_lowercase();
        all.read().iter().filter(|class| class.name.to_lowercase().contains(&search)).cloned().collect::<Vec<_>>()
    });
    let choose = move |classes| app.choose_classes(Some(classes));
    let checkbox = move |ClassInfo { name, rows }| {
        view! {
            <label class="check">
                {class_checkbox(name.clone(), compared, Signal::derive(limit), choose)}
                <span>{name.clone()}</span>
                <span class="hint" title="Rows">
                    {grouped(rows as u64)}
                </span>
            </label>
        }
    };
    let has_many = move || all.read().len() > DEFAULT_CLASSES;
    let most = move || if all.read().len() > limit() { format!("{} largest", limit()) } else { "All".into() };
    let unlisted = move || {
        let more = matching.read().len().saturating_sub(CLASSES_LISTED);
        (more > 0).then(|| view! { <p class="hint">"Search to reach " {grouped(more as u64)} " more."</p> })
    };
    view! {
        <div class="buttons">
            <button on:click=move |_| app.choose_classes(Some(app.largest(|_| true, limit())))>{most}</button>
            <Show when=has_many>
                <button on:click=move |_| app.choose_classes(None)>{DEFAULT_CLASSES} " largest"</button>
            </Show>
            <button on:click=move |_| app.choose_classes(Some(Vec::new()))>"None"</button>
        </div>
        <Show when=has_many>
            <input type="search" aria-label="Find a class" placeholder="Find a class" bind:value=search />
        </Show>
        <div class="classes">
            <For
                each=move || matching.get().into_iter().take(CLASSES_LISTED)
                key=|class| (class.name.clone(), class.rows)
                children=checkbox
            />
        </div>
        {unlisted}
    }
    .into_any()
}

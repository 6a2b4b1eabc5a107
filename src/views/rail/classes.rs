//! The choice of classes to compare.

use crate::state::App;
use crate::views::controls::folded;
use eulerscope_report::grouped;
use eulerscope_types::{ClassInfo, DEFAULT_CLASSES, MAX_CLASSES};
use leptos::prelude::*;
use std::cmp::Reverse;

/// The search field reaches the rest.
const CLASSES_LISTED: usize = 200;

fn largest(mut classes: Vec<ClassInfo>, count: usize) -> Vec<String> {
    classes.sort_by_key(|class| Reverse(class.rows));
    classes.into_iter().take(count).map(|class| class.name).collect()
}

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
    let search = RwSignal::new(String::new());
    let matching = Memo::new(move |_| {
        let search = search.get().to_lowercase();
        all.read().iter().filter(|class| class.name.to_lowercase().contains(&search)).cloned().collect::<Vec<_>>()
    });
    let checkbox = move |ClassInfo { name, rows }| {
        let class = StoredValue::new(name.clone());
        let is_compared = move || compared.read().contains(&class.read_value());
        let toggle = move |event| {
            let mut classes = compared.get_untracked();
            classes.retain(|name| *name != *class.read_value());
            classes.extend(event_target_checked(&event).then(|| class.get_value()));
            app.choose_classes(Some(classes));
        };
        let is_barred = move || !is_compared() && compared.read().len() >= MAX_CLASSES;
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    aria-label=name.clone()
                    prop:checked=is_compared
                    disabled=is_barred
                    on:change=toggle
                />
                <span>{name.clone()}</span>
                <span class="hint" title="Rows">
                    {grouped(rows as u64)}
                </span>
            </label>
        }
    };
    let has_many = move || all.read().len() > DEFAULT_CLASSES;
    let most = move || if all.read().len() > MAX_CLASSES { format!("{MAX_CLASSES} largest") } else { "All".into() };
    let unlisted = move || {
        let more = matching.read().len().saturating_sub(CLASSES_LISTED);
        (more > 0).then(|| view! { <p class="hint">"Search to reach " {grouped(more as u64)} " more."</p> })
    };
    view! {
        <div class="buttons">
            <button on:click=move |_| app.choose_classes(Some(largest(all.get(), MAX_CLASSES)))>{most}</button>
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

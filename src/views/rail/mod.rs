//! The rail: what was read and how, the classes, and the settings.

mod arrays;
mod classes;
mod files;
mod order;
mod settings;

pub use settings::SettingsForm;

use super::{controls::folded, welcome::Samples};
use crate::state::App;
use eulerscope_types::{Tab, counted};
use leptos::prelude::*;

#[component]
pub fn Rail(app: App) -> impl IntoView {
    let threads = move || {
        Some(format!("Computed in this browser, on {}.", counted(app.engine.threads.get()? as usize, "thread")))
    };
    let is_controller = move || app.tab.get() == Tab::Controller;
    view! {
        <aside class="rail" aria-label="Data and settings">
            <section inert=move || app.is_dropping()>
                <h2>"Data"</h2>
                <files::Files app />
                <Show when=move || {
                    app.reading(|reading| reading.layers.len() > 1)
                }>{folded("Order of the layers", move || view! { <order::Order app /> }.into_any())}</Show>
                <Show when=move || !is_controller() && app.reading(|reading| !reading.classes.is_empty())>
                    <classes::Classes app />
                </Show>
            </section>
            <section>
                <h2>{move || if app.tab.get() == Tab::Triples { "Settings of triples" } else { "Settings" }}</h2>
                <Show when=is_controller fallback=move || view! { <settings::SettingsForm app /> }>
                    <super::controller::ControllerSettingsForm app />
                </Show>
            </section>
            <section>
                {folded("Samples", move || view! { <Samples app /> }.into_any())} <p class="hint">{threads}</p>
            </section>
        </aside>
    }
}

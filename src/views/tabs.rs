//! The tabs. Arrow keys only move among them, since opening one starts its work.

use crate::state::App;
use eulerscope_types::Tab;
use leptos::{ev::KeyboardEvent, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub const PANEL_ID: &str = "view";

pub fn id(tab: Tab) -> String {
    format!("tab-{}", tab.name())
}

/// The tab that a key leads to.
fn neighbour(tab: Tab, key: &str) -> Option<Tab> {
    let count = Tab::ALL.len();
    let place = match key {
        "ArrowLeft" => tab as usize + count - 1,
        "ArrowRight" => tab as usize + 1,
        "Home" => 0,
        "End" => count - 1,
        _ => return None,
    };
    Some(Tab::ALL[place % count])
}

#[component]
pub fn Tabs(app: App) -> impl IntoView {
    let button = move |tab: Tab| {
        let on_key = move |event: KeyboardEvent| {
            if let Some(next) = neighbour(tab, &event.key()).filter(|_| !event.alt_key()) {
                document().get_element_by_id(&id(next)).map(|button| button.unchecked_into::<HtmlElement>().focus());
                event.prevent_default();
            }
        };
        view! {
            <button
                id=id(tab)
                role="tab"
                aria-controls=PANEL_ID
                aria-selected=move || (app.tab.get() == tab).to_string()
                tabindex=move || if app.tab.get() == tab { 0 } else { -1 }
                on:click=move |_| app.show(tab)
                on:keydown=on_key
            >
                {tab.name()}
            </button>
        }
    };
    view! {
        <div class="tabs" role="tablist" aria-label="Views">
            {Tab::ALL.map(button)}
        </div>
    }
}

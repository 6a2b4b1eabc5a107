//! The small buttons that save a figure or a table. A file is made only when its button is pressed.

use super::png;
use crate::download;
use eulerscope_report::Table;
use eulerscope_report::export::{Picture, file_name};
use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;
use web_sys::Element;

pub const SVG_TYPE: &str = "image/svg+xml";

/// `save` takes the file's name, which starts with the `data-subject` around the button.
fn button(
    format: &'static str,
    title: &str,
    save: impl AsyncFn(&str) -> Result<(), JsValue> + Copy + 'static,
) -> AnyView {
    let (label, title) = (format!("Save as {format}: {title}"), title.to_string());
    let problem = RwSignal::new(None);
    let on_click = move |event: MouseEvent| {
        let around = event_target::<Element>(&event).closest("[data-subject]").ok().flatten();
        let subject = around.and_then(|around| around.get_attribute("data-subject")).unwrap_or_default();
        let name = file_name(&format!("{subject} {title}"), &format.to_lowercase());
        spawn_local(async move {
            problem.try_set(save(&name).await.err().map(download::not_saved));
        });
    };
    view! {
        <button class="save" aria-label=label.clone() title=label on:click=on_click>
            {format}
        </button>
        {move || problem.get().map(|text| view! { <span class="problem" role="alert">{text}</span> })}
    }
    .into_any()
}

pub fn picture_buttons(title: &str, picture: Callback<(), Result<Picture, String>>) -> [AnyView; 2] {
    [
        button("SVG", title, async move |name| download::bytes(name, SVG_TYPE, picture.run(())?.svg.as_bytes())),
        button("PNG", title, async move |name| download::blob(name, &png::of(&picture.run(())?).await?)),
    ]
}

pub fn csv_button(title: &str, table: Callback<(), Table>) -> AnyView {
    button("CSV", title, async move |name| {
        download::bytes(name, "text/csv", &table.run(()).csv().map_err(|error| error.to_string())?)
    })
}

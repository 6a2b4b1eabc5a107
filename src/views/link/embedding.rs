//! An embedded page. `www/link.css` hides the frame; the style here hides all but one figure.

use crate::link::{Embed, Link, address_of};
use crate::state::App;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = CSS)]
    fn escape(text: &str) -> String;
}

/// Until the figure exists, or if it never does, the whole view shows.
fn style_for(title: &str) -> String {
    let figure = format!("[data-figure=\"{}\"]", escape(title));
    format!(
        ".panel:has({figure}) :not({figure}, {figure} *, :has({figure})) {{ display: none !important; }}
         .panel :has({figure}) {{ display: contents !important; }}
         {figure} {{ --plot-height: max(12rem, 100dvh - 9rem); max-width: none !important; }}"
    )
}

#[component]
pub fn Embedding(app: App) -> impl IntoView {
    move || {
        let style = match app.linking.embed.get()? {
            Embed::Figure(title) => style_for(&title),
            Embed::View => String::new(),
        };
        let whole = move || address_of(&Link { embed: None, ..app.link() });
        Some(view! {
            <style>{style}</style>
            <p class="hint open-whole">
                <a href=whole target="_blank">"Open in Eulerscope"</a>
            </p>
        })
    }
}

//! The page. It holds the state and draws it; the analysis runs in a worker.

mod actions;
mod analysing;
mod answers;
mod changes;
mod download;
mod engine;
mod exports;
mod family;
mod files;
mod fingerprints;
mod lab;
mod learn;
mod link;
mod loaded;
mod loading;
mod models;
mod remedy;
mod samples;
mod saved;
mod state;
mod tasks;
mod view;
mod views;
mod work;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Set by `www/isolate.js`. It resolves once no reload is coming.
    #[wasm_bindgen(thread_local_v2, js_name = isolationSettled)]
    static ISOLATION_SETTLED: js_sys::Promise;
}

fn main() {
    console_error_panic_hook::set_once();
    wasm_bindgen_futures::spawn_local(async {
        // The reload would lose any files taken before it, so nothing is offered until then.
        let _ = wasm_bindgen_futures::JsFuture::from(ISOLATION_SETTLED.with(Clone::clone)).await;
        leptos::mount::mount_to_body(views::Shell);
    });
}

/// The message of something that the browser threw.
fn message_of(error: &JsValue) -> String {
    error.unchecked_ref::<js_sys::Object>().to_string().into()
}

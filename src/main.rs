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

fn main() {
    leptos::mount::mount_to_body(views::Shell);
}

/// The message of something that the browser threw.
fn message_of(error: &JsValue) -> String {
    error.unchecked_ref::<js_sys::Object>().to_string().into()
}

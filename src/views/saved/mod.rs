//! Saving and verifying.

use crate::state::App;
use leptos::prelude::*;

/// In the toolbar.
#[component]
pub fn SaveButton(app: App) -> impl IntoView {
    let _ = app;
}

/// Above every view, while a saved result is open.
#[component]
pub fn SavedBanner(app: App) -> impl IntoView {
    let _ = app;
}

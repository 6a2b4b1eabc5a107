//! The Controller view.

use crate::state::App;
use leptos::prelude::*;

/// The view.
#[component]
pub fn Controller(app: App) -> impl IntoView {
    let _ = app;
}

/// In the rail.
#[component]
pub fn ControllerSettingsForm(app: App) -> impl IntoView {
    let _ = app;
}

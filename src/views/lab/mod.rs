//! The Lab view.

use crate::state::App;
use leptos::prelude::*;

#[component]
pub fn Lab(app: App) -> impl IntoView {
    let _ = app;
}

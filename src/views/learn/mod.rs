//! The Learn view.

use crate::state::App;
use leptos::prelude::*;

#[component]
pub fn Learn(app: App) -> impl IntoView {
    let _ = app;
}

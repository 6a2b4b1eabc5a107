//! Exports.

use crate::state::App;
use leptos::prelude::*;

/// In the toolbar: the report, and the command line.
#[component]
pub fn ExportButtons(app: App) -> impl IntoView {
    let _ = app;
}

/// Beside the title of every plot.
pub fn figure_buttons(_figure: Signal<eulerscope_report::Figure>, _title: String) -> AnyView {
    ().into_any()
}

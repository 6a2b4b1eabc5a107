//! The button that saves the HTML report.

use crate::state::App;
use leptos::prelude::*;

pub fn button(app: App) -> AnyView {
    view! {
        <button
            title="Save all that has finished at these settings as one HTML file, with figures and methods"
            disabled=move || app.is_busy() || !app.can_report()
            on:click=move |_| app.save_report()
        >
            "Report"
        </button>
    }
    .into_any()
}

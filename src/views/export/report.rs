//! The button that saves the HTML report.

use crate::state::{Activity, App};
use crate::{download, message_of};
use eulerscope_report::{document, export::file_name};
use leptos::prelude::*;

pub fn button(app: App) -> AnyView {
    let save = move |_| {
        app.begin(Activity::Analysing, async move {
            let analysis = app.gather().await?;
            let name = file_name(&format!("{} report", document::subject(&analysis)), "html");
            download::bytes(&name, "text/html", document::html(&analysis)?.as_bytes())
                .map_err(|error| message_of(&error))
        });
    };
    let has_results = move || app.savable().iter().any(|&(_, is_current)| is_current);
    view! {
        <button
            title="Save all that has finished at these settings as one HTML file, with figures and methods"
            disabled=move || app.is_busy() || !has_results()
            on:click=save
        >
            "Report"
        </button>
    }
    .into_any()
}

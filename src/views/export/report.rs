//! The button that saves the HTML report.

use crate::state::{Activity, App};
use crate::{download, message_of};
use eulerscope_report::{document, export::file_name};
use leptos::prelude::*;

/// What it is of, and its HTML.
async fn report(app: App) -> Result<(String, String), String> {
    if let Some(study) = untrack(|| app.study_report().filter(|_| app.shows_models())) {
        let html =
            untrack(|| document::study_html(&study, &app.models.state.read(), app.study_command().unwrap_or_default()));
        return Ok((study.roster.table.clone().unwrap_or_default(), html?));
    }
    let analysis = app.gather().await?;
    Ok((document::subject(&analysis), document::html(&analysis)?))
}

pub fn button(app: App) -> AnyView {
    let save = move |_| {
        app.begin(Activity::Analysing, async move {
            let (subject, html) = report(app).await?;
            download::bytes(&file_name(&format!("{subject} report"), "html"), "text/html", html.as_bytes())
                .map_err(|error| message_of(&error))
        });
    };
    let has_results = move || match app.shows_models() {
        true => app.study_report().is_some(),
        false => app.savable().iter().any(|&(_, is_current)| is_current),
    };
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

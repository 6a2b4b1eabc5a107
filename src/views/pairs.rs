//! The Pairs view: the finding, the matrix, and one pair's certificate.

use super::headline::{self, Headline};
use super::{certificate::Certificate, controls::LayerHeading, matrix::Matrix, notes::Notes, overview::Overview};
use crate::state::App;
use eulerscope_report::finding;
use leptos::prelude::*;

#[component]
pub fn Pairs(app: App) -> impl IntoView {
    let open = Memo::new(move |_| app.open_classes());
    let open_pair = Memo::new(move |_| app.results.family.get()?.pair_of(&open.get()?));
    let body = move || {
        let family = app.results.family.get()?;
        Some(view! {
            <div class="pairs" data-subject=move || app.results.layer.get()>
                <Matrix app family=family.clone() open_pair />
                <Certificate app family open />
                <Overview app />
            </div>
        })
    };
    view! {
        <LayerHeading app />
        <Headline app text=move || headline::of_family(app, |report| finding(&report.tests)) />
        <Notes app />
        {body}
    }
}

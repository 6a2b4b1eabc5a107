//! The Models view: which factors pull the classes apart, and what predicts a score.

mod findings;
mod rail;

pub use rail::rail;

use super::{controls::FilePicker, notes::notice, welcome::sample_button};
use crate::changes::Change;
use crate::samples::SWEEP;
use crate::state::App;
use eulerscope_report::{lab::CREDIT, study};
use eulerscope_types::{Tab, counted};
use leptos::prelude::*;

const ADVICE: &str = "Each model is a file or a folder of activations on the same labelled examples, or a saved result \
                      of its Depth view. The table has a row for each: its file, its factors, its seed and its scores.";
const EXAMPLE: &str = "file,width,weight_decay,seed,test_accuracy\nrun_a.npz,64,0,1,0.962\nrun_b.npz,64,0.1,1,0.968";

pub fn view(app: App) -> AnyView {
    let roster = app.models.roster;
    let has_models = Memo::new(move |_| !roster.read().models.is_empty());
    let unmatched = move || {
        let notices = study::unmatched(&roster.read()).into_iter().map(|text| notice(app, text, Vec::new()));
        notices.collect_view().into_any()
    };
    let report = Memo::new(move |_| app.study_report());
    let body = move || match report.get() {
        Some(report) => findings::view(app, report, unmatched()),
        None => (if has_models.get() { waiting(app) } else { lacking(app) }, unmatched).into_any(),
    };
    view! { <div class="models">{body}</div> }.into_any()
}

fn lacking(app: App) -> AnyView {
    let need = move || match (app.models.files.read().is_empty(), &app.models.roster.read().table) {
        (true, _) => "Drop a sweep of models, with its table, to see which choices pull the classes apart.",
        (false, None) => "Now drop the table of these models. One of its columns names their files.",
        (false, Some(_)) => "Now drop the files that the table names.",
    };
    view! {
        <section class="lacking">
            <p class="finding">{need}</p>
            <p>{ADVICE}</p>
            <pre>{EXAMPLE}</pre>
            <div class="buttons">
                <FilePicker app label="Choose files" change=Change::Drop />
                <FilePicker app label="Choose a folder" change=Change::Drop folder=true />
            </div>
            <h3>"Or try a sample"</h3>
            {sample_button(app, &SWEEP, Tab::Models)}
            <p class="hint">{CREDIT}</p>
        </section>
    }
    .into_any()
}

fn waiting(app: App) -> AnyView {
    let text = move || match counted(app.models.roster.read().models.len(), "model") {
        models if app.is_busy() => format!("Measuring {models}, one at a time."),
        models => format!("The study of {models} has not finished."),
    };
    let resume = move || (!app.is_busy()).then(|| view! { <button on:click=move |_| app.restart()>"Resume"</button> });
    view! {
        <p class="finding" role="status">{text}</p>
        <div class="buttons">{resume}</div>
    }
    .into_any()
}

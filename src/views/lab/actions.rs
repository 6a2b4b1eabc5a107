//! The buttons that start, pause and pass on the lab's runs.

use crate::download;
use crate::lab::{Course, Phase};
use crate::state::App;
use crate::views::controls::{options, select};
use eulerscope_report::lab::twin;
use eulerscope_types::{MadeFile, Tab, spoken_duration};
use leptos::prelude::*;

const ROWS: [(bool, &str); 2] = [(false, "test rows"), (true, "training rows")];

pub fn starts(app: App) -> AnyView {
    let lab = app.lab;
    let starting =
        Memo::new(move |_| lab.starting.read().as_ref().map(|state| (state.compare, state.uses_loaded_data())));
    let reading = move || {
        let (compare, is_own) = starting.get()?;
        Some(view! {
            <span role="status">{if is_own { "Reading the table" } else { "Loading MNIST, 11 MB" }}</span>
            <progress aria-label="Loading" />
            <button on:click=move |_| lab.cancel(compare)>"Cancel"</button>
        })
    };
    view! {
        <div class="buttons">
            <button class="primary" on:click=move |_| app.train(false)>"Train one network"</button>
            <button on:click=move |_| app.train(true)>
                {move || format!("Compare the arms on {} seeds", lab.state.read().seeds)}
            </button>
            {reading}
        </div>
    }
    .into_any()
}

/// While a run or a comparison can go on.
pub fn progress(app: App, compare: bool) -> AnyView {
    let (lab, Course { phase, fraction, seconds_left }) = (app.lab, app.lab.course(compare));
    let is_running = move || phase.get() == Phase::Running;
    let can_go_on = move || matches!(phase.get(), Phase::Running | Phase::Paused) && lab.starting.read().is_none();
    let time_left = move || match is_running() {
        true => seconds_left.get().map(|seconds| format!("about {} left", spoken_duration(seconds))),
        false => Some("paused".into()),
    };
    view! {
        <Show when=can_go_on>
            <div class="buttons lab-progress">
                <button on:click=move |_| if is_running() { lab.pause() } else { lab.resume(compare) }>
                    {move || if is_running() { "Pause" } else { "Resume" }}
                </button>
                <button on:click=move |_| lab.cancel(compare)>"Cancel"</button>
                <progress aria-label="Training" value=move || fraction.get() />
                <span class="time-left">{time_left}</span>
            </div>
        </Show>
    }
    .into_any()
}

/// What can be done with the single run.
pub fn sequels(app: App) -> AnyView {
    let (lab, training_rows) = (app.lab, RwSignal::new(false));
    let open = move |tab: Tab| {
        let open = move |files| {
            app.open_made(files, tab);
            Ok(())
        };
        view! {
            <button disabled=move || lab.is_exporting() on:click=move |_| lab.export(training_rows.get_untracked(), open)>
                {format!("Open in {}", tab.name())}
            </button>
        }
    };
    let save = |files: Vec<MadeFile>| download::made(&files, "application/zip");
    let unpenalised = Memo::new(move |_| {
        let results = lab.results.read();
        let report =
            results.latest(false).filter(|report| report.state.settings.penalty > 0.0 && report.is_finished())?;
        twin(report, &results.reports).is_none().then(|| report.state.without_penalty())
    });
    let control = move || {
        let state = unpenalised.get()?;
        let train = move |_| {
            lab.state.set(state.clone());
            app.train(false);
        };
        Some(view! { <div class="buttons"><button on:click=train>"Train it again without the penalty"</button></div> })
    };
    view! {
        {control}
        <Show when=move || lab.course(false).phase.get() != Phase::Absent>
            <div class="buttons">
                {select("Checkpoints, on", options(&ROWS), move || Some(training_rows.get()), move |rows| training_rows.set(rows))}
                {[Tab::Pairs, Tab::Depth, Tab::Training].map(open)}
                <button disabled=move || lab.is_exporting() on:click=move |_| lab.export(training_rows.get_untracked(), save)>
                    "Save as .npz"
                </button>
                <span class="hint" role="status">{move || lab.is_exporting().then_some("Writing the activations")}</span>
            </div>
        </Show>
    }
    .into_any()
}

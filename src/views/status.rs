//! Progress, time left, cancelling, and what went wrong.

use crate::state::{Activity, App};
use eulerscope_types::{LONG_WORK_SECONDS, Stage, spoken_duration};
use leptos::prelude::*;

fn way_to_shorten(stage: Stage) -> &'static str {
    match stage {
        Stage::Opening | Stage::Checking | Stage::Reading => {
            "Fewer rows, features pooled before saving, or an uncompressed file would make it shorter."
        }
        Stage::Projecting => "Fewer features, or a projection for each pair, would make it shorter.",
        Stage::Testing => "Fewer classes, dimensions, points or relabelings would make it shorter.",
        Stage::Training => "Fewer steps or seeds would make it shorter.",
    }
}

#[component]
pub fn Status(app: App) -> impl IntoView {
    let stage = Memo::new(move |_| match (app.progress.get(), app.activity.get()) {
        (Some(progress), _) => progress.stage,
        (None, Activity::Opening) => Stage::Opening,
        (None, _) => Stage::Reading,
    });
    let seconds_left = move || app.progress.get()?.seconds_left;
    let is_long = move || seconds_left().is_some_and(|seconds| seconds > LONG_WORK_SECONDS);
    view! {
        <div class="status" class:long=is_long>
            <Show when=move || app.is_busy()>
                <span class="stage" role="status">
                    {move || stage.get().to_string()}
                </span>
                <progress aria-label="Progress" value=move || app.progress.get().map(|progress| progress.fraction) />
                <span class="time-left">
                    {move || Some(format!("about {} left", spoken_duration(seconds_left()?)))}
                </span>
                <button on:click=move |_| app.cancel()>"Cancel"</button>
                <Show when=is_long>
                    <span class="advice" role="status">
                        "This will take a while. "
                        {move || way_to_shorten(stage.get())}
                    </span>
                </Show>
            </Show>
        </div>
    }
}

#[component]
pub fn Failure(app: App) -> impl IntoView {
    move || {
        let message = app.failure.get()?;
        Some(view! {
            <div class="notice error" role="alert">
                <p>{message}</p>
                <button on:click=move |_| app.failure.set(None)>"Dismiss"</button>
            </div>
        })
    }
}

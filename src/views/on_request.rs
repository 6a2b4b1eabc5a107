//! A part of a view that is computed only when its button is pressed.

use super::link::{follow_extra, take_due};
use crate::answers::Answer;
use crate::state::App;
use eulerscope_types::Task;
use leptos::prelude::*;

/// The button is disabled without a `task`, and gone once that has its answer.
pub fn on_request(
    app: App,
    label: &'static str,
    task: impl Fn() -> Option<Task> + Send + Sync + 'static,
    show: impl Fn(Answer) -> Option<AnyView> + Send + Sync + 'static,
) -> AnyView {
    let task = Memo::new(move |_| task());
    let is_running = move || task.read().is_some() && app.running.get() == task.get();
    let is_finished = Memo::new(move |_| app.answers.get(task.get()).finished);
    let ask = move |_| task.get_untracked().into_iter().for_each(|task| app.ask(task));
    follow_extra(app, task, Signal::derive(move || is_finished.get() || is_running()));
    // A link may ask for it. What a saved result holds costs nothing, and is shown unasked.
    let is_due = move |task: &Task| take_due(app, task) || !is_finished.get() && app.can_replay(task);
    Effect::new(move || {
        if let Some(task) = task.get().filter(is_due) {
            app.ask(task);
        }
    });
    let note = move || is_running().then_some("Working; the progress is at the top of the page.");
    view! {
        <div class="buttons" hidden=is_finished>
            <button disabled=move || task.read().is_none() || is_running() on:click=ask>
                {label}
            </button>
            <span class="hint">{note}</span>
        </div>
        {move || show(app.answers.get(task.get()))}
    }
    .into_any()
}

//! The command lines for the view in hand, to copy.

use crate::changes::Loaded;
use crate::link::Origin;
use crate::state::App;
use crate::views::controls::{copyable, dialog};
use crate::{download, message_of};
use eulerscope_report::command_line::{Line, of_task};
use eulerscope_report::lab;
use eulerscope_types::{Tab, Task};
use leptos::prelude::*;

/// The view's own task, then those of its parts that the user asked for.
fn tasks(app: App) -> Vec<Task> {
    let request = app.layer_request().filter(|_| app.has_input() && app.class_problem().is_none());
    let (own, on_request) = match app.tab.get() {
        Tab::Pairs => {
            let [redraws, mixup] = [App::redraws_task, App::mixup_task].map(|task| task(app, app.open_classes()?));
            (request.clone().map(Task::Pairs), vec![redraws, mixup, request.map(Task::Stability)])
        }
        Tab::Triples => {
            let all_layers = app.floor_task(app.reading(|reading| reading.layers.clone()));
            (
                request.map(Task::Triples),
                vec![all_layers.filter(|all| app.usual_task().as_ref() != Some(all)), app.spectrum_task()],
            )
        }
        Tab::Training => (app.usual_task(), vec![app.sides().and_then(|sides| app.compare_task(vec![sides]))]),
        _ => (app.usual_task(), Vec::new()),
    };
    let is_shown = |task: &Task| own.as_ref() != Some(task) && app.answers.of(task).read().finished;
    own.iter().cloned().chain(on_request.into_iter().flatten().filter(is_shown)).collect()
}

fn lines(app: App) -> Vec<Line> {
    if app.tab.get() == Tab::Lab {
        return vec![lab::command(&app.lab.state.read())];
    }
    app.reading(|reading| tasks(app).iter().flat_map(|task| of_task(task, reading)).collect())
}

/// A toy exists only in the page, and the line needs it as a file.
fn toy_button(app: App) -> Option<AnyView> {
    let files = untrack(|| app.data_of_view(Loaded::files_in_use));
    let toy = files
        .iter()
        .filter_map(|key| app.engine.picked(key))
        .find(|file| matches!(file.origin, Some(Origin::Toy(_))))?;
    let label = format!("Save {}", toy.name);
    let save = move |_| app.failure.set(download::blob(&toy.name, &toy.file).err().as_ref().map(message_of));
    Some(view! { <div class="buttons"><button on:click=save>{label}</button></div> }.into_any())
}

pub fn button(app: App) -> AnyView {
    let text = move || {
        if app.shows_models() {
            return app.study_command().unwrap_or_default();
        }
        app.data_of_view(|data| {
            lines(app).iter().map(|line| line.text(&data.reading, data.choices())).collect::<Vec<_>>().join("\n")
        })
    };
    let body = move |_| {
        let hint = (app.has_data() || app.shows_models())
            .then_some(" Files are named from the folder where you took them, so run it there.");
        view! {
            <p>"This gives the numbers of the view in a POSIX shell." {hint}</p>
            {copyable("Command", Signal::derive(text))}
            {toy_button(app)}
            <p class="hint">"Add " <code>"--json"</code> " for every number, or " <code>"--report report.html"</code> " for a report."</p>
        }
        .into_any()
    };
    dialog(("Command line", "The command line"), Memo::new(move |_| !text().is_empty()).into(), body)
}

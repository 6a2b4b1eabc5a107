//! The command lines for the view in hand, to copy.

use crate::link::Origin;
use crate::loaded::Loaded;
use crate::state::App;
use crate::views::controls::{copyable, dialog};
use crate::{download, message_of};
use leptos::prelude::*;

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
    let text = move || app.command_line();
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

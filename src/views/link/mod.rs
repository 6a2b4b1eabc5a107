//! Making links, and what the page shows of one that it opens.

mod awaiting;
mod embedding;
mod share;

pub use awaiting::{Awaiting, MatchNotice, WebAddress};
pub use embedding::Embedding;
pub use share::Share;

use crate::link::Extra;
use crate::state::App;
use eulerscope_types::Task;
use leptos::prelude::*;

/// Puts a part that waits to be asked for into the link while it is shown.
pub fn follow_extra(app: App, task: Memo<Option<Task>>, is_shown: Signal<bool>) {
    let extras_shown = app.linking.extras_shown;
    let shown = Memo::new(move |_| task.read().as_ref().and_then(Extra::of).filter(|_| is_shown.get()));
    Effect::new(move || {
        if let Some(extra) = shown.get() {
            extras_shown.write().push(extra);
            on_cleanup(move || extras_shown.update(|shown| shown.retain(|other| *other != extra)));
        }
    });
}

/// Whether a link asks for this task, and the page is free to start it. It says so only once.
pub fn take_due(app: App, task: &Task) -> bool {
    let due = app.linking.extras_due;
    let place = due.read().iter().position(|&extra| Some(extra) == Extra::of(task));
    place.filter(|_| !app.is_busy()).map(|place| due.write().remove(place)).is_some()
}

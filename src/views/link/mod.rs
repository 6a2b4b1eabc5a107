//! Making links, and what the page shows of one that it opens.

mod awaiting;
mod embedding;
mod share;

pub use awaiting::{Awaiting, MatchNotice, WebAddress};
pub use embedding::Embedding;
pub use share::Share;

use crate::link::{Extra, Linking};
use crate::state::App;
use eulerscope_types::Task;
use leptos::prelude::*;

/// Puts a part that waits to be asked for into the link while it is shown, and starts it when a link asks for it.
pub fn follow_extra(app: App, task: Memo<Option<Task>>, is_shown: Signal<bool>) {
    let Linking { extras_shown, extras_due, .. } = app.linking;
    let shown = Memo::new(move |_| task.read().as_ref().and_then(Extra::of).filter(|_| is_shown.get()));
    Effect::new(move || {
        if let Some(extra) = shown.get() {
            extras_shown.write().push(extra);
            on_cleanup(move || extras_shown.update(|shown| shown.retain(|other| *other != extra)));
        }
    });
    Effect::new(move || {
        let due = |task: &Task| extras_due.read().iter().position(|&extra| Some(extra) == Extra::of(task));
        if let Some((place, task)) = task.get().filter(|_| !app.is_busy()).and_then(|task| Some((due(&task)?, task))) {
            extras_due.write().remove(place);
            app.ask(task);
        }
    });
}

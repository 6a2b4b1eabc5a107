//! The loaded files, and ways to add and remove them.

use super::arrays::Arrays;
use crate::changes::Change;
use crate::state::App;
use crate::views::controls::FilePicker;
use eulerscope_report::file_size;
use eulerscope_types::FileInfo;
use leptos::prelude::*;

#[component]
pub fn Files(app: App) -> impl IntoView {
    let file = move |FileInfo { name, format, bytes }| {
        let removed = name.clone();
        view! {
            <li>
                <div class="file">
                    <strong>{name.clone()}</strong>
                    <span class="hint">{format!("{format}, {}", file_size(bytes))}</span>
                    <button
                        class="icon"
                        title="Remove"
                        aria-label=format!("Remove {name}")
                        on:click=move |_| app.change(Change::Remove(removed.clone()))
                    >
                        "×"
                    </button>
                </div>
                <Arrays app file=name />
            </li>
        }
    };
    let notes = move || {
        app.reading(|reading| {
            reading.notes.iter().map(|note| view! { <p class="hint">{note.clone()}</p> }).collect_view()
        })
    };
    view! {
        <ul class="files">
            <For
                each=move || app.reading(|reading| reading.files.clone())
                key=|file| (file.name.clone(), file.bytes)
                children=file
            />
        </ul>
        {notes}
        <div class="buttons">
            <FilePicker app label="Add files" change=Change::Add />
            <Show when=move || app.loaded.read().has_choices()>
                <button on:click=move |_| app.change(Change::ForgetChoices)>"Undo my choices"</button>
            </Show>
        </div>
    }
}

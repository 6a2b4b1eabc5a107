//! What an open saved result holds, and the way to each section.

use super::verification::verification;
use crate::changes::Change;
use crate::state::{Activity, App};
use crate::views::controls::folded;
use eulerscope_report::saved;
use eulerscope_types::{Entry, SavedInfo, View, counted};
use leptos::prelude::*;

/// A longer list of sections is folded away.
const UNFOLDED: usize = 4;

/// Above every view, while a saved result is open.
#[component]
pub fn SavedBanner(app: App) -> impl IntoView {
    let file = Memo::new(move |_| app.loaded.read().saved_file().cloned());
    // The lab shows its own record, and asks no worker for it. The user's own runs give way only to the section's button.
    Effect::new(move || {
        let run = |(entry, _): &(Entry, View)| match entry {
            Entry::Lab(record) => Some((**record).clone()),
            Entry::Answer(_) => None,
        };
        let last_run =
            file.get().and_then(|_| untrack(|| app.saved_info(|info| info.entries.iter().rev().find_map(run)))?);
        let is_unused = untrack(|| app.lab.record().is_none() && app.lab.under_way().is_none());
        last_run.filter(|_| is_unused).into_iter().for_each(|record| app.lab.show(record));
    });
    let info = Memo::new(move |_| app.saved_info(SavedInfo::clone));
    move || info.get().map(|info| banner(app, info))
}

fn banner(app: App, info: SavedInfo) -> AnyView {
    let (sentence, file) = (saved::sources_sentence(&info), info.file.clone());
    let close = move |_| app.change(Change::Remove(file.clone()));
    let count = counted(info.entries.len(), "section");
    let entries = info.entries;
    let list = match entries.len() {
        ..=UNFOLDED => sections(app, &entries),
        _ => folded(count, move || sections(app, &entries)),
    };
    view! {
        <section class="saved-banner" aria-label="Saved result">
            <header>
                <p>"Saved result " <strong>{info.file}</strong></p>
                <div class="buttons">
                    <button class="primary" disabled=move || app.activity.get() == Activity::Opening on:click=move |_| app.verify()>
                        "Verify"
                    </button>
                    <button aria-label="Close the saved result" on:click=close>
                        "Close"
                    </button>
                </div>
            </header>
            <p class="hint" data-sources>
                {sentence}
            </p>
            {list}
            <div aria-live="polite">{move || app.verification().map(verification)}</div>
        </section>
    }
    .into_any()
}

fn sections(app: App, entries: &[(Entry, View)]) -> AnyView {
    let item = |(entry, view): &(Entry, View)| {
        let (title, terms, entry, view) = (saved::title(entry), saved::terms(entry), entry.clone(), view.clone());
        view! {
            <li>
                <button class="link" on:click=move |_| app.show_entry(entry.clone(), view.clone())>
                    {title}
                </button>
                " "
                <span class="hint">{terms}</span>
            </li>
        }
    };
    view! { <ul class="saved-sections">{entries.iter().map(item).collect_view()}</ul> }.into_any()
}

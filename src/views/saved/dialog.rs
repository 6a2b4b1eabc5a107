//! The dialog that says what a saved result will hold.

use crate::state::{Activity, App};
use crate::views::controls::dialog;
use eulerscope_report::saved;
use eulerscope_types::Entry;
use leptos::prelude::*;

/// In the toolbar.
#[component]
pub fn SaveButton(app: App) -> impl IntoView {
    let enabled = Memo::new(move |_| app.activity.get() != Activity::Opening && !app.savable().is_empty());
    dialog(("Save", "Save this analysis"), enabled.into(), move |close| body(app, close))
}

fn body(app: App, close: Callback<()>) -> AnyView {
    let (entries, ticks): (Vec<Entry>, Vec<bool>) = untrack(|| app.savable()).into_iter().unzip();
    let has_earlier = ticks.contains(&false);
    let ticks = RwSignal::new(ticks);
    let row = |(place, entry): (usize, &Entry)| {
        let toggle = move |event| ticks.write()[place] = event_target_checked(&event);
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || ticks.read()[place] on:change=toggle />
                <span>{saved::title(entry)} " " <span class="hint">{saved::terms(entry)}</span></span>
            </label>
        }
    };
    let rows = entries.iter().enumerate().map(row).collect_view();
    let was_pressed = RwSignal::new(false);
    let is_saving = move || was_pressed.get() && app.is_busy();
    let save = move |_| {
        let chosen = entries.iter().zip(ticks.get_untracked()).filter(|&(_, is_ticked)| is_ticked);
        // It stays open meanwhile, since anything else that the user did would give up the saving.
        app.save(chosen.map(|(entry, _)| entry.clone()).collect(), move || close.run(()));
        was_pressed.set(true);
    };
    view! {
        <p>"One file, which anyone can drop on this page to see the results at once, and to verify them."</p>
        <fieldset class="saved-sections">
            <legend>"Sections"</legend>
            {rows}
        </fieldset>
        <p class="hint" hidden=!has_earlier>
            "Those computed at earlier settings are left out unless you tick them."
        </p>
        <div class="notice">
            <p>{saved::CONTENTS}</p>
        </div>
        <div class="buttons">
            <button class="primary" disabled=move || is_saving() || !ticks.read().contains(&true) on:click=save>
                "Save the file"
            </button>
            <span class="hint" role="status">{move || is_saving().then_some("Saving. Stay here until the file arrives.")}</span>
        </div>
    }
    .into_any()
}

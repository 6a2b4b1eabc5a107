//! Notices of the settings that change what every number means.

use super::notes::{notice, remedy_button};
use crate::remedy::Remedy;
use crate::state::App;
use eulerscope_report::significant;
use eulerscope_types::Note;
use leptos::prelude::*;

#[component]
pub fn Variants(app: App) -> impl IntoView {
    let banner = move || {
        view! {
            <div class="notice control" role="status">
                <p>{Note::ShuffledLabels.to_string()}</p>
                {remedy_button(app, Remedy::Shuffle(false))}
            </div>
        }
    };
    let offset = move || {
        let text = "The density offset is on: a sparser class starts with larger balls.";
        app.settings.read().density_offset.then(|| notice(app, text.into(), vec![Remedy::NoDensityOffset]))
    };
    let range = move || {
        let text =
            format!("The radii of every {} end at {}.", app.tab.get().noun(), significant(app.settings.read().r_max?));
        Some(notice(app, text, vec![Remedy::Range(None)]))
    };
    let control = move || app.settings.read().shuffle_labels.then(banner);
    view! { <Show when=move || app.has_data() || app.shows_models()>{control} {offset} {range}</Show> }
}

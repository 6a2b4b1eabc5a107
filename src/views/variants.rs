//! Notices of the settings that change what every number means.

use super::notes::{notice, remedy_button};
use crate::remedy::Remedy;
use crate::state::App;
use eulerscope_report::significant;
use eulerscope_types::{Note, Settings, Tab};
use leptos::prelude::*;

/// The settings behind the open view's numbers. The controller, the lab and the lessons have their own.
#[derive(Clone, Copy)]
pub struct ViewSettings(pub Memo<Option<Settings>>);

impl ViewSettings {
    pub fn of(app: App) -> Self {
        let shows_tests = move || app.has_data() && app.tab.get().shows_data() && app.tab.get() != Tab::Controller;
        Self(Memo::new(move |_| (shows_tests() || app.shows_models()).then(|| app.settings.get())))
    }
}

#[component]
pub fn Variants(app: App, settings: ViewSettings) -> impl IntoView {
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
    view! { <Show when=move || settings.0.read().is_some()>{control} {offset} {range}</Show> }
}

//! The controller's settings, and what the user knows of the network. Each acts at once.

use super::rule_fields;
use crate::state::App;
use crate::views::controls::folded;
use crate::views::form::{self, Form, number};
use eulerscope_report::with_commas;
use eulerscope_types::{ControllerSettings, LayerKind, Rules};
use leptos::prelude::*;
use std::str::FromStr;

type Typed = form::Typed<ControllerSettings>;

fn list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split([',', ' ']).filter(|item| !item.is_empty()).map(|item| item.parse().ok()).collect()
}

const BUDGET: Typed = number!(
    "Budget",
    optional budget,
    "The most parameters, as 230000 or as 1.25x. Growth past it is paid for by pruning."
);
const ACCURACIES: Typed = Typed {
    label: "Accuracies",
    hint: "On validation data, as 0.96, 0.97: one for each checkpoint, and perhaps an earlier one first.",
    show: |now| with_commas(&now.accuracies),
    read: |now, text| Some(ControllerSettings { accuracies: list(text)?, ..now }),
};
const WIDTHS: Typed = Typed {
    label: "Widths",
    hint: "Units of each layer after the first, or one number for all. Leave empty to go by the features.",
    show: |now| with_commas(&now.widths),
    read: |now, text| Some(ControllerSettings { widths: list(text)?, ..now }),
};
const POINTS: Typed = number!("Points", points, "Examples, tokens or positions taken from each layer.");
const RESAMPLES: Typed =
    number!("Resamples", resamples, "Further draws of the points, to see how stable the result is.");
const SEED: Typed = number!("Seed", seed, "Fixes which points are drawn.");
const PARAMETERS: Typed =
    number!("Parameters", optional parameters, "The network's true size. Leave empty for the estimate.");
const CHANCE: Typed = number!(
    "Chance",
    optional chance,
    "The accuracy of guessing. Leave empty for one over the number of classes, or 0 without labels."
);

const KINDS: [(Option<LayerKind>, &str); 4] = [
    (None, "by their axes"),
    (Some(LayerKind::Dense), "dense"),
    (Some(LayerKind::Convolutional), "convolutional"),
    (Some(LayerKind::Transformer), "transformer"),
];

/// In the rail.
#[component]
pub fn ControllerSettingsForm(app: App) -> impl IntoView {
    let apply = Callback::new(move |settings| {
        app.controller.write().settings = settings;
        app.follow_change();
    });
    let value = Signal::derive(move || app.controller.read().settings.clone());
    let form = Form { value, check: ControllerSettings::check, apply };
    let rules = form.part(Rules::check, |now| &mut now.rules);
    let kind = form.listed("Kind of layers", "Sets what a unit costs.", &KINDS, |now| &mut now.kind);
    let typed = |settings: Vec<Typed>| settings.into_iter().map(|setting| form.typed(setting)).collect_view();
    view! {
        <div class="settings controller-settings">
            {typed(vec![BUDGET, ACCURACIES, WIDTHS])}
            {rule_fields(rules)}
            {folded("Layers to measure", move || layers(app))} <details>
                <summary>"Advanced"</summary>
                {typed(vec![POINTS, RESAMPLES, SEED])}
                {kind}
                {typed(vec![PARAMETERS, CHANCE])}
            </details> <Show when=move || value.get() != ControllerSettings::default()>
                <button on:click=move |_| apply.run(ControllerSettings::default())>"Back to the defaults"</button>
            </Show>
        </div>
    }
}

fn layers(app: App) -> AnyView {
    let measured = Memo::new(move |_| {
        let layers = app.controller_request().layers;
        app.short_names(|layer| layers.contains(&layer.name))
    });
    let item = move |name: String| {
        let layer = StoredValue::new(name.clone());
        let is_on = move || measured.read().contains(&layer.read_value());
        let toggle = move |event| {
            let (name, is_on, others) = (layer.get_value(), event_target_checked(&event), measured.get_untracked());
            app.controller.write().layers = app.short_names(|layer| match layer.short_name() {
                toggled if toggled == name => is_on,
                other => others.iter().any(|name| name == other),
            });
            app.follow_change();
        };
        // A drop lies between two layers.
        let is_needed = move || is_on() && measured.read().len() <= 2;
        view! {
            <li>
                <label class="check">
                    <input type="checkbox" prop:checked=is_on disabled=is_needed on:change=toggle />
                    <span>{name}</span>
                </label>
            </li>
        }
    };
    view! { <ul class="classes">{app.short_names(|_| true).into_iter().map(item).collect_view()}</ul> }.into_any()
}

//! The settings. Each acts at once.

use crate::state::App;
use crate::views::form::{self, Form, number};
use eulerscope_types::{Adjustment, Projection, Sample, Settings, Tab};
use leptos::prelude::*;

type Typed = form::Typed<Settings>;

const POINTS: Typed = number!("Points per class, m", points, "Rows that a test takes from each class.");
const DIMS: Typed = number!("Dimensions, d₀", dims, "Principal axes that the projection keeps.");
const RELABELINGS: Typed = number!("Relabelings, B", relabelings, "Label shuffles; p is at least 1/(B+1).");
const FOLDS: Typed = number!("Folds, F", folds, "Disjoint samples on which a change is tested; p is at least 2/2^F.");
const FOLD_RELABELINGS: Typed =
    number!("Relabelings of a fold", fold_relabelings, "Label shuffles behind each fold's quotient.");
const SEED: Typed = number!("Seed", seed, "Fixes the sample and the shuffles.");
const FDR: Typed = number!("False discovery rate, q", fdr, "Bounds the expected share of false certificates.");
const R_MAX: Typed = Typed {
    label: "Largest radius",
    hint: "Leave empty for half of each pair's median distance.",
    show: |settings| settings.r_max.map(|r_max| format!("{r_max:?}")).unwrap_or_default(),
    read: |settings, text| {
        Some(Settings { r_max: if text.is_empty() { None } else { Some(text.parse().ok()?) }, ..settings })
    },
};

const PROJECTIONS: [(Projection, &str); 2] =
    [(Projection::Pair, "for each pair"), (Projection::Layer, "one for the layer")];
const SAMPLES: [(Sample, &str); 3] =
    [(Sample::Random, "random rows"), (Sample::First, "first rows"), (Sample::All, "all rows")];
const ADJUSTMENTS: [(Adjustment, &str); 2] = [(Adjustment::Bh, "BH"), (Adjustment::By, "BY")];

fn main_settings(tab: Tab) -> Vec<Typed> {
    match tab {
        Tab::Depth | Tab::Models => vec![POINTS, DIMS, RELABELINGS, FOLDS, FOLD_RELABELINGS],
        Tab::Training => vec![POINTS, DIMS, FOLDS, FOLD_RELABELINGS],
        _ => vec![POINTS, DIMS, RELABELINGS],
    }
}

#[component]
pub fn SettingsForm(app: App) -> impl IntoView {
    let apply = Callback::new(move |settings| app.use_settings(settings));
    let form = Form { value: app.settings.into(), check: Settings::check, apply };
    let main = move || main_settings(app.tab.get()).into_iter().map(|setting| form.typed(setting)).collect_view();
    let defaults = move || app.tab.get().defaults();
    view! {
        <div class="settings">
            {main} <details>
                <summary>"Advanced"</summary>
                {form.listed(
                    "Projection",
                    "The rows that the axes are fitted on.",
                    &PROJECTIONS,
                    |settings| &mut settings.projection,
                )}
                {form.listed(
                    "Sample",
                    "“All rows” keeps repeats and unequal sizes.",
                    &SAMPLES,
                    |settings| &mut settings.sample,
                )}
                {[SEED, FDR].map(|setting| form.typed(setting))}
                {form.listed(
                    "Adjustment",
                    "Benjamini–Hochberg, or Benjamini–Yekutieli for any dependence.",
                    &ADJUSTMENTS,
                    |settings| &mut settings.adjustment,
                )}
                {form.typed(R_MAX)}
                {form.switch(
                    "Shuffle the labels",
                    "The control: anything that it certifies is false.",
                    |settings| &mut settings.shuffle_labels,
                )}
                {form.switch(
                    "Density offset",
                    "A sparser class starts with larger balls. Much slower.",
                    |settings| &mut settings.density_offset,
                )}
            </details> <Show when=move || *app.settings.read() != defaults()>
                <button on:click=move |_| app.use_settings(defaults())>"Back to the defaults"</button>
            </Show>
        </div>
    }
}

//! The settings. Each acts at once.

use crate::state::App;
use crate::tab::Tab;
use crate::views::controls::{options, select};
use eulerscope_types::{Adjustment, Projection, Sample, Settings};
use leptos::prelude::*;

/// A setting that is typed in.
struct Typed {
    label: &'static str,
    hint: &'static str,
    show: fn(&Settings) -> String,
    /// `None` if the text is no number of the right kind.
    read: fn(Settings, &str) -> Option<Settings>,
}

const POINTS: Typed = Typed {
    label: "Points per class, m",
    hint: "Rows that a test takes from each class.",
    show: |settings| settings.points.to_string(),
    read: |settings, text| Some(Settings { points: text.parse().ok()?, ..settings }),
};
const DIMS: Typed = Typed {
    label: "Dimensions, d₀",
    hint: "Principal axes that the projection keeps.",
    show: |settings| settings.dims.to_string(),
    read: |settings, text| Some(Settings { dims: text.parse().ok()?, ..settings }),
};
const RELABELINGS: Typed = Typed {
    label: "Relabelings, B",
    hint: "Label shuffles; p is at least 1/(B+1).",
    show: |settings| settings.relabelings.to_string(),
    read: |settings, text| Some(Settings { relabelings: text.parse().ok()?, ..settings }),
};
const FOLDS: Typed = Typed {
    label: "Folds, F",
    hint: "Disjoint samples on which a change is tested; p is at least 2/2^F.",
    show: |settings| settings.folds.to_string(),
    read: |settings, text| Some(Settings { folds: text.parse().ok()?, ..settings }),
};
const FOLD_RELABELINGS: Typed = Typed {
    label: "Relabelings of a fold",
    hint: "Label shuffles behind each fold's quotient.",
    show: |settings| settings.fold_relabelings.to_string(),
    read: |settings, text| Some(Settings { fold_relabelings: text.parse().ok()?, ..settings }),
};
const SEED: Typed = Typed {
    label: "Seed",
    hint: "Fixes the sample and the shuffles.",
    show: |settings| settings.seed.to_string(),
    read: |settings, text| Some(Settings { seed: text.parse().ok()?, ..settings }),
};
const FDR: Typed = Typed {
    label: "False discovery rate, q",
    hint: "Bounds the expected share of false certificates.",
    show: |settings| settings.fdr.to_string(),
    read: |settings, text| Some(Settings { fdr: text.parse().ok()?, ..settings }),
};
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

fn typed(app: App, Typed { label, hint, show, read }: Typed) -> AnyView {
    let problem = RwSignal::new(None::<String>);
    let on_change = move |event| {
        let text = event_target_value(&event);
        let settings =
            read(app.settings.get_untracked(), text.trim()).ok_or(format!("“{text}” is not a number that fits here."));
        match settings.and_then(|settings| settings.check().map(|()| settings)) {
            Ok(settings) => {
                problem.set(None);
                app.use_settings(settings);
            }
            Err(message) => problem.set(Some(message)),
        }
    };
    // A refused entry is replaced, so that the fields always show what the results were computed with.
    let value = move || {
        problem.track();
        app.settings.with(show)
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="text" inputmode="decimal" autocomplete="off" prop:value=value on:change=on_change />
        </label>
        <p class="hint">{hint}</p>
        {move || {
            problem
                .get()
                .map(|message| {
                    view! {
                        <p class="problem" role="alert">
                            {message}
                        </p>
                    }
                })
        }}
    }
    .into_any()
}

fn set<T>(app: App, field: fn(&mut Settings) -> &mut T, value: T) {
    let mut settings = app.settings.get_untracked();
    *field(&mut settings) = value;
    app.use_settings(settings);
}

fn listed<T: Copy + PartialEq + Send + Sync + 'static>(
    app: App,
    label: &'static str,
    hint: &'static str,
    named: &[(T, &str)],
    field: fn(&mut Settings) -> &mut T,
) -> AnyView {
    let choose = move |value| set(app, field, value);
    view! {
        {select(label, options(named), move || Some(*field(&mut app.settings.get())), choose)}
        <p class="hint">{hint}</p>
    }
    .into_any()
}

fn switch(app: App, label: &'static str, hint: &'static str, field: fn(&mut Settings) -> &mut bool) -> AnyView {
    let toggle = move |event| set(app, field, event_target_checked(&event));
    let is_on = move || *field(&mut app.settings.get());
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=is_on on:change=toggle />
            {label}
        </label>
        <p class="hint">{hint}</p>
    }
    .into_any()
}

fn main_settings(tab: Tab) -> Vec<Typed> {
    match tab {
        Tab::Pairs | Tab::Triples => vec![POINTS, DIMS, RELABELINGS],
        Tab::Depth => vec![POINTS, DIMS, RELABELINGS, FOLDS, FOLD_RELABELINGS],
        Tab::Training => vec![POINTS, DIMS, FOLDS, FOLD_RELABELINGS],
    }
}

#[component]
pub fn SettingsForm(app: App) -> impl IntoView {
    let main = move || main_settings(app.tab.get()).into_iter().map(|setting| typed(app, setting)).collect_view();
    let defaults = move || app.tab.get().defaults();
    view! {
        <div class="settings">
            {main} <details>
                <summary>"Advanced"</summary>
                {listed(
                    app,
                    "Projection",
                    "The rows that the axes are fitted on.",
                    &PROJECTIONS,
                    |settings| &mut settings.projection,
                )}
                {listed(
                    app,
                    "Sample",
                    "“All rows” keeps repeats and unequal sizes.",
                    &SAMPLES,
                    |settings| &mut settings.sample,
                )}
                {[SEED, FDR].map(|setting| typed(app, setting))}
                {listed(
                    app,
                    "Adjustment",
                    "Benjamini–Hochberg, or Benjamini–Yekutieli for any dependence.",
                    &ADJUSTMENTS,
                    |settings| &mut settings.adjustment,
                )}
                {typed(app, R_MAX)}
                {switch(
                    app,
                    "Shuffle the labels",
                    "The control: anything that it certifies is false.",
                    |settings| &mut settings.shuffle_labels,
                )}
                {switch(
                    app,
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

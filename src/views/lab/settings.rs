//! The lab's rail: its data and its settings.

use crate::state::App;
use crate::views::controller::rule_fields;
use crate::views::controls::{folded, layer_names, select};
use crate::views::form::{Form, Typed, number};
use eulerscope_types::{LabData, LabSettings, LabState, Rules};
use leptos::prelude::*;

const DATA: [(LabData, &str); 2] = [(LabData::Mnist, "MNIST"), (LabData::Loaded, "the loaded table")];
/// Few enough to be memorized within the usual steps.
const MEMORIZED_ROWS: Option<usize> = Some(2_000);

const NETWORK: [Typed<LabState>; 4] = [
    number!("Depth", settings.depth, "Hidden layers at the start."),
    number!("Width", settings.width, "Units in each."),
    number!("Steps", settings.steps, "One batch each."),
    number!("Seed", settings.seed, "Of the weights and the batches."),
];
const REGULARIZERS: [Typed<LabState>; 3] = [
    number!("Weight decay", settings.weight_decay, "As in AdamW: 0.1 is mild, and 1 strong."),
    number!("Shift", settings.shift, "Moves each training image by up to so many pixels."),
    number!(
        "Overlap penalty",
        settings.penalty,
        "The weight λ of a loss on overlap in the last hidden layer, such as 2."
    ),
];
const OPTIMIZER: [Typed<LabState>; 4] = [
    number!("Batch", settings.batch, "Rows in a step."),
    number!("Learning rate", settings.learning_rate, "Adam's step size."),
    number!("Training rows", optional settings.training_rows, "Empty for all."),
    Typed {
        label: "Checkpoints",
        hint: "Steps to keep beside the last, such as 0, 100. Empty for 0, a sixteenth and a quarter of the run.",
        show: |state| Vec::from_iter(state.settings.checkpoints.iter().flatten().map(usize::to_string)).join(", "),
        read: |mut state, text| {
            let steps = text.split(',').map(|step| step.trim().parse().ok());
            state.settings.checkpoints = if text.is_empty() { None } else { Some(steps.collect::<Option<_>>()?) };
            Some(state)
        },
    },
];
const LIMITS: [Typed<LabState>; 2] = [
    number!("Budget", settings.budget, "The most parameters, as a multiple of those at the start."),
    number!("Seeds to compare", seeds, "Each takes six runs."),
];
const SCHEDULE: [Typed<LabState>; 3] = [
    number!("Check every", settings.check_every, "Steps between measurements."),
    number!("Decide every", settings.intervene_every, "Steps between decisions."),
    number!("Decide until", settings.intervene_until, "The last step at which one is taken."),
];

#[component]
pub fn LabRail(app: App) -> impl IntoView {
    let state = app.lab.state;
    let apply = move |mut new: LabState| {
        let LabSettings { random_labels, training_rows, .. } = &mut new.settings;
        match (state.read_untracked().settings.random_labels, *random_labels, *training_rows) {
            (false, true, None) => *training_rows = MEMORIZED_ROWS,
            (true, false, MEMORIZED_ROWS) => *training_rows = None,
            _ => {}
        }
        app.set_lab(new);
    };
    let form = Form { value: state.into(), check: LabState::check, apply: Callback::new(apply) };
    let edit = move |change: &dyn Fn(&mut LabState)| {
        let mut new = state.get_untracked();
        change(&mut new);
        app.set_lab(new);
    };
    let rules = form.part(Rules::check, |state| &mut state.settings.rules);
    let uses_table = Memo::new(move |_| state.read().uses_loaded_data() && app.has_table());
    let layer = move || {
        let layers = Some(layer_names(app)).filter(|layers| layers.len() > 1 && uses_table.get())?;
        let first = layers[0].0.clone();
        let current = move || state.get().layer.filter(|name| app.layer_named(name).is_some()).or(Some(first.clone()));
        Some(select("Layer", layers, current, move |layer| edit(&|state| state.layer = Some(layer.clone()))))
    };
    let about_data = "Drop a labelled table on the page to train on it. Pairs shows how it was read.";
    let about_labels = "The network can then only memorize, so it gets 2,000 training rows. Watch their Ê.";
    let more_training = move || {
        let hint = "σ² is the median squared distance within the classes of a batch.";
        let scale =
            form.switch("Penalty's gradient through σ²", hint, |state| &mut state.settings.penalty_through_scale);
        (scale, OPTIMIZER.map(|field| form.typed(field))).into_any()
    };
    let more_control = move || (SCHEDULE.map(|field| form.typed(field)), rule_fields(rules)).into_any();
    let is_usual = move || state.with(|state| state.settings == LabSettings::default());
    view! {
        <aside class="rail" aria-label="The lab's settings">
            <section>
                <h2>"Training"</h2>
                <div class="settings">
                    {form.listed("Data", about_data, &DATA, |state| &mut state.data)}
                    {layer}
                    {NETWORK.map(|field| form.typed(field))}
                    {REGULARIZERS.map(|field| form.typed(field))}
                    {form.switch("Random labels", about_labels, |state| &mut state.settings.random_labels)}
                    {folded("More on training", more_training)}
                </div>
            </section>
            <section>
                <h2>"Controller"</h2>
                <div class="settings">
                    {form.switch("Follow its decisions", "Otherwise a single network is only measured.", |state| &mut state.settings.controller)}
                    {LIMITS.map(|field| form.typed(field))}
                    {folded("More on the controller", more_control)}
                    <p class="hint">"A change starts a run that is under way again."</p>
                    <button disabled=is_usual on:click=move |_| edit(&|state| state.settings = LabSettings::default())>
                        "Reset the settings"
                    </button>
                </div>
            </section>
        </aside>
    }
}

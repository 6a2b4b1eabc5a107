//! The rail of the Models view: the table's columns, what is measured, and the settings.

use crate::changes::Change;
use crate::state::App;
use crate::views::controls::{FilePicker, options, select};
use crate::views::form::{Form, Typed};
use crate::views::rail::SettingsForm;
use eulerscope_types::{ColumnRole, StudyScope, counted};
use leptos::prelude::*;

const ROLES: [(ColumnRole, &str); 5] = [
    (ColumnRole::File, "the file"),
    (ColumnRole::Factor, "a factor"),
    (ColumnRole::Seed, "a seed"),
    (ColumnRole::Score, "a score"),
    (ColumnRole::Ignored, "ignored"),
];
const LAYERS: Typed<StudyScope> = Typed {
    label: "Layers",
    hint: "Names, with commas between. Leave empty for all.",
    show: |scope| scope.layers.join(", "),
    read: |scope, text| Some(StudyScope { layers: list(text), ..scope }),
};
const CLASSES: Typed<StudyScope> = Typed {
    label: "Classes",
    hint: "Leave empty for the 12 largest.",
    show: |scope| scope.classes.clone().unwrap_or_default().join(", "),
    read: |scope, text| Some(StudyScope { classes: Some(list(text)).filter(|names| !names.is_empty()), ..scope }),
};

fn list(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}

fn column(app: App, place: usize, heading: String) -> AnyView {
    let current = move || Some(app.models.roster.read().columns.get(place)?.1);
    let label = heading.clone();
    let choose = move |role| {
        let mut scope = app.models.state.get_untracked().scope;
        scope.columns.retain(|(name, old)| *name != heading && [*old, role] != [ColumnRole::File; 2]);
        scope.columns.push((heading.clone(), role));
        app.set_scope(scope);
    };
    select(label, options(&ROLES), current, choose)
}

pub fn rail(app: App) -> AnyView {
    let roster = app.models.roster;
    let headings = Memo::new(move |_| Vec::from_iter(roster.read().columns.iter().map(|column| column.0.clone())));
    let columns =
        move || headings.get().into_iter().enumerate().map(|(place, name)| column(app, place, name)).collect_view();
    let form = Form {
        value: Signal::derive(move || app.models.state.read().scope.clone()),
        check: StudyScope::check,
        apply: Callback::new(move |scope| app.set_scope(scope)),
    };
    let scope = vec![
        form.words(LAYERS),
        form.words(CLASSES),
        form.switch("Mixup barcode", "A further family of features, which takes longer.", |scope| &mut scope.mixup),
    ];
    view! {
        <aside class="rail" aria-label="Models and settings">
            <section>
                <h2>"Models"</h2>
                <div class="file">
                    <strong>{move || roster.get().table.unwrap_or("No table yet".into())}</strong>
                    <span class="hint">{move || counted(roster.read().models.len(), "model")}</span>
                </div>
                {columns}
                <div class="buttons">
                    <FilePicker app label="Add files" change=Change::Add />
                    <button on:click=move |_| app.close_models()>"Close the study"</button>
                </div>
            </section>
            <section>
                <h2>"Settings"</h2>
                <p class="hint">"A saved result keeps its own classes and settings, but for q and the adjustment."</p>
                <div class="settings">{scope}</div>
                <SettingsForm app />
            </section>
        </aside>
    }
    .into_any()
}

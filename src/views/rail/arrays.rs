//! How each array of a file was read, and the controls that change it.

use crate::changes::Change;
use crate::state::App;
use crate::views::controls::{folded, options, select};
use eulerscope_report::grouped;
use eulerscope_types::{ArrayInfo, Choice, Layout, Reduction, Role, Scaling, name_of};
use leptos::prelude::*;

const REDUCTIONS: [(Reduction, &str); 5] = [
    (Reduction::Mean, "mean"),
    (Reduction::First, "first token"),
    (Reduction::Last, "last token"),
    (Reduction::MeanWithoutFirst, "mean without the first"),
    (Reduction::Flatten, "flatten"),
];
const SCALINGS: [(Scaling, &str); 3] =
    [(Scaling::None, "as stored"), (Scaling::Zscore, "z-scored features"), (Scaling::Unit, "rows of length 1")];

fn role_name(role: Role) -> String {
    name_of(role).replace('_', " ")
}

fn layout_name(layout: Layout) -> String {
    match layout {
        Layout::Tokens => "rows, tokens, features",
        Layout::ChannelsFirst => "channels first",
        Layout::ChannelsLast => "channels last",
        Layout::Image => "images",
        Layout::Stack => "a stack of layers",
    }
    .into()
}

fn shape_text(shape: &[u64]) -> String {
    shape.iter().map(|&side| grouped(side)).collect::<Vec<_>>().join(" × ")
}

#[component]
pub fn Arrays(app: App, file: String) -> impl IntoView {
    let names = move || {
        app.reading(|reading| {
            reading.arrays.iter().filter(|array| array.file == file).map(|array| array.name.clone()).collect::<Vec<_>>()
        })
    };
    // Keyed by name, so that a control keeps the focus while its change is applied.
    view! {
        <div class="arrays">
            <For each=names key=String::clone children=move |name| array(app, name) />
        </div>
    }
}

fn array(app: App, name: String) -> AnyView {
    let name = StoredValue::new(name);
    let info = Signal::derive(move || {
        app.reading(|reading| reading.arrays.iter().find(|array| array.name == *name.read_value()).cloned())
    });
    let summary = move || {
        let ArrayInfo { name, shape, role, explanation, .. } = info.get()?;
        Some(view! {
            <span class="array-name">{name}</span>
            <span class="hint">{shape_text(&shape)}</span>
            <span class="role">{role_name(role)}</span>
            {(!explanation.is_empty()).then(|| view! { <span class="hint explanation">{explanation}</span> })}
        })
    };
    folded(summary, move || controls(app, name, info))
}

fn controls(app: App, name: StoredValue<String>, info: Signal<Option<ArrayInfo>>) -> AnyView {
    let choose = move |choice| app.change(Change::Choose(choice));
    let for_all = RwSignal::new(false);
    let target = move || (!for_all.get_untracked()).then(|| name.get_value());
    let layer = move || info.get().filter(|array| array.role == Role::Layer);

    let roles = Memo::new(move |_| info.get().map(|array| array.possible_roles).unwrap_or_default());
    let role = move || {
        let roles = roles.get().into_iter().map(|role| (role, role_name(role))).collect();
        select(
            "Role",
            roles,
            move || Some(info.get()?.role),
            move |role| choose(Choice::Role { array: name.get_value(), role }),
        )
    };
    let layouts = Memo::new(move |_| layer().map(|array| array.possible_layouts).filter(|layouts| !layouts.is_empty()));
    let layout = move || {
        let layouts = layouts.get()?.into_iter().map(|layout| (layout, layout_name(layout))).collect();
        Some(select(
            "Axes",
            layouts,
            move || layer()?.layout,
            move |layout| choose(Choice::Layout { array: target(), layout }),
        ))
    };
    let reduction = move || {
        let current = move || layer()?.reduction;
        select("Reduction", options(&REDUCTIONS), current, move |reduction| {
            choose(Choice::Reduction { array: target(), reduction })
        })
    };
    let scaling = move || {
        let current = move || Some(layer()?.scaling);
        select("Scaling", options(&SCALINGS), current, move |scaling| {
            choose(Choice::Scaling { array: target(), scaling })
        })
    };
    view! {
        <div class="array-controls">
            <p class="hint">"Stored as " {move || info.get().map(|array| array.element)} "."</p>
            {role}
            {layout}
            <Show when=move || layer().is_some_and(|array| array.reduction.is_some())>{reduction()}</Show>
            <Show when=move || layer().is_some()>{scaling()}</Show>
            <Show when=move || layer().is_some() && app.reading(|reading| reading.layers.len() > 1)>
                <label class="check">
                    <input type="checkbox" bind:checked=for_all />
                    "Change every layer alike"
                </label>
            </Show>
        </div>
    }
    .into_any()
}

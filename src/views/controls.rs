//! Controls that several views use.

use crate::changes::Change;
use crate::files;
use crate::state::App;
use eulerscope_report::grouped;
use eulerscope_types::FileKey;
use leptos::html::{Details, Select};
use leptos::{ev::Event, prelude::*};
use web_sys::{HtmlInputElement, HtmlSelectElement};

#[component]
pub fn FilePicker(
    app: App,
    label: &'static str,
    change: fn(Vec<FileKey>) -> Change,
    #[prop(optional)] folder: bool,
) -> impl IntoView {
    let on_change = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        app.take(input.files().map(|list| files::listed(&list)).unwrap_or_default(), change);
        // Otherwise the same file, picked again, would go unnoticed.
        input.set_value("");
    };
    let input = view! { <input type="file" class="unseen" multiple on:change=on_change /> };
    view! { <label class="button">{label} {input.attr("webkitdirectory", folder)}</label> }
}

/// A labelled drop-down list that shows `current`, and acts at once.
pub fn select<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, String)>,
    current: impl Fn() -> Option<T> + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let values = StoredValue::new(values);
    let list = NodeRef::<Select>::new();
    // An effect, because a property would be set before the options exist.
    Effect::new(move || {
        let current = current();
        let index = values.read_value().iter().position(|value| Some(value) == current.as_ref());
        if let Some(list) = list.get() {
            list.set_selected_index(index.map_or(-1, |index| index as i32));
        }
    });
    let on_change = move |event: Event| {
        let index = event_target::<HtmlSelectElement>(&event).selected_index();
        if let Some(value) = values.with_value(|values| values.get(index as usize).cloned()) {
            choose(value);
        }
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <select aria-label=label node_ref=list on:change=on_change>
                {names.into_iter().map(|name| view! { <option>{name}</option> }).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

/// Names that stand for themselves, as [`select`] takes them.
pub fn names(names: impl IntoIterator<Item = String>) -> Vec<(String, String)> {
    names.into_iter().map(|name| (name.clone(), name)).collect()
}

pub fn layer_names(app: App) -> Vec<(String, String)> {
    app.reading(|reading| names(reading.layers.iter().map(|layer| layer.name.clone())))
}

/// A constant list of values and names, as [`select`] takes it.
pub fn options<T: Copy>(named: &[(T, &str)]) -> Vec<(T, String)> {
    named.iter().map(|&(value, name)| (value, name.into())).collect()
}

/// Adds a class to those `chosen`, up to a `limit`, or takes it out.
pub fn class_checkbox(
    name: String,
    chosen: Memo<Vec<String>>,
    limit: Signal<usize>,
    choose: impl Fn(Vec<String>) + 'static,
) -> AnyView {
    let class = StoredValue::new(name.clone());
    let is_chosen = move || chosen.read().contains(&class.read_value());
    let toggle = move |event| {
        let mut classes = chosen.get_untracked();
        classes.retain(|name| *name != *class.read_value());
        classes.extend(event_target_checked(&event).then(|| class.get_value()));
        choose(classes);
    };
    let is_barred = move || !is_chosen() && chosen.read().len() >= limit.get();
    view! { <input type="checkbox" aria-label=name prop:checked=is_chosen disabled=is_barred on:change=toggle /> }
        .into_any()
}

/// The layer that a view shows.
#[component]
pub fn LayerHeading(app: App) -> impl IntoView {
    let picker = move || {
        select("Layer", layer_names(app), move || app.results.layer.get(), move |layer| app.choose_layer(layer))
    };
    let size = move || {
        let features = app.layer_named(&app.results.layer.get()?)?.features;
        let [rows, features] = [app.reading(|reading| reading.rows), features].map(|count| grouped(count as u64));
        Some(format!("{rows} rows × {features} features"))
    };
    view! {
        <div class="view-heading">
            {picker}
            <span class="hint">{size}</span>
        </div>
    }
}

pub fn number_table(headings: &[&'static str], rows: AnyView) -> AnyView {
    let headings = headings.iter().map(|&heading| view! { <th scope="col">{heading}</th> }).collect_view();
    view! {
        <table class="numbers">
            <thead>
                <tr>{headings}</tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}

/// A folded section whose body is built only while it is open.
pub fn folded(summary: impl IntoView + 'static, body: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let (open, details) = (RwSignal::new(false), NodeRef::<Details>::new());
    let look = move || open.set(details.get_untracked().is_some_and(|details| details.open()));
    // Leptos reuses the element when a view is rebuilt, so it may be open from the start.
    details.on_load(move |_| look());
    view! {
        <details node_ref=details on:toggle=move |_| look()>
            <summary>{summary}</summary>
            {move || open.get().then(&body)}
        </details>
    }
    .into_any()
}

/// A titled part of a view.
pub fn section(title: impl Into<String>, body: impl IntoAny) -> AnyView {
    let (title, body) = (title.into(), body.into_any());
    view! {
        <section class="part">
            <h3>{title}</h3>
            {body}
        </section>
    }
    .into_any()
}

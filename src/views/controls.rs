//! Controls that several views use.

use crate::changes::Change;
use crate::files;
use crate::state::App;
use eulerscope_report::grouped;
use eulerscope_types::FileKey;
use leptos::ev::{Event, FocusEvent};
use leptos::html::{Details, Dialog, Select};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};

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
    label: impl Into<String>,
    options: Vec<(T, String)>,
    current: impl Fn() -> Option<T> + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let (label, values) = (label.into(), StoredValue::new(values));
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
            <span>{label.clone()}</span>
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

/// Text in a box, and a button that copies it.
pub fn copyable(label: &'static str, text: Signal<String>) -> AnyView {
    let outcome = RwSignal::new("");
    Effect::new(move || {
        text.track();
        outcome.set("");
    });
    let copy = move |_| {
        spawn_local(async move {
            // Pages on plain HTTP have no clipboard.
            let clipboard = window().is_secure_context().then(|| window().navigator().clipboard());
            let copied = match clipboard {
                Some(clipboard) => JsFuture::from(clipboard.write_text(&text.get_untracked())).await.is_ok(),
                None => false,
            };
            outcome.try_set(if copied { "Copied." } else { "The browser did not allow that. Copy it from the box." });
        });
    };
    let select = move |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    let lowered = if label == label.to_uppercase() { label.into() } else { label.to_lowercase() };
    view! {
        <div class="copyable">
            <textarea readonly aria-label=label rows="3" prop:value=text on:focus=select />
            <div class="buttons">
                <button on:click=copy>{format!("Copy the {}", lowered)}</button>
                <span class="hint" role="status">{outcome}</span>
            </div>
        </div>
    }
    .into_any()
}

/// A button that opens a dialog, whose body is built each time and may call its argument to close it.
pub fn dialog(
    (label, title): (&'static str, &'static str),
    enabled: Signal<bool>,
    body: impl Fn(Callback<()>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let (is_open, element) = (RwSignal::new(false), NodeRef::<Dialog>::new());
    let close = Callback::new(move |()| element.get_untracked().into_iter().for_each(|dialog| dialog.close()));
    let open = move |_| is_open.set(element.get_untracked().is_some_and(|dialog| dialog.show_modal().is_ok()));
    view! {
        <button aria-haspopup="dialog" disabled=move || !enabled.get() on:click=open>{label}</button>
        <dialog node_ref=element aria-label=title on:close=move |_| is_open.set(false)>
            <header>
                <h2>{title}</h2>
                <button on:click=move |_| close.run(())>"Close"</button>
            </header>
            {move || is_open.get().then(|| body(close))}
        </dialog>
    }
    .into_any()
}

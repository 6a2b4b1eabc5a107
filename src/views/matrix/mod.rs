//! The quotient matrix, as a table with one stop for the Tab key and arrow keys within.

mod cell;
mod legend;

use super::certificate::open_certificate;
use super::export::{csv_button, picture_buttons};
use crate::family::{Family, Pair};
use crate::state::App;
use cell::{Cursor, cell, cell_id};
use eulerscope_report::{matrix, overview};
use eulerscope_types::DEFAULT_CLASSES;
use legend::Legend;
use leptos::{ev::KeyboardEvent, prelude::*};
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

#[component]
pub fn Matrix(app: App, family: Family, open_pair: Memo<Option<Pair>>) -> impl IntoView {
    let focused = RwSignal::new(None);
    // A selector can run once more after its view is gone, and with it these signals.
    let open = move || open_pair.try_get().flatten();
    let cursor = Cursor {
        focused,
        open: Selector::new(open),
        tab_stop: Selector::new(move || focused.try_get().flatten().or(open()).unwrap_or((0, 1))),
    };
    let classes = family.classes.clone();
    let heading = |scope, name: &String| {
        view! {
            <th scope=scope title=name.clone() aria-label=name.clone()>
                <span>{matrix::heading(name)}</span>
            </th>
        }
    };
    let columns = classes.iter().take(classes.len().saturating_sub(1)).map(|name| heading("col", name)).collect_view();
    let row = |(row, name)| {
        let cells = (0..row).map(|column| cell(app, &family, (column, row), &cursor)).collect_view();
        view! { <tr>{heading("row", name)} {cells}</tr> }
    };
    let rows = classes.iter().enumerate().skip(1).map(row).collect_view();
    let dense = classes.len() > DEFAULT_CLASSES;
    let upright = matrix::has_upright_headings(&classes);
    let saves = saves(app, family.clone());
    let on_key = move |event: KeyboardEvent| {
        let Some(pair) = focused.get_untracked().filter(|_| !event.alt_key()) else { return };
        if matches!(event.key().as_str(), "Enter" | " ") {
            open_certificate(app, family.classes_of(pair));
        } else if let Some(next) = family.neighbour(pair, &event.key()) {
            document().get_element_by_id(&cell_id(next)).map(|cell| cell.unchecked_into::<HtmlElement>().focus());
        } else {
            return;
        }
        event.prevent_default();
    };

    view! {
        <section class="matrix" data-figure=matrix::TITLE>
            <header class="titled">
                <h3 id="matrix-title">{matrix::TITLE}</h3>
                {saves}
            </header>
            <p class="hint">{matrix::CAPTION}</p>
            <div class="matrix-scroll">
                <table
                    role="grid"
                    aria-labelledby="matrix-title"
                    class:upright=upright
                    class:dense=dense
                    on:keydown=on_key
                >
                    <thead>
                        <tr>
                            <th scope="col">
                                <span class="unseen">"Class"</span>
                            </th>
                            {columns}
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <Legend app />
        </section>
    }
}

/// The files hold the tests that have finished, as the screen does.
fn saves(app: App, family: Family) -> AnyView {
    let family = StoredValue::new(family);
    let picture = Callback::new(move |()| {
        let tests = family.read_value().tests_so_far();
        let tests = Vec::from_iter(tests.iter().map(Arc::as_ref));
        matrix::picture(&family.read_value().classes, &tests, &app.settings.read_untracked())
    });
    let table = Callback::new(move |()| {
        overview::all_pairs(&Vec::from_iter(family.read_value().tests_so_far().iter().map(Arc::as_ref)))
    });
    view! { <span class="saves">{picture_buttons(matrix::TITLE, picture)} {csv_button(matrix::TITLE, table)}</span> }
        .into_any()
}

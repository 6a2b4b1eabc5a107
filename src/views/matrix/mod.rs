//! The quotient matrix, as a table with one stop for the Tab key and arrow keys within.

mod cell;
mod legend;

use super::certificate::open_certificate;
use super::export::{csv_button, picture_buttons};
use crate::family::{Family, Pair};
use crate::state::App;
use cell::{cell_at, element, fill, mark, pair_under};
use eulerscope_report::{matrix, overview};
use eulerscope_types::DEFAULT_CLASSES;
use legend::Legend;
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::{html::Tbody, prelude::*};
use std::sync::Arc;

#[component]
pub fn Matrix(app: App, family: Family, open_pair: Memo<Option<Pair>>) -> impl IntoView {
    let focused = RwSignal::new(None);
    let classes = family.classes.clone();
    let heading = |scope, name: &String| {
        view! {
            <th scope=scope title=name.clone() aria-label=name.clone()>
                <span>{matrix::heading(name)}</span>
            </th>
        }
    };
    let columns = classes.iter().take(classes.len().saturating_sub(1)).map(|name| heading("col", name)).collect_view();
    let line = |(row, name)| {
        let line = element("tr", "row");
        heading("row", name).build().mount(&line, None);
        fill(app, &family, row, &line);
        line
    };
    let (body, lines) = (NodeRef::<Tbody>::new(), Vec::from_iter(classes.iter().enumerate().skip(1).map(line)));
    body.on_load(move |body| {
        // The element may be that of an earlier matrix.
        body.set_text_content(None);
        lines.iter().for_each(|line| drop(body.append_child(line)));
        // A memo can run once more after its view is gone, and with it these signals.
        let tab_stop = move |_: Option<&_>| focused.try_get()?.or(open_pair.try_get()?).or(Some((0, 1)));
        mark(open_pair, "aria-selected", ["false", "true"]);
        mark(Memo::new(tab_stop), "tabindex", ["-1", "0"]);
    });
    let dense = classes.len() > DEFAULT_CLASSES;
    let upright = matrix::has_upright_headings(&classes);
    let saves = saves(app, family.clone());
    let family = StoredValue::new(family);
    let open = move |pair| open_certificate(app, family.with_value(|family| family.classes_of(pair)));
    let on_key = move |event: KeyboardEvent| {
        let Some(pair) = pair_under(&event).filter(|_| !event.alt_key()) else { return };
        if matches!(event.key().as_str(), "Enter" | " ") {
            open(pair);
        } else if let Some(next) = family.read_value().neighbour(pair, &event.key()) {
            cell_at(next).map(|cell| cell.focus());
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
                    style=format!("--heading:{:.1}em", matrix::heading_width(&classes))
                    on:keydown=on_key
                    on:click=move |event: MouseEvent| pair_under(&event).into_iter().for_each(open)
                    on:focusin=move |event| focused.set(pair_under(&event))
                >
                    <thead>
                        <tr role="row">
                            <th scope="col">
                                <span class="unseen">"Class"</span>
                            </th>
                            {columns}
                        </tr>
                    </thead>
                    <tbody node_ref=body></tbody>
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

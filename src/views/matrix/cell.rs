//! One pair in the matrix.

use crate::family::{Family, Pair};
use crate::state::App;
use crate::views::certificate::open_certificate;
use eulerscope_report::{fixed, is_short, matrix, p_value, set_name};
use eulerscope_types::{Settings, Test, name_of};
use leptos::prelude::*;

/// Which cells are singled out. A selector wakes only the two cells that a move concerns.
pub struct Cursor {
    pub focused: RwSignal<Option<Pair>>,
    pub open: Selector<Option<Pair>>,
    pub tab_stop: Selector<Pair>,
}

pub fn cell_id((column, row): Pair) -> String {
    format!("pair-{column}-{row}")
}

pub fn cell(app: App, family: &Family, pair: Pair, cursor: &Cursor) -> impl IntoView + use<> {
    let (classes, finished) = (family.classes_of(pair), family.cell(pair));
    let (focused, open, tab_stop) = (cursor.focused, cursor.open.clone(), cursor.tab_stop.clone());
    let (name, key) = (set_name(&classes), classes.join(","));
    let test = Signal::derive(move || Some(finished.get()?.test));
    let description = move || describe(&name, test.get().as_deref(), &app.settings.read_untracked());
    let quotient = move || Some(test.get()?.quotient.map(|quotient| quotient.to_string()).unwrap_or_default());
    let colours = move || test.get()?.quotient.map(matrix::quotient_style);
    view! {
        <td
            id=cell_id(pair)
            role="gridcell"
            data-classes=key
            data-verdict=move || test.get()?.verdict.map(name_of)
            data-quotient=quotient
            style=colours
            title=description
            aria-selected=move || open.selected(&Some(pair)).to_string()
            tabindex=move || if tab_stop.selected(&pair) { 0 } else { -1 }
            on:focus=move |_| focused.set(Some(pair))
            on:click=move |_| open_certificate(app, classes.clone())
        >
            {move || test.get().map(|test| matrix::cell_lines(&test, &app.settings.read_untracked()).join("\n"))}
        </td>
    }
}

fn describe(pair: &str, test: Option<&Test>, settings: &Settings) -> String {
    let Some(test) = test else { return format!("{pair}: not tested yet") };
    let verdict = test.verdict.map_or("no verdict yet".into(), |verdict| verdict.to_string());
    let short =
        if is_short(test, settings) { format!(", fewer than {} points", settings.points) } else { String::new() };
    format!("{pair}: {verdict}, quotient {}, raw p {}{short}", fixed(test.quotient, 2), p_value(test.p_down))
}

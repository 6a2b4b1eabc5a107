//! The cells of the matrix. There are up to 4,950, so they are plain elements, and each row has one effect for all.

use crate::family::{Family, Pair};
use crate::state::App;
use eulerscope_report::{fixed, is_short, matrix, p_value, set_name};
use eulerscope_types::{Settings, Test, name_of};
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

struct Cell {
    element: Element,
    name: String,
    shown: Option<Arc<Test>>,
}

pub fn cell_at((column, row): Pair) -> Option<HtmlElement> {
    document().get_element_by_id(&format!("pair-{column}-{row}")).map(JsCast::unchecked_into)
}

/// The pair on whose cell an event happened.
pub fn pair_under(event: &Event) -> Option<Pair> {
    let id = event_target::<Element>(event).id();
    let (column, row) = id.strip_prefix("pair-")?.split_once('-')?;
    column.parse().ok().zip(row.parse().ok())
}

pub fn element(tag: &str, role: &str) -> Element {
    let element = document().create_element(tag).expect("the tag is valid");
    set(&element, "role", Some(role));
    element
}

fn set(element: &Element, name: &str, value: Option<&str>) {
    match value {
        Some(value) => element.set_attribute(name, value),
        None => element.remove_attribute(name),
    }
    .expect("the name is valid");
}

/// Gives the cell of the `marked` pair the second of two values, and the cell that had it the first.
pub fn mark(marked: Memo<Option<Pair>>, attribute: &'static str, [usual, special]: [&'static str; 2]) {
    Effect::new(move |before: Option<Option<HtmlElement>>| {
        before.flatten().inspect(|cell| set(cell, attribute, Some(usual)));
        cell_at(marked.try_get()??).inspect(|cell| set(cell, attribute, Some(special)))
    });
}

/// Adds the cells of a row to its `line`, and keeps them up with the tests.
pub fn fill(app: App, family: &Family, row: usize, line: &Element) {
    let plain = element("td", "gridcell");
    set(&plain, "aria-selected", Some("false"));
    set(&plain, "tabindex", Some("-1"));
    let cell = |column| {
        let element: Element = plain.clone_node().expect("an element can be copied").unchecked_into();
        let classes = family.classes_of((column, row));
        let name = set_name(&classes);
        element.set_id(&format!("pair-{column}-{row}"));
        set(&element, "data-classes", Some(&classes.join(",")));
        set(&element, "title", Some(&describe(&name, None, &app.settings.read_untracked())));
        line.append_child(&element).expect("a row takes cells");
        Cell { element, name, shown: None }
    };
    let (mut cells, family) = (Vec::from_iter((0..row).map(cell)), family.clone());
    Effect::new(move || {
        let settings = app.settings.read_untracked();
        cells.iter_mut().zip(family.row(row)).for_each(|(cell, test)| cell.show(test, &settings));
    });
}

impl Cell {
    fn show(&mut self, test: Option<Arc<Test>>, settings: &Settings) {
        if self.shown.as_ref().map(Arc::as_ptr) == test.as_ref().map(Arc::as_ptr) {
            return;
        }
        self.shown = test;
        let (element, test) = (&self.element, self.shown.as_deref());
        let quotient = test.map(|test| test.quotient.map(|quotient| quotient.to_string()).unwrap_or_default());
        set(element, "data-verdict", test.and_then(|test| test.verdict).map(name_of).as_deref());
        set(element, "data-quotient", quotient.as_deref());
        set(element, "style", test.and_then(|test| test.quotient).map(matrix::quotient_style).as_deref());
        set(element, "title", Some(&describe(&self.name, test, settings)));
        element.set_text_content(test.map(|test| matrix::cell_lines(test, settings).join("\n")).as_deref());
    }
}

fn describe(pair: &str, test: Option<&Test>, settings: &Settings) -> String {
    let Some(test) = test else { return format!("{pair}: not tested yet") };
    let verdict = test.verdict.map_or("no verdict yet".into(), |verdict| verdict.to_string());
    let short =
        if is_short(test, settings) { format!(", fewer than {} points", settings.points) } else { String::new() };
    format!("{pair}: {verdict}, quotient {}, raw p {}{short}", fixed(test.quotient, 2), p_value(test.p_down))
}

//! A table of the report. A long one shows its first rows until asked for all.

use super::controls::section;
use super::export::csv_button;
use eulerscope_report::matrix::quotient_style;
use eulerscope_report::{Cell, MARKED_EXAMPLES, Row, Table, grouped};
use leptos::prelude::*;
use std::sync::Arc;

/// A table of up to this many rows is always shown whole.
const SHORT: usize = 25;
/// As many as a scatter marks of its examples.
const FIRST_ROWS: usize = MARKED_EXAMPLES;

/// Makes the rows' headings buttons.
#[derive(Clone, Copy)]
pub struct Choosing {
    /// The subject of the row that stands out.
    pub current: Signal<Option<Vec<String>>>,
    pub choose: Callback<Vec<String>>,
}

fn cell(Cell { text, value, is_quotient }: Cell) -> AnyView {
    let style = value.filter(|_| is_quotient).map(quotient_style);
    view! {
        <td data-value=value.map(|value| value.to_string())>
            <span class:swatch=is_quotient style=style>
                {text}
            </span>
        </td>
    }
    .into_any()
}

fn row(Row { subject, cells }: Row, columns: usize, choosing: Option<Choosing>) -> AnyView {
    let (key, mut cells) = (subject.join(","), cells.into_iter().take(columns));
    let name = cells.next().map(|heading| heading.text);
    let heading = match choosing {
        None => name.into_any(),
        Some(Choosing { current, choose }) => {
            let chosen = subject.clone();
            let is_current = move || (current.try_get().flatten().as_ref() == Some(&subject)).then_some("true");
            view! {
                <button class="link" aria-current=is_current on:click=move |_| choose.run(chosen.clone())>
                    {name}
                </button>
            }
            .into_any()
        }
    };
    view! {
        <tr data-row=key>
            <th scope="row">{heading}</th>
            {cells.map(cell).collect_view()}
        </tr>
    }
    .into_any()
}

pub fn table(table: Table, choosing: Option<Choosing>) -> AnyView {
    let is_long = table.rows.len() > SHORT;
    shown(table, choosing, is_long)
}

/// With every row, however many.
pub fn whole_table(table: Table) -> AnyView {
    shown(table, None, false)
}

/// A table under its title, unless it has no rows.
pub fn table_section(numbers: Table, choosing: Option<Choosing>) -> Option<AnyView> {
    (!numbers.rows.is_empty()).then(|| section(numbers.title.clone(), table(numbers, choosing)))
}

fn shown(table: Table, choosing: Option<Choosing>, is_long: bool) -> AnyView {
    let (name, key, title) = (table.name, table.key, table.title.clone());
    let (count, columns, shows_all) = (table.rows.len(), table.shown_columns(), RwSignal::new(!is_long));
    let heading = |heading: &String| view! { <th scope="col">{heading.clone()}</th> };
    let headings = table.headings.iter().take(columns).map(heading).collect_view();
    let table = Arc::new(table);
    let whole = table.clone();
    let body = move || {
        let shown = if shows_all.get() { count } else { FIRST_ROWS };
        table.rows.iter().take(shown).map(|data| row(data.clone(), columns, choosing)).collect_view()
    };
    let toggle = is_long.then(|| {
        let label = move || match shows_all.get() {
            true => format!("Show the first {FIRST_ROWS}"),
            false => format!("Show all {}", grouped(count as u64)),
        };
        view! {
            <button class="link" on:click=move |_| shows_all.update(|all| *all = !*all)>
                {label}
            </button>
        }
    });
    view! {
        <div class="table" data-table=name>
            <div class="table-scroll" role="group" aria-label=format!("Table: {name}") tabindex="0">
                <table class="numbers">
                    <thead>
                        <tr>{headings}</tr>
                    </thead>
                    <tbody>{body}</tbody>
                </table>
            </div>
            <div class="table-actions">{toggle} {csv_button(&title, Callback::new(move |()| (*whole).clone()))}</div>
            <p class="hint">{key}</p>
        </div>
    }
    .into_any()
}

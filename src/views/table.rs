//! A table of the report. A long one shows its first rows until asked for all.

use super::matrix::quotient_style;
use eulerscope_report::{Cell, MARKED_EXAMPLES, Row, Table, grouped};
use leptos::prelude::*;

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

fn row(Row { subject, cells }: Row, choosing: Option<Choosing>) -> AnyView {
    let (key, mut cells) = (subject.join(","), cells.into_iter());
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

pub fn table(Table { name, headings, rows, key }: Table, choosing: Option<Choosing>) -> AnyView {
    let (count, shows_all) = (rows.len(), RwSignal::new(false));
    let body = move || {
        let shown = if count <= SHORT || shows_all.get() { count } else { FIRST_ROWS };
        rows.iter().take(shown).map(|data| row(data.clone(), choosing)).collect_view()
    };
    let toggle = (count > SHORT).then(|| {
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
    let headings = headings.into_iter().map(|heading| view! { <th scope="col">{heading}</th> }).collect_view();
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
            {toggle}
            <p class="hint">{key}</p>
        </div>
    }
    .into_any()
}

pub fn csv_link(table: &Table, label: &'static str) -> Option<AnyView> {
    let address = format!("data:text/csv;charset=utf-8,{}", js_sys::encode_uri_component(&table.csv().ok()?));
    let link = view! {
        <a class="button" href=address download=format!("{}.csv", table.name)>
            {label}
        </a>
    };
    Some(link.into_any())
}

//! The order of the layers.

use crate::changes::Change;
use crate::state::App;
use eulerscope_types::Choice;
use leptos::prelude::*;

#[component]
pub fn Order(app: App) -> impl IntoView {
    let names =
        move || app.reading(|reading| reading.layers.iter().map(|layer| layer.name.clone()).collect::<Vec<_>>());
    // Rows stay and their names move, since moving a button in the document would take the focus from it.
    let row = move |place: usize| {
        let name = move || app.reading(|reading| Some(reading.layers.get(place)?.name.clone())).unwrap_or_default();
        let mover = move |symbol, direction, other: Option<usize>| {
            let other = move || other.filter(|&other| app.reading(|reading| other < reading.layers.len()));
            let swap = move |_| {
                if let Some(other) = other() {
                    let mut order = names();
                    order.swap(place, other);
                    // The controller's own list would keep the old order.
                    app.controller.write().layers.clear();
                    app.change(Change::Choose(Choice::Order(order)));
                }
            };
            let label = move || format!("Move {} {direction}", name());
            view! {
                <button class="icon" aria-label=label disabled=move || other().is_none() on:click=swap>
                    {symbol}
                </button>
            }
        };
        view! {
            <li>
                <span>{name}</span>
                {mover("↑", "earlier", place.checked_sub(1))}
                {mover("↓", "later", Some(place + 1))}
            </li>
        }
    };
    view! {
        <ol class="order">
            <For each=move || 0..app.reading(|reading| reading.layers.len()) key=|place| *place children=row />
        </ol>
    }
}

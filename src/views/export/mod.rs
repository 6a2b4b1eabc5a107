//! Exports: figures and tables as files, the report, and the command line.

mod command;
mod files;
mod png;
mod report;

pub use files::{csv_button, picture_buttons};

use super::{plot::Plot, variants::ViewSettings};
use crate::state::App;
use eulerscope_report::{Figure, Table, Titled};
use leptos::{context::Provider, prelude::*};

/// In the toolbar: the report, and the command line.
#[component]
pub fn ExportButtons(app: App) -> impl IntoView {
    (report::button(app), command::button(app))
}

/// The coordinates of the plot below it in the tree.
#[derive(Clone, Copy)]
struct Coordinates(Callback<(), Table>);

/// Beside the title of every plot.
pub fn figure_buttons(figure: Signal<Figure>, title: String) -> AnyView {
    let coordinates = use_context().map(|Coordinates(table)| csv_button(&format!("{title}, as coordinates"), table));
    let (settings, name) = (use_context::<ViewSettings>(), title.clone());
    let picture = Callback::new(move |()| {
        let mut figure = figure.get_untracked();
        settings.and_then(|settings| settings.0.get_untracked()).inspect(|settings| figure.mark_control(settings));
        figure.picture(&name)
    });
    let pictures = picture_buttons(&title, picture);
    view! { <span class="saves">{pictures} {coordinates}</span> }.into_any()
}

pub fn plot(Titled { title, caption, figure }: Titled) -> AnyView {
    view! { <Plot figure title caption /> }.into_any()
}

/// A plot whose coordinates can be saved too.
pub fn scatter_plot(titled: Titled, coordinates: impl Fn() -> Table + Send + Sync + 'static) -> AnyView {
    let value = Coordinates(Callback::new(move |()| coordinates()));
    view! { <Provider value>{plot(titled)}</Provider> }.into_any()
}

//! The Depth view: the pairs from layer to layer, in one checkpoint.

use super::controls::{names, section, select};
use super::headline::{self, Headline};
use super::notes::{notes_of_parts, notice};
use super::table::{Choosing, table, table_section};
use super::{export::plot, lacking::Lacking, steps};
use crate::state::App;
use eulerscope_report::training::checkpoints;
use eulerscope_report::{depth, titled};
use eulerscope_types::{Tab, counted};
use leptos::prelude::*;

#[component]
pub fn Depth(app: App) -> impl IntoView {
    let picker = move || {
        let checkpoints = app.reading(|reading| checkpoints(&reading.layers));
        let current = move || app.depth_layers().first().map(|layer| layer.checkpoint_name().to_string());
        (checkpoints.len() > 1)
            .then(|| select("Checkpoint", names(checkpoints), current, move |name| app.choose_checkpoint(name)))
    };
    view! {
        <div class="view-heading">
            {picker}
            <span class="hint">{move || counted(app.depth_layers().len(), "layer")}</span>
        </div>
        <Show when=move || app.has_input() fallback=move || view! { <Lacking app tab=Tab::Depth /> }>
            {findings(app)}
        </Show>
    }
}

fn findings(app: App) -> AnyView {
    let answer = move || app.answers.get(app.usual_task());
    let depth = Memo::new(move |_| depth::Depth::new(&app.depth_layers(), &answer().layers, &answer().steps));
    let series = Memo::new(move |_| Some(depth.read().series.clone()));
    let text = move || match answer() {
        answer if answer.finished => depth.read().finding(),
        answer => headline::of_parts(app, [answer.layers.len(), app.depth_layers().len()], "layers"),
    };
    let notes = move || {
        let depth = depth.read();
        let warning = depth.reach_warning().map(|warning| notice(app, warning, Vec::new()));
        (depth.parts().map(|parts| notes_of_parts(app, &parts)), warning)
    };
    let [trajectories, pairs] = steps::trajectories(app, series);
    let cheap = move || titled::cheap_statistics(&depth.read()).map(plot);
    let baselines = move || {
        let (numbers, figure) = (depth.read().baselines_table()?, depth.read().baselines_figure().map(plot));
        let title = numbers.title.clone();
        Some(section(title, (view! { <div class="figures">{figure}</div> }, table(numbers, None)).into_any()))
    };
    let open_pairs = Callback::new(move |mut layer: Vec<String>| {
        app.chosen_layer.set(layer.pop());
        app.show(Tab::Pairs);
    });
    let to_pairs = Choosing { current: Signal::stored(None), choose: open_pairs };
    view! {
        <Headline app text />
        {notes}
        <div class="figures lead-figures">{trajectories} {cheap}</div>
        {move || table_section(depth.read().separation_table(), Some(to_pairs))}
        {steps::changes(app, Memo::new(move |_| depth.read().series.steps.clone()), series)}
        {pairs}
        {baselines}
        {move || table_section(depth.read().reach_table(), None)}
    }
    .into_any()
}

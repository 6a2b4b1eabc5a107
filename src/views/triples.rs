//! The Triples view: each triple against its strongest pair, the null floor, and one triple's certificate.

use super::certificate::{Certificate, open_certificate};
use super::controls::{LayerHeading, section};
use super::headline::{self, Headline};
use super::notes::{Notes, caveat_list};
use super::table::{Choosing, table};
use super::{export::plot, lacking::Lacking, on_request::on_request, plot::Plot, spectrum::Spectrum};
use crate::answers::Answer;
use crate::state::App;
use eulerscope_report::{Titled, layer_caveats, null_floor, titled, triples};
use eulerscope_types::{NullFloor, Tab, Test};
use leptos::prelude::*;
use std::sync::Arc;

/// While a scan runs, its plot is drawn about this often.
const REDRAWINGS: usize = 60;

#[component]
pub fn Triples(app: App) -> impl IntoView {
    view! {
        <Show when=move || app.has_input() fallback=move || view! { <Lacking app tab=Tab::Triples /> }>
            {findings(app)}
        </Show>
    }
}

fn findings(app: App) -> AnyView {
    let (results, open) = (app.results, Memo::new(move |_| app.open_classes()));
    let floor = Memo::new(move |_| app.answers.get(app.usual_task()).floor);
    let choosing =
        Choosing { current: open.into(), choose: Callback::new(move |classes| open_certificate(app, classes)) };
    let text = move || {
        headline::of_family(app, |report| {
            triples::finding(&report.ratios.clone().unwrap_or_default(), floor.get().as_deref())
        })
    };
    let distribution = move || titled::ratios(results.report.read().as_ref()?, floor.get().as_deref()).map(plot);
    let certificate = move || results.family.get().map(|family| view! { <Certificate app family open /> });
    view! {
        <LayerHeading app />
        <Headline app text />
        <Notes app />
        <div class="figures lead-figures">{dominance_plot(app, choosing)} {distribution}</div>
        {floor_section(app, floor)}
        <div class="triples">
            <div class="lists">{move || lists(app, choosing)}</div>
            {certificate}
            <Spectrum app />
        </div>
    }
    .into_any()
}

fn dominance_plot(app: App, Choosing { current, choose }: Choosing) -> AnyView {
    let results = app.results;
    let stride = move || results.family.get().map_or(1, |family| family.size() / REDRAWINGS + 1);
    let stage =
        Memo::new(move |_| (results.tested.get().div_ceil(stride()), app.is_busy(), results.report.read().is_some()));
    let plot = move || {
        // A memo that is only tracked, and never read, does not run.
        stage.get();
        let tests = results.family.get()?.tests_so_far();
        let tests: Vec<&Test> = tests.iter().map(Arc::as_ref).collect();
        let Titled { title, caption, figure } = titled::dominance(&tests, &current.get().unwrap_or_default())?;
        Some(view! {
            <div class="choosable">
                <Plot figure title caption choose />
                <p class="hint">"Select a triple for its certificate."</p>
            </div>
        })
    };
    plot.into_any()
}

fn lists(app: App, choosing: Choosing) -> Option<AnyView> {
    let report = app.results.report.read();
    let tests = &report.as_ref()?.tests;
    let (exceptions, all) = (triples::exceptions_table(tests), triples::table(tests));
    let title = exceptions.title.clone();
    let exceptions = (!exceptions.rows.is_empty()).then(|| table(exceptions, Some(choosing)));
    let caveats = caveat_list(layer_caveats(tests, &app.settings.read_untracked()));
    let sections = [
        section(title, (view! { <p>{triples::exceptions_sentence(tests)}</p> }, exceptions)),
        section(all.title.clone(), (table(all, Some(choosing)), caveats)),
    ];
    Some(sections.into_any())
}

fn floor_section(app: App, floor: Memo<Option<Arc<NullFloor>>>) -> AnyView {
    let of_this_layer = move || match floor.get() {
        Some(floor) => floor_numbers(app.answers.get(app.usual_task()), &floor),
        None => {
            let text = match (app.usual_task(), app.is_busy()) {
                (None, _) => "It needs at least two triples with a ratio, and so at least four classes.",
                (Some(_), true) => "It is being measured, on Gaussian clouds and on this layer with shuffled labels.",
                (Some(_), false) => "It has not been measured yet.",
            };
            view! { <p class="hint">{text}</p> }.into_any()
        }
    };
    let task = move || app.floor_task(app.reading(|reading| reading.layers.clone()));
    let show = |answer: Answer| match answer.floor.clone() {
        Some(floor) => Some((titled::layers_against_floor(&floor).map(plot), floor_numbers(answer, &floor)).into_any()),
        None => (!answer.layers.is_empty()).then(|| table(null_floor::table(&answer.layers, None), None)),
    };
    let has_others = move || app.reading(|reading| reading.layers.len() > 1) && task().is_some();
    let body = move || {
        view! {
            <div class="part-body" data-floor="layer">{of_this_layer}</div>
            <Show when=has_others>
                <div class="part-body" data-floor="all">
                    {on_request(app, "Scan all layers against the floor", task, show)}
                </div>
            </Show>
        }
    };
    let has_scan = move || app.results.report.read().as_ref().is_some_and(|report| report.error.is_none());
    view! { <Show when=has_scan>{section("The null floor", body())}</Show> }.into_any()
}

fn floor_numbers(answer: Answer, floor: &NullFloor) -> AnyView {
    let numbers = table(null_floor::table(&answer.layers, Some(floor)), None);
    (view! { <p data-p=floor.p>{null_floor::sentence(floor)}</p> }, numbers).into_any()
}

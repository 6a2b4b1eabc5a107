//! The Controller view: where the network simplifies its data, and where its capacity should go.

mod rules;
mod settings;

pub use rules::rule_fields;
pub use settings::ControllerSettingsForm;

use super::controls::{folded, names, section, select};
use super::headline::{self, Headline};
use super::notes::{Part, caveat_list, notes_of_parts};
use super::table::{Choosing, table, table_section};
use super::{export::plot, lacking::Lacking, plot::Plot};
use crate::state::App;
use eulerscope_report::{Titled, controller, grouped, training::checkpoints};
use eulerscope_types::{Advice, ControllerCheck, ControllerReport, Tab, counted, name_of};
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn Controller(app: App) -> impl IntoView {
    view! {
        <Show when=move || app.has_input() fallback=move || view! { <Lacking app tab=Tab::Controller /> }>
            {findings(app)}
        </Show>
    }
}

fn findings(app: App) -> AnyView {
    let answer = move || app.answers.get(app.usual_task());
    let report = Memo::new(move |_| answer().controller);
    // While checkpoints arrive only the trajectory follows them: drawing each in full would hold up the page.
    let shown = Memo::new(move |_| {
        let is_arriving = app.is_busy() && !answer().finished;
        report.read().shown(app.controller.read().checkpoint.as_deref()).filter(|_| !is_arriving).cloned()
    });
    let choosing = Choosing {
        current: Signal::derive(move || Some(vec![controller::checkpoint_name(shown.read().as_ref()?).into()])),
        choose: Callback::new(move |mut names: Vec<String>| app.controller.write().checkpoint = names.pop()),
    };

    let all = Memo::new(move |_| {
        Vec::from_iter(report.read().checks.iter().map(|check| controller::checkpoint_name(check).into()))
    });
    let picker = move || {
        let (current, all) = (move || choosing.current.get()?.pop(), all.get());
        (all.len() > 1).then(|| select("Checkpoint", names(all), current, move |name| choosing.choose.run(vec![name])))
    };
    let size = move || {
        let shown = shown.read();
        let Advice { measured, points, .. } = shown.as_ref()?.advice.as_ref()?;
        Some(format!("{} × {} points", counted(measured.len(), "layer"), grouped(*points as u64)))
    };
    let text = move || match (&*shown.read(), app.reading(|reading| checkpoints(&reading.layers).len())) {
        (Some(check), _) if answer().finished => controller::finding(check),
        _ if app.failure.read().is_some() => "Nothing could be measured.".into(),
        (_, 1) if app.is_busy() => "Measuring the layers.".into(),
        (_, 1) => "Stopped before the last layer.".into(),
        (_, all) => headline::of_parts(app, [report.read().checks.len(), all], "checkpoints"),
    };
    let notes = move || notes_of_parts(app, &report.read().checks.iter().map(part).collect::<Vec<_>>());
    let of_shown = move |show: fn(&Advice, &[String]) -> AnyView| {
        move || shown.read().as_ref().and_then(|check| Some(show(check.advice.as_ref()?, &check.layers)))
    };
    view! {
        <div class="view-heading">{picker} <span class="hint">{size}</span></div>
        <Headline app text />
        {notes}
        {of_shown(decision)}
        {move || trajectory(&report.read(), choosing)}
        {of_shown(details)}
    }
    .into_any()
}

fn part(check: &ControllerCheck) -> Part<'_> {
    Part {
        name: controller::checkpoint_name(check).into(),
        layer: None,
        error: check.error.as_ref(),
        notes: &check.notes,
    }
}

fn decision(advice: &Advice, names: &[String]) -> AnyView {
    let Advice { simplification, decision, budget, .. } = advice;
    let plan = Some(controller::plan_table(advice, names)).filter(|plan| !plan.rows.is_empty());
    view! {
        <p class="heuristic hint">{controller::HEURISTIC}</p>
        <div class="figures lead-figures">{controller::measured_figures(simplification, names).map(plot)}</div>
        <section class="part decision" data-action=name_of(decision.action) data-com=simplification.com.to_string()>
            <h3>"The decision"</h3>
            <dl>
                <dt>"What"</dt>
                <dd>{controller::decision_sentence(decision, names)}</dd>
                <dt>"Why"</dt>
                <dd>{controller::reason_sentence(decision, simplification, names)}</dd>
                <dt>"Cost"</dt>
                <dd>{controller::cost_sentence(decision, *budget)}</dd>
            </dl>
            {plan.map(|plan| table(plan, None))}
            {caveat_list(controller::caveats(advice, names))}
        </section>
    }
    .into_any()
}

fn trajectory(report: &ControllerReport, choosing: Choosing) -> Option<AnyView> {
    let Titled { title, caption, figure } = controller::trajectory(report)?;
    let body = view! {
        <p>{controller::trajectory_sentence(report)}</p>
        <div class="figures">
            <Plot figure title caption choose=choosing.choose />
        </div>
        {table(controller::trajectory_table(report), Some(choosing))}
    };
    Some(section("Through training", body))
}

fn details(advice: &Advice, names: &[String]) -> AnyView {
    let kept = Arc::new((advice.clone(), names.to_vec()));
    let numbers = |summary: &'static str, numbers: fn(&Advice, &[String]) -> _| {
        let kept = kept.clone();
        folded(summary, move || table(numbers(&kept.0, &kept.1), None))
    };
    let stability = controller::stability(advice, names).map(|figure| {
        let body = view! {
            <p data-stability>{controller::stability_sentence(advice, names)}</p>
            <div class="figures">{plot(figure)}</div>
            {numbers("The resamples' numbers", controller::resample_table)}
        };
        section("How stable it is", body)
    });
    let sweeps = view! {
        <div class="figures">{controller::sweeps(advice, names).map(plot)}</div>
        {numbers("The sweep's numbers", controller::sweep_table)}
    };
    let layers = table_section(controller::layer_table(&advice.simplification, names), None);
    (stability, section("The threshold sweep", sweeps), layers).into_any()
}

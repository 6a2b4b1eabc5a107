//! A finished study.

use crate::state::App;
use crate::views::controls::{names, section, select};
use crate::views::export::plot;
use crate::views::notes::{caveat_list, notice};
use crate::views::plot::Plot;
use crate::views::table::{Choosing, table, table_section};
use eulerscope_report::{Titled, headline, study};
use eulerscope_types::StudyReport;
use leptos::prelude::*;
use std::sync::Arc;

type Report = StoredValue<Arc<StudyReport>>;

fn sentence(class: &'static str, text: String) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

fn side_by_side(parts: Vec<AnyView>) -> AnyView {
    view! { <div class="figures">{parts}</div> }.into_any()
}

pub fn view(app: App, found: Arc<StudyReport>, unmatched: AnyView) -> AnyView {
    let (report, state) = (StoredValue::new(found.clone()), app.models.state);
    let current = Memo::new(move |_| {
        study::chosen_case(&report.read_value(), &state.read())
            .map(|(contrast, layer)| vec![contrast.name(), layer.name.clone()])
    });
    let choose = Callback::new(move |mut case: Vec<String>| {
        state.update(|state| (state.layer, state.contrast) = (case.pop(), case.pop()));
    });
    let figure = |Titled { title, caption, figure }| view! { <Plot figure title caption choose /> }.into_any();
    let mut parts = vec![
        sentence("hint", study::extent(&found)),
        sentence("finding", headline(&study::finding(&found), &found.settings)),
        unmatched,
    ];
    parts.extend(
        [found.notes.clone(), study::limits(&found)].concat().into_iter().map(|note| notice(app, note, Vec::new())),
    );
    parts.push(side_by_side(study::effect_figures(&found).into_iter().map(figure).collect()));
    parts.extend(table_section(study::contrast_table(&found), Some(Choosing { current: current.into(), choose })));
    parts.extend(table_section(study::score_table(&found), None));
    parts.push((move || current.get().and_then(|_| untrack(|| case(app, report)))).into_any());
    parts.extend((!found.predictions.is_empty()).then(|| section("Predicting a score", prediction(app, report))));
    parts.extend(table_section(study::model_table(&found), None));
    parts.push(caveat_list(study::CAVEATS));
    parts.into_any()
}

/// The chosen contrast in the chosen layer.
fn case(app: App, report: Report) -> Option<AnyView> {
    let report = report.read_value();
    let case @ (contrast, layer) = study::chosen_case(&report, &app.models.state.read())?;
    let pairs = study::pairs_figure(case).map(plot).into_iter().chain([table(study::pair_table(case), None)]);
    let mut parts = vec![sentence("lesser-finding", study::contrast_finding(case)), side_by_side(pairs.collect())];
    parts.extend(table_section(study::match_table(case), None));
    Some(section(format!("{}, in {}", contrast.name(), layer.name), parts))
}

fn prediction(app: App, report: Report) -> Vec<AnyView> {
    let state = app.models.state;
    let chosen = Memo::new(move |_| study::chosen_score(&report.read_value(), &state.read()).cloned());
    let fit = Memo::new(move |_| study::chosen_fit(chosen.read().as_ref()?, &state.read()).cloned());
    let scores = names(report.read_value().predictions.iter().map(|found| found.score.clone()));
    let score = move || Some(chosen.read().as_ref()?.score.clone());
    let choosing = Choosing {
        current: Signal::derive(move || Some(vec![fit.try_get()??.name()])),
        choose: Callback::new(move |mut name: Vec<String>| state.write().predictor = name.pop()),
    };
    let finding = move || Some(sentence("lesser-finding", study::prediction_finding(chosen.read().as_ref()?)));
    let figure = move || Some(plot(study::prediction_figure(chosen.read().as_ref()?, fit.read().as_ref()?)));
    let fits = move || Some(table(study::fit_table(chosen.read().as_ref()?), Some(choosing)));
    vec![
        select("Score", scores, score, move |score| state.write().score = Some(score)),
        finding.into_any(),
        side_by_side(vec![figure.into_any(), fits.into_any()]),
    ]
}

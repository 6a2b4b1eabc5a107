//! The lesson on false alarms.

use super::knobs::counts;
use super::stage::{Parts, Stage, finding, live_plot};
use crate::views::table::table;
use eulerscope_report::learn::calibration;
use eulerscope_types::{LESSON_RUNS, LearnState};
use leptos::prelude::*;

pub fn lesson(stage: Stage) -> Parts {
    let (state, findings) = (stage.work.state, stage.work.findings);
    let runs = Memo::new(move |_| findings.redraws(&state.read()));
    let get = |state: &LearnState| state.runs() as f64;
    let planned = stage.form.slider("Runs", counts(LESSON_RUNS, 100), get, |state, to| state.runs = Some(to as usize));
    let pause = view! {
        <button
            disabled=move || runs.read().len() == state.read().runs()
            on:click=move |_| findings.paused.update(|paused| *paused = !*paused)
        >
            {move || if findings.paused.get() { "Resume" } else { "Pause" }}
        </button>
    };
    let sentence = move || (!runs.read().is_empty()).then(|| calibration::finding(&state.read().toy(), &runs.read()));
    let histogram = move || Some(calibration::histogram(&runs.read(), state.read().runs()));
    let rejections = move || Some(calibration::rejections_figure(&runs.read()));
    Parts {
        text: &[
            "Can p be trusted? With a gap of 0, both classes come from one distribution, so every certificate is a \
             false alarm. Each run draws new points and does the whole test.",
            "A *calibrated* test then gives all p-values equally often: the histogram is flat, and about 5% of the \
             runs fall at or under 0.05, whatever the shape. Open a gap, and small p-values pile up.",
        ],
        controls: vec![stage.shape(), stage.gap(), stage.points(), planned, pause.into_any()],
        finding: finding(Signal::derive(sentence)),
        figures: vec![
            live_plot(
                ("The p-values", "By chance, about one flat bar in twenty ends outside the band."),
                None,
                Box::new(histogram),
            ),
            live_plot(
                ("Rejections at each level", "Without a gap, both tails should follow the diagonal."),
                None,
                Box::new(rejections),
            ),
        ],
        below: vec![(move || table(calibration::table(&runs.read()), None)).into_any()],
    }
}

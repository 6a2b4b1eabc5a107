//! The lesson on Betti numbers and their centre of mass.

use super::knobs::counts;
use super::stage::{Parts, Stage};
use crate::views::table::table;
use eulerscope_report::controller::{complexity_figure, drops_figure, layer_table};
use eulerscope_report::learn::network::{self, layer_names, snapshot};
use eulerscope_types::{LESSON_RADII, LearnState, STEPS_BETWEEN_SNAPSHOTS, TOY_LAYERS, TOY_TRAINING};
use leptos::prelude::*;

pub fn lesson(stage: Stage) -> Parts {
    let (form, snapshots) = (stage.form, counts(TOY_TRAINING, STEPS_BETWEEN_SNAPSHOTS));
    let layers =
        move || stage.read(|study, state| Some(layer_table(&snapshot(study, state)?.simplification, &layer_names())));
    let layers = Memo::new(move |_| layers());
    Parts {
        text: &[
            "A small network learns two classes; one of its inputs is mere noise. In each layer, join every point to those \
             of its 15 nearest that lie within η times the median distance. The *Betti numbers* count the graph's pieces, β₀, and \
             the loops that its triangles leave open, β₁. Their means over all η give the layer's complexity, B = β₀ + β₁/4.",
            "A layer that sets a new low of B has simplified the data. *COM*, the centre of mass of those drops, says \
             how deep that happens. If that is earlier than a *target* depth, the Controller tab suggests more units \
             for the layer of the largest drop: a heuristic, and no certificate.",
        ],
        controls: vec![
            stage.shape(),
            form.slider(
                "Layer",
                counts(TOY_LAYERS, 1),
                |state| state.layer as f64,
                |state, to| state.layer = to as usize,
            ),
            form.slider("Threshold η", (LESSON_RADII, 0.01), LearnState::radius, |state, to| state.radius = Some(to)),
            form.slider(
                "Steps trained",
                snapshots,
                |state| state.trained() as f64,
                |state, to| state.trained = Some(to as usize),
            ),
            stage.spread(),
        ],
        finding: stage.finding(network::finding),
        figures: vec![
            stage.plot(
                (
                    "The layer's graph",
                    "On its two principal axes; the distances count every feature alike. Layer 0 is the input.",
                ),
                None,
                network::graph_figure,
            ),
            stage.plot(("Complexity by layer", "Only a new low counts as a drop."), None, |study, state| {
                Some(complexity_figure(&snapshot(study, state)?.simplification, &layer_names()))
            }),
            stage.plot(("The drops and COM", "COM is where the bars would balance."), None, |study, state| {
                Some(drops_figure(&snapshot(study, state)?.simplification, &layer_names()))
            }),
        ],
        below: vec![(move || layers.get().map(|layers| table(layers, None))).into_any()],
    }
}

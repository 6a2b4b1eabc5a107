//! A view without its input: what to drop, and a sample.

use super::{controls::FilePicker, welcome::sample_button};
use crate::changes::Change;
use crate::samples::{CREDIT, RESNET, SIX_LAYERS, TRAINING_RUN};
use crate::state::App;
use eulerscope_types::Tab;
use leptos::prelude::*;

#[component]
pub fn Lacking(app: App, tab: Tab) -> impl IntoView {
    let (need, advice, sample) = match tab {
        Tab::Depth => (
            "Drop two or more layers to see where the classes part.",
            "They hold the same labelled examples in the same order, as the arrays of one file or one file each.",
            &RESNET,
        ),
        Tab::Training => (
            "Drop one file for each checkpoint to see when the classes part.",
            "Name them like epoch_1.npz and epoch_2.npz, and drop them together. Each holds the same layers for the \
             same examples, in the same order.",
            &TRAINING_RUN,
        ),
        Tab::Controller => (
            "Drop a network's layers to see where its capacity should go.",
            "Two or more, in the order of depth and best with the input first, from an MLP, a CNN or a transformer. \
             Labels are not needed. One file for each checkpoint gives the course of training. If one array holds \
             all the layers, set its layout to a stack.",
            &SIX_LAYERS,
        ),
        _ => (
            "Drop a layer with three or more classes to see whether any triple matters.",
            "Each triple's overlap is set against that of its strongest pair.",
            &RESNET,
        ),
    };
    view! {
        <section class="lacking">
            <p class="finding">{need}</p>
            <p>{advice}</p>
            <div class="buttons">
                <FilePicker app label="Choose files" change=Change::Drop />
                <Show when=move || app.has_data() && tab != Tab::Triples>
                    <FilePicker app label="Add to what is loaded" change=Change::Add />
                </Show>
            </div>
            <h3>"Or try a sample"</h3>
            {sample_button(app, sample, tab)}
            <p class="hint">{CREDIT}</p>
        </section>
    }
}

//! The empty page, and the samples.

use super::controls::{FilePicker, folded};
use crate::changes::Change;
use crate::files;
use crate::samples::{CREDIT, SAMPLES, Sample};
use crate::state::App;
use eulerscope_types::Tab;
use leptos::prelude::*;

const SAVING: &str = "Take 200 or more examples of each class that the network was not trained on, in the same order for \
                      every layer and checkpoint. Save a row for each, and a file for each checkpoint.";
const SAVING_CODE: &str = "np.savez(\"epoch_1.npz\", fc1=fc1, fc2=fc2, labels=labels)\n\n\
                           # or, in PyTorch, with the eulerscope package\n\
                           from eulerscope.torch import capture\n\
                           capture(model, held_out_loader).save(\"epoch_1.npz\")";

#[component]
pub fn Welcome(app: App) -> impl IntoView {
    view! {
        <section class="welcome">
            <h2>"Which classes does your network pull apart?"</h2>
            <p class="lead">
                "Eulerscope measures how much each pair of classes overlaps in a layer's activations. It compares \
                 that with what random labels would give, and certifies which pairs are separated, in which layer \
                 and from which epoch. The Learn tab shows how."
            </p>
            <div class="drop-zone">
                <p class="drop-title">"Drop activations and labels here"</p>
                <p>"NumPy, safetensors, PyTorch, Parquet or CSV: one file, several, or a folder."</p>
                <FilePicker app label="Choose files" change=Change::Drop />
                <p>"Files are read in this browser and never leave it."</p>
            </div>
            {folded("How to save activations", || view! { <p>{SAVING}</p> <pre>{SAVING_CODE}</pre> }.into_any())}
            <h3>"Or try a sample"</h3>
            <Samples app />
        </section>
    }
}

pub fn sample_button(app: App, sample: &'static Sample, opens_in: Tab) -> impl IntoView {
    let open = move |_| {
        app.drop_when_ready(files::fetched(sample.files));
        app.show(opens_in);
    };
    view! {
        <button class="sample" on:click=open>
            <strong>{sample.title}</strong>
            <span>{sample.description}</span>
        </button>
    }
}

#[component]
pub fn Samples(app: App) -> impl IntoView {
    view! {
        <div class="samples">{SAMPLES.iter().map(|sample| sample_button(app, sample, sample.tab)).collect_view()}</div>
        <p class="hint">{CREDIT}</p>
        <super::link::WebAddress app />
    }
}

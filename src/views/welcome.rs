//! The empty page, and the samples.

use super::controls::FilePicker;
use crate::changes::Change;
use crate::files;
use crate::samples::{CREDIT, SAMPLES, Sample};
use crate::state::App;
use leptos::prelude::*;

#[component]
pub fn Welcome(app: App) -> impl IntoView {
    view! {
        <section class="welcome">
            <h2>"Which classes does your network pull apart?"</h2>
            <p class="lead">
                "Eulerscope measures how much each pair of classes overlaps in a layer's activations. It compares \
                 that with what random labels would give, and certifies the pairs that are separated."
            </p>
            <div class="drop-zone">
                <p class="drop-title">"Drop activations and labels here"</p>
                <p>"NumPy, safetensors, PyTorch, Parquet or CSV: one file, several, or a folder."</p>
                <FilePicker app label="Choose files" change=Change::Drop />
                <p>"Files are read in this browser and never leave it."</p>
            </div>
            <h3>"Or try a sample"</h3>
            <Samples app />
        </section>
    }
}

#[component]
pub fn Samples(app: App) -> impl IntoView {
    let button = |sample: &'static Sample| {
        view! {
            <button class="sample" on:click=move |_| app.drop_when_ready(files::fetched(sample.file))>
                <strong>{sample.title}</strong>
                <span>{sample.description}</span>
            </button>
        }
    };
    view! {
        <div class="samples">{SAMPLES.iter().map(button).collect_view()}</div>
        <p class="hint">{CREDIT}</p>
    }
}

//! The empty page, and the samples.

use super::controls::FilePicker;
use crate::changes::Change;
use crate::files;
use crate::samples::{CREDIT, SAMPLES, Sample};
use crate::state::App;
use eulerscope_types::Tab;
use leptos::prelude::*;

#[component]
pub fn Welcome(app: App) -> impl IntoView {
    view! {
        <section class="welcome">
            <h2>"Which classes does your network pull apart?"</h2>
            <p class="lead">
                "Eulerscope measures how much each pair of classes overlaps in a layer's activations. It compares \
                 that with what random labels would give, and certifies which pairs are separated, in which layer \
                 and from which epoch."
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

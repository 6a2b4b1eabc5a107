//! The one-click samples in `www/samples`.

use eulerscope_types::Tab;

pub struct Sample {
    pub files: &'static [&'static str],
    pub title: &'static str,
    pub description: &'static str,
    /// The view in which the list of samples opens it.
    pub tab: Tab,
}

const PIXELS: Sample = Sample {
    files: &["mnist_pixels.npz"],
    title: "MNIST pixels",
    description: "Ten handwritten digits, before any network has seen them.",
    tab: Tab::Pairs,
};
pub const RESNET: Sample = Sample {
    files: &["resnet18.npz"],
    title: "ResNet-18",
    description: "Five pooled stages of an ImageNet network, on 2,000 MNIST test images.",
    tab: Tab::Pairs,
};
pub const TRAINING_RUN: Sample = Sample {
    files: &["mlp_run/epoch_0.npz", "mlp_run/epoch_1.npz", "mlp_run/epoch_2.npz", "mlp_run/epoch_10.npz"],
    title: "An MLP in training",
    description: "Three layers at epochs 0, 1, 2 and 10, on 8,000 MNIST test images.",
    tab: Tab::Training,
};
pub const SIX_LAYERS: Sample = Sample {
    files: &["mlp_six_layers.npz"],
    title: "A six-layer MLP",
    description: "The input and six layers of a trained network, on 512 MNIST test images.",
    tab: Tab::Controller,
};
/// A study, which only the Models view opens.
pub const SWEEP: Sample = Sample {
    files: &[
        "sweep/models.csv",
        "sweep/w32_d0_s0_0.eulerscope",
        "sweep/w32_d0_s0_1.eulerscope",
        "sweep/w32_d0_s0_2.eulerscope",
        "sweep/w32_d0_s2_0.eulerscope",
        "sweep/w32_d0_s2_1.eulerscope",
        "sweep/w32_d0_s2_2.eulerscope",
        "sweep/w32_d1_s0_0.eulerscope",
        "sweep/w32_d1_s0_1.eulerscope",
        "sweep/w32_d1_s0_2.eulerscope",
        "sweep/w32_d1_s2_0.eulerscope",
        "sweep/w32_d1_s2_1.eulerscope",
        "sweep/w32_d1_s2_2.eulerscope",
        "sweep/w128_d0_s0_0.eulerscope",
        "sweep/w128_d0_s0_1.eulerscope",
        "sweep/w128_d0_s0_2.eulerscope",
        "sweep/w128_d0_s2_0.eulerscope",
        "sweep/w128_d0_s2_1.eulerscope",
        "sweep/w128_d0_s2_2.eulerscope",
        "sweep/w128_d1_s0_0.eulerscope",
        "sweep/w128_d1_s0_1.eulerscope",
        "sweep/w128_d1_s0_2.eulerscope",
        "sweep/w128_d1_s2_0.eulerscope",
        "sweep/w128_d1_s2_1.eulerscope",
        "sweep/w128_d1_s2_2.eulerscope",
    ],
    title: "24 MLPs on MNIST",
    description: "Two widths, with and without weight decay, with and without shifted images, on three seeds. Six of the digits.",
    tab: Tab::Models,
};
pub const SAMPLES: [Sample; 4] = [PIXELS, RESNET, TRAINING_RUN, SIX_LAYERS];

pub const CREDIT: &str = "MNIST is by LeCun, Cortes and Burges (CC BY-SA 3.0). ResNet-18 is timm's resnet18.a1_in1k.";

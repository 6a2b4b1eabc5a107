//! The one-click samples in `www/samples`.

pub struct Sample {
    pub file: &'static str,
    pub title: &'static str,
    pub description: &'static str,
}

pub const SAMPLES: [Sample; 2] = [
    Sample {
        file: "mnist_pixels.npz",
        title: "MNIST pixels",
        description: "Ten handwritten digits, before any network has seen them.",
    },
    Sample {
        file: "resnet18.npz",
        title: "ResNet-18",
        description: "Five pooled stages of an ImageNet network, on 2,000 MNIST test images.",
    },
];

pub const CREDIT: &str = "MNIST is by LeCun, Cortes and Burges (CC BY-SA 3.0). The network is timm's resnet18.a1_in1k.";

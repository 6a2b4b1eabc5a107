//! A classifier of ReLU layers and residual blocks, and its training step.

use crate::dense::{Dense, Gradient};
use crate::matrix::{Matrix, add};
use crate::{Penalty, loss};
use eulerscope_core::random::Stream;
use eulerscope_types::LabLayer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Training {
    /// Adam's step size.
    pub rate: f32,
    /// Decoupled, as in AdamW.
    pub weight_decay: f32,
    pub penalty: Penalty,
}

impl Default for Training {
    fn default() -> Self {
        Self { rate: 1e-3, weight_decay: 0.0, penalty: Penalty::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The first is never a block.
    pub(crate) layers: Vec<Layer>,
    pub(crate) head: Dense,
}

/// x ↦ relu(units x), or as a residual block, x ↦ x + back relu(units x).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub name: String,
    pub units: Dense,
    pub back: Option<Dense>,
}

/// What a layer made of a batch.
struct Pass {
    output: Matrix,
    /// A block's own units.
    inner: Option<Matrix>,
}

impl Layer {
    fn pass(&self, inputs: &Matrix) -> Pass {
        let mut units = self.units.apply(inputs);
        units.values_mut().iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
        let Some(back) = &self.back else { return Pass { output: units, inner: None } };
        let mut output = back.apply(&units);
        add(output.values_mut(), inputs.values());
        Pass { output, inner: Some(units) }
    }
}

impl Network {
    /// Hidden layers of these widths, named `layer_1` and so on, under a linear head.
    ///
    /// # Panics
    /// Without a layer, or if any size is 0.
    pub fn new(features: usize, widths: &[usize], classes: usize, seed: u32) -> Self {
        let (mut stream, mut inputs) = (Stream::new(seed, "weights", &[]), features);
        let layer = |(&width, number): (&usize, usize)| {
            let units = Dense::random(std::mem::replace(&mut inputs, width), width, &mut stream);
            Layer { name: format!("layer_{number}"), units, back: None }
        };
        let layers: Vec<_> = widths.iter().zip(1..).map(layer).collect();
        assert!(!layers.is_empty(), "a network has a hidden layer");
        Self { layers, head: Dense::random(inputs, classes, &mut stream) }
    }

    /// A new network in the [`Self::shape`] of another.
    pub(crate) fn shaped(features: usize, shape: &[LabLayer], classes: usize, seed: u32) -> Self {
        let widths: Vec<usize> = shape.iter().filter(|layer| !layer.is_block).map(|layer| layer.units).collect();
        let (mut network, mut stream) = (Self::new(features, &widths, classes, seed), Stream::new(seed, "blocks", &[]));
        for (place, block) in shape.iter().enumerate().filter(|(_, layer)| layer.is_block) {
            network.insert(place - 1, block.units, &mut stream);
        }
        network
    }

    pub(crate) fn shape(&self) -> Vec<LabLayer> {
        let described = |Layer { name, units, back }: &Layer| LabLayer {
            name: name.clone(),
            units: units.outputs(),
            is_block: back.is_some(),
        };
        self.layers.iter().map(described).collect()
    }

    /// The width of a hidden layer's output, which for a block is not its number of units.
    pub(crate) fn outputs(&self, place: usize) -> usize {
        self.layers[place].back.as_ref().unwrap_or(&self.layers[place].units).outputs()
    }

    /// Of the hidden layers. A layer keeps its name whatever is inserted before it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().map(|layer| layer.name.as_str())
    }

    pub fn parameters(&self) -> usize {
        self.maps().map(|map| (map.inputs() + 1) * map.outputs()).sum()
    }

    /// The output of each hidden layer, with a row for each row of `inputs`.
    pub fn activations(&self, inputs: &Matrix) -> Vec<Matrix> {
        self.passes(inputs).into_iter().map(|pass| pass.output).collect()
    }

    pub fn last_activations(&self, inputs: &Matrix) -> Matrix {
        self.layers[1..].iter().fold(self.layers[0].pass(inputs).output, |inputs, layer| layer.pass(&inputs).output)
    }

    /// The logits.
    pub fn scores(&self, inputs: &Matrix) -> Matrix {
        self.head.apply(&self.last_activations(inputs))
    }

    /// How many rows it labels rightly.
    pub fn hits(&self, inputs: &Matrix, labels: &[u32]) -> usize {
        loss::hits(&self.scores(inputs), labels)
    }

    /// One step of Adam on a batch. Returns the loss before it, penalty included.
    pub fn train(&mut self, inputs: &Matrix, labels: &[u32], training: &Training) -> f32 {
        let (loss, gradients) = self.gradients(inputs, labels, training.penalty);
        self.maps_mut().zip(&gradients).for_each(|(map, gradient)| map.descend(gradient, training));
        loss
    }

    /// The loss, and its gradient for each of [`Self::maps`].
    pub(crate) fn gradients(&self, inputs: &Matrix, labels: &[u32], penalty: Penalty) -> (f32, Vec<Gradient>) {
        let passes = self.passes(inputs);
        let last = &passes[passes.len() - 1].output;
        let mut scores = self.head.apply(last);
        let mut loss = loss::cross_entropy(&mut scores, labels);
        let (mut gradients, mut slopes) = (vec![Gradient::new(last, &scores)], self.head.pull_back(&scores));
        loss += penalty.apply(last, labels, &mut slopes);
        for (place, (layer, Pass { output, inner })) in self.layers.iter().zip(&passes).enumerate().rev() {
            let skipped = layer.back.as_ref().zip(inner.as_ref()).map(|(back, inner)| {
                gradients.push(Gradient::new(inner, &slopes));
                let inner_slopes = back.pull_back(&slopes);
                std::mem::replace(&mut slopes, inner_slopes)
            });
            for (slope, &unit) in slopes.values_mut().iter_mut().zip(inner.as_ref().unwrap_or(output).values()) {
                *slope = if unit > 0.0 { *slope } else { 0.0 };
            }
            gradients.push(Gradient::new(if place == 0 { inputs } else { &passes[place - 1].output }, &slopes));
            // The data needs no gradient, which would be the largest product of all.
            if place > 0 {
                slopes = layer.units.pull_back(&slopes);
                skipped.iter().for_each(|skipped| add(slopes.values_mut(), skipped.values()));
            }
        }
        gradients.reverse();
        (loss, gradients)
    }

    fn passes(&self, inputs: &Matrix) -> Vec<Pass> {
        let mut passes: Vec<Pass> = Vec::new();
        for layer in &self.layers {
            passes.push(layer.pass(passes.last().map_or(inputs, |pass| &pass.output)));
        }
        passes
    }

    /// From the input to the head.
    pub(crate) fn maps(&self) -> impl Iterator<Item = &Dense> {
        self.layers.iter().flat_map(|layer| [&layer.units].into_iter().chain(&layer.back)).chain([&self.head])
    }

    pub(crate) fn maps_mut(&mut self) -> impl Iterator<Item = &mut Dense> {
        let hidden = self.layers.iter_mut().flat_map(|layer| [&mut layer.units].into_iter().chain(&mut layer.back));
        hidden.chain([&mut self.head])
    }
}

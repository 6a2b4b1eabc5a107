//! An affine map, with Adam's state for each of its numbers.

use crate::Training;
use crate::matrix::{Matrix, add};
use eulerscope_core::random::Stream;

const DECAYS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
/// The moments of a dead unit, and decayed weights, would sink into the subnormal numbers, on which processors are
/// many times slower. Below this they are 0, which is far under what `EPSILON` lets count.
const NEGLIGIBLE: f32 = 1e-25;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    pub values: Matrix,
    /// The running means of the gradient, and of its square.
    pub moments: [Matrix; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    /// A row for each input, and a column for each output.
    pub weights: Parameters,
    pub biases: Parameters,
    /// `DECAYS` to the power of the steps taken, which for an inserted map are fewer than the network's.
    decayed: [f32; 2],
}

pub struct Gradient {
    pub weights: Matrix,
    pub biases: Matrix,
}

impl Parameters {
    fn new(values: Matrix) -> Self {
        let zeros = Matrix::zeros(values.rows().len(), values.columns());
        Self { values, moments: [zeros.clone(), zeros] }
    }

    fn select(&mut self, rows: &[usize], columns: &[usize]) {
        for matrix in self.moments.iter_mut().chain([&mut self.values]) {
            *matrix = matrix.select(rows, columns);
        }
    }

    /// One step of AdamW.
    fn descend(&mut self, gradient: &Matrix, decayed: [f32; 2], training: &Training) {
        let flushed = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
        let (rate, unbias) = (training.rate / (1.0 - decayed[0]), 1.0 / (1.0 - decayed[1]));
        let kept = 1.0 - training.rate * training.weight_decay;
        let [means, squares] = self.moments.each_mut().map(Matrix::values_mut);
        let state = self.values.values_mut().iter_mut().zip(means).zip(squares);
        for (((value, mean), square), &slope) in state.zip(gradient.values()) {
            *mean = flushed(DECAYS[0] * *mean + (1.0 - DECAYS[0]) * slope);
            *square = flushed(DECAYS[1] * *square + (1.0 - DECAYS[1]) * slope * slope);
            *value = flushed(kept * *value - rate * *mean / ((*square * unbias).sqrt() + EPSILON));
        }
    }
}

impl Dense {
    pub fn of(weights: Matrix) -> Self {
        let biases = Parameters::new(Matrix::zeros(1, weights.columns()));
        Self { weights: Parameters::new(weights), biases, decayed: [1.0; 2] }
    }

    /// He's start, which keeps the size of a signal through any number of ReLUs.
    pub fn random(inputs: usize, outputs: usize, stream: &mut Stream) -> Self {
        let deviation = (2.0 / inputs as f64).sqrt();
        Self::of(Matrix::new(outputs, (0..inputs * outputs).map(|_| (deviation * stream.normal()) as f32).collect()))
    }

    pub fn inputs(&self) -> usize {
        self.weights.values.rows().len()
    }

    pub fn outputs(&self) -> usize {
        self.weights.values.columns()
    }

    pub fn apply(&self, inputs: &Matrix) -> Matrix {
        let mut outputs = Matrix::new(self.outputs(), self.biases.values.values().repeat(inputs.rows().len()));
        outputs.add_product(inputs.plain(), self.weights.values.plain());
        outputs
    }

    /// From the loss's gradient at the outputs, that at the inputs.
    pub fn pull_back(&self, slopes: &Matrix) -> Matrix {
        Matrix::product(slopes.plain(), self.weights.values.transposed())
    }

    pub fn descend(&mut self, gradient: &Gradient, training: &Training) {
        self.decayed = [0, 1].map(|moment| self.decayed[moment] * DECAYS[moment]);
        self.weights.descend(&gradient.weights, self.decayed, training);
        self.biases.descend(&gradient.biases, self.decayed, training);
    }

    /// Keeps these outputs, each with its optimizer state. They may repeat.
    pub fn select_outputs(&mut self, outputs: &[usize]) {
        self.weights.select(&Vec::from_iter(0..self.inputs()), outputs);
        self.biases.select(&[0], outputs);
    }

    pub fn select_inputs(&mut self, inputs: &[usize]) {
        self.weights.select(inputs, &Vec::from_iter(0..self.outputs()));
    }
}

impl Gradient {
    /// Of the map that took `inputs`, given the loss's gradient at its outputs.
    pub fn new(inputs: &Matrix, slopes: &Matrix) -> Self {
        let mut biases = Matrix::zeros(1, slopes.columns());
        slopes.rows().for_each(|row| add(biases.values_mut(), row));
        Self { weights: Matrix::product(inputs.transposed(), slopes.plain()), biases }
    }
}

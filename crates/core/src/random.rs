//! Named random streams.
//!
//! A seed must give the same draws in every release and on every machine. Only ChaCha's raw words are promised
//! to do so, hence the draws are made from them here and not by `rand`.

use nalgebra::ComplexField;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

pub struct Stream(ChaCha8Rng);

impl Stream {
    /// Streams that differ in seed, purpose or any name are independent.
    pub fn new(seed: u32, purpose: &str, names: &[&str]) -> Self {
        let mut key = Sha256::new_with_prefix(seed.to_le_bytes());
        for part in [purpose].iter().chain(names) {
            key.update((part.len() as u64).to_le_bytes());
            key.update(part);
        }
        Self(ChaCha8Rng::from_seed(key.finalize().into()))
    }

    /// Uniform on `0..bound`, to within `bound` parts in 2⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Uniform on [0, 1).
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Standard normal, by Box and Muller. `ComplexField` gives the same bits on every platform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * ComplexField::ln(1.0 - self.unit())).sqrt();
        radius * ComplexField::cos(std::f64::consts::TAU * self.unit())
    }

    /// Puts a uniform sample of `count` items first. A smaller count gives a prefix of the same sample.
    pub fn draw_to_front<T>(&mut self, items: &mut [T], count: usize) {
        for place in 0..count.min(items.len()) {
            items.swap(place, place + self.below(items.len() - place));
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.draw_to_front(items, items.len());
    }
}

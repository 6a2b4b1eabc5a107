//! Labelled examples, and batches of them.

use crate::Matrix;
use eulerscope_core::random::Stream;

/// Rows that pass through a network together, outside training.
const ROWS_AT_ONCE: usize = 256;

/// The examples, row after row.
pub enum Values {
    /// Taken as shares of 255.
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
}

pub struct Data {
    pub values: Values,
    pub features: usize,
    /// Height and width, where each row is an image.
    pub image: Option<[usize; 2]>,
    pub classes: Vec<String>,
    pub labels: Vec<u32>,
    /// Row numbers, in no order of class. Each list has at least one.
    pub training: Vec<usize>,
    pub validation: Vec<usize>,
    pub test: Vec<usize>,
}

impl Data {
    pub(crate) fn inputs(&self, rows: &[usize]) -> Matrix {
        let mut inputs = Vec::with_capacity(rows.len() * self.features);
        for places in rows.iter().map(|row| row * self.features..(row + 1) * self.features) {
            match &self.values {
                Values::Bytes(bytes) => {
                    inputs.extend(bytes[places].iter().map(|&byte| f32::from(byte) * (1.0 / 255.0)))
                }
                Values::Singles(singles) => inputs.extend_from_slice(&singles[places]),
            }
        }
        Matrix::new(self.features, inputs)
    }

    /// The rows and their inputs, a few at a time.
    pub(crate) fn pieces<'a>(&'a self, rows: &'a [usize]) -> impl Iterator<Item = (&'a [usize], Matrix)> {
        rows.chunks(ROWS_AT_ONCE).map(|rows| (rows, self.inputs(rows)))
    }
}

/// Rows in a new order each epoch. Those that do not fill a last batch wait for the next.
pub(crate) struct Batches {
    order: Vec<usize>,
    used: usize,
    stream: Stream,
}

impl Batches {
    pub fn new(rows: &[usize], seed: u32) -> Self {
        Self { order: rows.into(), used: rows.len(), stream: Stream::new(seed, "batches", &[]) }
    }

    pub fn next(&mut self, size: usize) -> &[usize] {
        let size = size.min(self.order.len());
        if self.used + size > self.order.len() {
            self.stream.shuffle(&mut self.order);
            self.used = 0;
        }
        self.used += size;
        &self.order[self.used - size..self.used]
    }
}

/// Moves each image by up to `most` pixels along both axes. Zeros come in at the edges.
pub(crate) fn shift(images: &mut Matrix, [_, width]: [usize; 2], most: usize, stream: &mut Stream) {
    for image in images.rows_mut() {
        let [down, right] = [(); 2].map(|()| stream.below(2 * most + 1) as isize - most as isize);
        slide(image, down * width as isize);
        image.chunks_exact_mut(width).for_each(|line| slide(line, right));
    }
}

fn slide(values: &mut [f32], by: isize) {
    let emptied = by.unsigned_abs().min(values.len());
    let kept = values.len() - emptied;
    if by > 0 {
        values.copy_within(..kept, emptied);
        values[..emptied].fill(0.0);
    } else {
        values.copy_within(emptied.., 0);
        values[kept..].fill(0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn a_shift_takes_every_offset_and_does_not_wrap() {
        let image: Vec<f32> = (1..=12u8).map(f32::from).collect();
        let mut images = Matrix::new(12, image.repeat(200));
        shift(&mut images, [3, 4], 1, &mut Stream::new(0, "test", &[]));
        let moved = |(down, right): (i32, i32)| -> Vec<f32> {
            let pixel = |y, x| if (0..3).contains(&y) && (0..4).contains(&x) { (4 * y + x + 1) as f32 } else { 0.0 };
            (0..12).map(|place| pixel(place / 4 - down, place % 4 - right)).collect()
        };
        let offsets = || (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
        let offset = |row: &[f32]| offsets().find(|&offset| moved(offset) == row).expect("a shifted image");
        assert_eq!(images.rows().map(offset).collect::<HashSet<_>>().len(), 9);
    }
}

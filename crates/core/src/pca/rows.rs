//! Centred rows, and their products with eight vectors at a time.
//!
//! A linear algebra library would do these in another order on each processor, and where two variances are close,
//! that turns the axes. Here every sum runs in one fixed order, in doubles, over rows stored in singles.

use super::products::Triangle;
use crate::{Cancelled, Pace};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use rayon::prelude::*;

pub const BLOCK: usize = 8;

/// One entry from each of eight vectors.
pub type Entries = [f64; BLOCK];

/// Rows multiplied together, and columns converted together: a tile that stays in the first-level cache.
const TILE: (usize, usize) = (4, 256);
/// Columns whose products are summed apart, and then added to the rest.
const STRETCH: usize = 16 * TILE.1;
/// Fewer products than this are not worth a task.
const TASK_PRODUCTS: usize = 1 << 17;

/// One example's features, in the smaller type that holds them exactly.
#[derive(Clone, Debug)]
pub enum Row {
    Single(Box<[f32]>),
    Double(Box<[f64]>),
}

impl Row {
    pub fn new(values: &[f64]) -> Self {
        if values.iter().fold(true, |exact, &x| exact & (f64::from(x as f32) == x)) {
            Self::Single(values.iter().map(|&x| x as f32).collect())
        } else {
            Self::Double(values.into())
        }
    }

    pub(super) fn get(&self, column: usize) -> f64 {
        match self {
            Self::Single(values) => values[column].into(),
            Self::Double(values) => values[column],
        }
    }

    fn width(&self) -> usize {
        match self {
            Self::Single(values) => values.len(),
            Self::Double(values) => values.len(),
        }
    }

    /// Writes the features from `start` on, less those of `origin`.
    #[inline(always)]
    fn offset_into(&self, start: usize, origin: &[f64], offsets: &mut [f64]) {
        match self {
            Self::Single(values) => subtract(&values[start..], &origin[start..], offsets),
            Self::Double(values) => subtract(&values[start..], &origin[start..], offsets),
        }
    }
}

#[inline(always)]
fn subtract<T: Copy + Into<f64>>(values: &[T], origin: &[f64], offsets: &mut [f64]) {
    let len = values.len().min(offsets.len());
    let (values, origin, offsets) = (&values[..len], &origin[..len], &mut offsets[..len]);
    for at in 0..len {
        offsets[at] = values[at].into() - origin[at];
    }
}

/// The mean of one or more rows. It is exact in a column whose entries are equal.
pub fn mean(rows: &[&Row]) -> Vec<f64> {
    let mut mean = vec![0.0; rows[0].width()];
    let mut first = mean.clone();
    rows[0].offset_into(0, &mean, &mut first);
    let share = TILE.1 * 4;
    mean.par_chunks_mut(share).enumerate().for_each(|(chunk, mean)| {
        let mut offsets = vec![0.0; mean.len()];
        for row in rows {
            row.offset_into(chunk * share, &first, &mut offsets);
            mean.iter_mut().zip(&offsets).for_each(|(sum, offset)| *sum += offset);
        }
        mean.iter_mut().zip(&first[chunk * share..]).for_each(|(sum, first)| *sum = first + *sum / rows.len() as f64);
    });
    mean
}

/// The matrix X whose rows are `rows`, less `origin`.
#[derive(Clone, Copy)]
pub struct Centred<'a> {
    pub rows: &'a [&'a Row],
    pub origin: &'a [f64],
}

type Tile = [[f64; TILE.1]; TILE.0];

impl Centred<'_> {
    /// X Xᵀ.
    pub fn row_products(&self, pace: Pace) -> Result<Vec<Vec<f64>>, Cancelled> {
        let (count, features) = (self.rows.len(), self.origin.len());
        let fill = |first: usize, start: usize, piece: &mut [Entries]| {
            let mut offsets = vec![0.0; piece.len()];
            for (place, row) in self.rows[first..].iter().take(BLOCK).enumerate() {
                row.offset_into(start, self.origin, &mut offsets);
                piece.iter_mut().zip(&offsets).for_each(|(entries, &offset)| entries[place] = offset);
            }
        };
        let pace = |done: usize| pace(done as f64 / features as f64);
        let stretch = |start: usize| Triangle::of(count, start..features.min(start + STRETCH), &fill, &pace);
        let mut products = stretch(0)?;
        for start in (STRETCH..features).step_by(STRETCH) {
            products.add(&stretch(start)?);
        }
        Ok(products.mirrored())
    }

    /// Xᵀ X.
    pub fn column_products(&self, pace: Pace) -> Result<Vec<Vec<f64>>, Cancelled> {
        let fill = |first: usize, start: usize, piece: &mut [Entries]| {
            let rows = &self.rows[start..];
            piece.iter_mut().zip(rows).for_each(|(entries, row)| row.offset_into(first, self.origin, entries));
        };
        let pace = |done: usize| pace(done as f64 / self.rows.len() as f64);
        Ok(Triangle::of(self.origin.len(), 0..self.rows.len(), &fill, &pace)?.mirrored())
    }

    /// X V, for V with an entry for each column.
    pub fn times(&self, vectors: &[Entries]) -> Vec<Entries> {
        let mut product = vec![[0.0; BLOCK]; self.rows.len()];
        let share = (TASK_PRODUCTS / vectors.len()).max(32).next_multiple_of(TILE.0);
        product.par_chunks_mut(share).zip(self.rows.par_chunks(share)).for_each(
            |(product, rows)| dispatch!(Level::new(), simd => Centred { rows, ..*self }.add_times(simd, vectors, product)),
        );
        product
    }

    /// Xᵀ U, for U with an entry for each row.
    pub fn transposed_times(&self, vectors: &[Entries]) -> Vec<Entries> {
        let mut product = vec![[0.0; BLOCK]; self.origin.len()];
        let share = product.len().div_ceil(2 * rayon::current_num_threads()).clamp(TILE.1, 16 * TILE.1);
        let share = share.max(TASK_PRODUCTS / vectors.len());
        product.par_chunks_mut(share).enumerate().for_each(|(chunk, product)| {
            dispatch!(Level::new(), simd => self.add_transposed_times(simd, chunk * share, vectors, product));
        });
        product
    }

    #[inline(always)]
    fn fill(&self, tile: &mut Tile, rows: &[&Row], start: usize) {
        for (place, row) in rows.iter().enumerate() {
            row.offset_into(start, self.origin, &mut tile[place]);
        }
    }

    #[inline(always)]
    fn add_times<S: Simd>(&self, simd: S, vectors: &[Entries], product: &mut [Entries]) {
        let mut tile = [[0.0; TILE.1]; TILE.0];
        // In stretches of columns, so that the vectors stay in the second-level cache while the rows pass.
        for (stretch, vectors) in vectors.chunks(STRETCH).enumerate() {
            for (rows, product) in self.rows.chunks(TILE.0).zip(product.chunks_mut(TILE.0)) {
                let mut sums = [f64x8::splat(simd, 0.0); TILE.0];
                for (piece, vectors) in vectors.chunks(TILE.1).enumerate() {
                    self.fill(&mut tile, rows, stretch * STRETCH + piece * TILE.1);
                    for column in 0..vectors.len().min(TILE.1) {
                        let entries = f64x8::from_slice(simd, &vectors[column]);
                        for row in 0..TILE.0 {
                            sums[row] += entries * tile[row][column];
                        }
                    }
                }
                for (total, sum) in product.iter_mut().zip(sums) {
                    (f64x8::from_slice(simd, total) + sum).store_slice(total);
                }
            }
        }
    }

    #[inline(always)]
    fn add_transposed_times<S: Simd>(&self, simd: S, start: usize, vectors: &[Entries], product: &mut [Entries]) {
        let mut tile = [[0.0; TILE.1]; TILE.0];
        for (rows, vectors) in self.rows.chunks(TILE.0).zip(vectors.chunks(TILE.0)) {
            let mut weights = [f64x8::splat(simd, 0.0); TILE.0];
            for (weights, entries) in weights.iter_mut().zip(vectors) {
                *weights = f64x8::from_slice(simd, entries);
            }
            for (piece, product) in product.chunks_mut(TILE.1).enumerate() {
                self.fill(&mut tile, rows, start + piece * TILE.1);
                for column in 0..product.len().min(TILE.1) {
                    let mut sum = f64x8::from_slice(simd, &product[column]);
                    for row in 0..TILE.0 {
                        sum += weights[row] * tile[row][column];
                    }
                    sum.store_slice(&mut product[column]);
                }
            }
        }
    }
}

/// The dot product, summed in eight interleaved parts.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<BLOCK>(), b.as_chunks::<BLOCK>());
    let mut sums = [0.0; BLOCK];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        sums = std::array::from_fn(|i| sums[i] + a[i] * b[i]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Up to eight vectors of one length, entry by entry.
pub fn interleaved(vectors: &[Vec<f64>]) -> Vec<Entries> {
    (0..vectors[0].len()).map(|at| std::array::from_fn(|i| vectors.get(i).map_or(0.0, |vector| vector[at]))).collect()
}

/// One of the vectors that `entries` interleaves.
pub fn picked(entries: &[Entries], vector: usize) -> Vec<f64> {
    entries.iter().map(|entries| entries[vector]).collect()
}

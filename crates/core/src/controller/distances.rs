//! All squared distances between a layer's z-scored points.
//!
//! Each inner product is summed in the order of the features, without fused multiply-adds, so every processor
//! gives the same bits, and identical points are exactly 0 apart.

use super::standard::{NotFinite, Points};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};

pub const LANES: usize = 8;
/// One number for each of eight points.
pub type Lanes = [f64; LANES];
/// So many features of all the points stay in the second-level cache.
const STRETCH: usize = 128;

pub struct Distances {
    pub count: usize,
    /// A square, with its rows padded to whole lanes.
    squares: Vec<Lanes>,
}

impl Distances {
    /// Of one or more points.
    pub fn new(points: Points) -> Result<Self, NotFinite> {
        dispatch!(Level::new(), simd => Self::multiplied(simd, points))
    }

    /// The squared distances from one point to all.
    pub fn from(&self, point: usize) -> &[f64] {
        &self.squares[point * self.count.div_ceil(LANES)..].as_flattened()[..self.count]
    }

    #[inline(always)]
    fn multiplied<S: Simd>(simd: S, points: Points) -> Result<Self, NotFinite> {
        let (count, features) = (points.count(), points.varying()?);
        let across = count.div_ceil(LANES);
        let mut squares = vec![[0.0; LANES]; across * across * LANES];
        let mut panels = vec![[0.0; LANES]; across * STRETCH.min(features.len())];
        for chosen in features.chunks(STRETCH) {
            let panels = &mut panels[..across * chosen.len()];
            points.score(chosen, panels);
            for (place, rows) in squares.chunks_exact_mut(across * LANES).enumerate() {
                let own = &panels[place * chosen.len()..][..chosen.len()];
                for (column, other) in panels.chunks_exact(chosen.len()).take(place + 1).enumerate() {
                    // As many rows as keep eight registers summing.
                    match S::f64s::LEN {
                        8 => add_products::<S, 8>(simd, own, other, &mut rows[column..], across),
                        4 => add_products::<S, 4>(simd, own, other, &mut rows[column..], across),
                        _ => add_products::<S, 2>(simd, own, other, &mut rows[column..], across),
                    }
                }
            }
        }
        products_to_distances(&mut squares, across);
        Ok(Self { count, squares })
    }
}

/// Adds the products of two panels to a block of 8 × 8, whose rows are `across` apart.
#[inline(always)]
fn add_products<S: Simd, const ROWS: usize>(
    simd: S,
    own: &[Lanes],
    other: &[Lanes],
    block: &mut [Lanes],
    across: usize,
) {
    for first in (0..LANES / ROWS).map(|part| part * ROWS) {
        let mut sums = [f64x8::splat(simd, 0.0); ROWS];
        for (own, other) in own.iter().zip(other) {
            let other = f64x8::from_slice(simd, other);
            for row in 0..ROWS {
                sums[row] += other * own[first + row];
            }
        }
        for (row, sum) in sums.into_iter().enumerate() {
            let total = &mut block[(first + row) * across];
            (f64x8::from_slice(simd, total) + sum).store_slice(total);
        }
    }
}

/// From the blocks on and below the diagonal to the whole square.
#[inline(always)]
fn products_to_distances(squares: &mut [Lanes], across: usize) {
    let at = |place: usize, row: usize, column: usize| (place * LANES + row) * across + column;
    let norms: Vec<Lanes> =
        (0..across).map(|place| std::array::from_fn(|lane| squares[at(place, lane, place)][lane])).collect();
    for place in 0..across {
        for column in 0..=place {
            let mut block = [[0.0; LANES]; LANES];
            for (row, block) in block.iter_mut().enumerate() {
                let products = squares[at(place, row, column)];
                for lane in 0..LANES {
                    let square = (norms[place][row] + norms[column][lane]) - 2.0 * products[lane];
                    block[lane] = if square > 0.0 { square } else { 0.0 };
                }
            }
            for row in 0..LANES {
                squares[at(place, row, column)] = block[row];
                squares[at(column, row, place)] = std::array::from_fn(|lane| block[lane][row]);
            }
        }
    }
}

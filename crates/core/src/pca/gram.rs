//! All inner products of a test's centred rows. They give both its principal axes and its unprojected distances.

use super::rows::{BLOCK, Centred, Entries, Row, interleaved, mean, picked};
use crate::{Cancelled, Pace};
use rayon::prelude::*;

pub struct Gram {
    /// Symmetric.
    products: Vec<Row>,
    squares: Vec<f64>,
    pub(super) mean: Vec<f64>,
}

impl Gram {
    pub fn new(rows: &[&Row], pace: Pace) -> Result<Self, Cancelled> {
        let mean = mean(rows);
        let products = Centred { rows, origin: &mean }.row_products(&|_| pace(0.0))?;
        let squares = products.iter().enumerate().map(|(row, products)| products[row]).collect();
        Ok(Self { products: products.into_iter().map(|row| Row::Double(row.into())).collect(), squares, mean })
    }

    pub(crate) fn product(&self, a: usize, b: usize) -> f64 {
        self.products[a].get(b)
    }

    /// Exactly 0 for identical rows.
    #[inline(always)]
    pub fn distance_sq(&self, a: usize, b: usize) -> f64 {
        (self.squares[a] + self.squares[b] - 2.0 * self.products[a].get(b)).max(0.0)
    }

    /// The sum of the squared distances from the mean.
    pub(crate) fn scatter(&self) -> f64 {
        self.squares.iter().sum()
    }

    /// Its product with each vector, by way of its own `rows` where those are the smaller.
    pub(crate) fn times_each(&self, rows: &[&Row], vectors: &[&[f64]]) -> Vec<Vec<f64>> {
        let centred = Centred { rows, origin: &self.mean };
        let of_block = |block: &[&[f64]]| {
            let entries = interleaved(&Vec::from_iter(block.iter().map(|vector| vector.to_vec())));
            let product = match 2 * self.mean.len() < rows.len() {
                true => centred.times(&centred.transposed_times(&entries)),
                false => self.times(&entries),
            };
            Vec::from_iter((0..block.len()).map(|vector| picked(&product, vector)))
        };
        vectors.par_chunks(BLOCK).map(of_block).collect::<Vec<_>>().into_iter().flatten().collect()
    }

    pub(super) fn times(&self, vectors: &[Entries]) -> Vec<Entries> {
        let (rows, origin): (Vec<&Row>, _) = (self.products.iter().collect(), vec![0.0; vectors.len()]);
        Centred { rows: &rows, origin: &origin }.times(vectors)
    }
}

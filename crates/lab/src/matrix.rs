//! Matrices of singles, and their products.

use gemm_common::Parallelism;

/// Stored row after row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    columns: usize,
    values: Vec<f32>,
}

/// A factor of a product: a matrix or its transpose.
#[derive(Clone, Copy)]
pub(crate) struct Factor<'a> {
    values: &'a [f32],
    rows: usize,
    columns: usize,
    row_stride: isize,
    column_stride: isize,
}

impl Matrix {
    /// # Panics
    /// If there is no column, or the values are not whole rows.
    pub fn new(columns: usize, values: Vec<f32>) -> Self {
        assert!(columns > 0 && values.len().is_multiple_of(columns), "a matrix has whole rows");
        Self { columns, values }
    }

    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self::new(columns, vec![0.0; rows * columns])
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.columns)
    }

    /// These rows and columns, in this order. Either may repeat.
    pub(crate) fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        let values = rows.iter().flat_map(|&row| columns.iter().map(move |&column| self.row(row)[column]));
        Self::new(columns.len(), values.collect())
    }

    pub(crate) fn plain(&self) -> Factor<'_> {
        let (rows, columns) = (self.rows().len(), self.columns);
        Factor { values: &self.values, rows, columns, row_stride: columns as isize, column_stride: 1 }
    }

    pub(crate) fn transposed(&self) -> Factor<'_> {
        let Factor { values, rows, columns, row_stride, column_stride } = self.plain();
        Factor { values, rows: columns, columns: rows, row_stride: column_stride, column_stride: row_stride }
    }

    pub(crate) fn product(left: Factor, right: Factor) -> Self {
        let mut product = Self::zeros(left.rows, right.columns);
        product.add_product(left, right);
        product
    }

    pub(crate) fn add_product(&mut self, left: Factor, right: Factor) {
        let shapes = (self.rows().len(), self.columns, left.columns);
        assert_eq!(shapes, (left.rows, right.columns, right.rows), "the shapes agree");
        // The kernels write column after column, so they are asked for the transpose, rightᵀ leftᵀ.
        // SAFETY: each factor's shape and strides are those of a whole matrix, the shapes agree, and `self` is
        // borrowed apart from both.
        unsafe {
            gemm_f32::gemm::f32::get_gemm_fn()(
                right.columns,
                left.rows,
                left.columns,
                self.values.as_mut_ptr(),
                self.columns as isize,
                1,
                true,
                right.values.as_ptr(),
                right.row_stride,
                right.column_stride,
                left.values.as_ptr(),
                left.row_stride,
                left.column_stride,
                1.0,
                1.0,
                false,
                false,
                false,
                Parallelism::None,
            );
        }
    }
}

/// Adds `terms` to `sums`, place by place.
pub(crate) fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

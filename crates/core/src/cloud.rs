//! Points in a few dimensions.

use eulerscope_types::DIMS;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

pub const MAX_DIMS: usize = *DIMS.end();

/// Coordinates past the cloud's dimension are 0.
pub type Point = [f64; MAX_DIMS];

#[derive(Clone, Debug, PartialEq)]
pub struct Cloud {
    points: Vec<Point>,
    /// The same axis by axis, for vectors to run along.
    axes: Vec<Vec<f64>>,
}

impl Cloud {
    /// Takes the first `dims` coordinates of each row. They must be finite, and `dims` from 1 to 6.
    pub fn new(dims: usize, rows: impl IntoIterator<Item = impl AsRef<[f64]>>) -> Self {
        assert!(DIMS.contains(&dims), "a cloud has 1 to {MAX_DIMS} dimensions");
        let padded = |row: &[f64]| std::array::from_fn(|axis| if axis < dims { row[axis] } else { 0.0 });
        let points: Vec<Point> = rows.into_iter().map(|row| padded(row.as_ref())).collect();
        let axes = (0..dims).map(|axis| points.iter().map(|point| point[axis]).collect()).collect();
        Self { points, axes }
    }

    pub fn dims(&self) -> usize {
        self.axes.len()
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn distance_sq(&self, a: usize, b: usize) -> f64 {
        distance_sq(&self.points[a], &self.points[b])
    }

    /// From one point to as many of the first points as `row` has room for, with the bits of [`Self::distance_sq`].
    #[inline(always)]
    pub(crate) fn distances_sq(&self, from: usize, row: &mut [f64]) {
        row.fill(0.0);
        for (axis, from) in self.axes.iter().zip(self.points[from]) {
            row.iter_mut().zip(axis).for_each(|(sum, x)| *sum += (from - x) * (from - x));
        }
    }

    /// Calls `visit` with each point and its squared distances to the first `len(point)` points. Its loops get the
    /// processor's widest vectors if it is inlined.
    #[inline(always)]
    pub(crate) fn each_row(&self, len: impl Fn(usize) -> usize, mut visit: impl FnMut(usize, &mut [f64])) {
        let mut row = vec![0.0; self.points.len()];
        dispatch!(Level::new(), _simd => for point in 0..self.points.len() {
            let row = &mut row[..len(point)];
            self.distances_sq(point, row);
            visit(point, row);
        })
    }

    /// Each point's squared distance to the nearest point that differs from it, or infinity without one.
    pub(crate) fn nearest_distances_sq(&self) -> Vec<f64> {
        let mut nearest = vec![f64::INFINITY; self.points.len()];
        self.each_row(
            |_| self.points.len(),
            #[inline(always)]
            |_, row| {
                for (nearest, &distance_sq) in nearest.iter_mut().zip(&*row) {
                    *nearest = if (distance_sq > 0.0) & (distance_sq < *nearest) { distance_sq } else { *nearest };
                }
            },
        );
        nearest
    }
}

/// The places of each class, where they come one after the other.
#[inline(always)]
pub(crate) fn class_runs(sizes: &[usize]) -> impl Iterator<Item = Range<usize>> {
    sizes.iter().scan(0, |end, size| Some(std::mem::replace(end, *end + size)..*end))
}

pub(crate) fn distance_sq(a: &Point, b: &Point) -> f64 {
    a.iter().zip(b).map(|(x, y)| (x - y) * (x - y)).sum()
}

/// The mean of one or more points. It is exact along an axis on which they agree.
pub(crate) fn centroid(points: &[Point]) -> Point {
    let offset = |axis: usize| points.iter().map(|point| point[axis] - points[0][axis]).sum::<f64>();
    std::array::from_fn(|axis| points[0][axis] + offset(axis) / points.len() as f64)
}

/// The sum of the squared distances from the centroid.
pub(crate) fn scatter(points: &[Point]) -> f64 {
    let centroid = centroid(points);
    points.iter().map(|point| distance_sq(point, &centroid)).sum()
}

//! Points in a few dimensions.

use eulerscope_types::DIMS;

pub const MAX_DIMS: usize = *DIMS.end();

/// Coordinates past the cloud's dimension are 0.
pub type Point = [f64; MAX_DIMS];

#[derive(Clone, Debug, PartialEq)]
pub struct Cloud {
    dims: usize,
    points: Vec<Point>,
}

impl Cloud {
    /// Takes the first `dims` coordinates of each row. They must be finite, and `dims` from 1 to 6.
    pub fn new(dims: usize, rows: impl IntoIterator<Item = impl AsRef<[f64]>>) -> Self {
        assert!(DIMS.contains(&dims), "a cloud has 1 to {MAX_DIMS} dimensions");
        let padded = |row: &[f64]| std::array::from_fn(|axis| if axis < dims { row[axis] } else { 0.0 });
        Self { dims, points: rows.into_iter().map(|row| padded(row.as_ref())).collect() }
    }

    pub fn dims(&self) -> usize {
        self.dims
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn distance_sq(&self, a: usize, b: usize) -> f64 {
        distance_sq(&self.points[a], &self.points[b])
    }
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

/// Each point's squared distance to the nearest point that differs from it, or infinity without one.
pub(crate) fn nearest_distances_sq(points: &[Point]) -> Vec<f64> {
    let nearest = |a| points.iter().map(|b| distance_sq(a, b)).filter(|&d| d > 0.0).fold(f64::INFINITY, f64::min);
    points.iter().map(nearest).collect()
}

//! The smallest sphere through weighted sites, without fractions, in either of the judge's arithmetics.

use super::number::Number;
use super::sites::Sites;
use super::vertices::{MAX_VERTICES, Vertices};
use crate::cloud::MAX_DIMS;

type Vector<T> = [T; MAX_DIMS];

/// With G the Gram matrix of the edges from the first vertex, every quantity is multiplied by Δ = det G.
pub struct Sphere<'a, T> {
    sites: &'a Sites,
    weights: &'a [f64],
    pub vertices: Vertices,
    /// The first vertex.
    pub origin: usize,
    pub determinant: T,
    /// 2Δ times the centre's offset from the first vertex.
    pub offset: Vector<T>,
    /// 2Δ times the centre's barycentric coordinates.
    centre: [T; MAX_VERTICES],
    /// Δ over the squared height of each vertex.
    inv_height_sq: [T; MAX_VERTICES],
}

pub fn dot<T: Number>(a: &[T], b: &[T]) -> T {
    a.iter().zip(b).fold(T::default(), |sum, (a, b)| sum.plus(&a.times(b)))
}

fn sum<T: Number>(terms: &[T]) -> T {
    terms.iter().fold(T::default(), |sum, term| sum.plus(term))
}

impl<'a, T: Number> Sphere<'a, T> {
    /// All the vertices but the last must be affinely independent.
    pub fn through(sites: &'a Sites, weights: &'a [f64], vertices: Vertices) -> Self {
        let (determinant, offset, centre, inv_height_sq) = Default::default();
        let origin = vertices.sites().next().expect("a simplex has a vertex");
        let mut sphere = Self { sites, weights, vertices, origin, determinant, offset, centre, inv_height_sq };
        let (dims, edge_count) = (sites.cloud.dims(), vertices.count() - 1);
        let (mut edges, mut lifts, mut adjugate): (Vector<Vector<T>>, Vector<T>, Vector<Vector<T>>) =
            Default::default();

        // Bordering: the adjugate of G grows by one row and column for each edge.
        let mut determinant = T::from_lengths(1.0, 0);
        for (n, site) in vertices.sites().skip(1).enumerate() {
            (edges[n], lifts[n]) = sphere.lifted(site);
            let (mut border, mut image): (Vector<T>, Vector<T>) = Default::default();
            (0..=n).for_each(|i| border[i] = dot(&edges[i][..dims], &edges[n]));
            (0..n).for_each(|i| image[i] = dot(&adjugate[i][..n], &border));
            let grown = determinant.times(&border[n]).minus(&dot(&image[..n], &border));
            for i in 0..n {
                for j in 0..=i {
                    adjugate[i][j] = grown.times(&adjugate[i][j]).plus(&image[i].times(&image[j])).over(&determinant);
                    adjugate[j][i] = adjugate[i][j].clone();
                }
                adjugate[i][n] = T::default().minus(&image[i]);
                adjugate[n][i] = adjugate[i][n].clone();
            }
            adjugate[n][n] = std::mem::replace(&mut determinant, grown);
        }

        sphere.centre[0] = determinant.plus(&determinant);
        for (i, row) in adjugate[..edge_count].iter().enumerate() {
            let weight = dot(&row[..edge_count], &lifts);
            for (offset, along) in sphere.offset[..dims].iter_mut().zip(&edges[i]) {
                *offset = offset.plus(&weight.times(along));
            }
            sphere.centre[0] = sphere.centre[0].minus(&weight);
            sphere.inv_height_sq[0] = sphere.inv_height_sq[0].plus(&sum(&row[..edge_count]));
            (sphere.centre[i + 1], sphere.inv_height_sq[i + 1]) = (weight, row[i].clone());
        }
        Self { determinant, ..sphere }
    }

    /// A site's offset from the first vertex, and its power to that vertex.
    fn lifted(&self, site: usize) -> (Vector<T>, T) {
        let (dims, points, mut edge) = (self.sites.cloud.dims(), self.sites.cloud.points(), Vector::<T>::default());
        for (axis, along) in edge[..dims].iter_mut().enumerate() {
            let (to, from) = (points[site][axis], points[self.origin][axis]);
            // Equal coordinates may be too large to be integers of this scale.
            if to != from {
                *along = T::from_lengths(to, 1).minus(&T::from_lengths(from, 1));
            }
        }
        let gap = |of: &[f64]| T::from_lengths(of[site], 2).minus(&T::from_lengths(of[self.origin], 2));
        let lift = dot(&edge[..dims], &edge).plus(&gap(&self.sites.deficits)).minus(&gap(self.weights));
        (edge, lift)
    }

    /// Whether the centre is inside the simplex, and, unless in an edge, nearest to the facet without the last vertex.
    pub fn follows_parent(&self) -> Option<bool> {
        let last = self.vertices.count() - 1;
        let depth_sq = |i: usize, j: usize| self.centre[i].times(&self.centre[i]).times(&self.inv_height_sq[j]);
        let inside = self.centre[..=last].iter().chain([&self.determinant]).map(T::is_positive);
        let nearest = (0..last).filter(|_| last > 1).map(|i| depth_sq(i, last).minus(&depth_sq(last, i)).is_positive());
        let mut verdict = Some(true);
        for condition in inside.chain(nearest) {
            match condition {
                Some(true) => {}
                Some(false) => return condition,
                None => verdict = None,
            }
        }
        verdict
    }

    /// Whether `site` is inside.
    pub fn holds(&self, site: usize) -> Option<bool> {
        let (edge, lift) = self.lifted(site);
        dot(&self.offset[..self.sites.cloud.dims()], &edge).minus(&self.determinant.times(&lift)).is_positive()
    }

    pub fn exceeds(&self, radius_sq: f64) -> Option<bool> {
        let twice = self.determinant.plus(&self.determinant);
        let bound = T::from_lengths(radius_sq, 2)
            .minus(&T::from_lengths(self.sites.deficits[self.origin], 2))
            .plus(&T::from_lengths(self.weights[self.origin], 2));
        dot(&self.offset, &self.offset).minus(&twice.times(&twice).times(&bound)).is_positive()
    }
}

//! Exact answers to the questions that the walk leaves open.
//!
//! Each site gets a tiny weight that does not depend on its labels, which breaks every tie in one consistent way.
//! A question is tried in doubles with an error bound, and then in integers.

use super::Stop;
use super::number::Bounded;
use super::sites::Sites;
use super::sphere::{Sphere, dot};
use super::vertices::Vertices;
use crate::random::Stream;
use dashu_int::IBig;
use std::ops::Range;

/// Ties are many once more than so many critical simplices of one root need integers, and one in so many of the rest.
const FREE_TIES: usize = 5;
const CRITICAL_PER_TIE: usize = 300;
/// Far past that point, so that it only spares the rest of a hopeless root: spheres in integers, and visits for each.
/// One more is free for each site, since two close sites make thin simplices with all the others.
const FREE_EXACT_SPHERES: usize = 256;
const VISITS_PER_EXACT_SPHERE: usize = 32;

/// What has happened since the walk left its root.
#[derive(Default)]
pub struct Effort {
    pub visits: usize,
    pub exact_spheres: usize,
    /// Unlike the two above, these do not depend on the processor.
    pub critical: usize,
    pub tied: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TieBreak {
    /// Weights far below double precision. They move no radius, but every tie needs integers.
    Faint,
    /// As `Faint`, giving up when ties are many.
    FaintIfFew,
    /// Weights that doubles resolve, and that move a radius by a tenth of the grid's tolerance at most.
    /// Gives up if they could carry one across a grid value.
    Firm,
}

pub struct Weights {
    pub tie_break: TieBreak,
    pub of_site: Vec<f64>,
    pub heaviest: f64,
}

impl Weights {
    pub fn new(sites: &Sites, tie_break: TieBreak) -> Self {
        // Small beside the distance to the nearest site, so that a weight changes only what is all but tied.
        let share = 2f64.powi(if tie_break == TieBreak::Firm { -24 } else { -70 });
        let largest = sites.grid.r_max.powi(2) * 2f64.powi(-32);
        let mut stream = Stream::new(0, "weights", &[]);
        let weigh = |nearest_sq: f64| stream.unit() * (share * nearest_sq).min(largest);
        let of_site: Vec<f64> = sites.cloud.nearest_distances_sq().into_iter().map(weigh).collect();
        Self { tie_break, heaviest: of_site.iter().copied().fold(0.0, f64::max), of_site }
    }
}

pub struct Judge<'a> {
    sites: &'a Sites,
    weights: &'a Weights,
    /// The last spheres built. Questions about one simplex come together.
    bounded: Option<Sphere<'a, Bounded>>,
    exact: Option<Sphere<'a, IBig>>,
    pub effort: Effort,
}

impl<'a> Judge<'a> {
    pub fn new(sites: &'a Sites, weights: &'a Weights) -> Self {
        Self { sites, weights, bounded: None, exact: None, effort: Effort::default() }
    }

    fn bounded(&mut self, vertices: Vertices) -> &Sphere<'a, Bounded> {
        self.bounded.take_if(|sphere| sphere.vertices != vertices);
        self.bounded.get_or_insert_with(|| Sphere::through(self.sites, &self.weights.of_site, vertices))
    }

    fn exact(&mut self, vertices: Vertices) -> &Sphere<'a, IBig> {
        self.exact.take_if(|sphere| sphere.vertices != vertices);
        self.exact.get_or_insert_with(|| {
            self.effort.exact_spheres += 1;
            Sphere::through(self.sites, &self.weights.of_site, vertices)
        })
    }

    #[cold]
    pub fn follows_parent(&mut self, vertices: Vertices) -> bool {
        self.bounded(vertices).follows_parent().or_else(|| self.exact(vertices).follows_parent()) == Some(true)
    }

    #[cold]
    pub fn holds(&mut self, vertices: Vertices, site: usize) -> bool {
        self.bounded(vertices).holds(site).or_else(|| self.exact(vertices).holds(site)) == Some(true)
    }

    fn exceeds(&mut self, vertices: Vertices, radius_sq: f64) -> bool {
        self.bounded(vertices).exceeds(radius_sq).or_else(|| self.exact(vertices).exceeds(radius_sq)) == Some(true)
    }

    /// The first grid point of `range` at which the simplex counts, or else the end of the range.
    #[cold]
    pub fn grid_index(
        &mut self,
        vertices: Vertices,
        Range { mut start, mut end }: Range<usize>,
    ) -> Result<usize, Stop> {
        let heaviest = vertices.sites().map(|site| self.weights.of_site[site]).fold(0.0, f64::max);
        while start < end {
            let middle = start.midpoint(end);
            let limit_sq = self.sites.limits_sq[middle];
            if self.exceeds(vertices, limit_sq) {
                start = middle + 1;
            } else if self.weights.tie_break == TieBreak::Firm && self.exceeds(vertices, limit_sq - heaviest) {
                // Weights only shrink a ball, so without them it may be on either side.
                return Err(Stop);
            } else {
                end = middle;
            }
        }
        Ok(end)
    }

    #[cold]
    pub fn radius(&mut self, vertices: Vertices) -> f64 {
        let (sites, sphere) = (self.sites, self.bounded(vertices));
        let distance_sq = dot(&sphere.offset, &sphere.offset).value / (2.0 * sphere.determinant.value).powi(2);
        sites.radius(distance_sq + sites.deficits[sphere.origin])
    }

    /// Judged root by root, so that the outcome does not depend on how threads share them out.
    pub fn keeps_up(&self, is_root_finished: bool) -> Result<(), Stop> {
        let Effort { visits, exact_spheres, critical, tied } = self.effort;
        let swamped = exact_spheres > FREE_EXACT_SPHERES + self.sites.count() + visits / VISITS_PER_EXACT_SPHERE
            || is_root_finished && tied > FREE_TIES + critical / CRITICAL_PER_TIE;
        if swamped && self.weights.tie_break == TieBreak::FaintIfFew { Err(Stop) } else { Ok(()) }
    }
}

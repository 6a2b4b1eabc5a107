//! The points that can still matter below one simplex, in columns, and the vector loops over them.
//!
//! Each point has its power to the simplex's ball, its coordinates normal to the simplex's span, and the
//! barycentric coordinates of the rest. `N` is the number of normal coordinates and `D` the dimension, so the
//! simplex has `D - N + 1` vertices. Comparisons are written so that a NaN rules nothing out.

use super::MAX_POINTS;
use super::lanes::{Lanes, WORD};
use super::packing::Membership;
use super::simplex::{MAX_VERTICES, Simplex, TRUSTED_ERROR};
use super::sites::Sites;
use super::vector::{WIDEST, count, load, store};
use crate::cloud::MAX_DIMS;
use fearless_simd::prelude::*;

/// With a fixed length, one register addresses all the columns.
type Column<T> = [T; MAX_POINTS + WIDEST];

#[derive(bytemuck::Zeroable)]
#[repr(align(64))]
struct Columns {
    site: Column<u32>,
    power: Column<f32>,
    /// Normal coordinates from the front, barycentric ones from the back.
    coordinates: [Column<f32>; MAX_VERTICES],

    // The rest is filled in by `find_candidates`. It describes the child that has the point as its apex.
    normal_sq: Column<f32>,
    inv_normal_sq: Column<f32>,
    radius_sq: Column<f32>,
    error: Column<f32>,
    /// No sphere at or below the child crosses a point with `power² > slope · normal² + margin`.
    slope: Column<f32>,
    margin: Column<f32>,
    /// Not by point: the points that may make a child, one after the other.
    candidates: Column<u32>,
}

const fn bary(vertex: usize) -> usize {
    MAX_VERTICES - 1 - vertex
}

/// Saturates only for pairs of parameters that the walk never reaches.
pub const fn vertices(dims: usize, normals: usize) -> usize {
    dims.saturating_sub(normals) + 1
}

pub struct Frame {
    pub len: usize,
    pub members: Membership,
    columns: Box<Columns>,
}

/// What bounds the walk.
#[derive(Clone, Copy)]
pub struct Limits {
    pub radius_sq: f32,
    /// The unit of the error bound.
    pub rounding: f32,
}

/// The step from a simplex to its child.
struct Pivot {
    normal: [f32; MAX_DIMS],
    inv_normal_sq: f32,
    /// Twice the apex's barycentric coordinate in the child's centre.
    twice_weight: f32,
    slope: f32,
    margin: f32,
}

impl Frame {
    pub fn new(lanes: &Lanes, points: usize) -> Self {
        Self { len: 0, members: Membership::new(lanes, points), columns: bytemuck::zeroed_box() }
    }

    /// Fills in the geometry of the frame of a lone vertex.
    pub fn centre_on(&mut self, sites: &Sites, root: usize, neighbours: impl Iterator<Item = usize>) {
        let columns = &mut *self.columns;
        self.len = 0;
        for (at, site) in neighbours.enumerate() {
            let mut distance_sq = 0.0;
            for axis in 0..sites.dims {
                let offset = sites.points[site][axis] - sites.points[root][axis];
                columns.coordinates[axis][at] = offset as f32;
                distance_sq += offset * offset;
            }
            let power = distance_sq + (sites.deficits[site] - sites.deficits[root]);
            (columns.site[at], columns.power[at]) = (site as u32, power as f32);
            columns.coordinates[bary(0)][at] = 1.0;
            self.len += 1;
        }
    }

    #[inline(always)]
    pub fn site(&self, point: usize) -> usize {
        self.columns.site[point] as usize
    }

    #[inline(always)]
    pub fn candidate(&self, place: usize) -> usize {
        self.columns.candidates[place] as usize
    }

    /// Of the child that has `point` as its apex.
    #[inline(always)]
    pub fn radius_sq(&self, point: usize) -> f32 {
        self.columns.radius_sq[point]
    }

    /// Works out each point's child, lists those that may be well-centred with `simplex` as their nearest facet,
    /// and returns their number.
    #[inline(always)]
    pub fn find_candidates<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        simplex: &Simplex,
        limits: Limits,
    ) -> usize {
        let (columns, size, slack) = (&mut *self.columns, vertices(D, N), simplex.power_error());
        // An inradius is at most the circumradius over the dimension, which bounds each step down.
        let growth = ((size + 1) * D) as f32 / (size * (D + 1)) as f32;
        let flatness: f32 = simplex.inv_height_sq[..size].iter().sum();
        let (zero, mut found) = (S::f32s::splat(simd, 0.0), 0);
        let mut point = S::u32s::from_fn(simd, |i| i as u32);
        for at in (0..self.len).step_by(S::f32s::LEN) {
            let power: S::f32s = load(simd, &columns.power, at);
            let (mut normal_sq, mut bary_sq) = (zero, zero + 1.0);
            for column in &columns.coordinates[..N] {
                let normal: S::f32s = load(simd, column, at);
                normal_sq = normal.mul_add(normal, normal_sq);
            }
            let mut ruled_out = power.simd_lt(-slack) | point.simd_ge(self.len as u32);
            for i in 0..size {
                let (weight, bary) = (simplex.centre[i], load::<S, S::f32s>(simd, &columns.coordinates[bary(i)], at));
                let room = normal_sq.mul_add(weight * weight, 16.0 * slack * (weight.abs() + simplex.error));
                ruled_out |= room.simd_lt(bary.mul_add(weight, power * (0.25 * simplex.inv_height_sq[i])) * power);
                bary_sq = bary.mul_add(bary, bary_sq);
            }

            let inv_normal_sq = (zero + 1.0) / normal_sq;
            let radius_sq = (power * power * 0.25).mul_add(inv_normal_sq, simplex.radius_sq);
            let error = radius_sq.mul_add(bary_sq.mul_add(inv_normal_sq, flatness), 4.0) * limits.rounding;
            let error = error.simd_lt(TRUSTED_ERROR).select(error, zero + f32::INFINITY);
            let largest_sq = radius_sq * growth;
            let largest_sq = largest_sq.simd_lt(limits.radius_sq).select(largest_sq, zero + limits.radius_sq);
            let slope = (error * 8.0 - 4.0).mul_add(radius_sq, largest_sq * 4.0);
            store(normal_sq, &mut columns.normal_sq, at);
            store(inv_normal_sq, &mut columns.inv_normal_sq, at);
            store(radius_sq, &mut columns.radius_sq, at);
            store(error, &mut columns.error, at);
            store(slope, &mut columns.slope, at);
            store(error * 8.0 * radius_sq * radius_sq, &mut columns.margin, at);

            let keep = !(ruled_out | slope.simd_lt(0.0));
            store(point.compress(keep), &mut columns.candidates, found);
            (found, point) = (found + count::<S>(keep), point + S::u32s::LEN as u32);
        }
        found
    }

    /// `simplex` with `point` added.
    #[inline(always)]
    pub fn child<const D: usize, const N: usize>(&self, simplex: &Simplex, point: usize) -> Simplex {
        let (columns, size) = (&*self.columns, vertices(D, N));
        let inv_normal_sq = columns.inv_normal_sq[point];
        let weight = 0.5 * columns.power[point] * inv_normal_sq;
        let mut child = Simplex { radius_sq: columns.radius_sq[point], error: columns.error[point], ..*simplex };
        for i in 0..size {
            let bary = columns.coordinates[bary(i)][point];
            child.centre[i] -= weight * bary;
            child.inv_height_sq[i] += bary * bary * inv_normal_sq;
        }
        (child.centre[size], child.inv_height_sq[size]) = (weight, inv_normal_sq);
        child
    }

    #[inline(always)]
    fn pivot<const N: usize>(&self, point: usize) -> Pivot {
        let columns = &*self.columns;
        let mut normal = [0.0; MAX_DIMS];
        for j in 0..N {
            normal[j] = columns.coordinates[j][point];
        }
        Pivot {
            normal,
            inv_normal_sq: columns.inv_normal_sq[point],
            twice_weight: columns.power[point] * columns.inv_normal_sq[point],
            slope: columns.slope[point],
            margin: columns.margin[point],
        }
    }

    /// The product of each point's normal with the apex's, and the point's power to the child's ball.
    #[inline(always)]
    fn pivoted<S: Simd, const N: usize>(&self, simd: S, pivot: &Pivot, at: usize) -> (S::f32s, S::f32s) {
        let normal = &self.columns.coordinates;
        let mut product = load::<S, S::f32s>(simd, &normal[0], at) * pivot.normal[0];
        for j in 1..N {
            product = load::<S, S::f32s>(simd, &normal[j], at).mul_add(pivot.normal[j], product);
        }
        (product, product.mul_add(-pivot.twice_weight, load::<S, S::f32s>(simd, &self.columns.power, at)))
    }

    /// Sets `lanes` to those that hold `apex`, and none of the first `len` points that is inside the balls of the
    /// child and of all its descendants. True if there are any.
    #[inline(always)]
    pub fn living_lanes<S: Simd, const N: usize>(&self, simd: S, len: usize, apex: usize, lanes: &mut [u32]) -> bool {
        let pivot = self.pivot::<N>(apex);
        for (word, lanes) in lanes.iter_mut().enumerate() {
            *lanes = self.members.holding(apex, word);
        }
        self.members.strike(
            simd,
            len,
            lanes,
            #[inline(always)]
            |at| {
                let (product, power) = self.pivoted::<S, N>(simd, &pivot, at);
                let bound = load::<S, S::f32s>(simd, &self.columns.normal_sq, at).mul_add(-pivot.slope, -pivot.margin);
                (power * power.abs()).simd_lt((product * product).mul_add(pivot.slope * pivot.inv_normal_sq, bound))
            },
        )
    }

    /// Removes the lanes that hold a point surely inside the ball of `simplex`. True if any is left.
    #[inline(always)]
    pub fn strike_inside<S: Simd>(&self, simd: S, simplex: &Simplex, lanes: &mut [u32]) -> bool {
        self.members.strike(
            simd,
            self.len,
            lanes,
            #[inline(always)]
            |at| load::<S, S::f32s>(simd, &self.columns.power, at).simd_lt(-simplex.power_error()),
        )
    }

    /// The bit set of the 64 points from `start` that are too close to the sphere to tell on which side they lie.
    #[inline(always)]
    pub fn doubtful<S: Simd>(&self, simd: S, simplex: &Simplex, start: usize) -> u64 {
        let (count, mut clear) = ((self.len - start).min(64), 0);
        for offset in (0..count).step_by(S::f32s::LEN) {
            let power: S::f32s = load(simd, &self.columns.power, start + offset);
            clear |= power.abs().simd_gt(simplex.power_error()).to_bitmask() << offset;
        }
        !clear & u64::MAX >> (64 - count)
    }

    /// Becomes the child's frame: those of the first `len` points of `parent` that one of `lanes` holds and that a
    /// descendant's sphere can cross.
    #[inline(always)]
    pub fn descend<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        (parent, len): (&Frame, usize),
        apex: usize,
        lanes: &[u32],
        scratch: &mut Membership,
    ) {
        if let [living] = *lanes {
            self.members.terms[..WORD].copy_from_slice(&parent.members.terms[..WORD]);
            (self.members.words, self.members.living[0]) = (1, living);
        } else {
            scratch.pack(simd, &parent.members, len, lanes);
            let words = scratch.words;
            self.members.terms[..words * WORD].copy_from_slice(&scratch.terms[..words * WORD]);
            self.members.living[..words].copy_from_slice(&scratch.living[..words]);
            self.members.words = words;
        }
        let members = if lanes.len() == 1 { &parent.members } else { scratch };
        match self.members.words {
            1 => self.copy_points::<S, D, N>(simd, (parent, len), apex, members, 1),
            words => self.copy_points::<S, D, N>(simd, (parent, len), apex, members, words),
        }
    }

    #[inline(always)]
    fn copy_points<S: Simd, const D: usize, const N: usize>(
        &mut self,
        simd: S,
        (parent, len): (&Frame, usize),
        apex: usize,
        members: &Membership,
        words: usize,
    ) {
        let (from, to, pivot) = (&*parent.columns, &mut *self.columns, parent.pivot::<N>(apex));
        let (size, last, living) = (vertices(D, N), N.saturating_sub(1), self.members.living[0]);
        let apex_site = from.site[apex];
        let mut apex_bary = [0.0; MAX_VERTICES];
        for i in 0..size {
            apex_bary[i] = from.coordinates[bary(i)][apex];
        }
        // A Householder reflection takes the apex's normal to the last normal axis, which is then dropped.
        let height = from.normal_sq[apex].sqrt().copysign(pivot.normal[last]);
        let inv_span = 1.0 / (height + pivot.normal[last]);
        let (first_from, (first_to, rest_to)) = (members.column(0), self.members.first_and_rest_mut());
        // Said here, it need not be checked within the loop.
        assert!(first_from.len() >= WIDEST && first_to.len() >= WIDEST);
        let mut kept = 0;
        for at in (0..len).step_by(S::f32s::LEN) {
            let (product, power) = parent.pivoted::<S, N>(simd, &pivot, at);
            let weight = product * pivot.inv_normal_sq;
            let old_normal_sq: S::f32s = load(simd, &from.normal_sq, at);
            let bound = (product * weight).mul_add(-pivot.slope, old_normal_sq.mul_add(pivot.slope, pivot.margin));
            let site: S::u32s = load(simd, &from.site, at);
            let first_word = load::<S, S::u32s>(simd, first_from, at) & living;
            let mut holders = first_word;
            for word in 1..words {
                holders |= load::<S, S::u32s>(simd, members.column(word), at);
            }
            let keep = !((power * power).simd_gt(bound) | holders.simd_eq(0) | site.simd_eq(apex_site));

            store(site.compress(keep), &mut to.site, kept);
            store(power.compress(keep), &mut to.power, kept);
            store(first_word.compress(keep), first_to, kept);
            for word in 1..words {
                let place = (word - 1) * first_to.len() + kept;
                store(load::<S, S::u32s>(simd, members.column(word), at).compress(keep), rest_to, place);
            }
            if last > 0 {
                let along = weight.mul_add(height, load::<S, S::f32s>(simd, &from.coordinates[last], at)) * inv_span;
                for j in 0..last {
                    let old: S::f32s = load(simd, &from.coordinates[j], at);
                    store(along.mul_add(-pivot.normal[j], old).compress(keep), &mut to.coordinates[j], kept);
                }
                for i in 0..size {
                    let old: S::f32s = load(simd, &from.coordinates[bary(i)], at);
                    store(weight.mul_add(-apex_bary[i], old).compress(keep), &mut to.coordinates[bary(i)], kept);
                }
                store(weight.compress(keep), &mut to.coordinates[bary(size)], kept);
            }
            kept += count::<S>(keep);
        }
        self.len = kept;
        self.members.end_at(kept, words);
    }
}

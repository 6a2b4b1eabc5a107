//! Lanes that die of two points together: the centre cannot move away from both.

use super::frame::Pivot;
use super::level::Points;
use super::shells::{Scale, Sorter};
use super::vector::{Column, dot, get, load, places, set, store, union, unrolled, vectors, width};
use super::{Real, Reals, Whole, Wholes};
use crate::profile::vertices::MAX_VERTICES;
use fearless_simd::prelude::*;

/// Each of so many of the deepest points in a ball is paired with each of so many. More strike little more.
const DEEPEST: usize = 8;
const PARTNERS: usize = 16;
/// Of 2 plus a point's share.
const DEPTHS: Scale<16> = Scale { least: 1.0, bits: 4 };

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Opposed {
    /// The places of the points in the parent's frame, deepest first.
    places: [Whole; PARTNERS],
    coordinates: [Column<Real>; MAX_VERTICES],
    power: Column<Real>,
    normal_sq: Column<Real>,
    /// How freely the centre can move and still leave the point outside.
    spread: Column<Real>,
    /// For each deep point and each partner, all bits or none.
    marks: Column<Whole>,
    len: usize,
}

impl Opposed {
    /// Finds pairs among the first `len` points of which every ball at or below the pivot's child holds one. Only
    /// points that `living` lanes hold are tried. False if there are no two to try.
    #[inline(always)]
    pub fn find<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        (frames, len): (&Points, usize),
        (pivot, living): (&Pivot, u32),
        sorter: &mut Sorter,
    ) -> bool {
        let mut inside = 0;
        for at in vectors::<S>(0..len) {
            let held = load::<S, Wholes<S>>(simd, &frames.held, at) & Whole::from(living);
            let (_, share, can_matter) = pivot.sight::<S, N>(simd, frames, at, held);
            let depth = share + 2.0;
            // A deeper point strikes its lanes alone, as a witness.
            let keep = can_matter & depth.simd_gt(1.0) & depth.simd_lt(1.99);
            sorter.list(simd, DEPTHS, (places(simd, at), depth), keep, &mut inside);
        }
        if inside < 2 {
            return false;
        }
        sorter.sort(inside, &mut [0; 16]);
        self.len = inside.min(PARTNERS);
        for (at, &place) in sorter.order[..self.len].iter().enumerate() {
            self.places[at % PARTNERS] = place;
            set(&mut self.power, at, get(&frames.power, place as usize));
            unrolled!(for j below N => set(&mut self.coordinates[j], at, get(&frames.coordinates[j], place as usize)));
        }
        self.turn::<S, N>(simd, pivot);
        self.mark::<S, N>(simd, pivot);
        true
    }

    /// From the parent's powers and normals to the child's.
    #[inline(always)]
    fn turn<S: Simd, const N: usize>(&mut self, simd: S, pivot: &Pivot) {
        // In units of the slope, lest the products overflow.
        let unit = 1.0 / pivot.slope;
        for at in vectors::<S>(0..self.len) {
            let mut row = [Reals::<S>::splat(simd, 0.0); MAX_VERTICES];
            unrolled!(for j below N => row[j] = load(simd, &self.coordinates[j], at));
            let product = dot!(for j below N => row[j], pivot.normal[j]);
            let power = product.mul_add(-pivot.twice_weight, load::<S, Reals<S>>(simd, &self.power, at));
            unrolled!(for j below N => {
                row[j] = product.mul_add(-pivot.inv_normal_sq * pivot.normal[j], row[j]);
                store(row[j], &mut self.coordinates[j], at);
            });
            let normal_sq = dot!(for j below N => row[j], row[j]);
            store(power, &mut self.power, at);
            store(normal_sq, &mut self.normal_sq, at);
            store((normal_sq * unit - (power * unit) * (power * unit)).abs().sqrt(), &mut self.spread, at);
        }
    }

    /// Two points are opposed if a point between them, with its power interpolated, is engulfed. Any weights would be
    /// sound, and the best for each is the other's spread.
    #[inline(always)]
    fn mark<S: Simd, const N: usize>(&mut self, simd: S, pivot: &Pivot) {
        let none = Wholes::<S>::splat(simd, 0);
        for at in vectors::<S>(0..self.len) {
            let (spread, power, normal_sq): (Reals<S>, Reals<S>, Reals<S>) =
                (load(simd, &self.spread, at), load(simd, &self.power, at), load(simd, &self.normal_sq, at));
            for a in self.deep_for::<S>(at) {
                let spread_a = get(&self.spread, a);
                let cross = dot!(for j below N => load::<S, Reals<S>>(simd, &self.coordinates[j], at), get(&self.coordinates[j], a));
                let mixed = spread.mul_add(get(&self.normal_sq, a), cross * (2.0 * spread_a));
                let between_sq = mixed.mul_add(spread, normal_sq * (spread_a * spread_a));
                let (between, weight) = (spread.mul_add(get(&self.power, a), power * spread_a), spread + spread_a);
                let bound = between_sq.mul_add(pivot.slope, weight * weight * pivot.margin);
                let is_opposed = (between * between).simd_gt(bound) & places(simd, at).simd_lt(self.len as Whole);
                store(is_opposed.select(!none, none), &mut self.marks, a * PARTNERS + at);
            }
        }
    }

    /// The deep points that are paired with a vector of partners: those up to its end.
    #[inline(always)]
    fn deep_for<S: Simd>(&self, at: usize) -> std::ops::Range<usize> {
        0..self.len.min(DEEPEST).min(at + width::<S>())
    }

    /// The lanes of one word's column that hold such a pair.
    #[inline(always)]
    pub fn struck<S: Simd>(&self, simd: S, column: &[Whole]) -> u32 {
        let mut held = [0; PARTNERS];
        held.iter_mut().zip(&self.places[..self.len]).for_each(|(held, &place)| *held = column[place as usize]);
        let mut struck = Wholes::<S>::splat(simd, 0);
        for at in vectors::<S>(0..self.len) {
            let mut opposed = Wholes::<S>::splat(simd, 0);
            for a in self.deep_for::<S>(at) {
                opposed |= load::<S, Wholes<S>>(simd, &self.marks, a * PARTNERS + at) & held[a];
            }
            struck |= opposed & Wholes::<S>::from_slice(simd, &held[at..][..width::<S>()]);
        }
        union::<S>(struck)
    }
}

//! A batch of simplices of one dimension, with their frames side by side in columns.
//!
//! A simplex's *frame* has the points that can still matter below it. Each has its power to the simplex's ball, its
//! coordinates normal to the simplex's span, and the barycentric coordinates of the rest.

use super::packing::{Members, Packed, stride};
use super::simplex::Simplex;
use super::vector::{Column, get};
use super::{Real, Whole};
use crate::profile::lanes::{Lanes, TERM_BITS};
use crate::profile::vertices::{MAX_VERTICES, Vertices};
use std::ops::Range;

/// A batch is worked through once it has this many simplices or points.
pub const BATCH: usize = 32;
const BATCH_POINTS: usize = 1024;
/// Room for the lanes of a batch, beyond that for one frame with all the lanes.
const BATCH_WORDS: usize = 4096;

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Points {
    pub site: Column<Whole>,
    /// The living lanes that hold the point, if they fit one word. Otherwise it is 0 just if there are none.
    pub held: Column<Whole>,
    pub power: Column<Real>,
    pub normal_sq: Column<Real>,
    /// Normal coordinates from the front, barycentric ones from the back. Frames leave out the first vertex's, which
    /// follows from the others.
    pub coordinates: [Column<Real>; MAX_VERTICES],
}

pub const fn bary(vertex: usize) -> usize {
    MAX_VERTICES - 1 - vertex
}

/// The points that may make a child, and that child.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Candidates {
    /// Once sifted, `held` has the child's living lanes, or where in `Level::sifted` they are.
    pub apex: Points,
    /// The place of the apex in `frames`, and of its node in the level.
    pub origin: Column<Whole>,
    pub node: Column<Whole>,
    pub inv_normal_sq: Column<Real>,
    pub radius_sq: Column<Real>,
    pub error: Column<Real>,
    /// No sphere at or below the child crosses a point with `power² > slope · normal² + margin`.
    pub slope: Column<Real>,
    pub margin: Column<Real>,
}

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Tables {
    pub frames: Points,
    pub candidates: Candidates,
    /// The places in `frames` of the points inside a ball or just outside. They strike nearly all the lanes that die.
    pub witnesses: Column<Whole>,
    /// The places in `candidates` of those with living lanes.
    pub survivors: Column<Whole>,
}

#[derive(Clone, Default)]
pub struct Node {
    pub vertices: Vertices,
    pub simplex: Simplex,
    /// Whether it took integers to tell that it is its parent's child.
    pub is_tied: bool,
    /// Its place among the candidates of the level above.
    pub candidate: usize,
    pub points: Range<usize>,
    pub candidates: Range<usize>,
    pub witnesses: Range<usize>,
    pub lanes: Packed,
}

/// How much of a level's room is taken.
#[derive(Clone, Copy, Default)]
pub struct Used {
    pub nodes: usize,
    pub points: usize,
    pub members: usize,
}

pub struct Level {
    pub nodes: [Node; BATCH],
    pub used: Used,
    pub tables: Box<Tables>,
    /// For nodes with several words, the living lanes of their survivors.
    pub sifted: Vec<u32>,
    /// This level's part of the members' columns.
    pub members: Range<usize>,
}

impl Level {
    pub fn new(dimension: usize, lanes: &Lanes, points: usize) -> Self {
        let room = lanes.most_words_held * stride(points) + BATCH_WORDS;
        Self {
            nodes: Default::default(),
            used: Used::default(),
            tables: bytemuck::zeroed_box(),
            sifted: vec![0; room],
            members: dimension * room..(dimension + 1) * room,
        }
    }

    /// Whether one more node fits, with so many points and words at most. One always fits an empty level.
    #[inline(always)]
    pub fn has_room(&self, points: usize, words: usize) -> bool {
        let used = self.used;
        let fits = used.nodes < BATCH && used.points + points <= BATCH_POINTS;
        used.nodes == 0 || fits && used.members + words * stride(points) <= self.members.len()
    }

    /// One word's column of a node, from its first point on.
    #[inline(always)]
    pub fn column<'a>(&'a self, node: &Node, word: usize, members: &'a Members) -> &'a [Whole] {
        match node.lanes.words {
            1 => &self.tables.frames.held[node.points.start..],
            _ => &members.column(&node.lanes, word)[TERM_BITS..],
        }
    }

    #[inline(always)]
    pub fn site(&self, point: usize) -> usize {
        get(&self.tables.frames.site, point) as usize
    }
}

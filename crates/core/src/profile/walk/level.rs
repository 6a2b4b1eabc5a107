//! A batch of simplices of one dimension, with their frames side by side in columns.
//!
//! A simplex's *frame* has the points that can still matter below it. Each has its power to the simplex's ball, its
//! coordinates normal to the simplex's span, and the barycentric coordinates of the rest.

use super::packing::{Members, Packed, stride};
use super::vector::{Column, get};
use super::{Real, Whole};
use crate::profile::lanes::{Lanes, TERM_BITS};
use crate::profile::vertices::{MAX_VERTICES, Vertices};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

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

/// Of a simplex with `normals` directions left in `dims`. Saturates only for pairs that the walk never reaches.
pub const fn vertex_count(dims: usize, normals: usize) -> usize {
    dims.saturating_sub(normals) + 1
}

/// What a child needs of a point of [`Points`].
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Apexes {
    pub site: Column<Whole>,
    pub held: Column<Whole>,
    pub power: Column<Real>,
    pub coordinates: [Column<Real>; MAX_VERTICES],
}

/// The points that may make a child, and that child.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Candidates {
    pub apex: Apexes,
    /// The place of the apex in `frames`, and of its node in the level.
    pub origin: Column<Whole>,
    pub node: Column<Whole>,
    pub inv_normal_sq: Column<Real>,
    /// The length of the apex's normal, with the sign of its last coordinate; and one over their sum.
    pub height: Column<Real>,
    pub inv_span: Column<Real>,
    /// These three are the parent's, until the child is worked out.
    pub radius_sq: Column<Real>,
    /// The barycentric coordinates of the centre.
    pub centre: [Column<Real>; MAX_VERTICES],
    /// For each vertex, one over its squared height above the opposite facet.
    pub inv_height_sq: [Column<Real>; MAX_VERTICES],
    /// Bounds the error of a barycentric coordinate, and of a power over `radius_sq`. Infinite if unknown.
    pub error: Column<Real>,
    /// 0 if it is too close to tell whether the child is well-centred and has this parent.
    pub is_sure: Column<Whole>,
    /// No sphere at or below the child crosses a point with `power² > slope · normal² + margin`. The slope is
    /// negative if there is no such child, or it is past the grid.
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
    /// For each survivor, its living lanes, or where in `Level::sifted` they are.
    pub living: Column<Whole>,
    /// For each sorted frame, where its shells end.
    pub shell_ends: Column<Whole>,
}

#[derive(Clone, Default)]
pub struct Node {
    pub vertices: Vertices,
    /// As among the candidates.
    pub radius_sq: Real,
    pub error: Real,
    pub slope: Real,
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
    pub candidates: usize,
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

/// Clearing new tables takes longer than a small walk, and no walk depends on what they held.
fn spare_tables() -> MutexGuard<'static, Vec<Box<Tables>>> {
    static SPARE: Mutex<Vec<Box<Tables>>> = Mutex::new(Vec::new());
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Level {
    pub fn new(dimension: usize, lanes: &Lanes, points: usize) -> Self {
        let room = lanes.most_words_held * stride(points) + BATCH_WORDS;
        let spare = spare_tables().pop();
        Self {
            nodes: Default::default(),
            used: Used::default(),
            tables: spare.unwrap_or_else(bytemuck::zeroed_box),
            sifted: vec![0; room],
            members: dimension * room..(dimension + 1) * room,
        }
    }

    /// Leaves its tables to a later walk.
    pub fn recycle(self) {
        spare_tables().push(self.tables);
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

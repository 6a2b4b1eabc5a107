//! The results of the checks on a layer's pairs, and the examples behind an overlap.

use crate::{Evidence, Test};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

pub const REDRAWS: usize = 10;
pub const SWEPT_POINTS: [usize; 4] = [50, 100, 200, 400];
pub const SWEPT_DIMS: [usize; 4] = [3, 4, 5, 6];
/// Fewer pairs always correlate perfectly.
pub const LEAST_RANKED_PAIRS: usize = 3;

/// One pair's quotient over redrawn samples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Spread {
    pub classes: Vec<String>,
    pub quotients: Vec<f64>,
    pub mean: Option<f64>,
    pub deviation: Option<f64>,
    /// The share of the classes' rows that one sample takes. Near 1, the samples hardly differ.
    pub share_of_rows: f64,
}

/// How one choice of m and d₀ ranks the pairs, beside the ranking at the user's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct SweepCell {
    pub points: usize,
    pub dims: usize,
    /// Fewer than `points` where the classes are small.
    pub points_taken: usize,
    /// Spearman's correlations, by quotient and by mass.
    pub quotient: Option<f64>,
    pub mass: Option<f64>,
}

/// The simplices of which a point is a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Simplices {
    /// Those that are critical in some set of the classes. The point itself is one.
    pub critical: u32,
    /// Those among them that change the profile.
    pub contributing: u32,
}

impl Simplices {
    pub fn share(self) -> f64 {
        f64::from(self.contributing) / f64::from(self.critical.max(1))
    }
}

impl std::ops::AddAssign for Simplices {
    fn add_assign(&mut self, other: Self) {
        self.critical += other.critical;
        self.contributing += other.contributing;
    }
}

/// A row that takes part in an overlap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Example {
    /// From 0.
    pub row: usize,
    pub id: Option<String>,
    pub class: String,
    /// The contributing simplices of which it is a vertex.
    pub simplices: u32,
    /// Their share of all the critical simplices of which it is a vertex.
    pub share: f64,
    /// The share of its 5 nearest neighbours that carry another label.
    pub neighbour_rate: f64,
}

impl Evidence {
    /// The places in the scatter of the points that take part in the overlap, by their share of simplices.
    ///
    /// By count, the points in the densest spots would come first, whatever their labels.
    pub fn ranked(&self) -> Vec<usize> {
        let mut places: Vec<usize> =
            (0..self.simplices.len()).filter(|&place| self.simplices[place].contributing > 0).collect();
        places.sort_by(|&a, &b| self.simplices[b].share().total_cmp(&self.simplices[a].share()));
        places
    }

    pub fn example(&self, test: &Test, place: usize) -> Example {
        let mut classes =
            test.classes.iter().zip(&test.sizes).flat_map(|(name, &size)| std::iter::repeat_n(name, size));
        Example {
            row: self.scatter.rows[place],
            id: self.ids.get(place).cloned(),
            class: classes.nth(place).cloned().unwrap_or_default(),
            simplices: self.simplices[place].contributing,
            share: self.simplices[place].share(),
            neighbour_rate: self.neighbour_rates[place],
        }
    }
}

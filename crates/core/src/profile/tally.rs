//! The running count of critical simplices.

use super::lanes::Lanes;
use super::sites::Sites;
use super::vertices::Vertices;
use super::{Floor, MAX_CLASSES, Profile, Profiles};
use eulerscope_types::{GRID_POINTS, Simplices};

pub struct Tally {
    classes: usize,
    sums: usize,
    /// For each grid point, the jump of each sum.
    jumps: Vec<i32>,
    /// For each floor, the weight of each of the first labeling's sums in its Euler characteristic.
    weights: Vec<[i32; MAX_CLASSES]>,
    onsets: Vec<f64>,
    /// For each site.
    simplices: Vec<Simplices>,
}

/// By inclusion–exclusion, the region that at least `level` of k classes cover takes the unions of s classes, for
/// s > k − `level`, with the weight ±C(s − 1, k − `level`).
fn weights(classes: usize, level: usize) -> [i32; MAX_CLASSES] {
    let (missing, mut weights, mut weight) = (classes - level, [0; MAX_CLASSES], 1);
    for size in missing + 1..=classes {
        weights[size % classes] = weight;
        weight = -weight * size as i32 / (size - missing) as i32;
    }
    weights
}

/// One simplex on its way into the tally.
pub struct Entry<'a> {
    jumps: &'a mut [i32],
    sign: i32,
    classes: usize,
    observed: Option<[i32; MAX_CLASSES]>,
}

impl Entry<'_> {
    /// Counts it in a lane with this term.
    #[inline(always)]
    pub fn add(&mut self, term: usize) {
        self.jumps[term] += self.sign;
        if term < self.classes {
            self.observed.get_or_insert_default()[term] += 1;
        }
    }

    /// How often it counts in each sum of the first labeling, if in any.
    #[inline(always)]
    pub fn observed(self) -> Option<[i32; MAX_CLASSES]> {
        self.observed
    }
}

impl Tally {
    pub fn new(sites: &Sites, &Lanes { classes, sums, .. }: &Lanes) -> Self {
        Self {
            classes,
            sums,
            jumps: vec![0; GRID_POINTS * sums],
            weights: (2..=classes).map(|level| weights(classes, level)).collect(),
            onsets: vec![f64::INFINITY; classes - 1],
            simplices: vec![Simplices::default(); sites.count()],
        }
    }

    /// For a simplex that counts from grid point `index` on.
    #[inline(always)]
    pub fn open(&mut self, vertices: Vertices, index: usize) -> Entry<'_> {
        let sign = if vertices.count().is_multiple_of(2) { -1 } else { 1 };
        Entry { jumps: &mut self.jumps[index * self.sums..][..self.sums], sign, classes: self.classes, observed: None }
    }

    /// Notes a simplex that counts in these `sums` of the first labeling. Its radius is at least `least`, and
    /// `radius` tells it exactly.
    pub fn observe(
        &mut self,
        vertices: Vertices,
        sums: &[i32; MAX_CLASSES],
        least: f64,
        mut radius: impl FnMut() -> f64,
    ) {
        let mut contributes = false;
        for (weights, onset) in self.weights.iter().zip(&mut self.onsets) {
            contributes = weights.iter().zip(sums).map(|(weight, sum)| weight * sum).sum::<i32>() != 0;
            if contributes && least < *onset {
                *onset = onset.min(radius());
            }
        }
        // The top floor came last.
        vertices
            .sites()
            .for_each(|site| self.simplices[site] += Simplices { critical: 1, contributing: contributes.into() });
    }

    pub fn merged(mut self, other: &Self) -> Self {
        self.jumps.iter_mut().zip(&other.jumps).for_each(|(jump, other)| *jump += other);
        self.simplices.iter_mut().zip(&other.simplices).for_each(|(count, &other)| *count += other);
        self.onsets.iter_mut().zip(&other.onsets).for_each(|(onset, &other)| *onset = onset.min(other));
        self
    }

    pub fn into_profiles(self, sites: &Sites) -> Profiles {
        let profile = |weights: &[i32], first: usize| -> Profile {
            let mut chi = 0;
            std::array::from_fn(|index| {
                let jumps = &self.jumps[index * self.sums..];
                let own: i32 = weights[1..self.classes].iter().zip(&jumps[first..]).map(|(w, jump)| w * jump).sum();
                chi += weights[0] * jumps[0] + own;
                chi
            })
        };
        let floor = |(weights, onset): (&[i32; MAX_CLASSES], &f64)| Floor {
            curves: (1..self.sums).step_by(self.classes - 1).map(|first| profile(weights, first)).collect(),
            onset: onset.is_finite().then(|| onset / sites.scale),
        };
        Profiles {
            floors: self.weights.iter().zip(&self.onsets).map(floor).collect(),
            simplices: sites.of_point.iter().map(|&site| self.simplices[site]).collect(),
        }
    }
}

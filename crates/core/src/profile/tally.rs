//! The running count of critical simplices.

use super::lanes::{Lanes, Term, WORD, ones};
use super::{Profile, Profiles};
use eulerscope_types::GRID_POINTS;

pub struct Tally {
    curves: usize,
    /// For each grid point, the jump of each curve.
    jumps: Vec<i32>,
    first_contact: f64,
}

impl Tally {
    pub fn new(lanes: &Lanes) -> Self {
        Self { curves: lanes.curves, jumps: vec![0; GRID_POINTS * lanes.curves], first_contact: f64::INFINITY }
    }

    /// Adds `sign` to the Euler characteristics of `lanes`, from grid point `index` on.
    /// True if that changes the observed profile.
    #[inline(always)]
    pub fn count(&mut self, index: usize, sign: i32, terms: &[Term], lanes: &[u32]) -> bool {
        let jumps = &mut self.jumps[index * self.curves..][..self.curves];
        let before = jumps[Term::POOLED] + jumps[Term::OBSERVED];
        for (word, &bits) in lanes.iter().enumerate() {
            for term in ones(bits.into()).map(|place| terms[word * WORD + place]) {
                jumps[term.curve()] += sign * term.sign();
            }
        }
        jumps[Term::POOLED] + jumps[Term::OBSERVED] != before
    }

    /// Whether a radius of at least `least` can be the first contact.
    #[inline(always)]
    pub fn may_touch(&self, least: f64) -> bool {
        least.is_nan() || least < self.first_contact
    }

    pub fn touch(&mut self, radius: f64) {
        self.first_contact = self.first_contact.min(radius);
    }

    pub fn merged(mut self, other: &Self) -> Self {
        self.jumps.iter_mut().zip(&other.jumps).for_each(|(jump, other)| *jump += other);
        self.touch(other.first_contact);
        self
    }

    pub fn into_profiles(self, scale: f64) -> Profiles {
        let profile = |curve: usize| -> Profile {
            let mut level = 0;
            std::array::from_fn(|index| {
                let jumps = &self.jumps[index * self.curves..];
                level += jumps[Term::POOLED] + jumps[curve];
                level
            })
        };
        Profiles {
            curves: (Term::OBSERVED..self.curves).map(profile).collect(),
            first_contact: self.first_contact.is_finite().then(|| self.first_contact / scale),
        }
    }
}

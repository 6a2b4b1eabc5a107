//! Counts a simplex in the lanes in which its ball is empty.

use super::level::{Level, Node};
use super::packing::term;
use super::vector::get;
use super::{Real, Visitor, Whole};
use crate::profile::Stop;
use crate::profile::lanes::ones;
use eulerscope_types::GRID_POINTS;
use fearless_simd::Simd;

impl Visitor<'_> {
    /// Counts the nodes of a level that are in a bit set.
    #[inline(never)]
    pub(super) fn count_among<S: Simd>(&mut self, simd: S, level: &Level, nodes: u64) -> Result<(), Stop> {
        simd.vectorize(
            #[inline(always)]
            || {
                for place in ones(nodes) {
                    self.count(simd, level, &level.nodes[place])?;
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, level: &Level, node: &Node) -> Result<(), Stop> {
        let exact_before = self.judge.effort.exact_spheres;
        if !self.find_empty_lanes(level, node) {
            return Ok(());
        }
        let (radius_sq, error) = (f64::from(node.radius_sq), f64::from(node.error));
        let (least_sq, most_sq) = match error.is_finite() {
            true => (radius_sq * (1.0 - 2.0 * error) - self.job.weights.heaviest, radius_sq * (1.0 + 2.0 * error)),
            false => (0.0, f64::INFINITY),
        };
        let index = match self.job.sites.index_between(least_sq, most_sq) {
            Ok(index) => index,
            Err(range) => self.judge.grid_index(node.vertices, range)?,
        };
        if index < GRID_POINTS && self.empty_lanes[..node.lanes.words].iter().any(|&lanes| lanes != 0) {
            let effort = &mut self.judge.effort;
            effort.critical += 1;
            effort.tied += usize::from(node.is_tied || effort.exact_spheres > exact_before);
            self.add(simd, node, (index, least_sq));
        }
        Ok(())
    }

    /// Counts a simplex in `empty_lanes`, from grid point `index` on. Its squared radius is at least `least_sq`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, node: &Node, (index, least_sq): (usize, f64)) {
        let mut entry = self.tally.open(node.vertices, index);
        for (word, &lanes) in self.empty_lanes[..node.lanes.words].iter().enumerate() {
            let column = self.members.column(&node.lanes, word);
            for lane in ones(lanes.into()) {
                entry.add(term(simd, column, lane));
            }
        }
        if let Some(sums) = entry.observed() {
            self.tally.observe(node.vertices, &sums, self.job.sites.radius(least_sq), || {
                if node.vertices.count() > 1 { self.judge.radius(node.vertices) } else { 0.0 }
            });
        }
    }

    /// Sets `empty_lanes`. False if there is none.
    #[inline(always)]
    pub(super) fn find_empty_lanes(&mut self, level: &Level, node: &Node) -> bool {
        let (witnesses, slack) = (&level.tables.witnesses[node.witnesses.clone()], node.error * node.radius_sq);
        let power = |witness: Whole| get(&level.tables.frames.power, witness as usize);
        let is_clear = |power: Real| power.abs() > slack;
        let (mut any, mut has_doubts) = (0, false);
        for word in 0..node.lanes.words {
            let (column, mut lanes) = (level.column(node, word, &self.members), node.lanes.living(word));
            for &witness in witnesses {
                let is_inside = u32::from(power(witness) < -slack).wrapping_neg();
                lanes &= !(column[witness as usize - node.points.start] as u32 & is_inside);
                has_doubts |= !is_clear(power(witness));
            }
            (self.empty_lanes[word], any) = (lanes, any | lanes);
        }
        if any != 0 && has_doubts {
            // What is asked must not depend on the witnesses' order, which rounding can change.
            self.living.copy_from_slice(&self.empty_lanes);
            for &witness in witnesses.iter().filter(|&&witness| !is_clear(power(witness))) {
                self.ask_judge(level, node, witness as usize);
            }
        }
        any != 0
    }

    #[cold]
    fn ask_judge(&mut self, level: &Level, node: &Node, point: usize) {
        let holding = |word| level.column(node, word, &self.members)[point - node.points.start] as u32;
        let lanes = &mut self.empty_lanes[..node.lanes.words];
        let matters = self.living[..lanes.len()].iter().enumerate().any(|(word, lanes)| lanes & holding(word) != 0);
        if matters && self.judge.holds(node.vertices, level.site(point)) {
            lanes.iter_mut().enumerate().for_each(|(word, lanes)| *lanes &= !holding(word));
        }
    }
}

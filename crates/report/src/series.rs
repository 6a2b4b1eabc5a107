//! The pairs' quotients along layers or checkpoints. Depth and training share this.

use crate::figure::{Axis, Figure, Glyph};
use crate::lines::{self, Line};
use crate::numbers::{fixed, grouped};
use crate::palette::Ink;
use crate::sentences::set_name;
use crate::step::Step;
use crate::table::{Cell, Row, Table};
use eulerscope_types::Trend;

/// A least mean this far below both ends is named in the finding.
const NOTABLE_DIP: f64 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// What a station is: a layer or a checkpoint.
    pub(crate) axis: &'static str,
    pub(crate) title: String,
    pub(crate) stations: Vec<String>,
    /// Each pair's classes, and its quotient at each station.
    pub(crate) pairs: Vec<(Vec<String>, Vec<Option<f64>>)>,
    pub(crate) means: Vec<Option<f64>>,
    pub steps: Vec<Step>,
}

impl Series {
    pub(crate) fn new(axis: &'static str, title: String, stations: Vec<String>) -> Self {
        Self { axis, title, means: vec![None; stations.len()], stations, pairs: Vec::new(), steps: Vec::new() }
    }

    /// Every station lists the pairs in the same order.
    pub(crate) fn record<'a>(&mut self, station: usize, quotients: impl Iterator<Item = (&'a [String], Option<f64>)>) {
        for (place, (classes, quotient)) in quotients.enumerate() {
            if place == self.pairs.len() {
                self.pairs.push((classes.into(), vec![None; self.stations.len()]));
            }
            self.pairs[place].1[station] = quotient;
        }
    }

    pub(crate) fn x_axis(&self) -> Axis {
        Axis::of_names(self.axis, &self.stations)
    }

    /// The pairs, those that overlap most at the last station first.
    fn by_overlap(&self) -> Vec<&(Vec<String>, Vec<Option<f64>>)> {
        let last = |quotients: &[Option<f64>]| quotients.iter().flatten().next_back().copied().unwrap_or(-1.0);
        let mut pairs: Vec<_> = self.pairs.iter().collect();
        pairs.sort_by(|a, b| last(&b.1).total_cmp(&last(&a.1)));
        pairs
    }

    /// The pair to single out: the `chosen` one, or else the one that overlaps most in the end.
    pub fn pair_or_worst(&self, chosen: Option<Vec<String>>) -> Option<Vec<String>> {
        let chosen = chosen.filter(|chosen| self.pairs.iter().any(|(classes, _)| classes == chosen));
        chosen.or_else(|| Some(self.by_overlap().first()?.0.clone()))
    }

    /// The first step with the most certified decreases, or failing those, increases.
    pub fn main_step(&self) -> Option<&Step> {
        self.steps.iter().rev().max_by_key(|step| [Trend::Decreased, Trend::Increased].map(|trend| step.count(trend)))
    }

    /// Completes a sentence that starts with "The".
    pub(crate) fn course(&self) -> Option<String> {
        let known = self.stations.iter().zip(&self.means).filter_map(|(station, mean)| Some((station, (*mean)?)));
        let (first, last) = (known.clone().next()?, known.clone().next_back()?);
        let least = known.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let at = |(station, mean): (&String, f64)| format!("{} at {station}", fixed(Some(mean), 2));
        let course = match first.1.min(last.1) - least.1 {
            _ if first == last => format!("is {}", at(first)),
            NOTABLE_DIP.. => format!("falls from {} to {}, then rises to {}", at(first), at(least), at(last)),
            _ => format!("goes from {} to {}", at(first), at(last)),
        };
        Some(format!("mean Ê {course}; {}.", self.certified()))
    }

    fn certified(&self) -> String {
        let Some(step) = self.main_step().filter(|_| self.steps.iter().any(Step::is_testable)) else {
            return "no change could be tested".into();
        };
        let (from, to, all) = (&step.from, &step.to, grouped(step.comparison.tests.len() as u64));
        let most = |what: &str, count: usize| {
            format!("{from} → {to} has the most certified {what} ({} of {all})", grouped(count as u64))
        };
        match [Trend::Decreased, Trend::Increased].map(|trend| step.count(trend)) {
            [0, 0] => "no change between neighbours is certified".into(),
            [0, up] => format!("no decrease is certified, and {}", most("increases", up)),
            [down, _] => most("decreases", down),
        }
    }

    /// Every pair's trajectory, with their mean and the `chosen` pair in front.
    pub fn figure(&self, chosen: &[String]) -> Option<Figure> {
        let line = |(classes, quotients): &(Vec<String>, Vec<Option<f64>>)| Line {
            classes: classes.clone(),
            ..Line::new(&set_name(classes), Ink::Other, Glyph::Ring, quotients.clone())
        };
        let mut lines = vec![Line::new("mean", Ink::Accent, Glyph::Dot, self.means.clone())];
        lines.extend(self.pairs.iter().filter(|pair| pair.0 == chosen).map(line));
        lines.extend(self.pairs.iter().filter(|pair| pair.0 != chosen).enumerate().map(|(place, pair)| {
            let legend = if place == 0 { "other pairs" } else { "" };
            Line { legend: legend.into(), ink: Ink::Chance, glyph: None, ..line(pair) }
        }));
        lines::figure(self.x_axis(), "quotient Ê", &lines)
    }

    pub fn table(&self) -> Table {
        let rows = self
            .by_overlap()
            .into_iter()
            .map(|(classes, quotients)| Row::of_classes(classes, quotients.iter().copied().map(Cell::quotient)));
        let key =
            "Ê is a pair's overlap over what random labels give. The pairs that overlap most in the end come first.";
        Table::new("trajectories", &[&["Pair".into()], &self.stations[..]].concat(), rows, key).titled(&self.title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use eulerscope_types::{Comparison, PairChange, Paired};

    fn course(trends: [Trend; 2]) -> String {
        let mut series = Series::new("layer", String::new(), ["a", "b", "c"].map(String::from).into());
        series.means = vec![Some(0.9), None, Some(0.2)];
        for (place, verdict) in trends.into_iter().enumerate() {
            let test = PairChange { quotient: Paired { verdict, ..Paired::default() }, ..PairChange::default() };
            let comparison = Comparison { tests: vec![test], ..Comparison::default() }.into();
            let [from, to] = [place, place + 1].map(|station| series.stations[station].clone());
            series.steps.push(Step { layer: None, from, to, comparison });
        }
        series.course().unwrap()
    }

    #[test]
    fn the_finding_names_a_dip_between_the_ends() {
        let mut series = Series::new("layer", String::new(), ["a", "b", "c"].map(String::from).into());
        series.means = vec![Some(0.9), Some(0.1), Some(0.3)];
        assert!(series.course().unwrap().contains("to 0.10 at b, then rises to 0.30 at c"));
    }

    #[test]
    fn the_finding_claims_only_what_is_certified() {
        assert_eq!(
            course([Trend::Increased, Trend::Decreased]),
            "mean Ê goes from 0.90 at a to 0.20 at c; b → c has the most certified decreases (1 of 1)."
        );
        assert!(course([Trend::Increased, Trend::NotCertified]).contains("no decrease is certified"));
        assert!(course([Trend::Untestable, Trend::NotCertified]).ends_with("between neighbours is certified."));
        assert!(course([Trend::Untestable; 2]).ends_with("no change could be tested."));
    }
}

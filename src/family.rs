//! The pairs or the triples of one layer, filled in as their tests finish.

use eulerscope_types::{Evidence, Test};
use futures::channel::oneshot;
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// Showing more at once would hold up the page.
const VERDICTS_AT_ONCE: usize = 1_000;

/// The places of two classes in their family, the smaller first.
pub type Pair = (usize, usize);

#[derive(Clone)]
pub struct Finished {
    pub test: Arc<Test>,
    pub evidence: Arc<Evidence>,
}

/// Each test has a signal of its own, so that one that finishes wakes only its certificate and its row.
#[derive(Clone)]
pub struct Family {
    pub classes: Arc<[String]>,
    /// The classes in one test.
    order: usize,
    cells: Arc<[ArcRwSignal<Option<Finished>>]>,
    /// For each class, the tests in which it comes last.
    rows: Arc<[ArcTrigger]>,
}

fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |product, taken| product * n.saturating_sub(taken) / (taken + 1))
}

/// The place of a set among all those of its size. Its `places` ascend.
fn rank(places: &[usize]) -> usize {
    places.iter().zip(1..).map(|(&place, count)| binomial(place, count)).sum()
}

impl Family {
    pub fn new(classes: Vec<String>, order: usize) -> Self {
        let cells = (0..binomial(classes.len(), order)).map(|_| ArcRwSignal::default()).collect();
        let rows = classes.iter().map(|_| ArcTrigger::new()).collect();
        Self { classes: classes.into(), order, cells, rows }
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    fn places_of(&self, classes: &[String]) -> Option<Vec<usize>> {
        let place = |name| self.classes.iter().position(|class| class == name);
        let mut places: Vec<usize> = classes.iter().map(place).collect::<Option<_>>()?;
        places.sort_unstable();
        (places.len() == self.order && places.is_sorted_by(|a, b| a < b)).then_some(places)
    }

    pub fn pair_of(&self, classes: &[String]) -> Option<Pair> {
        <[usize; 2]>::try_from(self.places_of(classes)?).ok().map(Pair::from)
    }

    pub fn classes_of(&self, (first, second): Pair) -> Vec<String> {
        vec![self.classes[first].clone(), self.classes[second].clone()]
    }

    /// The tests of a class with each class before it. This watches them.
    pub fn row(&self, second: usize) -> impl Iterator<Item = Option<Arc<Test>>> {
        self.rows[second].track();
        self.cells[rank(&[0, second])..][..second].iter().map(|cell| Some(cell.read_untracked().as_ref()?.test.clone()))
    }

    pub fn cell_of(&self, classes: &[String]) -> Option<ArcRwSignal<Option<Finished>>> {
        self.cells.get(rank(&self.places_of(classes)?)).cloned()
    }

    /// The tests that have finished, without watching for more.
    pub fn tests_so_far(&self) -> Vec<Arc<Test>> {
        self.cells.iter().filter_map(|cell| Some(cell.get_untracked()?.test)).collect()
    }

    /// Without `evidence`, as when the verdicts arrive, the test keeps what it had, and its profile.
    pub fn record(&self, mut test: Test, evidence: Option<Evidence>) {
        let Some(places) = self.places_of(&test.classes) else { return };
        self.cells[rank(&places)].update(|cell| {
            let evidence = match (evidence, cell.take()) {
                (None, Some(before)) => {
                    test.profile.clone_from(&before.test.profile);
                    before.evidence
                }
                (evidence, _) => Arc::new(evidence.unwrap_or_default()),
            };
            *cell = Some(Finished { test: Arc::new(test), evidence });
        });
        self.rows[places[self.order - 1]].notify();
    }

    /// Records the tests with their verdicts. The page gets turns between, if they are many.
    pub async fn conclude(&self, tests: &[Test]) {
        for some in tests.chunks(VERDICTS_AT_ONCE) {
            if tests.len() > VERDICTS_AT_ONCE {
                let (wake, woken) = oneshot::channel();
                set_timeout(move || wake.send(()).unwrap_or_default(), Duration::ZERO);
                let _ = woken.await;
            }
            some.iter().for_each(|test| self.record(test.clone(), None));
        }
    }

    pub fn blank(&self) {
        self.cells.iter().for_each(|cell| cell.set(None));
        self.rows.iter().for_each(ArcTrigger::notify);
    }

    /// The pair that a key leads to in the lower triangle, whose rows are second classes.
    pub fn neighbour(&self, (column, row): Pair, key: &str) -> Option<Pair> {
        let (column, row) = match key {
            "ArrowLeft" => (column.saturating_sub(1), row),
            "ArrowRight" => (column + 1, row),
            "ArrowUp" => (column, (row - 1).max(1)),
            "ArrowDown" => (column, (row + 1).min(self.classes.len() - 1)),
            "Home" => (0, row),
            "End" => (row, row),
            _ => return None,
        };
        Some((column.min(row - 1), row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn family() -> Family {
        Family::new(["a", "b", "c", "d"].map(String::from).into(), 2)
    }

    #[test]
    fn a_verdict_keeps_the_evidence_of_its_test() {
        let family = family();
        let test = Test { classes: vec!["b".into(), "d".into()], ..Test::default() };
        let evidence = Evidence { null_masses: vec![1.0], ..Evidence::default() };
        family.record(Test { profile: vec![7], ..test.clone() }, Some(evidence));
        family.record(Test { guard: true, ..test }, None);
        let finished = family.cell_of(&family.classes_of((1, 3))).unwrap().get_untracked().unwrap();
        assert!(finished.test.guard && finished.test.profile == [7] && finished.evidence.null_masses == [1.0]);
        assert_eq!(family.cells.iter().filter(|cell| cell.get_untracked().is_some()).count(), 1);
        assert_eq!(Vec::from_iter(family.row(3).map(|test| test.is_some())), [false, true, false]);
    }

    #[test]
    fn each_triple_has_a_cell_of_its_own() {
        let family = Family::new(family().classes.to_vec(), 3);
        for classes in ["abc", "abd", "acd", "bcd", "ab", "abx"] {
            family.record(Test { classes: classes.chars().map(String::from).collect(), ..Test::default() }, None);
        }
        let recorded: Vec<String> = family.tests_so_far().iter().map(|test| test.classes.concat()).collect();
        assert_eq!(recorded, ["abc", "abd", "acd", "bcd"]);
    }

    #[test]
    fn keys_stay_within_the_triangle() {
        let family = family();
        assert_eq!(family.neighbour((2, 3), "ArrowUp"), Some((1, 2)));
        assert_eq!(family.neighbour((2, 3), "ArrowDown"), Some((2, 3)));
        assert_eq!(family.neighbour((0, 1), "ArrowRight"), Some((0, 1)));
        assert_eq!(family.neighbour((0, 1), "Tab"), None);
    }
}

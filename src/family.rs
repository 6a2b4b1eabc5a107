//! The pairs of one layer, filled in as their tests finish.

use eulerscope_types::{Evidence, Test};
use leptos::prelude::*;
use std::sync::Arc;

/// The places of two classes in their family, the smaller first.
pub type Pair = (usize, usize);

#[derive(Clone)]
pub struct Finished {
    pub test: Arc<Test>,
    pub evidence: Arc<Evidence>,
}

/// Each pair has a signal of its own, so that one finished test redraws one cell of up to 4,950.
#[derive(Clone)]
pub struct Family {
    pub classes: Arc<[String]>,
    cells: Arc<[ArcRwSignal<Option<Finished>>]>,
}

impl Family {
    pub fn new(classes: Vec<String>) -> Self {
        let pairs = classes.len() * classes.len().saturating_sub(1) / 2;
        Self { classes: classes.into(), cells: (0..pairs).map(|_| ArcRwSignal::default()).collect() }
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn pair_of(&self, classes: &[String]) -> Option<Pair> {
        let place = |index| self.classes.iter().position(|class| Some(class) == classes.get(index));
        let (one, other) = (place(0)?, place(1)?);
        (one != other).then_some((one.min(other), one.max(other)))
    }

    pub fn classes_of(&self, (first, second): Pair) -> Vec<String> {
        vec![self.classes[first].clone(), self.classes[second].clone()]
    }

    pub fn cell(&self, (first, second): Pair) -> ArcRwSignal<Option<Finished>> {
        self.cells[second * (second - 1) / 2 + first].clone()
    }

    /// Without `evidence`, as when the verdicts arrive, the pair keeps what it had.
    pub fn record(&self, test: Test, evidence: Option<Evidence>) {
        let Some(pair) = self.pair_of(&test.classes) else { return };
        self.cell(pair).update(|cell| {
            let evidence = evidence.map(Arc::new).or_else(|| Some(cell.take()?.evidence)).unwrap_or_default();
            *cell = Some(Finished { test: Arc::new(test), evidence });
        });
    }

    pub fn blank(&self) {
        self.cells.iter().for_each(|cell| cell.set(None));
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
        Family::new(["a", "b", "c", "d"].map(String::from).into())
    }

    #[test]
    fn a_verdict_keeps_the_evidence_of_its_test() {
        let family = family();
        let test = Test { classes: vec!["b".into(), "d".into()], ..Test::default() };
        family.record(test.clone(), Some(Evidence { null_masses: vec![1.0], ..Evidence::default() }));
        family.record(Test { guard: true, ..test }, None);
        let finished = family.cell((1, 3)).get_untracked().unwrap();
        assert!(finished.test.guard && finished.evidence.null_masses == [1.0]);
        assert_eq!(family.cells.iter().filter(|cell| cell.get_untracked().is_some()).count(), 1);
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

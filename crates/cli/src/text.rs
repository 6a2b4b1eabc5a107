//! The pieces that the printed reports share.

use crate::output::Text;
use eulerscope_types::{Note, Test};

pub const QUOTIENT_KEY: &str = "A quotient near 1 is as much overlap as random labels give; near 0 is none.";
pub const VERDICT_KEY: &str = "`separated` does not mean disjoint, and `not certified` is no evidence of overlap.";

pub fn number(value: impl Into<Option<f64>>, digits: usize) -> String {
    value.into().map_or("–".into(), |value| format!("{value:.digits$}"))
}

/// For lengths, whose unit is the layer's own.
pub fn length(value: impl Into<Option<f64>>) -> String {
    match value.into() {
        Some(value) if value != 0.0 && !(0.01..1e5).contains(&value) => format!("{value:.2e}"),
        value => number(value, 3),
    }
}

impl Text {
    /// A title with its finding or its error, then the `body` unless there is an error, then the notes.
    pub(crate) fn section(
        &mut self,
        (title, finding, error): (&str, &str, &Option<String>),
        notes: &[Note],
        body: impl FnOnce(&mut Self),
    ) {
        self.lines([format!("{title}: {}", error.as_deref().unwrap_or(finding))]);
        if error.is_none() {
            body(self);
        }
        self.lines(notes.iter().map(|note| format!("  {note}{}", remedy(note))).chain([String::new()]));
    }

    /// A table of tests, with `extra` columns before the verdict, and then their examples.
    pub(crate) fn tests(&mut self, tests: &[Test], extra: &[&str], cells: impl Fn(usize) -> Vec<String>) {
        let row = |(place, test): (usize, &Test)| {
            let points = test.sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("+");
            let p_values = [test.p_down, test.p_down_adjusted, test.p_up, test.p_up_adjusted].map(|p| number(p, 4));
            let first = [test.classes.join(", "), points, number(test.quotient, 3)];
            [&first[..], &cells(place), &p_values, &[verdict(test)]].concat()
        };
        let heads =
            [&["classes", "points", "quotient"], extra, &["p↓", "adjusted", "p↑", "adjusted", "verdict"]].concat();
        self.table(&heads, tests.iter().enumerate().map(row));
        tests.iter().filter(|test| !test.examples.is_empty()).for_each(|test| examples(test, self));
    }
}

fn remedy(note: &Note) -> String {
    match note {
        Note::LargestClasses { .. } => " Choose others with --classes.".into(),
        Note::BadRows { .. } => " Add --skip-bad-rows.".into(),
        Note::DominantFeature { .. } => " Try --scale zscore or --scale unit.".into(),
        Note::TooFewRelabelings { needed: Some(needed), .. } => format!(" Add --relabelings {needed}."),
        Note::TooFewFolds { .. } | Note::SmallFolds { .. } => " --folds sets their number.".into(),
        _ => String::new(),
    }
}

fn verdict(test: &Test) -> String {
    let remarks = [
        test.verdict.map(|verdict| verdict.to_string()),
        test.untestable.map(|cause| cause.to_string()),
        test.dominance.as_ref().filter(|dominance| dominance.falsifier).map(|_| "a falsifier".into()),
        test.finer_r_max.map(|r_max| format!("the grid is coarse, try --r-max {r_max:.2e}")),
        test.projection.as_ref().filter(|kept| !kept.well_defined).map(|_| "the last axis is not well defined".into()),
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn examples(test: &Test, out: &mut Text) {
    out.lines(["", &format!("  The rows that make the overlap of {}, counted from 0:", test.classes.join(", "))]);
    let rows = test.examples.iter().map(|example| {
        let (id, rate) = (example.id.clone().unwrap_or_default(), number(example.neighbour_rate, 2));
        [
            example.row.to_string(),
            example.class.clone(),
            example.simplices.to_string(),
            number(example.share, 2),
            rate,
            id,
        ]
    });
    out.table(&["row", "class", "simplices", "share", "neighbour rate", "id"], rows)
}

//! The tables of a layer's pairs.

use crate::numbers::{count_or_rate, or_dash};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Ranking, Test, by_overlap};

/// The `count` pairs that overlap most.
pub fn closest_pairs(tests: &[Test], count: usize) -> Table {
    let has_confusions = tests.iter().any(|test| test.confusions.is_some());
    let row = |test: &Test| {
        let confusions = has_confusions.then(|| Cell::new(or_dash(test.confusions, count_or_rate), test.confusions));
        let cells = [Cell::fixed(test.quotient, 2), Cell::p(test.p_down_adjusted)];
        Row::of_classes(&test.classes, cells.into_iter().chain(confusions).chain([Cell::optional(test.verdict)]))
    };
    let mut headings = vec!["Pair", "Ê", "p↓ adjusted", "Confused", "Verdict"];
    headings.retain(|&heading| has_confusions || heading != "Confused");
    let confused = "“Confused” is how often the network takes one class for the other. Of several checkpoints, the last \
                    gives it for every layer.";
    let key = if has_confusions { confused } else { "" };
    Table::new("closest", &headings, by_overlap(tests).into_iter().take(count).map(row), key)
        .titled("The pairs that overlap most")
}

pub fn rankings(rankings: &[Ranking]) -> Table {
    let row =
        |ranking: &Ranking| Row::named(&ranking.statistic.replace('_', " "), [Cell::fixed(Some(ranking.spearman), 2)]);
    let key = "How well each statistic ranks the pairs by how often the network, at its last checkpoint, confuses them. \
               The best is 1, or −1 for the ratios and the energy distance, which grow as classes part.";
    Table::new("rankings", &["Statistic", "Spearman"], rankings.iter().map(row), key)
        .titled("Against the network's confusions")
}

type Column = (&'static str, fn(&Test) -> Option<f64>);

const NUMBERS: [Column; 18] = [
    ("Ê", |test| test.quotient),
    ("p↓", |test| test.p_down),
    ("p↓ adjusted", |test| test.p_down_adjusted),
    ("p↑", |test| test.p_up),
    ("p↑ adjusted", |test| test.p_up_adjusted),
    ("Points of A", |test| Some(*test.sizes.first()? as f64)),
    ("Points of B", |test| Some(*test.sizes.last()? as f64)),
    ("Mass", |test| test.mass),
    ("Scale-free mass", |test| test.scale_free_mass),
    ("Peak", |test| test.peak.map(f64::from)),
    ("First contact", |test| test.first_contact),
    ("Largest radius", |test| test.r_max),
    ("Neighbour rate", |test| Some(test.cheap.as_ref()?.neighbour_rate)),
    ("Probe error", |test| Some(test.cheap.as_ref()?.probe_error)),
    ("Fisher ratio", |test| test.cheap.as_ref()?.fisher_ratio),
    ("Energy distance", |test| Some(test.cheap.as_ref()?.energy_distance)),
    ("Variance kept", |test| Some(test.projection.as_ref()?.variance_kept)),
    ("Confused", |test| test.confusions),
];

/// The numbers of the matrix, with a row for each pair.
pub fn all_pairs(tests: &[&Test]) -> Table {
    let row = |test: &&Test| {
        let cells = [Cell::optional(test.classes.last()), Cell::optional(test.verdict)];
        let numbers = NUMBERS.map(|(_, number)| Cell::significant(number(test)));
        Row::new(&test.classes, Cell::optional(test.classes.first()), cells.into_iter().chain(numbers))
    };
    let headings = [&["Class A", "Class B", "Verdict"][..], &NUMBERS.map(|(heading, _)| heading)].concat();
    Table::new("pairs", &headings, tests.iter().map(row), "")
}

//! The examples behind an overlap, and the checks on a layer's pairs.

use crate::numbers::{fixed, percent};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Evidence, SWEPT_DIMS, Spread, SweepCell, Test};

/// From this share of a class's rows on, redrawn samples are mostly the same rows.
const MOST_ROWS: f64 = 0.8;
/// From this share on, they have enough rows in common to narrow the spread visibly.
const MANY_ROWS: f64 = 0.25;

/// Every row that takes part in the overlap, in the order of [`Evidence::ranked`].
pub fn examples_table(test: &Test, evidence: &Evidence) -> Table {
    let has_ids = !evidence.ids.is_empty();
    let row = |place: usize| {
        let example = evidence.example(test, place);
        let cells = [
            Cell::text(example.class),
            Cell::percent(Some(example.share)),
            Cell::count(example.simplices as usize),
            Cell::percent(Some(example.neighbour_rate)),
        ];
        Row::named(&example.row.to_string(), example.id.map(Cell::text).into_iter().chain(cells))
    };
    let mut headings = vec!["Row", "Id", "Class", "Share", "Simplices", "Neighbour rate"];
    headings.retain(|&heading| has_ids || heading != "Id");
    let key = "Only the sampled rows are listed, by their place in the file, counted from 0. A simplex is a group of \
               neighbouring rows whose balls close a gap. “Simplices” counts those of this row that add to the overlap, \
               and “Share” is their part of all its simplices. The neighbour rate is the share of its 5 nearest with \
               another label.";
    Table::new("examples", &headings, evidence.ranked().into_iter().map(row), key)
        .titled("The examples that make the overlap")
}

pub fn spread_sentence(spread: &Spread) -> String {
    if spread.quotients.is_empty() {
        return "No redrawn sample has a quotient.".into();
    }
    let [low, high] = [f64::min, f64::max].map(|pick| fixed(spread.quotients.iter().copied().reduce(pick), 3));
    let [mean, deviation] = [spread.mean, spread.deviation].map(|value| fixed(value, 3));
    let count = spread.quotients.len();
    format!(
        "Over {count} other samples, Ê runs from {low} to {high}, with a mean of {mean} and a deviation of {deviation}."
    )
}

pub(crate) fn spreads_table(spreads: &[&Spread]) -> Table {
    let row = |spread: &&Spread| {
        let cells =
            [Cell::quotient(spread.mean), Cell::fixed(spread.deviation, 3), Cell::percent(Some(spread.share_of_rows))];
        Row::of_classes(&spread.classes, cells)
    };
    let key = "Over the redrawn samples. “Rows taken” is the share of the classes' rows that one sample takes.";
    Table::new("redraws", &["Pair", "Mean Ê", "Deviation", "Rows taken"], spreads.iter().map(row), key)
        .titled("Redrawn samples")
}

/// Says so where the samples have too many rows in common.
pub fn spread_warning(spread: &Spread) -> Option<String> {
    let consequence = match spread.share_of_rows {
        MOST_ROWS.. => "the samples hardly differ, and this spread says nothing about new data",
        MANY_ROWS.. => "the samples share rows, and new data would spread more",
        _ => return None,
    };
    let share = percent(spread.share_of_rows);
    Some(format!("Each sample takes {share} of these classes' rows, so {consequence}. Fewer points would differ more."))
}

pub fn sweep_sentence(cells: &[SweepCell]) -> String {
    let ranked = cells.iter().filter_map(|cell| Some((cell, cell.quotient?)));
    let Some((cell, least)) = ranked.min_by(|a, b| a.1.total_cmp(&b.1)) else {
        return "The pairs have no ranking to compare.".into();
    };
    let least = fixed(Some(least), 2);
    format!("The ranking by Ê agrees least, at {least}, for m = {} and d₀ = {}.", cell.points_taken, cell.dims)
}

/// By quotient, and by mass.
pub fn sweep_tables(cells: &[SweepCell]) -> [Table; 2] {
    let table = |name, corner: &str, correlation: fn(&SweepCell) -> Option<f64>, key| {
        let row = |cells: &[SweepCell]| {
            let SweepCell { points, points_taken, .. } = cells[0];
            let short = if points_taken < points { format!(" ({points_taken})") } else { String::new() };
            let correlations =
                (0..SWEPT_DIMS.len()).map(|place| Cell::fixed(cells.get(place).and_then(correlation), 2));
            Row::new(&[points.to_string()], Cell::text(format!("m = {points}{short}")), correlations)
        };
        let headings = [&[corner.into()][..], &SWEPT_DIMS.map(|dims| format!("d₀ = {dims}"))].concat();
        Table::new(name, &headings, cells.chunks(SWEPT_DIMS.len()).map(row), key)
            .titled(format!("Stability sweep: {corner}"))
    };
    let key = "Spearman's correlation with the ranking of the pairs at your settings; 1 is the same order. In \
               brackets, the points that small classes could give.";
    [table("sweep", "By Ê", |cell| cell.quotient, ""), table("sweep-by-mass", "By mass", |cell| cell.mass, key)]
}

//! The numbers behind a profile and a scatter, as tables.

use crate::figures::profile_rows;
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Evidence, Scatter, Test};
use std::iter::repeat_n;

pub const PROFILE_TITLE: &str = "The profile's numbers";

pub fn of_profile(test: &Test, evidence: &Evidence) -> Table {
    let row = |(radius, observed, band): (f64, i32, Option<[i32; 3]>)| {
        let levels = [Some(observed)].into_iter().chain([0, 1, 2].map(|level| Some(band?[level])));
        Row::new(&[], Cell::significant(Some(radius)), levels.map(|level| Cell::fixed(level.map(f64::from), 0)))
    };
    let headings = ["Radius", "Observed Δχ", "Relabelings: 2.5%", "Median", "97.5%"];
    Table::new("profile", &headings, profile_rows(test, evidence).into_iter().map(row), "").titled(PROFILE_TITLE)
}

pub fn of_layer(scatter: &Scatter) -> Table {
    let row =
        |(row, point): (&usize, &[f64; 2])| Row::named(&row.to_string(), point.map(|x| Cell::significant(Some(x))));
    let rows = scatter.rows.iter().zip(&scatter.points).map(row);
    Table::new("coordinates", &["Row", "Principal axis 1", "Principal axis 2"], rows, "")
}

pub fn of_clouds(test: &Test, evidence: &Evidence) -> Table {
    let mut table = of_layer(&evidence.scatter);
    let classes = test.classes.iter().zip(&test.sizes).flat_map(|(class, &size)| repeat_n(class, size)).collect();
    for (heading, texts) in [("Class", classes), ("Id", Vec::from_iter(&evidence.ids))] {
        table.headings.extend((!texts.is_empty()).then(|| heading.into()));
        table.rows.iter_mut().zip(texts).for_each(|(row, text)| row.cells.push(Cell::text(text)));
    }
    table
}

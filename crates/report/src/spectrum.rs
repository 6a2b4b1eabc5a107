//! The floors of a spectrum.

use crate::figure::Figure;
use crate::figures::{banded_figure, on_grid};
use crate::numbers::{fixed, significant};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Floor, Spectrum};

pub fn finding(spectrum: &Spectrum) -> String {
    let (classes, r_max) = (spectrum.classes.len(), significant(spectrum.r_max.unwrap_or(0.0)));
    let Some((top, onset)) = spectrum.floors.iter().rev().find_map(|floor| Some((floor, floor.onset?))) else {
        return format!("No two of these {classes} classes meet within a radius of {r_max}.");
    };
    let meeting = match top.level {
        level if level == classes => format!("All {classes} classes meet"),
        level => format!("Within a radius of {r_max}, at most {level} of the {classes} classes meet"),
    };
    let quotient = top.quotient.map(|quotient| format!(", with Ê = {}", fixed(Some(quotient), 3)));
    format!("{meeting}, from r = {}{}.", significant(onset), quotient.unwrap_or_default())
}

pub fn figure(spectrum: &Spectrum, floor: &Floor) -> Option<Figure> {
    banded_figure(&on_grid(&floor.profile, &floor.band, spectrum.r_max), "χ of the floor", ("onset", floor.onset))
}

pub fn table(spectrum: &Spectrum) -> Table {
    let row = |floor: &Floor| {
        let cells = [
            Cell::significant(floor.onset),
            Cell::significant(Some(floor.mass)),
            Cell::quotient(floor.quotient),
            Cell::p(floor.p_down),
            Cell::p(floor.p_up),
        ];
        Row::named(&floor.level.to_string(), cells)
    };
    let key = "The onset is the radius at which a floor appears; a dash means not within the grid. Ê is its mass over \
               what random labels give. The p-values are unadjusted, and certify nothing.";
    Table::new("spectrum", &["Floor", "Onset", "Mass", "Ê", "p↓", "p↑"], spectrum.floors.iter().map(row), key)
        .titled("The floors of the spectrum")
}

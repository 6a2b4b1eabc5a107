//! Figures of values along named stations: layers, checkpoints or floors.

use crate::figure::{Axis, Figure, Glyph, Kind, Mark, Point, Readout, Shape, Weight, mark};
use crate::numbers::fixed;
use crate::palette::Ink;

/// Past this many, the lines at the back are drawn without readouts.
const MOST_READOUTS: usize = 20_000;

pub(crate) struct Line {
    /// In its readouts.
    pub name: String,
    /// In the legend, unless empty.
    pub legend: String,
    pub classes: Vec<String>,
    pub ink: Ink,
    /// A line without one is thin.
    pub glyph: Option<Glyph>,
    /// One for each station.
    pub values: Vec<Option<f64>>,
}

impl Line {
    pub fn new(name: &str, ink: Ink, glyph: Glyph, values: Vec<Option<f64>>) -> Self {
        Self { name: name.into(), legend: name.into(), classes: Vec::new(), ink, glyph: Some(glyph), values }
    }

    fn places(&self) -> Vec<Option<Point>> {
        self.values.iter().enumerate().map(|(station, value)| Some((station as f64, (*value)?))).collect()
    }
}

/// A line that breaks at each station without a value. Without a glyph it is thin.
pub(crate) fn broken(legend: &str, ink: Ink, glyph: Option<Glyph>, places: &[Option<Point>]) -> Vec<Mark> {
    let runs = places.split(Option::is_none).filter(|run| !run.is_empty());
    let stroke = |(index, run): (usize, &[Option<Point>])| {
        let run = run.iter().flatten().copied().collect();
        let shape = match glyph {
            Some(glyph) => Shape::Track(run, glyph),
            None => Shape::Line(run, Weight::Thin),
        };
        mark(if index == 0 { legend } else { "" }, ink, shape)
    };
    runs.enumerate().map(stroke).collect()
}

/// `lines` go from front to back.
pub(crate) fn figure(x: Axis, y_label: &'static str, lines: &[Line]) -> Option<Figure> {
    let places = lines.iter().flat_map(|line| line.places().into_iter().flatten().map(move |at| (line, at)));
    let readout = |(line, at): (&Line, Point)| {
        let text = format!("{}\n{}: {}", line.name, x.names[at.0 as usize], fixed(Some(at.1), 3));
        Readout { at, text, classes: line.classes.clone() }
    };
    let readouts: Vec<Readout> = places.clone().take(MOST_READOUTS).map(readout).collect();
    let y = Axis::covering(y_label, places.map(|(_, at)| at.1));
    let marks =
        lines.iter().rev().flat_map(|line| broken(&line.legend, line.ink, line.glyph, &line.places())).collect();
    (!readouts.is_empty()).then_some(Figure { x, y, kind: Kind::Field, marks, readouts })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_not_drawn_across_a_missing_value() {
        let line = Line::new("mean", Ink::Accent, Glyph::Dot, vec![Some(0.5), Some(0.4), None, Some(0.1)]);
        let figure = figure(Axis::of_names("layer", &["a", "b", "c", "d"].map(String::from)), "Ê", &[line]).unwrap();
        assert_eq!(figure.marks[0].shape, Shape::Track(vec![(0.0, 0.5), (1.0, 0.4)], Glyph::Dot));
        assert_eq!(figure.readouts[2].text, "mean\nd: 0.100");
    }
}

//! A figure as plain data: axes, marks, and the values that a pointer can ask for.

use crate::palette::Ink;
use std::ops::Range;

pub(crate) type Point = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    /// A map has both axes in one unit and at one scale. Any other figure is a function of x.
    pub(crate) is_map: bool,
    /// From back to front.
    pub(crate) marks: Vec<Mark>,
    pub readouts: Vec<Readout>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    pub label: &'static str,
    pub range: Range<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    /// Its entry in the legend.
    pub name: String,
    pub ink: Ink,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// The outline of a filled region.
    Area(Vec<Point>),
    Line(Vec<Point>, Weight),
    /// A vertical line across the plot.
    Rule(f64, Weight),
    Dots(Vec<Point>),
    Rings(Vec<Point>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    Thin,
    Bold,
}

/// The values at one place in a figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    pub(crate) at: Point,
    pub text: String,
}

impl Figure {
    /// The index of the readout to show for a pointer, given the `places` that [`Figure::draw`] returned.
    pub fn readout_near(&self, places: &[(f64, f64)], (x, y): (f64, f64)) -> Option<usize> {
        let distance = |place: &Point| (place.0 - x).hypot(if self.is_map { place.1 - y } else { 0.0 });
        places.iter().map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

impl Axis {
    /// Covers `values` with a little room. It never has zero length, and does not reach below 0 without need.
    pub fn covering(label: &'static str, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) =
            values.into_iter().fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
        let room = 0.04 * (high - low);
        let start = if low < 0.0 { low - room } else { 0.0 };
        Self { label, range: if high > low { start..high + room } else { 0.0..1.0 } }
    }

    pub fn length(&self) -> f64 {
        self.range.end - self.range.start
    }
}

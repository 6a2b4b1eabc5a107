//! A figure as plain data: axes, marks, and the values that a pointer can ask for.

use crate::palette::Ink;
use crate::sentences::shortened;
use eulerscope_types::Settings;
use std::ops::Range;

pub(crate) type Point = (f64, f64);

const LONGEST_LEGEND_NAME: usize = 26;
/// Left of the first name on an axis and right of the last, in steps.
const ROOM_FOR_NAMES: f64 = 0.35;

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) kind: Kind,
    /// From back to front.
    pub(crate) marks: Vec<Mark>,
    pub readouts: Vec<Readout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One readout for each x.
    Function,
    /// Readouts anywhere in the plane.
    Field,
    /// A field with both axes in one unit and at one scale.
    Map,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    pub label: &'static str,
    pub range: Range<f64>,
    /// Where there are any, they stand at 0, 1, 2… in place of numbers.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    /// Its entry in the legend, unless empty.
    pub name: String,
    pub ink: Ink,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// The outline of a filled region.
    Area(Vec<Point>),
    Line(Vec<Point>, Weight),
    /// Faint separate lines.
    Edges(Vec<[Point; 2]>),
    /// Error bars, each by its lower and its upper end.
    Intervals(Vec<[Point; 2]>),
    /// Filled rectangles, each by its lower left and its upper right corner.
    Bars(Vec<[Point; 2]>),
    /// A bold line with a glyph at each point.
    Track(Vec<Point>, Glyph),
    /// A vertical line across the plot.
    Rule(f64, Weight),
    Points(Vec<Point>, Glyph),
    /// A see-through region, by its borders: anticlockwise around a piece, clockwise around a hole.
    Region(Vec<Vec<Point>>, Weight),
    /// Where a pointer can take hold of what the mark names. It is not drawn.
    Grip(Point),
    /// Only its name is drawn, in the legend.
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyph {
    Dot,
    Ring,
    Cross,
    Square,
    /// Goes around another glyph, to single it out.
    Halo,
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
    /// The pair or triple that it belongs to, if that can be chosen.
    pub classes: Vec<String>,
}

pub(crate) fn mark(name: &str, ink: Ink, shape: Shape) -> Mark {
    Mark { name: shortened(name, LONGEST_LEGEND_NAME), ink, shape }
}

/// No mark without points, so that the legend names only what is there.
pub(crate) fn points(name: &str, ink: Ink, glyph: Glyph, places: impl Iterator<Item = Point>) -> Option<Mark> {
    let places: Vec<Point> = places.collect();
    (!places.is_empty()).then(|| mark(name, ink, Shape::Points(places, glyph)))
}

impl Readout {
    pub(crate) fn new(at: Point, text: String) -> Self {
        Self { at, text, classes: Vec::new() }
    }
}

impl Figure {
    /// Says so within the figure if it is of the control, since a file travels without the page's banner.
    pub fn mark_control(&mut self, settings: &Settings) {
        self.marks
            .extend(settings.shuffle_labels.then(|| mark("control: labels shuffled", Ink::Other, Shape::Warning)));
    }

    /// The index of the readout to show for a pointer, given the `places` that [`Figure::draw`] returned.
    pub fn readout_near(&self, places: &[(f64, f64)], (x, y): (f64, f64)) -> Option<usize> {
        let distance = |place: &Point| (place.0 - x).hypot(if self.kind == Kind::Function { 0.0 } else { place.1 - y });
        places.iter().map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

impl Axis {
    pub fn new(label: &'static str, range: Range<f64>) -> Self {
        Self { label, range, names: Vec::new() }
    }

    pub fn of_names(label: &'static str, names: &[String]) -> Self {
        Self {
            label,
            range: -ROOM_FOR_NAMES..names.len().saturating_sub(1) as f64 + ROOM_FOR_NAMES,
            names: names.into(),
        }
    }

    /// Covers `values` with a little room. It never has zero length, and does not reach below 0 without need.
    pub fn covering(label: &'static str, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) =
            values.into_iter().fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
        let room = 0.04 * (high - low);
        let start = if low < 0.0 { low - room } else { 0.0 };
        Self::new(label, if high > low { start..high + room } else { 0.0..1.0 })
    }

    /// Covers `values` closely, wherever 0 is.
    pub fn around(label: &'static str, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) =
            values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let room = if high > low { 0.06 * (high - low) } else { 0.5 };
        Self::new(label, low - room..high + room)
    }

    /// Long enough for its ticks to be whole numbers.
    pub fn of_counts(label: &'static str, counts: impl IntoIterator<Item = f64>) -> Self {
        Self::covering(label, counts.into_iter().chain([4.0]))
    }

    pub fn length(&self) -> f64 {
        self.range.end - self.range.start
    }
}

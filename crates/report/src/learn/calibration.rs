//! The p-values of many fresh draws.

use crate::figure::{Axis, Figure, Kind, Point, Readout, Shape, Weight, mark};
use crate::figures::skyline;
use crate::numbers::{grouped, percent};
use crate::palette::Ink;
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Redraw, Toy, counted};

const BARS: usize = 10;
const LEVELS: [f64; 3] = [0.01, 0.05, 0.1];
const CURVE_STEPS: usize = 100;

type Tail = fn(&Redraw) -> Option<f64>;
const DOWN: Tail = |run| run.p_down;
const UP: Tail = |run| run.p_up;

fn at_most(runs: &[Redraw], tail: Tail, level: f64) -> usize {
    runs.iter().filter_map(tail).filter(|&p| p <= level).count()
}

fn share(runs: &[Redraw], tail: Tail, level: f64) -> f64 {
    at_most(runs, tail, level) as f64 / runs.len().max(1) as f64
}

/// How far 95% of counts stray from their mean, by the normal approximation.
fn stray(runs: usize, chance: f64) -> f64 {
    1.96 * (runs as f64 * chance * (1.0 - chance)).sqrt()
}

pub fn finding(toy: &Toy, runs: &[Redraw]) -> String {
    let (count, total) = (at_most(runs, DOWN, 0.05), runs.len());
    let found =
        format!("{count} of {} runs, or {}, gave p↓ ≤ 0.05", grouped(total as u64), percent(share(runs, DOWN, 0.05)));
    if toy.gap == 0.0 {
        let [least, most] = [-1.0, 1.0].map(|side| (0.05 * total as f64 + side * stray(total, 0.05)).max(0.0));
        format!("{found}. These are false alarms, and a fair test gives about 5%: usually {least:.0} to {most:.0}.")
    } else {
        format!("{found}. With a gap the classes do differ, so these are true findings: this is the test's power.")
    }
}

/// The axis is set for the `planned` runs, so that the bars grow as they come in.
pub fn histogram(runs: &[Redraw], planned: usize) -> Figure {
    let edge = |bar: usize| bar as f64 / BARS as f64;
    let count = |bar: usize| at_most(runs, DOWN, edge(bar + 1)) - at_most(runs, DOWN, edge(bar));
    let bars: Vec<_> = (0..BARS).map(|bar| (edge(bar), edge(bar + 1), count(bar) as f64)).collect();
    let level = |runs: usize, strays: f64| (runs as f64 * edge(1) + strays * stray(runs, edge(1))).max(0.0);
    let across = |height| vec![(0.0, height), (1.0, height)];
    let [low, high] = [-1.0, 1.0].map(|side| level(runs.len(), side));
    let band = vec![(0.0, low), (1.0, low), (1.0, high), (0.0, high)];
    let readout = |&(from, to, count): &(f64, f64, f64)| {
        Readout::new(
            (from.midpoint(to), count),
            format!("{}\np↓ above {from}, up to {to}", counted(count as usize, "run")),
        )
    };
    Figure {
        x: Axis::new("p↓", 0.0..1.0),
        y: Axis::covering("runs", bars.iter().map(|bar| bar.2).chain([level(planned, 1.6)])),
        kind: Kind::Function,
        marks: vec![
            mark("usual for a flat bar", Ink::Chance, Shape::Area(band)),
            mark("flat", Ink::Muted, Shape::Line(across(level(runs.len(), 0.0)), Weight::Thin)),
            mark("", Ink::Accent, Shape::Region(vec![skyline(bars.iter().copied())], Weight::Thin)),
            mark("observed", Ink::Accent, Shape::Line(skyline(bars.iter().copied()), Weight::Bold)),
        ],
        readouts: bars.iter().map(readout).collect(),
    }
}

/// How often each tail rejects, at every level.
pub fn rejections_figure(runs: &[Redraw]) -> Figure {
    let levels = (0..=CURVE_STEPS).map(|step| step as f64 / CURVE_STEPS as f64);
    let [down, up]: [Vec<Point>; 2] =
        [DOWN, UP].map(|tail| levels.clone().map(|level| (level, share(runs, tail, level))).collect());
    let readout = |(&at, up): (&Point, &Point)| {
        Readout::new(at, format!("level {}\np↓: {}\np↑: {}", at.0, percent(at.1), percent(up.1)))
    };
    Figure {
        x: Axis::new("level", 0.0..1.0),
        y: Axis::covering("share with p ≤ level", [1.0]),
        kind: Kind::Function,
        readouts: down.iter().zip(&up).map(readout).collect(),
        marks: vec![
            mark("a fair test", Ink::Muted, Shape::Line(vec![(0.0, 0.0), (1.0, 1.0)], Weight::Thin)),
            mark("p↑", Ink::Other, Shape::Line(up, Weight::Thin)),
            mark("p↓", Ink::Accent, Shape::Line(down, Weight::Bold)),
        ],
    }
}

pub fn table(runs: &[Redraw]) -> Table {
    let row = |level: f64| {
        Row::named(&level.to_string(), [DOWN, UP].map(|tail| Cell::percent(Some(share(runs, tail, level)))))
    };
    let key = "The share of runs at or under each level. p↓ asks for less overlap than chance, and p↑ for more.";
    Table::new("calibration", &["Level", "p↓", "p↑"], LEVELS.map(row), key)
}

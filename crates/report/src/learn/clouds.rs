//! Toy clouds in the plane, and the balls around them.

use super::cover::{Cover, pieces_and_holes};
use crate::figure::{Axis, Figure, Glyph, Kind, Readout, Shape, Weight, mark, points};
use crate::numbers::fixed;
use crate::palette::Ink;
use eulerscope_types::{
    GRID_POINTS, Generator, LESSON_RADII, Lesson, Study, TOY_CLASS_NAMES, TOY_SCALES, Test, counted,
};

/// Classes differ in shape as well as in colour.
const LOOKS: [(Ink, Glyph); 4] =
    [(Ink::Accent, Glyph::Dot), (Ink::Other, Glyph::Ring), (Ink::Third, Glyph::Cross), (Ink::Fourth, Glyph::Square)];
/// The frame reaches at least this far from the origin, so that a change of spread looks like one.
const LEAST_REACH: [f64; 2] = [3.2, 2.4];
const ROOM: f64 = 1.1;
const GRIP_SIDES: [[f64; 2]; 4] = [[-1.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];

/// The point of a test's grid that is nearest to a radius: its place, and its own radius.
pub(super) fn on_grid(test: &Test, radius: f64) -> (usize, f64) {
    let step = test.r_max.unwrap_or(0.0) / (GRID_POINTS - 1) as f64;
    let place = ((radius / step).round() as usize).min(GRID_POINTS - 1);
    (place, step * place as f64)
}

/// The radius of the balls that are drawn: one at which the profile of all the classes is known.
pub(super) fn drawn_radius(study: &Study, radius: f64) -> f64 {
    study.tests.last().map_or(0.0, |(test, _)| on_grid(test, radius).1)
}

/// Each point's readout names its class.
pub(super) fn scatter(clouds: &[Vec<[f64; 2]>], reach: [f64; 2]) -> Figure {
    let (mut marks, mut readouts) = (Vec::new(), Vec::new());
    for ((cloud, name), (ink, glyph)) in clouds.iter().zip(TOY_CLASS_NAMES).zip(LOOKS) {
        marks.extend(points(name, ink, glyph, cloud.iter().map(|&at| at.into())));
        readouts.extend(cloud.iter().map(|&at| {
            let [x, y] = at.map(|value| fixed(Some(value), 2));
            Readout { at: at.into(), text: format!("class {name}\n{x}, {y}"), classes: vec![name.into()] }
        }));
    }
    marks.reverse();
    let [x, y] =
        [("feature 1", reach[0]), ("feature 2", reach[1])].map(|(label, reach)| Axis::new(label, -reach..reach));
    Figure { x, y, kind: Kind::Map, marks, readouts }
}

/// How far a frame about the origin must reach to hold the points.
pub(super) fn reach_of(points: impl Iterator<Item = [f64; 2]>, least: [f64; 2]) -> [f64; 2] {
    points.fold(least, |reach, point| [0, 1].map(|axis| reach[axis].max(ROOM * point[axis].abs())))
}

/// It holds the classes where they were before any drag, and so stays still during one.
fn frame(study: &Study) -> [f64; 2] {
    let toy = &study.trial.toy;
    let unmoved = study.clouds.iter().enumerate().flat_map(|(class, cloud)| {
        cloud.iter().map(move |point| [0, 1].map(|axis| point[axis] - toy.shift(class)[axis] * toy.factors()[axis]))
    });
    // Two lessons need room to grow: for the largest scale, and for the largest balls.
    match study.trial.lesson {
        Lesson::Scale => reach_of(unmoved, LEAST_REACH.map(|reach| reach * TOY_SCALES.end())),
        Lesson::BlindSpot => reach_of(unmoved, LEAST_REACH).map(|reach| reach + LESSON_RADII.end()),
        _ => reach_of(unmoved, LEAST_REACH.map(|reach| reach * toy.scale)),
    }
}

fn grown(study: &Study, clouds: &[Vec<[f64; 2]>], radius: Option<f64>) -> Figure {
    let mut figure = scatter(clouds, frame(study));
    if let Some(radius) = radius {
        let cover = Cover::new(clouds, drawn_radius(study, radius));
        let balls =
            (0..clouds.len()).map(|class| mark("", LOOKS[class].0, Shape::Region(cover.of_class(class), Weight::Thin)));
        let floor = |name, level, weight| mark(name, Ink::Text, Shape::Region(cover.floor(level), weight));
        let floors = match clouds.len() {
            2 => vec![floor("overlap", 2, Weight::Bold)],
            _ => vec![floor("two meet", 2, Weight::Thin), floor("three meet", 3, Weight::Bold)],
        };
        figure.marks.splice(..0, balls.chain(floors));
    }
    figure
}

/// The classes, each with a grip, and with balls of a `radius` if one is given.
pub fn figure(study: &Study, radius: Option<f64>) -> Figure {
    let mut figure = grown(study, &study.clouds, radius);
    for ((cloud, name), side) in study.clouds.iter().zip(TOY_CLASS_NAMES).zip(GRIP_SIDES) {
        let middle = [0, 1].map(|axis| cloud.iter().map(|point| point[axis]).sum::<f64>() / cloud.len() as f64);
        let along = |point: &[f64; 2]| point[0] * side[0] + point[1] * side[1];
        // Shapes other than blobs share a middle, or have no points near it.
        let outermost = cloud.iter().copied().max_by(|a, b| along(a).total_cmp(&along(b)));
        let at = outermost.filter(|_| study.trial.toy.generator != Generator::Blobs).unwrap_or(middle);
        figure.marks.push(mark(name, Ink::Text, Shape::Grip(at.into())));
    }
    figure
}

/// The classes where they have been dragged to, ahead of the study of that.
pub fn moved_figure(study: &Study, shifts: &[[f64; 2]]) -> Figure {
    let (mut moved, before) = (study.clone(), &study.trial.toy);
    moved.trial.toy.shifts = shifts.into();
    for (class, cloud) in moved.clouds.iter_mut().enumerate() {
        let by =
            |axis: usize| (moved.trial.toy.shift(class)[axis] - before.shift(class)[axis]) * before.factors()[axis];
        cloud.iter_mut().for_each(|point| *point = [0, 1].map(|axis| point[axis] + by(axis)));
    }
    figure(&moved, None)
}

/// The same points under the last relabeling.
pub fn shuffled_figure(study: &Study, radius: f64) -> Option<Figure> {
    Some(grown(study, &study.shuffle.as_ref()?.clouds, Some(radius)))
}

/// Counts the overlap of a pair as it is drawn, beside the engine's Δχ.
pub fn overlap_sentence(study: &Study, radius: f64) -> String {
    let test = &study.tests[0].0;
    let (place, radius) = on_grid(test, radius);
    let (at, chi) = (format!("At r = {radius:.2}"), test.profile[place].to_string().replace('-', "−"));
    match pieces_and_holes(&Cover::new(&study.clouds, radius).floor(2)) {
        (0, _) => format!("{at} the two colours do not meet, so Δχ = {chi}."),
        (pieces, holes) => format!(
            "{at} the overlap has {} and {}, so Δχ = {pieces} − {holes} = {chi}.",
            counted(pieces, "piece"),
            counted(holes, "hole")
        ),
    }
}

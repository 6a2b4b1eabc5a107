//! Toy clouds for the lessons and the sandbox.

use crate::cloud::MAX_DIMS;
pub use crate::cloud::Point;
use crate::random::Stream;
use eulerscope_types::{Generator, TOY_CLASS_NAMES, TOY_GAPS, Toy};
use nalgebra::ComplexField;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// Of the first ring, a moon and a link of the chain.
const RADIUS: f64 = 2.0;

/// The points of each class of a toy that passes its check.
///
/// A point keeps its random draws whatever the other parameters are, so the clouds move smoothly with them.
pub fn classes(toy: &Toy) -> Vec<Vec<Point>> {
    let class = |(class, name): (usize, &&str)| {
        let (mut stream, shift) = (Stream::new(toy.seed, "toy", &[name]), toy.shift(class));
        let point = |_| {
            let [x, y, z] = on_shape(toy, class as f64, stream.unit());
            let centre: Point = [x + shift[0], y + shift[1], z, 0.0, 0.0, 0.0];
            let mut point = centre.map(|centre| (centre + toy.spread * stream.normal()) * toy.scale);
            point[0] *= toy.stretch;
            point[toy.dims..].fill(0.0);
            point
        };
        (0..toy.points).map(point).collect()
    };
    TOY_CLASS_NAMES[..toy.classes].iter().enumerate().map(class).collect()
}

/// Points of a Gaussian that is given by its centre and the logarithm of its deviation on each axis.
pub fn gaussian(axes: &[[f64; 2]], points: usize, stream: &mut Stream) -> Vec<Point> {
    let mut on_axis = |&[centre, log]: &[f64; 2]| centre + ComplexField::exp(log) * stream.normal();
    (0..points)
        .map(|_| std::array::from_fn::<_, MAX_DIMS, _>(|axis| axes.get(axis).map_or(0.0, &mut on_axis)))
        .collect()
}

/// The place at a `share` of the way along a class's shape.
fn on_shape(toy: &Toy, class: f64, share: f64) -> [f64; 3] {
    let classes = toy.classes as f64;
    // At the widest gap, turned classes are spaced evenly.
    let opening = toy.gap / TOY_GAPS.end();
    let turn = opening * TAU * class / classes;
    let [x, y] = match toy.generator {
        Generator::Blobs => polar(toy.gap / 2.0 / ComplexField::sin(PI / classes), PI - TAU * class / classes),
        Generator::Rings => polar(RADIUS + toy.gap * class, TAU * share),
        Generator::Moons => {
            let ([x, y], [left, down]) = (polar(RADIUS, PI * share + turn), turned([RADIUS / 2.0, RADIUS / 4.0], turn));
            [x - left, y - down]
        }
        Generator::Spirals => polar(0.4 + 2.8 * share.sqrt(), 1.25 * TAU * share.sqrt() + turn),
        Generator::Xor => polar(RADIUS, (turn + FRAC_PI_2) / 2.0 + if share < 0.5 { 0.0 } else { PI }),
        Generator::Chain => {
            let [x, across] = polar(RADIUS, TAU * share);
            // Tilted, so that the first two features show no link edge on.
            let [y, z] = polar(across, opening * FRAC_PI_2 * class - FRAC_PI_2 / 2.0);
            return [x + opening * 1.25 * RADIUS * (class - (classes - 1.0) / 2.0), y, z];
        }
    };
    [x, y, 0.0]
}

/// `ComplexField` gives the same bits on every platform.
fn polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * ComplexField::cos(angle), radius * ComplexField::sin(angle)]
}

fn turned([x, y]: [f64; 2], angle: f64) -> [f64; 2] {
    let [cos, sin] = polar(1.0, angle);
    [x * cos - y * sin, x * sin + y * cos]
}

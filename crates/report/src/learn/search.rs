//! The search for a triple that overlaps more than its pairs.

use super::clouds::{reach_of, scatter};
use crate::figure::{Axis, Figure, Glyph, Kind, Point, Readout, Shape, Weight, mark, points};
use crate::numbers::fixed;
use crate::palette::Ink;
use eulerscope_types::{Search, counted};

/// The fresh draws stand this far along the axis, in lengths of the search.
const FRESH_PLACE: f64 = 1.06;

pub fn finding(search: &Search) -> String {
    let steps = counted(search.trail.len(), "step");
    let Some(best) = &search.best else { return format!("After {steps} there is no candidate.") };
    let kind = if best.falsifier { "That draw is a falsifier" } else { "That draw is no falsifier" };
    let fresh = search.confirmations.as_ref().map(|fresh| {
        let (above, median) = (fresh.iter().filter(|&&ratio| ratio > 1.0).count(), fixed(search.fresh_median, 2));
        format!(
            " On {} from the same Gaussians the median is {median}, with {above} above 1.",
            counted(fresh.len(), "fresh draw")
        )
    });
    format!("After {steps} the best ratio is {:.2}. {kind}.{}", best.ratio, fresh.unwrap_or_default())
}

pub fn trail_figure(search: &Search, planned: usize) -> Figure {
    let trail: Vec<Point> =
        search.trail.iter().zip(1..).filter_map(|(ratio, step)| Some((step.into(), (*ratio)?))).collect();
    let length = planned.max(search.trail.len()) as f64;
    let fresh = search.confirmations.iter().flatten().map(|&ratio| (FRESH_PLACE * length, ratio));
    let best = trail.iter().find(|point| search.best.as_ref().is_some_and(|best| best.ratio == point.1)).copied();
    let steps = trail.iter().map(|&at| Readout::new(at, format!("step {}\nratio {:.2}", at.0, at.1)));
    let draws = fresh.clone().map(|at| Readout::new(at, format!("a fresh draw\nratio {:.2}", at.1)));
    let readouts: Vec<Readout> = steps.chain(draws).collect();
    let x = Axis::covering("step", [FRESH_PLACE * length]);
    let mut marks = vec![mark("ratio 1", Ink::Muted, Shape::Line(vec![(0.0, 1.0), (x.range.end, 1.0)], Weight::Thin))];
    marks.extend(points("fresh draws", Ink::Other, Glyph::Ring, fresh));
    marks.extend(points("best", Ink::Text, Glyph::Halo, best.into_iter()));
    marks.push(mark("candidate in hand", Ink::Accent, Shape::Line(trail, Weight::Bold)));
    let y = Axis::covering("ratio", readouts.iter().map(|readout| readout.at.1).chain([2.0]));
    Figure { x, y, kind: Kind::Field, marks, readouts }
}

pub fn best_figure(search: &Search) -> Option<Figure> {
    let clouds = &search.best.as_ref()?.clouds;
    Some(scatter(clouds, reach_of(clouds.iter().flatten().copied(), [1.0; 2])))
}

//! The data within a figure's axes.

use super::{Drawn, Look, Plot, TICK};
use crate::figure::{Mark, Point, Shape, Weight};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::ops::Range;

pub fn draw_mark<DB: DrawingBackend>(
    mark: &Mark,
    area: &DrawingArea<DB, Shift>,
    plot: &Plot<DB>,
    scaled: &dyn Fn(&Point) -> Point,
    look: Look,
) -> Drawn<(), DB> {
    let path = |points: &[Point]| points.iter().map(scaled).collect::<Vec<_>>();
    let line = |points: &[Point], weight| plot.draw(&PathElement::new(path(points), look.stroke(mark.ink, weight)));
    let faint = look.theme.colour(mark.ink).mix(0.45).stroke_width(look.px(0.5) as u32);
    let faint_line = |points: &[Point]| plot.draw(&PathElement::new(path(points), faint));
    let within = |range: Range<f64>, value| (range.start..=range.end).contains(&value);
    let glyphs = |points: &[Point], glyph| {
        let mut shown =
            points.iter().map(scaled).filter(|at| within(plot.get_x_range(), at.0) && within(plot.get_y_range(), at.1));
        shown.try_for_each(|point| look.glyph(area, mark.ink, glyph, plot.map_coordinate(&point)))
    };
    match &mark.shape {
        Shape::Area(outline) => plot.draw(&Polygon::new(path(outline), look.fill(mark.ink))),
        Shape::Line(points, weight) => line(points, *weight),
        Shape::Edges(edges) => edges.iter().try_for_each(|edge| faint_line(edge)),
        Shape::Intervals(intervals) => intervals.iter().try_for_each(|ends| {
            let [low, high] = ends.each_ref().map(|end| plot.map_coordinate(&scaled(end)));
            let cap = |(x, y): (i32, i32)| [(x - look.px(TICK), y), (x + look.px(TICK), y)];
            let style = look.stroke(mark.ink, Weight::Thin);
            [cap(low), [low, high], cap(high)]
                .into_iter()
                .try_for_each(|ends| area.draw(&PathElement::new(ends, style)))
        }),
        Shape::Bars(bars) => bars.iter().try_for_each(|corners| {
            // One that is thinner than a pixel must not vanish.
            let [(left, bottom), (right, top)] = corners.each_ref().map(|corner| plot.map_coordinate(&scaled(corner)));
            let far = (right.max(left + look.px(1.0)), bottom.max(top + look.px(1.0)));
            area.draw(&Rectangle::new([(left, top), far], look.fill(mark.ink)))
        }),
        Shape::Track(points, glyph) => line(points, Weight::Bold).and_then(|()| glyphs(points, *glyph)),
        Shape::Rule(x, weight) => {
            let (x, y) = (scaled(&(*x, 0.0)).0, plot.get_y_range());
            plot.draw(&PathElement::new([(x, y.start), (x, y.end)], look.stroke(mark.ink, *weight)))
        }
        Shape::Points(points, glyph) => glyphs(points, *glyph),
        Shape::Region(borders, weight) => {
            plot.draw(&Polygon::new(path(&joined(borders)), look.wash(mark.ink, *weight)))?;
            borders.iter().try_for_each(|border| faint_line(border))
        }
        Shape::Grip(_) | Shape::Warning => Ok(()),
    }
}

/// One outline for closed borders, since plotters fills no other. The way to each border is retraced, so it encloses
/// nothing, and runs along the pixels, so it leaves no seam.
fn joined(borders: &[Vec<Point>]) -> Vec<Point> {
    let visit = |border: &[Point]| {
        let foot = border.first().map(|start| (start.0, 0.0));
        foot.iter().chain(border).chain(&foot).copied().collect::<Vec<_>>()
    };
    borders.iter().flat_map(|border| visit(border)).collect()
}

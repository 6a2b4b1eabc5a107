//! The names of a figure's marks.

use super::{Drawn, LEFT_OF_PLOT, Look};
use crate::figure::{Mark, Shape, Weight};
use crate::palette::Ink;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// In CSS pixels.
const LEGEND_ROW: f64 = 17.0;

/// Sets the legend above the plot, where plotters' own would cover data. Returns the height that it took.
pub fn draw_legend<DB: DrawingBackend>(marks: &[Mark], area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<i32, DB> {
    let [left, row, swatch, gap] = [LEFT_OF_PLOT, LEGEND_ROW, 12.0, 5.0].map(|size| look.px(size));
    let style = |ink| look.text(ink).pos(Pos::new(HPos::Left, VPos::Center));
    let mut entries = Vec::new();
    for mark in marks.iter().rev().filter(|mark| !mark.name.is_empty() && !matches!(mark.shape, Shape::Grip(_))) {
        entries.push((mark, swatch + gap + area.estimate_text_size(&mark.name, &style(Ink::Muted))?.0 as i32));
    }
    // It starts left of the plot where that spares it a second row.
    let end = area.dim_in_pixel().0 as i32;
    let spare = end + swatch - entries.iter().map(|(_, width)| width + swatch).sum::<i32>();
    let start = if spare < 0 { left } else { left.min(spare) };
    let (mut x, mut y) = (start, row / 2);
    for (mark, width) in entries {
        let text = style(if mark.shape == Shape::Warning { mark.ink } else { Ink::Muted });
        if x > start && x + width > end {
            (x, y) = (start, y + row);
        }
        let middle = x + swatch / 2;
        let line = |ends: [(i32, i32); 2], weight| area.draw(&PathElement::new(ends, look.stroke(mark.ink, weight)));
        let patch = |style| area.draw(&Rectangle::new([(x, y - gap), (x + swatch, y + gap)], style));
        match mark.shape {
            Shape::Area(_) | Shape::Bars(_) => patch(look.fill(mark.ink)),
            Shape::Region(_, weight) => patch(look.wash(mark.ink, weight)),
            Shape::Grip(_) => Ok(()),
            Shape::Warning => area.draw_text("!", &text.pos(Pos::new(HPos::Center, VPos::Center)), (middle, y)),
            Shape::Edges(_) | Shape::Intervals(_) => line([(x, y), (x + swatch, y)], Weight::Thin),
            Shape::Line(_, weight) => line([(x, y), (x + swatch, y)], weight),
            Shape::Track(_, glyph) => line([(x, y), (x + swatch, y)], Weight::Thin)
                .and_then(|()| look.glyph(area, mark.ink, glyph, (middle, y))),
            Shape::Rule(_, weight) => line([(middle, y - gap), (middle, y + gap)], weight),
            Shape::Points(_, glyph) => look.glyph(area, mark.ink, glyph, (middle, y)),
        }?;
        area.draw_text(&mark.name, &text, (x + swatch + gap, y))?;
        x += width + swatch;
    }
    Ok(y + row)
}

//! Inks and sizes as a back end's styles.

use super::{Drawn, FONT_SIZE};
use crate::figure::{Glyph, Weight};
use crate::palette::{Ink, Theme};
use plotters::coord::Shift;
use plotters::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub theme: Theme,
    /// The back end's pixels to one CSS pixel.
    pub scale: f64,
}

impl Look {
    pub(super) fn px(self, size: f64) -> i32 {
        (size * self.scale).round().max(1.0) as i32
    }

    pub(super) fn text(self, ink: Ink) -> TextStyle<'static> {
        ("system-ui, sans-serif", FONT_SIZE * self.scale).into_font().color(&self.theme.colour(ink))
    }

    pub(super) fn stroke(self, ink: Ink, weight: Weight) -> ShapeStyle {
        self.theme.colour(ink).stroke_width(self.px(if weight == Weight::Bold { 2.0 } else { 1.0 }) as u32)
    }

    pub(super) fn fill(self, ink: Ink) -> ShapeStyle {
        self.theme.colour(ink).filled()
    }

    pub(super) fn wash(self, ink: Ink, weight: Weight) -> ShapeStyle {
        self.theme.colour(ink).mix(if weight == Weight::Bold { 0.38 } else { 0.13 }).filled()
    }

    pub(super) fn glyph<DB: DrawingBackend>(
        self,
        area: &DrawingArea<DB, Shift>,
        ink: Ink,
        glyph: Glyph,
        at: (i32, i32),
    ) -> Drawn<(), DB> {
        let (radius, outline) =
            (self.px(if glyph == Glyph::Cross { 3.0 } else { 2.5 }), self.stroke(ink, Weight::Thin));
        match glyph {
            Glyph::Dot => area.draw(&Circle::new(at, radius, self.theme.colour(ink).mix(0.7).filled())),
            Glyph::Ring => area.draw(&Circle::new(at, radius, outline)),
            Glyph::Cross => area.draw(&Cross::new(at, radius, outline)),
            Glyph::Square => {
                area.draw(&Rectangle::new([-radius, radius].map(|side| (at.0 + side, at.1 + side)), outline))
            }
            Glyph::Halo => area.draw(&Circle::new(at, self.px(5.5), outline)),
        }
    }
}

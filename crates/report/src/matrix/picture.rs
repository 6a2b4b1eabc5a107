//! The matrix for a paper: the lower triangle, with its scale and legend below.

use super::{Key, SCALE_ENDS, SHORT_MARK, TITLE, cell_lines, has_upright_headings, heading, is_marked, legend};
use crate::draw::FONT_SIZE;
use crate::export::{MARGIN, Picture, SCALE, Sheet};
use crate::palette::{Ink, Theme, quotient_colours};
use crate::verdict_symbol;
use eulerscope_types::{Note, Settings, Test};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::collections::HashMap;

type Drawn = Result<(), DrawingAreaErrorKind<std::fmt::Error>>;
type Place = [f64; 2];

// Sizes in CSS pixels.
const LINE: f64 = 16.0;
const GAP: f64 = 6.0;
/// The cells shrink to fit this width, within their limits.
const TRIANGLE: f64 = 560.0;
const SMALLEST_CELL: f64 = 10.0;
const LARGEST_CELL: f64 = 40.0;
/// A smaller cell holds only its verdict, and a level heading would not fit under it.
const CELL_WITH_NUMBER: f64 = 28.0;
const RAMP: Place = [240.0, 8.0];
const RAMP_STEPS: u32 = 60;

struct Pen<'a, 'b>(&'a DrawingArea<Sheet<'b>, Shift>);

fn units(place: Place) -> (i32, i32) {
    place.map(|x| (x * SCALE).round() as i32).into()
}

fn type_of(size: f64, colour: RGBColor, anchor: HPos) -> TextStyle<'static> {
    ("", size * SCALE).into_font().color(&colour).pos(Pos::new(anchor, VPos::Center))
}

fn ink(ink: Ink) -> RGBColor {
    Theme::Light.colour(ink)
}

impl Pen<'_, '_> {
    fn write(&self, text: &str, style: &TextStyle, at: Place) -> Drawn {
        self.0.draw_text(text, style, units(at))
    }

    fn fill(&self, [x, y]: Place, [width, height]: Place, colour: RGBColor) -> Drawn {
        self.0.draw(&Rectangle::new([units([x, y]), units([x + width, y + height])], colour.filled()))
    }

    fn cell(&self, [x, y]: Place, side: f64, test: &Test, settings: &Settings) -> Drawn {
        let [fill, colour] = test.quotient.map_or([Ink::Grid, Ink::Text].map(ink), quotient_colours);
        self.fill([x, y], [side; 2], fill)?;
        let line = |text: &str, size: f64, down: f64| {
            self.write(text, &type_of(size.min(FONT_SIZE), colour, HPos::Center), [x + side / 2.0, y + down * side])
        };
        if side >= CELL_WITH_NUMBER {
            let [quotient, verdict] = cell_lines(test, settings);
            line(&quotient, 0.34 * side, 0.34)?;
            return line(&verdict, 0.27 * side, 0.72);
        }
        let mark = if is_marked(test, settings) { SHORT_MARK } else { "" };
        line(&format!("{}{mark}", test.verdict.map_or("", verdict_symbol)), 0.7 * side, 0.5)
    }

    fn scale(&self, [x, y]: Place) -> Drawn {
        self.write(TITLE, &type_of(FONT_SIZE, ink(Ink::Text), HPos::Left), [x, y + LINE / 2.0])?;
        for step in 0..RAMP_STEPS {
            let share = f64::from(step) / f64::from(RAMP_STEPS);
            // Each step runs on under the next, or their edges would show as seams.
            self.fill([x + share * RAMP[0], y + LINE], [(1.0 - share) * RAMP[0], RAMP[1]], quotient_colours(share)[0])?;
        }
        SCALE_ENDS.into_iter().zip([(x, HPos::Left), (x + RAMP[0], HPos::Right)]).try_for_each(|(text, (x, anchor))| {
            self.write(text, &type_of(FONT_SIZE, ink(Ink::Muted), anchor), [x, y + 1.6 * LINE + RAMP[1]])
        })
    }

    /// Lines of text, each after its symbol.
    fn keys(&self, [x, y]: Place, keys: &[(&str, String)]) -> Drawn {
        keys.iter().enumerate().try_for_each(|(place, (symbol, text))| {
            let y = y + (place as f64 + 0.5) * LINE;
            self.write(symbol, &type_of(FONT_SIZE, ink(Ink::Text), HPos::Center), [x + LINE / 3.0, y])?;
            self.write(text, &type_of(FONT_SIZE, ink(Ink::Muted), HPos::Left), [x + LINE, y])
        })
    }
}

/// A pair of `classes` that is not among `tests` stays blank.
pub fn picture(classes: &[String], tests: &[&Test], settings: &Settings) -> Result<Picture, String> {
    let count = classes.len().saturating_sub(1);
    let cell = (TRIANGLE / count as f64).floor().clamp(SMALLEST_CELL, LARGEST_CELL);
    let (side, font_size) = (cell * count as f64, FONT_SIZE.min(0.85 * cell));
    let headings: Vec<String> = classes.iter().map(|class| heading(class)).collect();
    let heading_width = font_size * super::heading_width(classes);
    let is_upright = has_upright_headings(classes) || heading_width > cell;
    let left = GAP + heading_width;
    let below_cells = GAP + side;
    let scale_top = below_cells + GAP + if is_upright { heading_width } else { LINE };
    let keys_top = scale_top + 2.4 * LINE + RAMP[1];

    let entry = |Key { symbol, name, meaning }| (symbol, format!("{name}: {meaning}"));
    let mut keys: Vec<_> = legend(tests, settings).into_iter().map(entry).collect();
    keys.extend(settings.shuffle_labels.then(|| ("!", Note::ShuffledLabels.to_string())));
    let keys_width = LINE + FONT_SIZE * keys.iter().map(|(_, text)| Sheet::width_of(text)).fold(0.0, f64::max);
    let size = [left + side.max(RAMP[0]).max(keys_width), keys_top + LINE * keys.len() as f64];

    let places: HashMap<&String, usize> = classes.iter().zip(0..).collect();
    let corner = |column: usize, row: usize| [left + cell * column as f64, cell * (row as f64 - 1.0)];
    let filled = cell - cell / LARGEST_CELL - 0.5;
    Picture::new(TITLE, size.map(|side| side.ceil() as u32 + 2 * MARGIN), |area| {
        let pen = Pen(area);
        for test in tests {
            if let [Some(&column), Some(&row)] = [0, 1].map(|side| places.get(test.classes.get(side)?)) {
                pen.cell(corner(column, row), filled, test, settings)?;
            }
        }
        let style = |anchor| type_of(font_size, ink(Ink::Text), anchor);
        let (column_style, down) = match is_upright {
            true => (style(HPos::Right).transform(FontTransform::Rotate270), 0.0),
            false => (style(HPos::Center), LINE / 3.0),
        };
        for place in 0..count {
            let [x, y] = corner(place, place + 1).map(|edge| edge + filled / 2.0);
            pen.write(&headings[place + 1], &style(HPos::Right), [left - GAP, y])?;
            pen.write(&headings[place], &column_style, [x, below_cells + down])?;
        }
        pen.scale([left, scale_top])?;
        pen.keys([left, keys_top], &keys)
    })
}

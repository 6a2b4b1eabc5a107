//! Figures as SVG, sized for a paper.
//!
//! plotters' own back end shrinks type to 81%, guesses its width from a count of bytes, so that legends overlap, and
//! passes control characters, which XML forbids. Hence this one.

use crate::figure::{Figure, Kind};
use crate::{Look, Theme};
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingAreaErrorKind, IntoDrawingArea};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle};
use plotters_backend::{DrawingBackend, DrawingErrorKind, FontTransform};
use std::fmt::{self, Write};

/// Units of a sheet to one CSS pixel. plotters rounds to whole units, which would roughen curves.
pub(crate) const SCALE: f64 = 10.0;
const PIXELS_PER_INCH: f64 = 96.0;
/// Drawing programs know these, and the first three share their widths.
const FONTS: &str = "Helvetica, Arial, Liberation Sans, sans-serif";

// Sizes in CSS pixels: 4.5 by 3 inches, or the 6.5 inches of a page's text.
const WIDTH: u32 = 432;
const FULL_WIDTH: u32 = 624;
const HEIGHT: u32 = 288;
const MAP_HEIGHT: u32 = 384;
pub(crate) const MARGIN: u32 = 4;
/// An axis with more names takes the full width.
const FEW_NAMES: usize = 6;

/// A finished drawing, on white.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub svg: String,
    /// Its width and height.
    pub inches: [f64; 2],
}

impl Picture {
    /// Transparent pictures of so many `elements` each, which give this one when laid over each other in order.
    pub fn layers(&self, elements: usize) -> Vec<String> {
        let parts: Vec<&str> = self.svg.split_inclusive(">\n").collect();
        let [start, body @ .., end] = &parts[..] else { return Vec::new() };
        body.chunks(elements).map(|chunk| [start, chunk.concat().as_str(), end].concat()).collect()
    }

    /// `size` is in CSS pixels, and includes the margin.
    pub(crate) fn new(
        title: &str,
        size: [u32; 2],
        draw: impl FnOnce(&DrawingArea<Sheet, Shift>) -> Result<(), DrawingAreaErrorKind<fmt::Error>>,
    ) -> Result<Self, String> {
        let inches @ [wide, high] = size.map(|side| f64::from(side) / PIXELS_PER_INCH);
        let [width, height] = size.map(|side| side * SCALE as u32);
        let margin = MARGIN * SCALE as u32;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{wide:.3}in\" height=\"{high:.3}in\" \
             viewBox=\"-{margin} -{margin} {width} {height}\" font-family=\"{FONTS}\" stroke-linejoin=\"round\">\n\
             <title>{}</title>\n\
             <rect x=\"-{margin}\" y=\"-{margin}\" width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n",
            escaped(title)
        );
        draw(&Sheet { svg: &mut svg, size: (width - 2 * margin, height - 2 * margin) }.into_drawing_area())
            .map_err(|error| error.to_string())?;
        Ok(Self { svg: svg + "</svg>\n", inches })
    }
}

impl Figure {
    pub fn picture(&self, title: &str) -> Result<Picture, String> {
        let width = if self.x.names.len() > FEW_NAMES { FULL_WIDTH } else { WIDTH };
        let height = if self.kind == Kind::Map { MAP_HEIGHT } else { HEIGHT };
        Picture::new(title, [width, height], |area| {
            self.draw(area, Look { theme: Theme::Light, scale: SCALE }).map(drop)
        })
    }
}

/// As the content of an element, in XML or HTML.
pub(crate) fn escaped(text: &str) -> String {
    let is_forbidden = |letter: char| {
        (letter.is_control() && !matches!(letter, '\n' | '\t')) || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    html_escape::encode_text(text).replace(is_forbidden, "\u{fffd}")
}

pub(crate) struct Sheet<'a> {
    svg: &'a mut String,
    size: (u32, u32),
}

type Written = Result<(), DrawingErrorKind<fmt::Error>>;

impl Sheet<'_> {
    /// In ems. No font is at hand to measure, so this errs on the wide side of Helvetica.
    pub fn width_of(text: &str) -> f64 {
        let width = |letter: char| match letter {
            ' ' | '.' | ',' | ':' | '\'' | '/' | '(' | ')' | '-' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 0.36,
            '−' => 0.7,
            'm' | 'w' | 'M' | 'W' | '%' | '@' | '\u{2000}'.. => 1.0,
            _ if letter.is_uppercase() => 0.76,
            _ => 0.6,
        };
        text.chars().map(width).sum()
    }

    fn shape(&mut self, start: fmt::Arguments, style: &impl BackendStyle, filled: bool) -> Written {
        let paint = match filled {
            true => paint("fill", style.color()),
            false => {
                format!("fill=\"none\" {} stroke-width=\"{}\"", paint("stroke", style.color()), style.stroke_width())
            }
        };
        writeln!(self.svg, "<{start} {paint}/>").map_err(DrawingErrorKind::DrawingError)
    }
}

fn paint(part: &str, BackendColor { alpha, rgb: (red, green, blue) }: BackendColor) -> String {
    let opacity = if alpha < 1.0 { format!(" {part}-opacity=\"{alpha:.2}\"") } else { String::new() };
    format!("{part}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn listed(points: impl IntoIterator<Item = BackendCoord>) -> String {
    points.into_iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

impl DrawingBackend for Sheet<'_> {
    type ErrorType = fmt::Error;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Written {
        Ok(())
    }

    fn present(&mut self) -> Written {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Written {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Written {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(&mut self, (x, y): BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Written {
        self.shape(format_args!("path d=\"M{x} {y}H{}V{}H{x}z\"", to.0, to.1), style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Written {
        self.shape(format_args!("polyline points=\"{}\"", listed(path)), style, false)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Written {
        self.shape(format_args!("polygon points=\"{}\"", listed(path)), style, true)
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, radius: u32, style: &S, fill: bool) -> Written {
        self.shape(format_args!("circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\""), style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Written {
        let (size, fill) = (style.size(), paint("fill", style.color()));
        let anchor = match style.anchor().h_pos {
            HPos::Left => "start",
            HPos::Center => "middle",
            HPos::Right => "end",
        };
        // Many programs ignore `dominant-baseline`.
        let to_baseline = match style.anchor().v_pos {
            VPos::Top => 0.8,
            VPos::Center => 0.33,
            VPos::Bottom => -0.25,
        };
        let turned = |degrees| format!(" transform=\"rotate({degrees} {x} {y})\"");
        let transform = match style.transform() {
            FontTransform::None => String::new(),
            FontTransform::Rotate90 => turned(90),
            FontTransform::Rotate180 => turned(180),
            FontTransform::Rotate270 => turned(270),
        };
        let (y, text) = (f64::from(y) + to_baseline * size, escaped(text));
        writeln!(
            self.svg,
            "<text x=\"{x}\" y=\"{y:.0}\" font-size=\"{size:.0}\" text-anchor=\"{anchor}\" {fill}{transform}>{text}</text>"
        )
        .map_err(DrawingErrorKind::DrawingError)
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<fmt::Error>> {
        Ok(((Self::width_of(text) * style.size()) as u32, style.size() as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{FONT_SIZE, text_width};
    use crate::figure::{Axis, Glyph};
    use crate::lines::{self, Line};
    use crate::palette::Ink;

    fn picture(values: [f64; 2]) -> Picture {
        let x = Axis::of_names("layer", &["a>\nb".into(), "c".into()]);
        let line = Line::new("mean", Ink::Accent, Glyph::Dot, values.map(Some).into());
        lines::figure(x, "change", &[line]).unwrap().picture("title").unwrap()
    }

    /// Where a text is anchored, in CSS pixels from the left.
    fn anchor(picture: &Picture, text: &str) -> f64 {
        let element = picture.svg.lines().find(|line| line.ends_with(&format!(">{text}</text>"))).unwrap();
        element.split('"').nth(1).unwrap().parse::<f64>().unwrap() / SCALE
    }

    #[test]
    fn long_ticks_stay_clear_of_the_title() {
        let picture = picture([-0.016, 0.004]);
        let gap = anchor(&picture, "−0.015") - text_width("−0.015") - anchor(&picture, "change");
        assert!(gap > FONT_SIZE + 4.0, "{gap}");
        assert!(picture.svg.contains(">−0.010<") && picture.svg.contains(">0.000<"));
    }

    #[test]
    fn layers_hold_every_element_once_and_whole() {
        let picture = picture([0.0, 1.0]);
        let start = picture.svg.split_inclusive('\n').next().unwrap();
        let body = |svg: &str| svg.strip_prefix(start).unwrap().strip_suffix("</svg>\n").unwrap().to_string();
        let bodies = Vec::from_iter(picture.layers(1).iter().map(|layer| body(layer)));
        assert!(bodies.len() > 10 && bodies.iter().all(|body| body.starts_with('<')));
        assert_eq!(bodies.concat(), body(&picture.svg));
    }
}

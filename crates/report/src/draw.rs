//! Draws a figure on any plotters back end.

use crate::export::Sheet;
use crate::figure::{Axis, Figure, Glyph, Kind, Mark, Point, Shape, Weight};
use crate::palette::{Ink, Theme};
use crate::ticks::NamedTicks;
use plotters::coord::{Shift, ranged1d::Ranged, types::RangedCoordf64};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

type Drawn<T, DB> = Result<T, DrawingAreaErrorKind<<DB as DrawingBackend>::ErrorType>>;
type Plot<DB> = DrawingArea<DB, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

// Sizes in CSS pixels.
pub(crate) const FONT_SIZE: f64 = 11.5;
const LEGEND_ROW: f64 = 17.0;
const NAME_ROW: f64 = 14.0;
const TICK: f64 = 3.0;
/// Long ticks get more.
const LEFT_OF_PLOT: f64 = 54.0;
/// The y axis's title, and the gaps on both sides of its ticks.
const BESIDE_TICKS: f64 = 29.0;
/// Without it, the edge cuts the hat off an upright Ê.
const ROOM_FOR_ACCENTS: f64 = 3.0;
const RIGHT_OF_PLOT: f64 = 12.0;
const BELOW_PLOT: f64 = 38.0;

/// At most.
const X_TICKS: usize = 7;
const Y_TICKS: usize = 6;

/// In CSS pixels. It is estimated, since measuring would lay out the page.
pub(crate) fn text_width(text: &str) -> f64 {
    FONT_SIZE * Sheet::width_of(text)
}

/// Where the parts of a drawn figure are, in CSS pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub readouts: Vec<(f64, f64)>,
    /// With the names of what they move.
    pub grips: Vec<(String, (f64, f64))>,
    /// What a pixel to the right, and a pixel down, add on the axes.
    pub per_pixel: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub theme: Theme,
    /// The back end's pixels to one CSS pixel.
    pub scale: f64,
}

impl Look {
    fn px(self, size: f64) -> i32 {
        (size * self.scale).round().max(1.0) as i32
    }

    fn text(self, ink: Ink) -> TextStyle<'static> {
        ("system-ui, sans-serif", FONT_SIZE * self.scale).into_font().color(&self.theme.colour(ink))
    }

    fn stroke(self, ink: Ink, weight: Weight) -> ShapeStyle {
        self.theme.colour(ink).stroke_width(self.px(if weight == Weight::Bold { 2.0 } else { 1.0 }) as u32)
    }

    fn fill(self, ink: Ink) -> ShapeStyle {
        self.theme.colour(ink).filled()
    }

    fn wash(self, ink: Ink, weight: Weight) -> ShapeStyle {
        self.theme.colour(ink).mix(if weight == Weight::Bold { 0.38 } else { 0.13 }).filled()
    }

    fn glyph<DB: DrawingBackend>(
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

impl Figure {
    /// Draws on a transparent ground, and returns the place of each readout in CSS pixels.
    pub fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<Vec<(f64, f64)>, DB> {
        Ok(self.lay_out(area, look)?.readouts)
    }

    /// Draws likewise, for a front end that lets the user drag.
    pub fn lay_out<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<Layout, DB> {
        let top = draw_legend(&self.marks, area, look)?;
        let (width, height) = area.dim_in_pixel();
        let within = |[left, right, below]: [i32; 3]| {
            [width as i32 - left - right, height as i32 - top - below].map(|side| f64::from(side.max(1)))
        };
        let usual @ [_, right, below] = [LEFT_OF_PLOT, RIGHT_OF_PLOT, BELOW_PLOT].map(|size| look.px(size));
        let left = look.px(LEFT_OF_PLOT.max(BESIDE_TICKS + self.scales(within(usual))[1].widest_tick()));
        let named = NamedTicks::new(&self.x, within([left, right, below])[0] / look.scale);
        let (right, below) = named.as_ref().map_or((right, below), |named| {
            (right.max(look.px(named.overhang)), look.px(BELOW_PLOT + NAME_ROW * (named.rows - 1) as f64))
        });
        let size = within([left, right, below]);
        let [x, y] = self.scales(size);
        let pattern = named.as_ref().and_then(|named| Some(format!(": {}", named.pattern.as_ref()?)));

        let mut chart = ChartBuilder::on(area)
            .margin_top(top)
            .margin_right(right)
            .x_label_area_size(below)
            .margin_left(look.px(ROOM_FOR_ACCENTS))
            .y_label_area_size(left - look.px(ROOM_FOR_ACCENTS))
            .build_cartesian_2d(x.range.clone(), y.range.clone())?;
        chart
            .configure_mesh()
            .x_labels(if named.is_some() { 0 } else { X_TICKS })
            .y_labels(Y_TICKS)
            .max_light_lines(0)
            .set_all_tick_mark_size(look.px(TICK))
            .bold_line_style(look.stroke(Ink::Grid, Weight::Thin))
            .axis_style(look.stroke(Ink::Guide, Weight::Thin))
            .label_style(look.text(Ink::Muted))
            .axis_desc_style(look.text(Ink::Text))
            .x_label_formatter(&x.tick_text(X_TICKS))
            .y_label_formatter(&y.tick_text(Y_TICKS))
            .x_desc(format!("{}{}", x.label, pattern.unwrap_or_default()))
            .y_desc(&y.label)
            .draw()?;
        if let Some(named) = &named {
            draw_names(named, area, chart.plotting_area(), look)?;
        }

        let scaled = |point: &Point| (x.place(point.0), y.place(point.1));
        for mark in &self.marks {
            draw_mark(mark, area, chart.plotting_area(), &scaled, look)?;
        }
        let place = |point: &Point| {
            let (across, up) = scaled(point);
            let (across, down) = chart.backend_coord(&(x.nearest(across), y.nearest(up)));
            (f64::from(across) / look.scale, f64::from(down) / look.scale)
        };
        let grip = |mark: &Mark| match &mark.shape {
            Shape::Grip(at) => Some((mark.name.clone(), place(at))),
            _ => None,
        };
        Ok(Layout {
            readouts: self.readouts.iter().map(|readout| place(&readout.at)).collect(),
            grips: self.marks.iter().filter_map(grip).collect(),
            per_pixel: [x.length() / size[0] * look.scale, -y.length() / size[1] * look.scale],
        })
    }

    fn scales(&self, [width, height]: [f64; 2]) -> [Scale; 2] {
        if self.kind != Kind::Map {
            return [&self.x, &self.y].map(|axis| Scale::new(axis, axis.length(), axis.length()));
        }
        let per_pixel = (self.x.length() / width).max(self.y.length() / height);
        [(&self.x, width), (&self.y, height)].map(|(axis, side)| Scale::new(axis, per_pixel * side, per_pixel * width))
    }
}

/// An axis counted in a power of ten that keeps its ticks short, whatever the size of the data.
struct Scale {
    label: String,
    unit: f64,
    range: Range<f64>,
}

impl Scale {
    /// Widens `axis` about its middle to `length`, in a unit that suits `magnitude`.
    fn new(axis: &Axis, length: f64, magnitude: f64) -> Self {
        let (unit, label) = match magnitude.log10().floor() {
            -2.0..=3.0 => (1.0, axis.label.into()),
            exponent => (10f64.powf(exponent), format!("{} (× 1e{exponent})", axis.label)),
        };
        let room = (length - axis.length()) / 2.0;
        let range = (axis.range.start - room) / unit..(axis.range.end + room) / unit;
        // A saved result may hold any number, and plotters panics on a range that it cannot divide.
        let is_sound = !range.is_empty() && (range.end - range.start).is_normal();
        Self { label, unit, range: if is_sound { range } else { 0.0..1.0 } }
    }

    /// A value far off the axis would overflow its pixel.
    fn place(&self, value: f64) -> f64 {
        let Range { start, end } = self.range;
        (value / self.unit).clamp(2.0 * start - end, 2.0 * end - start)
    }

    /// In the data's own unit.
    fn length(&self) -> f64 {
        (self.range.end - self.range.start) * self.unit
    }

    fn ticks(&self, most: usize) -> Vec<f64> {
        RangedCoordf64::from(self.range.clone()).key_points(most)
    }

    /// All the ticks of an axis have as many decimals.
    fn tick_text(&self, most: usize) -> impl Fn(&f64) -> String + use<> {
        // Adding zero turns the −0 of a rounded tick into 0.
        let rounded = |value: &f64| (value * 1e6).round() / 1e6 + 0.0;
        let decimals = |tick| rounded(tick).to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let decimals = self.ticks(most).iter().map(decimals).max().unwrap_or(0);
        move |tick| format!("{:.decimals$}", rounded(tick)).replace('-', "−")
    }

    fn widest_tick(&self) -> f64 {
        self.ticks(Y_TICKS).iter().map(self.tick_text(Y_TICKS)).map(|text| text_width(&text)).fold(0.0, f64::max)
    }

    fn nearest(&self, value: f64) -> f64 {
        value.max(self.range.start).min(self.range.end)
    }
}

/// plotters' own ticks keep to one row.
fn draw_names<DB: DrawingBackend>(
    named: &NamedTicks,
    area: &DrawingArea<DB, Shift>,
    plot: &Plot<DB>,
    look: Look,
) -> Drawn<(), DB> {
    let (text, y) = (look.text(Ink::Muted).pos(Pos::new(HPos::Center, VPos::Top)), plot.get_y_range());
    named.names.iter().enumerate().step_by(named.stride).enumerate().try_for_each(|(turn, (place, name))| {
        let [(across, foot), top] = [y.start, y.end].map(|y| plot.map_coordinate(&(place as f64, y)));
        let under = |gap: f64| (across, foot + look.px(gap));
        let lowered = NAME_ROW * (turn % named.rows) as f64;
        area.draw(&PathElement::new([(across, foot), top], look.stroke(Ink::Grid, Weight::Thin)))?;
        area.draw(&PathElement::new([(across, foot), under(TICK)], look.stroke(Ink::Guide, Weight::Thin)))?;
        area.draw_text(name, &text, under(2.0 * TICK + lowered))
    })
}

fn draw_mark<DB: DrawingBackend>(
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

/// Sets the legend above the plot, where plotters' own would cover data. Returns the height that it took.
fn draw_legend<DB: DrawingBackend>(marks: &[Mark], area: &DrawingArea<DB, Shift>, look: Look) -> Drawn<i32, DB> {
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

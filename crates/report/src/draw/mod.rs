//! Draws a figure on any plotters back end.

mod legend;
mod look;
mod marks;
mod scale;

pub use look::Look;

use crate::export::Sheet;
use crate::figure::{Figure, Kind, Mark, Point, Shape, Weight};
use crate::palette::Ink;
use crate::ticks::NamedTicks;
use legend::draw_legend;
use marks::draw_mark;
use plotters::coord::{Shift, types::RangedCoordf64};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use scale::Scale;

type Drawn<T, DB> = Result<T, DrawingAreaErrorKind<<DB as DrawingBackend>::ErrorType>>;
type Plot<DB> = DrawingArea<DB, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

// Sizes in CSS pixels.
pub(crate) const FONT_SIZE: f64 = 11.5;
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

//! An axis counted in a power of ten that keeps its ticks short, whatever the size of the data.

use super::{Y_TICKS, text_width};
use crate::figure::Axis;
use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};
use std::ops::Range;

pub struct Scale {
    pub label: String,
    unit: f64,
    pub range: Range<f64>,
}

impl Scale {
    /// Widens `axis` about its middle to `length`, in a unit that suits `magnitude`.
    pub fn new(axis: &Axis, length: f64, magnitude: f64) -> Self {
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
    pub fn place(&self, value: f64) -> f64 {
        let Range { start, end } = self.range;
        (value / self.unit).clamp(2.0 * start - end, 2.0 * end - start)
    }

    /// In the data's own unit.
    pub fn length(&self) -> f64 {
        (self.range.end - self.range.start) * self.unit
    }

    fn ticks(&self, most: usize) -> Vec<f64> {
        RangedCoordf64::from(self.range.clone()).key_points(most)
    }

    /// All the ticks of an axis have as many decimals.
    pub fn tick_text(&self, most: usize) -> impl Fn(&f64) -> String + use<> {
        // Adding zero turns the −0 of a rounded tick into 0.
        let rounded = |value: &f64| (value * 1e6).round() / 1e6 + 0.0;
        let decimals = |tick| rounded(tick).to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let decimals = self.ticks(most).iter().map(decimals).max().unwrap_or(0);
        move |tick| format!("{:.decimals$}", rounded(tick)).replace('-', "−")
    }

    pub fn widest_tick(&self) -> f64 {
        self.ticks(Y_TICKS).iter().map(self.tick_text(Y_TICKS)).map(|text| text_width(&text)).fold(0.0, f64::max)
    }

    pub fn nearest(&self, value: f64) -> f64 {
        value.max(self.range.start).min(self.range.end)
    }
}

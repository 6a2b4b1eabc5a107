//! Dominance ratios against those of data without structure.

use crate::figure::{Axis, Figure, Glyph, Kind, Readout, Shape, Weight, mark};
use crate::figures::skyline;
use crate::lines::{self, Line};
use crate::numbers::{ABSENT, fixed, p_value, percent};
use crate::palette::Ink;
use crate::table::{Cell, Row, Table};
use eulerscope_types::{LayerReport, NullFloor, Ratios};
use std::sync::Arc;

const BARS: usize = 20;
/// The axis shows a ratio of 1 with room beyond it.
const LEAST_RATIO_AXIS: f64 = 1.25;

/// The distribution of a layer's ratios, over that of the nulls once it is known.
pub fn figure(report: &LayerReport, floor: Option<&NullFloor>) -> Option<Figure> {
    let median = report.ratios.as_ref()?.median?;
    let observed: Vec<f64> = report.tests.iter().filter_map(|test| test.ratio).collect();
    let null = floor.map_or(&[][..], |floor| &floor.ratios);
    let x = Axis::covering("ratio", observed.iter().chain(null).copied().chain([LEAST_RATIO_AXIS]));
    let width = x.length() / BARS as f64;
    let [observed, null] = [&observed, null].map(|ratios| {
        let mut shares = [0.0; BARS];
        ratios.iter().for_each(|ratio| shares[((ratio / width) as usize).min(BARS - 1)] += 1.0 / ratios.len() as f64);
        shares
    });
    let edge = |bar: usize| width * bar as f64;
    let outline = |shares: [f64; BARS]| skyline((0..BARS).map(|bar| (edge(bar), edge(bar + 1), shares[bar])));

    let mut marks = Vec::new();
    if let Some(null_median) = floor.and_then(|floor| floor.pooled.median) {
        marks.push(mark("without structure", Ink::Chance, Shape::Area(outline(null))));
        marks.push(mark("null floor", Ink::Text, Shape::Rule(null_median, Weight::Thin)));
    }
    marks.push(mark("median", Ink::Other, Shape::Rule(median, Weight::Bold)));
    marks.push(mark("this layer", Ink::Accent, Shape::Line(outline(observed), Weight::Bold)));
    let readout = |bar: usize| {
        let [from, to] = [bar, bar + 1].map(|bar| fixed(Some(edge(bar)), 2));
        let null = floor.map(|_| format!("\nwithout structure: {}", percent(null[bar]))).unwrap_or_default();
        let text = format!("ratio {from} to {to}\nthis layer: {}{null}", percent(observed[bar]));
        Readout::new((edge(bar) + width / 2.0, observed[bar]), text)
    };
    let y = Axis::covering("share of the triples", observed.into_iter().chain(null));
    Some(Figure { x, y, kind: Kind::Function, marks, readouts: (0..BARS).map(readout).collect() })
}

/// The least and the largest of the nulls' medians.
fn range(floor: &NullFloor) -> [Option<f64>; 2] {
    [f64::min, f64::max].map(|pick| floor.gaussian.iter().chain(&floor.shuffled).copied().reduce(pick))
}

pub(crate) fn finding(floor: &NullFloor) -> String {
    let [low, high] = [f64::min, f64::max].map(|pick| fixed(floor.layers.iter().map(|layer| layer.1).reduce(pick), 2));
    let medians = if low == high { format!("is {low}") } else { format!("runs from {low} to {high} over the layers") };
    format!("The median ratio {medians}, against {} for data without structure.", fixed(floor.pooled.median, 2))
}

pub fn sentence(floor: &NullFloor) -> String {
    let ([low, high], seeds) = (range(floor).map(|end| fixed(end, 2)), floor.gaussian.len() + floor.shuffled.len());
    let (subject, caveat) = match floor.layers.len() {
        1 => ("this layer's median lies", format!("one layer cannot reach a p under 1/{}", seeds + 1)),
        _ => ("the layers' medians lie", "layers are not independent".into()),
    };
    format!(
        "Gaussian clouds and shuffled labels, at {} points a class, give {seeds} median ratios from {low} to {high}. \
         The Mann–Whitney test of whether {subject} below them gives p = {}. That is descriptive, not a certificate: \
         {caveat}.",
        floor.points,
        p_value(floor.p)
    )
}

/// The layers' median ratios, against the range of the nulls'.
pub fn layers_figure(floor: &NullFloor) -> Option<Figure> {
    let (names, medians): (Vec<String>, _) =
        floor.layers.iter().map(|(name, median)| (name.clone(), Some(*median))).unzip();
    let line = Line::new("median ratio", Ink::Accent, Glyph::Dot, medians);
    let mut figure = lines::figure(Axis::of_names("layer", &names), "ratio", &[line])?;
    let ([low, high], x) = (range(floor), &figure.x.range);
    let band = vec![(x.start, low?), (x.end, low?), (x.end, high?), (x.start, high?)];
    figure.marks.insert(0, mark("the nulls' medians", Ink::Chance, Shape::Area(band)));
    figure.y = Axis::covering("ratio", [figure.y.range.end, high?]);
    Some(figure)
}

/// The floor once it is known, and the layers that have been scanned.
pub fn table(reports: &[Arc<LayerReport>], floor: Option<&NullFloor>) -> Table {
    let level = floor.and_then(|floor| floor.pooled.median);
    let row = |name: &str, ratios: &Ratios, level: Option<f64>| {
        let cells = [
            Cell::fixed(ratios.median, 2),
            Cell::signed(ratios.median.zip(level).map(|(median, level)| median - level), 2),
            Cell::out_of(ratios.dominated, ratios.dominated + ratios.exceptions),
            Cell::count(ratios.undefined),
        ];
        Row::named(name, cells)
    };
    let layers = reports.iter().map(|report| match (&report.error, &report.ratios) {
        (None, Some(ratios)) => row(&report.name, ratios, level),
        _ => Row::named(&report.name, ["not analysed", ABSENT, ABSENT, ABSENT].map(Cell::text)),
    });
    let rows = floor.map(|floor| row("without structure", &floor.pooled, None)).into_iter().chain(layers);
    let key = "Data without structure has mostly dominated triples too, so read the distance from the floor, never the \
               count alone.";
    Table::new("floor", &["Layer", "Median ratio", "From the floor", "Dominated", "No ratio"], rows, key)
        .titled("The null floor")
}

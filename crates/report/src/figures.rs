//! The figures of a certificate, and the scatter of a layer.

use crate::figure::{Axis, Figure, Glyph, Kind, Point, Readout, Shape, Weight, mark, points};
use crate::numbers::significant;
use crate::palette::Ink;
use eulerscope_types::{Evidence, Scatter, Test, counted};

const HALF_A_BAR: f64 = 0.3;
/// A bar of the histogram is at least this share of the axis wide.
const NARROWEST_BAR: f64 = 1.0 / 90.0;
/// So many of the examples that make an overlap are marked in its scatter.
pub const MARKED_EXAMPLES: usize = 10;
/// Classes differ in shape as well as in colour.
const CLOUDS: [(Ink, Glyph); 3] = [(Ink::Accent, Glyph::Dot), (Ink::Other, Glyph::Ring), (Ink::Third, Glyph::Cross)];

/// A radius of the grid, with the observed value and, where there are relabelings, their band.
type ProfileRow = (f64, i32, Option<[i32; 3]>);

pub fn profile_rows(test: &Test, evidence: &Evidence) -> Vec<ProfileRow> {
    on_grid(&test.profile, &evidence.band, test.r_max)
}

pub(crate) fn on_grid(profile: &[i32], band: &[[i32; 3]], r_max: Option<f64>) -> Vec<ProfileRow> {
    let step = r_max.unwrap_or(0.0) / profile.len().saturating_sub(1) as f64;
    let row = |(index, &observed)| (step * index as f64, observed, band.get(index).copied());
    profile.iter().enumerate().map(row).collect()
}

/// The profile against the band of its relabelings.
pub fn profile_figure(test: &Test, evidence: &Evidence) -> Option<Figure> {
    banded_figure(&profile_rows(test, evidence), "Δχ of the overlap", ("first contact", test.first_contact))
}

/// `start` names the radius at which the region appears.
pub(crate) fn banded_figure(rows: &[ProfileRow], label: &'static str, start: (&str, Option<f64>)) -> Option<Figure> {
    let r_max = rows.last()?.0;
    let observed: Vec<Point> = rows.iter().map(|&(r, observed, _)| (r, observed.into())).collect();
    let [low, median, high]: [Vec<Point>; 3] =
        [0, 1, 2].map(|level| rows.iter().filter_map(|&(r, _, band)| Some((r, band?[level].into()))).collect());
    let heights = observed.iter().chain(&low).chain(&high).map(|point| point.1);
    let y = Axis::of_counts(label, heights);

    let mut marks = Vec::new();
    if !median.is_empty() {
        let outline = low.into_iter().chain(high.into_iter().rev()).collect();
        marks.push(mark("their middle 95%", Ink::Chance, Shape::Area(outline)));
        marks.push(mark("median of relabelings", Ink::Muted, Shape::Line(median, Weight::Thin)));
    }
    if let Some(radius) = start.1.filter(|&radius| radius <= r_max) {
        marks.push(mark(start.0, Ink::Other, Shape::Rule(radius, Weight::Thin)));
    }
    marks.push(mark("observed", Ink::Accent, Shape::Line(observed, Weight::Bold)));

    let readout = |&(r, observed, band): &ProfileRow| {
        let chance = band.map(|[low, median, high]| format!("\nrelabelings: {median} ({low} to {high})"));
        let text = format!("r = {}\nobserved: {observed}{}", significant(r), chance.unwrap_or_default());
        Readout::new((r, observed.into()), text)
    };
    let x = Axis::new("radius r", 0.0..r_max);
    Some(Figure { x, y, kind: Kind::Function, marks, readouts: rows.iter().map(readout).collect() })
}

/// The masses under relabeling, and the observed one.
pub fn null_figure(test: &Test, evidence: &Evidence) -> Option<Figure> {
    let (observed, masses) = (test.mass?, &evidence.null_masses);
    let x = Axis::covering("mass T", masses.iter().copied().chain([observed]));
    let bars = histogram(masses, NARROWEST_BAR * x.length())?;
    let y = Axis::of_counts("relabelings", bars.iter().map(|bar| bar.2 as f64));

    let outline = skyline(bars.iter().map(|&(from, to, count)| (from, to, count as f64)));
    let marks = vec![
        mark(&counted(masses.len(), "relabeling"), Ink::Chance, Shape::Area(outline)),
        mark("observed", Ink::Accent, Shape::Rule(observed, Weight::Bold)),
    ];
    let mut readouts =
        vec![Readout::new((observed, y.range.end / 2.0), format!("observed\nT = {}", significant(observed)))];
    readouts.extend(bars.iter().map(|&(from, to, count)| {
        let text = format!("{}\nT from {} to {}", counted(count, "relabeling"), significant(from), significant(to));
        Readout::new((from.midpoint(to), count as f64), text)
    }));
    Some(Figure { x, y, kind: Kind::Function, marks, readouts })
}

/// The outline of bars that stand side by side, each given by its edges and its height.
pub(crate) fn skyline(bars: impl Iterator<Item = (f64, f64, f64)>) -> Vec<Point> {
    let corners: Vec<Point> = bars.flat_map(|(from, to, height)| [(from, height), (to, height)]).collect();
    let [left, right] = [corners.first(), corners.last()].map(|corner| corner.map(|&(x, _)| (x, 0.0)));
    left.into_iter().chain(corners).chain(right).collect()
}

/// The outline of one bar, on an axis of names.
pub(crate) fn bar_at(x: f64, height: f64) -> Vec<Point> {
    skyline([(x - HALF_A_BAR, x + HALF_A_BAR, height)].into_iter())
}

/// The edges and count of each bar: about √n of them, but none under `narrowest`.
fn histogram(values: &[f64], narrowest: f64) -> Option<Vec<(f64, f64, usize)>> {
    let low = values.iter().copied().reduce(f64::min)?;
    let spread = values.iter().copied().reduce(f64::max)? - low;
    let width = (spread / (values.len() as f64).sqrt().ceil()).max(narrowest);
    let mut counts = vec![0; ((spread / width).ceil() as usize).max(1)];
    let last = counts.len() - 1;
    for value in values {
        counts[(((value - low) / width) as usize).min(last)] += 1;
    }
    let edge = |index: usize| low + width * index as f64;
    Some(counts.into_iter().enumerate().map(|(index, count)| (edge(index), edge(index + 1), count)).collect())
}

/// The clouds of a test, with the first of the examples that make their overlap.
pub fn clouds_figure(test: &Test, evidence: &Evidence) -> Option<Figure> {
    let mut figure = layer_figure(&evidence.scatter)?;
    let (mut marks, mut rest) = (Vec::new(), &mut figure.readouts[..]);
    for ((class, &size), (ink, glyph)) in test.classes.iter().zip(&test.sizes).zip(CLOUDS) {
        let cloud = rest.split_off_mut(..size)?;
        cloud.iter_mut().for_each(|readout| readout.text = format!("class {class}, {}", readout.text));
        marks.extend(points(class, ink, glyph, cloud.iter().map(|readout| readout.at)));
    }
    marks.reverse();
    let examples = evidence.ranked().into_iter().take(MARKED_EXAMPLES).map(|place| figure.readouts[place].at);
    marks.extend(points("first examples", Ink::Text, Glyph::Halo, examples));
    Some(Figure { marks, ..figure })
}

/// Rows on their first two principal axes.
pub fn layer_figure(scatter: &Scatter) -> Option<Figure> {
    let points: Vec<Point> = scatter.points.iter().map(|&point| point.into()).collect();
    let readout =
        |(&at, row): (&Point, _)| Readout::new(at, format!("row {row}\n{}, {}", significant(at.0), significant(at.1)));
    (!points.is_empty()).then(|| Figure {
        x: Axis::covering("principal axis 1", points.iter().map(|point| point.0)),
        // Points on a line take their height from the first axis, whatever its unit.
        y: Axis::covering("principal axis 2", points.iter().flat_map(|point| [point.1, point.0 / 100.0])),
        kind: Kind::Map,
        readouts: points.iter().zip(&scatter.rows).map(readout).collect(),
        marks: vec![mark(&counted(points.len(), "row"), Ink::Accent, Shape::Points(points, Glyph::Dot))],
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Look, Theme};
    use eulerscope_types::Simplices;
    use plotters::prelude::*;

    /// A small test whose lengths are all multiplied by `unit`.
    fn example(unit: f64) -> (Test, Evidence) {
        let test = Test {
            classes: vec!["<cat>".into(), "dog".into()],
            sizes: vec![2, 2],
            r_max: Some(3.0 * unit),
            first_contact: Some(unit),
            profile: vec![0, 1, -2, 1],
            mass: Some(3.5 * unit),
            ..Test::default()
        };
        let points = [[-2.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [2.0, -1.0]].map(|point| point.map(|x| x * unit));
        let evidence = Evidence {
            null_masses: [5.0, 6.0, 6.0, 8.0].map(|mass| mass * unit).into(),
            band: vec![[0, 0, 0], [1, 2, 3], [0, 2, 5], [1, 1, 1]],
            scatter: Scatter { points: points.into(), rows: vec![7, 3, 9, 4] },
            simplices: [0, 2, 0, 0].map(|contributing| Simplices { critical: 4, contributing }).into(),
            ..Evidence::default()
        };
        (test, evidence)
    }

    fn figures((test, evidence): (Test, Evidence)) -> [Figure; 3] {
        [profile_figure, null_figure, clouds_figure].map(|figure| figure(&test, &evidence).unwrap())
    }

    fn drawn(figure: &Figure) -> (String, Vec<Point>) {
        let mut svg = String::new();
        let look = Look { theme: Theme::Light, scale: 1.0 };
        let places = figure.draw(&SVGBackend::with_string(&mut svg, (400, 260)).into_drawing_area(), look).unwrap();
        (svg, places)
    }

    #[test]
    fn the_unit_of_the_data_moves_nothing() {
        let places = |unit| figures(example(unit)).map(|figure| drawn(&figure).1).concat();
        for unit in [1e-300, 1e-6, 1e300] {
            for (plain, scaled) in places(1.0).into_iter().zip(places(unit)) {
                assert!((plain.0 - scaled.0).hypot(plain.1 - scaled.1) < 2.0, "{unit}: {plain:?}, {scaled:?}");
            }
        }
    }

    #[test]
    fn a_scatter_keeps_distances_and_names_its_rows() {
        let [.., scatter] = figures(example(1.0));
        let (svg, places) = drawn(&scatter);
        assert!(svg.contains("&lt;cat&gt;") && svg.contains("principal axis 1"));
        let (across, down) = ((places[2].0 - places[0].0) / 3.0, (places[1].1 - places[0].1) / 2.0);
        assert!((across - down).abs() < 1.0);
        let nearest = scatter.readout_near(&places, (places[2].0 + 3.0, places[2].1)).unwrap();
        assert!(scatter.readouts[nearest].text.starts_with("class dog, row 9"));
    }

    #[test]
    fn a_scatter_circles_the_examples() {
        let [.., scatter] = figures(example(1.0));
        assert_eq!(scatter.marks.last().unwrap().shape, Shape::Points(vec![(-1.0, -1.0)], Glyph::Halo));
    }

    #[test]
    fn a_histogram_counts_every_value_once() {
        assert_eq!(histogram(&[5.0, 6.0, 6.0, 8.0], 0.1).unwrap(), [(5.0, 6.5, 3), (6.5, 8.0, 1)]);
        assert_eq!(histogram(&[2.0; 9], 0.5).unwrap(), [(2.0, 2.5, 9)]);
    }

    #[test]
    fn a_test_without_a_grid_has_no_figures() {
        for figure in [profile_figure, null_figure, clouds_figure] {
            assert_eq!(figure(&Test::default(), &Evidence::default()), None);
        }
    }
}

//! A toy's pairs and triples, the null floor and the spectrum.

use super::clouds::drawn_radius;
use crate::figure::{Axis, Figure, Kind, Point, Readout, Shape, Weight, mark};
use crate::figures::{on_grid, skyline};
use crate::numbers::{ABSENT, fixed, significant};
use crate::palette::Ink;
use crate::sentences::verdict_symbol;
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Evidence, Redraw, Study, Test, Verdict, counted};

const BAR_WIDTH: f64 = 0.05;
const LEAST_RATIO_AXIS: f64 = 1.25;

/// The test of the `chosen` classes, or else of the first pair.
pub fn chosen<'a>(study: &'a Study, chosen: &[String]) -> &'a (Test, Evidence) {
    study.tests.iter().find(|(test, _)| test.classes == chosen).unwrap_or(&study.tests[0])
}

pub fn pairs_finding(study: &Study) -> String {
    let pairs = study.tests.iter().filter(|(test, _)| test.classes.len() == 2);
    let pairs: Vec<Test> = pairs.map(|(test, _)| test.clone()).collect();
    match pairs.iter().filter(|test| test.verdict == Some(Verdict::Withheld)).count() {
        0 => crate::finding(&pairs),
        count => format!(
            "{} The guard withholds {}, as in the blind spot.",
            crate::finding(&pairs),
            counted(count, "certificate")
        ),
    }
}

pub fn table(study: &Study) -> Table {
    let has_triples = study.tests.len() > 1;
    let row = |(test, _): &(Test, Evidence)| {
        let verdict = test.verdict.map_or(ABSENT.into(), |verdict| format!("{verdict} {}", verdict_symbol(verdict)));
        let cells =
            [Cell::significant(test.mass), Cell::quotient(test.quotient), Cell::p(test.p_down), Cell::text(verdict)];
        Row::of_classes(&test.classes, cells.into_iter().chain(has_triples.then(|| Cell::fixed(test.ratio, 2))))
    };
    let headings = ["Classes", "Mass", "Ê", "p↓", "Verdict", "Ratio"];
    let (headings, key) = match has_triples {
        true => (
            &headings[..],
            "Verdicts allow for the number of tests. A triple's ratio is its Ê over the largest Ê of its pairs.",
        ),
        false => (&headings[..5], ""),
    };
    Table::new("toy", headings, study.tests.iter().map(row), key)
}

fn ratios(floor: &[Redraw]) -> Vec<f64> {
    floor.iter().filter_map(|run| run.ratio).collect()
}

/// The ratio of a toy's one triple, against the `floor` as far as it is known.
pub fn triple_finding(study: &Study, floor: &[Redraw]) -> String {
    let Some((triple @ Test { ratio: Some(ratio), .. }, _)) = study.tests.last() else {
        return "No pair overlaps within its profile, so the triple has no ratio.".into();
    };
    let (nulls, strongest) = (ratios(floor), triple.dominance.as_ref().and_then(|dominance| dominance.strongest));
    let lower = nulls.iter().filter(|&null| null < ratio).count();
    let against_floor = match nulls.len() {
        0 => String::new(),
        draws => format!(" Of {} without structure, {lower} had a lower ratio.", counted(draws, "draw")),
    };
    format!(
        "The triple has Ê = {} and its strongest pair {}: a ratio of {ratio:.2}, so it is {}.{against_floor}",
        fixed(triple.quotient, 2),
        fixed(strongest, 2),
        if *ratio <= 1.0 { "dominated" } else { "an exception" },
    )
}

pub fn floor_figure(study: &Study, floor: &[Redraw]) -> Figure {
    let (nulls, own) = (ratios(floor), study.tests.last().and_then(|(triple, _)| triple.ratio));
    let x = Axis::covering("ratio", nulls.iter().copied().chain(own).chain([LEAST_RATIO_AXIS]));
    let mut counts = vec![0; (x.length() / BAR_WIDTH) as usize + 1];
    nulls.iter().for_each(|ratio| counts[(ratio / BAR_WIDTH) as usize] += 1);
    let bars = counts
        .iter()
        .enumerate()
        .map(|(bar, &count)| (BAR_WIDTH * bar as f64, BAR_WIDTH * (bar + 1) as f64, f64::from(count)));
    let mut marks = vec![
        mark("without structure", Ink::Chance, Shape::Area(skyline(bars.clone()))),
        mark("ratio 1", Ink::Muted, Shape::Rule(1.0, Weight::Thin)),
    ];
    marks.extend(own.map(|ratio| mark("your triple", Ink::Accent, Shape::Rule(ratio, Weight::Bold))));
    let readout = |(from, to, count): (f64, f64, f64)| {
        Readout::new(
            (from.midpoint(to), count),
            format!("{}\nratio {from:.2} to {to:.2}", counted(count as usize, "draw")),
        )
    };
    let y = Axis::covering("draws", bars.clone().map(|bar| bar.2).chain([4.0]));
    Figure { x, y, kind: Kind::Function, marks, readouts: bars.map(readout).collect() }
}

/// Both floors of three classes, with a rule at the radius of the balls.
pub fn spectrum_figure(study: &Study, radius: f64) -> Option<Figure> {
    let ([two, three], r_max) = (study.floors.first_chunk()?, study.tests.last()?.0.r_max?);
    let [two, three]: [Vec<Point>; 2] = [two, three].map(|floor| {
        on_grid(&floor.profile, &[], Some(r_max)).into_iter().map(|(r, chi, _)| (r, chi.into())).collect()
    });
    let readout = |(&at, three): (&Point, &Point)| {
        Readout::new(at, format!("r = {}\ntwo meet: {}\nthree meet: {}", significant(at.0), at.1, three.1))
    };
    Some(Figure {
        x: Axis::new("radius r", 0.0..r_max),
        y: Axis::covering("χ of the covered region", two.iter().chain(&three).map(|point| point.1).chain([4.0])),
        kind: Kind::Function,
        readouts: two.iter().zip(&three).map(readout).collect(),
        marks: vec![
            mark("", Ink::Guide, Shape::Rule(drawn_radius(study, radius), Weight::Thin)),
            mark("three meet", Ink::Text, Shape::Line(three, Weight::Bold)),
            mark("two meet", Ink::Muted, Shape::Line(two, Weight::Thin)),
        ],
    })
}

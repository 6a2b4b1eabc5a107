//! A layer's triples, beside their pairs.

use crate::figure::{Axis, Figure, Glyph, Kind, Point, Readout, Shape, Weight, mark, points};
use crate::numbers::{ABSENT, fixed, grouped};
use crate::palette::Ink;
use crate::sentences::{set_name, verdict_symbol};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{NullFloor, Ratios, Test, by_ratio, counted};
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Falsifier,
    Exception,
    Dominated,
    NoRatio,
}

impl Display for Standing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Falsifier => "falsifier",
            Self::Exception => "exception",
            Self::Dominated => "dominated",
            Self::NoRatio => "no ratio",
        })
    }
}

fn standing(test: &Test) -> Standing {
    match test.ratio {
        _ if test.dominance.as_ref().is_some_and(|dominance| dominance.falsifier) => Standing::Falsifier,
        Some(..=1.0) => Standing::Dominated,
        Some(_) => Standing::Exception,
        None => Standing::NoRatio,
    }
}

fn strongest(test: &Test) -> Option<f64> {
    test.dominance.as_ref()?.strongest
}

/// The share of dominated triples means little alone, so the floor follows as soon as it is known.
pub fn finding(ratios: &Ratios, floor: Option<&NullFloor>) -> String {
    let (with_ratio, median) = (ratios.dominated + ratios.exceptions, fixed(ratios.median, 2));
    let dominated = match (ratios.dominated, with_ratio) {
        (_, 0) => return "No triple has a ratio: their pairs do not overlap, or cannot be tested.".into(),
        (0, 1) => {
            return format!("The one triple with a ratio overlaps more than its strongest pair ({median} times).");
        }
        (_, 1) => {
            return format!("The one triple with a ratio overlaps no more than its strongest pair ({median} times).");
        }
        (some, all) if some == all => format!("all {}", grouped(all as u64)),
        (some, all) => format!("{} of {}", grouped(some as u64), grouped(all as u64)),
    };
    let against = floor.map(|floor| format!(", against {} for data without structure", fixed(floor.pooled.median, 2)));
    format!(
        "In {dominated} triples, the three classes overlap no more than their strongest pair; the median ratio \
         is {median}{}.",
        against.unwrap_or_default()
    )
}

/// Each triple against its strongest pair, with a halo on the `open` one.
pub fn figure(tests: &[&Test], open: &[String]) -> Option<Figure> {
    let placed = || tests.iter().filter_map(|&test| Some((test, strongest(test).zip(test.quotient)?)));
    let x = Axis::covering("Ê of its strongest pair", placed().flat_map(|(_, at)| [at.0, at.1]));
    let y = Axis::new("Ê of the triple", x.range.clone());
    let diagonal = Shape::Line(vec![(0.0, 0.0), (x.range.end, y.range.end)], Weight::Thin);
    let mut marks = vec![mark("ratio 1", Ink::Guide, diagonal)];
    let opened = placed().filter(|(test, _)| test.classes == open).map(|(_, at)| at);
    marks.extend(points(&set_name(open), Ink::Text, Glyph::Halo, opened));
    for (wanted, ink, glyph) in [
        (Standing::NoRatio, Ink::Muted, Glyph::Ring),
        (Standing::Falsifier, Ink::Third, Glyph::Cross),
        (Standing::Exception, Ink::Other, Glyph::Cross),
        (Standing::Dominated, Ink::Accent, Glyph::Dot),
    ] {
        let places = placed().filter(|(test, _)| standing(test) == wanted).map(|(_, at)| at);
        marks.extend(points(&wanted.to_string(), ink, glyph, places.clone()));
        if wanted == Standing::Falsifier {
            marks.extend(points("", ink, Glyph::Halo, places));
        }
    }
    let readout = |(test, at): (&Test, Point)| {
        let [pair, own, ratio] = [Some(at.0), Some(at.1), test.ratio].map(|value| fixed(value, 3));
        let text =
            format!("{}: {}\nÊ {own}, strongest pair {pair}\nratio {ratio}", set_name(&test.classes), standing(test));
        Readout { at, text, classes: test.classes.clone() }
    };
    let mut readouts: Vec<Readout> = placed().map(readout).collect();
    readouts.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
    (!readouts.is_empty()).then_some(Figure { x, y, kind: Kind::Field, marks, readouts })
}

fn table_of(name: &'static str, tests: Vec<&Test>, last: (&str, fn(&Test) -> String), key: &'static str) -> Table {
    let row = |test: &Test| {
        let refined = test.dominance.as_ref().and_then(|dominance| Some(dominance.refined.as_ref()?.ratio));
        let quotients = [test.quotient, strongest(test)].map(Cell::quotient);
        let ratios = [test.ratio, refined].map(|ratio| Cell::fixed(ratio, 2));
        Row::of_classes(&test.classes, quotients.into_iter().chain(ratios).chain([Cell::text(last.1(test))]))
    };
    Table::new(name, &["Triple", "Ê", "Strongest pair", "Ratio", "Refined", last.0], tests.into_iter().map(row), key)
}

pub fn table(tests: &[Test]) -> Table {
    let verdict =
        |test: &Test| test.verdict.map_or(ABSENT.into(), |verdict| format!("{verdict} {}", verdict_symbol(verdict)));
    let key = "The ratio is a triple's Ê over the largest Ê of its three pairs. The ten largest are refined with 999 \
               relabelings. The verdict is on the region that all three classes cover.";
    table_of("triples", by_ratio(tests), ("Verdict", verdict), key).titled("All triples, the largest ratio first")
}

fn exceptions(tests: &[Test]) -> Vec<&Test> {
    let mut exceptions = by_ratio(tests);
    exceptions.retain(|test| matches!(standing(test), Standing::Exception | Standing::Falsifier));
    exceptions.sort_by_key(|test| standing(test) != Standing::Falsifier);
    exceptions
}

pub fn exceptions_table(tests: &[Test]) -> Table {
    let key = "An exception has a ratio above 1, which chance alone gives to some triples. A falsifier has three \
               separated pairs with Ê ≤ 0.15, while its own Ê is at least 0.2 and twice theirs.";
    table_of("exceptions", exceptions(tests), ("Kind", |test| standing(test).to_string()), key)
        .titled("Exceptions and falsifiers")
}

pub fn exceptions_sentence(tests: &[Test]) -> String {
    let count = |wanted| tests.iter().filter(|test| standing(test) == wanted).count();
    let exceptions = match (exceptions(tests).len(), count(Standing::Falsifier)) {
        (0, _) => "No ratio is above 1: no triple overlaps more than its strongest pair.".into(),
        (all, 0) => format!("{}, and no falsifier.", counted(all, "exception")),
        (all, falsifiers) => format!("{}, among them {}.", counted(all, "exception"), counted(falsifiers, "falsifier")),
    };
    match count(Standing::NoRatio) {
        0 => exceptions,
        count => format!("{exceptions} Counted apart: {} without a ratio.", counted(count, "triple")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use eulerscope_types::Dominance;

    #[test]
    fn falsifiers_lead_the_exceptions() {
        let triple = |(name, ratio, falsifier): (&str, _, _)| {
            let dominance = Some(Dominance { pairs: Vec::new(), strongest: None, refined: None, falsifier });
            Test { classes: vec![name.into()], ratio, dominance, ..Test::default() }
        };
        let tests =
            [("a", Some(1.0), false), ("b", Some(3.0), false), ("c", Some(2.0), true), ("d", None, false)].map(triple);
        let listed: Vec<String> = exceptions_table(&tests).rows.into_iter().flat_map(|row| row.subject).collect();
        assert_eq!(listed, ["c", "b"]);
        assert_eq!(
            exceptions_sentence(&tests),
            "2 exceptions, among them 1 falsifier. Counted apart: 1 triple without a ratio."
        );
    }
}

//! The mixup barcode.

use crate::figure::{Axis, Figure, Kind, Readout, Shape, mark};
use crate::numbers::{percent, significant};
use crate::palette::Ink;
use crate::sentences::{LAYER_REFUSED, set_name};
use crate::table::{Cell, Row, Table};
use crate::titled::Titled;
use eulerscope_types::{Mixup, MixupReport, mean};

/// What the bars of each degree stand for.
const FEATURES: [&str; 2] = ["components", "loops"];
/// Of a bar, in rows.
const THICKNESS: f64 = 0.8;

const KEY: &str = "Degree 0 is a class's components, and degree 1 its loops. The total is the length that their bars \
                   lose when the other class is added, in the layer's own unit. A bar's share is the part of it that \
                   is lost: 0 where the classes keep apart. It describes the clouds, and certifies nothing.";

/// Each degree, and the place of the class whose bars they are.
const PARTS: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

/// Over both degrees and directions.
fn mean_share(pair: &Mixup) -> f64 {
    mean(pair.share_mean.degrees().into_iter().flatten().flatten().copied()).unwrap_or(0.0)
}

pub fn finding(report: &MixupReport) -> String {
    let Some(pair) = report.tests.iter().min_by(|a, b| mean_share(b).total_cmp(&mean_share(a))) else {
        return report.error.clone().unwrap_or(LAYER_REFUSED.into());
    };
    if mean_share(pair) == 0.0 {
        return "No class shortens any bar of another.".into();
    }
    let of_side = |side: usize| {
        let shares = pair.share_mean.degrees().into_iter().zip(FEATURES);
        let lost = shares.filter_map(|(shares, features)| Some(format!("{features} by {}", percent(shares[side]?))));
        let lost = lost.reduce(|one, other| format!("{one} and its {other}"));
        let lost = lost.map_or("nothing".into(), |lost| format!("{}'s {lost}", pair.classes[side]));
        format!("{} shortens {lost}", pair.classes[1 - side])
    };
    let most = if report.tests.len() > 1 { format!("{} mix most. ", set_name(&pair.classes)) } else { String::new() };
    format!("{most}On average, adding {}; adding {}.", of_side(0), of_side(1))
}

/// One for each degree and direction that has bars.
pub fn figures(pair: &Mixup) -> Vec<Titled> {
    let captions = [
        "A bar ends at the edge length that joins its point to an earlier one. Paths through the other class can do \
         that sooner.",
        "A bar runs from the edge length that closes a loop to the one that fills it. Points of the other class inside \
         it fill it sooner.",
    ];
    let titled = |(degree, side): (usize, usize)| {
        let ([one, other], features) = (pair.bars.as_ref()?.degrees()[degree], FEATURES[degree]);
        // Both directions share a scale.
        let x = Axis::covering("edge length", one.iter().chain(other).map(|bar| bar[2]));
        let figure = figure([one, other][side], x, &pair.classes[1 - side])?;
        Some(Titled::new(format!("Mixup of the {features} of {}", pair.classes[side]), captions[degree], figure))
    };
    PARTS.into_iter().filter_map(titled).collect()
}

fn figure(bars: &[[f64; 3]], x: Axis, other: &str) -> Option<Figure> {
    let mut bars = bars.to_vec();
    bars.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[2].total_cmp(&b[2])));
    let rows = || bars.iter().zip(1..).map(|(bar, row)| (bar, f64::from(row)));
    let stretches = |start: usize| {
        let shown = rows().filter(|(bar, _)| bar[start] < bar[start + 1]);
        let corners =
            shown.map(|(bar, row)| [(bar[start], row - THICKNESS / 2.0), (bar[start + 1], row + THICKNESS / 2.0)]);
        Shape::Bars(corners.collect())
    };
    let marks = vec![
        mark("lasts either way", Ink::Guide, stretches(0)),
        mark(&format!("lost to {other}"), Ink::Other, stretches(1)),
    ];
    let readout = |(bar, row): (&[f64; 3], f64)| {
        let [birth, sooner, death] = bar.map(significant);
        Readout::new((bar[1], row), format!("born at {birth}\nends at {death} alone\nand at {sooner} with {other}"))
    };
    // A few bars keep to the height of a line of text.
    let y = Axis::new("bar", 0.0..bars.len().max(9) as f64 + 1.0);
    (!bars.is_empty()).then(|| Figure { x, y, kind: Kind::Field, marks, readouts: rows().map(readout).collect() })
}

fn part_row(pair: &Mixup, (degree, side): (usize, usize), cells: impl IntoIterator<Item = Cell>) -> Row {
    let class = &pair.classes[side];
    Row::new(&[class.clone(), degree.to_string()], Cell::text(class), [Cell::count(degree)].into_iter().chain(cells))
}

pub fn pair_table(pair: &Mixup) -> Table {
    let row = |part @ (degree, side): (usize, usize)| {
        let [total, sum] =
            [&pair.total, &pair.share_sum].map(|sums| Cell::significant(Some(sums.degrees()[degree][side])));
        part_row(pair, part, [total, Cell::percent(pair.share_mean.degrees()[degree][side]), sum])
    };
    Table::new("mixup", &["Class", "Degree", "Total", "Mean share", "Sum of shares"], PARTS.map(row), KEY)
        .titled("Mixup")
}

pub fn bars_table(pair: &Mixup) -> Table {
    let rows = |part @ (degree, side): (usize, usize)| {
        let bars = pair.bars.iter().flat_map(move |bars| &bars.degrees()[degree][side]);
        bars.map(move |bar| part_row(pair, part, bar.map(|length| Cell::significant(Some(length)))))
    };
    let headings = ["Class", "Degree", "Birth", "Death in the pair", "Death alone"];
    Table::new("mixup-bars", &headings, PARTS.into_iter().flat_map(rows), "").titled("Mixup bars")
}

/// Every pair, those that mix most first.
pub fn table(pairs: &[Mixup]) -> Table {
    let mut pairs: Vec<&Mixup> = pairs.iter().collect();
    pairs.sort_by(|a, b| mean_share(b).total_cmp(&mean_share(a)));
    let row = |pair: &Mixup| {
        let totals = PARTS.map(|(degree, side)| Cell::significant(Some(pair.total.degrees()[degree][side])));
        let shares = PARTS.map(|(degree, side)| Cell::percent(pair.share_mean.degrees()[degree][side]));
        Row::of_classes(&pair.classes, totals.into_iter().chain(shares))
    };
    let columns = |what: &str| PARTS.map(|(degree, side)| format!("{what} {degree}, {}", ["A", "B"][side]));
    let headings = [&["Pair A, B".into()][..], &columns("Total"), &columns("Share")].concat();
    Table::new("mixup", &headings, pairs.into_iter().map(row), KEY).titled("Mixup by degree and class")
}

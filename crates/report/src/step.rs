//! The paired tests from one layer or checkpoint to another.

use crate::figure::{Axis, Figure, Glyph, Kind, Mark, Point, Readout, Shape, Weight, mark, points};
use crate::numbers::{ABSENT, fixed, grouped, signed};
use crate::palette::Ink;
use crate::sentences::{HELD_OUT, set_name};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Comparison, PairChange, Paired, Trend, counted, mean};
use std::sync::Arc;

/// From back to front.
pub(crate) const TREND_LOOKS: [(Trend, Ink, Glyph); 4] = [
    (Trend::Untestable, Ink::Guide, Glyph::Cross),
    (Trend::NotCertified, Ink::Muted, Glyph::Ring),
    (Trend::Increased, Ink::Other, Glyph::Cross),
    (Trend::Decreased, Ink::Accent, Glyph::Dot),
];

pub const CAVEATS: [&str; 4] = [
    "A verdict rests on the quotient. The overlap mass follows the clouds' shape too, and moves even under shuffled \
     labels, so its fall is not disentangling.",
    "“Not certified” is no evidence that nothing changed.",
    "Folds are smaller than the samples of the Pairs view, so their quotients differ from those.",
    HELD_OUT,
];

/// An axis of changes reaches at least this far to both sides of 0.
const LEAST_CHANGE: f64 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// In training, the layer whose checkpoints the sides are.
    pub layer: Option<String>,
    /// The sides, by their shortest clear names.
    pub from: String,
    pub to: String,
    pub comparison: Arc<Comparison>,
}

/// A pair's quotient before and after, each as the mean of its folds.
pub(crate) fn sides(test: &PairChange) -> [Option<f64>; 2] {
    [&test.quotient.before, &test.quotient.after].map(|folds| mean(folds.iter().copied()))
}

fn symbol(trend: Trend) -> &'static str {
    match trend {
        Trend::Decreased => "↓",
        Trend::Increased => "↑",
        Trend::NotCertified => "○",
        Trend::Untestable => "×",
    }
}

impl From<Arc<Comparison>> for Step {
    fn from(comparison: Arc<Comparison>) -> Self {
        Self { layer: None, from: comparison.before.clone(), to: comparison.after.clone(), comparison }
    }
}

impl Step {
    pub fn name(&self) -> String {
        let layer = self.layer.as_ref().map(|layer| format!("{layer}: "));
        format!("{}{} → {}", layer.unwrap_or_default(), self.from, self.to)
    }

    /// The full names of its two layers.
    pub fn subject(&self) -> Vec<String> {
        vec![self.comparison.before.clone(), self.comparison.after.clone()]
    }

    pub(crate) fn count(&self, trend: Trend) -> usize {
        self.comparison.count(|test| &test.quotient, trend)
    }

    pub(crate) fn is_testable(&self) -> bool {
        self.count(Trend::Untestable) < self.comparison.tests.len()
    }

    /// The mean quotient of the pairs, before and after.
    pub(crate) fn means(&self) -> [Option<f64>; 2] {
        [0, 1].map(|side| mean(self.comparison.tests.iter().filter_map(|test| sides(test)[side])))
    }

    fn disputed(&self) -> usize {
        self.comparison.tests.iter().filter(|test| test.disagrees).count()
    }

    pub fn finding(&self) -> String {
        if !self.is_testable() {
            return "No pair's change could be tested.".into();
        }
        let [down, up] = [Trend::Decreased, Trend::Increased].map(|trend| grouped(self.count(trend) as u64));
        let ([before, after], all) = (self.means().map(|mean| fixed(mean, 2)), self.comparison.tests.len());
        let disputed = match self.disputed() {
            0 => String::new(),
            count => format!(" The neighbour rate disagrees on {}.", counted(count, "pair")),
        };
        format!(
            "The mean Ê goes from {before} to {after}. Of {}, {down} certifiably decreased and {up} \
             increased.{disputed}",
            counted(all, "pair")
        )
    }

    /// Each pair's quotient after, against before.
    pub fn figure(&self) -> Option<Figure> {
        let (marks, readouts) = self.scatter(|test| sides(test)[0].zip(sides(test)[1]));
        let x = Axis::covering("Ê before", readouts.iter().flat_map(|readout| [readout.at.0, readout.at.1]));
        let y = Axis::new("Ê after", x.range.clone());
        let diagonal =
            mark("no change", Ink::Guide, Shape::Line(vec![(0.0, 0.0), (x.range.end, y.range.end)], Weight::Thin));
        let marks = [diagonal].into_iter().chain(marks).collect();
        (!readouts.is_empty()).then_some(Figure { x, y, kind: Kind::Field, marks, readouts })
    }

    /// Each pair's change in the neighbour rate, against that in the quotient.
    pub fn agreement_figure(&self) -> Option<Figure> {
        let (marks, readouts) = self.scatter(|test| test.quotient.difference.zip(test.neighbour_rate.difference));
        let axis = |label, part: fn(Point) -> f64| {
            Axis::covering(label, readouts.iter().map(|readout| part(readout.at)).chain([-LEAST_CHANGE, LEAST_CHANGE]))
        };
        let (x, y) = (axis("change in Ê", |at| at.0), axis("change in neighbour rate", |at| at.1));
        let zeros =
            [Shape::Rule(0.0, Weight::Thin), Shape::Line(vec![(x.range.start, 0.0), (x.range.end, 0.0)], Weight::Thin)];
        let marks = zeros.map(|zero| mark("", Ink::Guide, zero)).into_iter().chain(marks).collect();
        (!readouts.is_empty()).then_some(Figure { x, y, kind: Kind::Field, marks, readouts })
    }

    /// The pairs as points, whose shapes tell their verdicts.
    fn scatter(&self, place: fn(&PairChange) -> Option<Point>) -> (Vec<Mark>, Vec<Readout>) {
        let placed = || self.comparison.tests.iter().filter_map(move |test| Some((test, place(test)?)));
        let disputed = placed().filter(|(test, _)| test.disagrees).map(|(_, at)| at);
        let mut marks = Vec::from_iter(points("they disagree", Ink::Text, Glyph::Halo, disputed));
        for (trend, ink, glyph) in TREND_LOOKS {
            let places = placed().filter(|(test, _)| test.quotient.verdict == trend).map(|(_, at)| at);
            marks.extend(points(&trend.to_string(), ink, glyph, places));
        }
        let readout = |(test, at): (&PairChange, Point)| {
            let ([before, after], rate) = (sides(test).map(|side| fixed(side, 3)), &test.neighbour_rate);
            let text = format!(
                "{}\nÊ {before} → {after}, {}\nneighbour rate {}, {}",
                set_name(&test.classes),
                test.quotient.verdict,
                signed(rate.difference, 3),
                rate.verdict
            );
            Readout { at, text, classes: test.classes.clone() }
        };
        (marks, placed().map(readout).collect())
    }

    pub fn table(&self) -> Table {
        let size = |test: &PairChange| test.quotient.difference.map_or(-1.0, f64::abs);
        let mut tests: Vec<&PairChange> = self.comparison.tests.iter().collect();
        tests.sort_by(|a, b| b.disagrees.cmp(&a.disagrees).then(size(b).total_cmp(&size(a))));
        let headings = [
            "Pair",
            "Ê before",
            "Ê after",
            "Change",
            "95% interval",
            "p",
            "p adjusted",
            "Verdict",
            "Overlap mass",
            "Neighbour rate",
        ];
        let spelled_out =
            ["Interval from", "Interval to", "Overlap mass verdict", "Neighbour rate verdict", "They disagree"];
        let key = "Ê is the mean over the folds. The last two columns give that statistic's change and its own \
                   verdict: ↓ decreased, ↑ increased, ○ not certified, × untestable. ≠ marks a pair on which the \
                   quotient or the neighbour rate certifiably moved, and the other went the opposite way. Those come \
                   first, then the largest changes.";
        let table =
            Table::new("changes", &[&headings[..], &spelled_out].concat(), tests.into_iter().map(pair_row), key);
        Table { only_in_csv: spelled_out.len(), ..table.titled(format!("Each pair, {}", self.name())) }
    }
}

fn pair_row(test: &PairChange) -> Row {
    let (quotient, [before, after]) = (&test.quotient, sides(test).map(Cell::quotient));
    let interval = quotient.interval.map(|ends| ends.map(|end| signed(Some(end), 3)).join(" to "));
    let beside = |flag: &str, other: &Paired| {
        Cell::new(format!("{flag}{} {}", signed(other.difference, 3), symbol(other.verdict)), other.difference)
    };
    let cells = [
        before,
        after,
        Cell::signed(quotient.difference, 3),
        Cell::optional(interval),
        Cell::p(quotient.p),
        Cell::p(quotient.p_adjusted),
        Cell::text(format!("{} {}", quotient.verdict, symbol(quotient.verdict))),
        beside("", &test.scale_free),
        beside(if test.disagrees { "≠ " } else { "" }, &test.neighbour_rate),
        Cell::signed(quotient.interval.map(|[from, _]| from), 3),
        Cell::signed(quotient.interval.map(|[_, to]| to), 3),
        Cell::text(test.scale_free.verdict),
        Cell::text(test.neighbour_rate.verdict),
        Cell::text(test.disagrees),
    ];
    Row::of_classes(&test.classes, cells)
}

/// The certified changes at each step.
pub fn overview(steps: &[Step]) -> Table {
    let statistics: [fn(&PairChange) -> &Paired; 3] =
        [|test| &test.quotient, |test| &test.scale_free, |test| &test.neighbour_rate];
    let row = |step: &Step| {
        let counts = statistics.into_iter().flat_map(|statistic| {
            [Trend::Decreased, Trend::Increased].map(|trend| step.comparison.count(statistic, trend))
        });
        let count = |count| if step.is_testable() { Cell::count(count) } else { Cell::text(ABSENT) };
        let cells = step.means().map(Cell::quotient).into_iter().chain(counts.chain([step.disputed()]).map(count));
        Row::new(&step.subject(), Cell::text(step.name()), cells)
    };
    let headings = [
        "Step",
        "Ê before",
        "Ê after",
        "Ê ↓",
        "Ê ↑",
        "Overlap mass ↓",
        "Overlap mass ↑",
        "Neighbour rate ↓",
        "Neighbour rate ↑",
        "Disagree",
    ];
    let key = "↓ and ↑ count the pairs with a certified decrease and increase, by paired tests over disjoint folds of \
               the same examples. Ê ↓ is disentangling. The last column counts the pairs on which Ê and the neighbour \
               rate go opposite ways.";
    Table::new("steps", &headings, steps.iter().map(row), key).titled("Which changes are certified")
}

//! The arms against each other.

use super::course::{step_axis, widths};
use super::run::accuracy_cell;
use super::{Account, SCORES_KEY, topology_share};
use crate::Titled;
use crate::figure::{Axis, Figure, Glyph, Kind, Point, Readout, Shape, Weight, mark, points};
use crate::numbers::{grouped, signed};
use crate::palette::Ink;
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Arm, LabContrast, LabMeasure, LabReport, LabRun, LabScores, mean};

const OTHERS: &[Arm] = Arm::ALL.split_at(1).1;
/// In steps of the axis, how far a seed's point stands from its arm's interval.
const BESIDE: f64 = 0.15;
const ROUNDING: f64 = 1e-12;
const ARMS_KEY: &str = "The plain network never grows. The uniform, random and layer 1 arms change size when the \
                        controller did on the same seed, and to the same size: in all layers, in a random one, or in \
                        the first. The scratch arm has the controller's final shape from the start.";

struct ArmLook {
    name: &'static str,
    spoken: &'static str,
    ink: Ink,
    glyph: Glyph,
}

fn look(arm: Arm) -> ArmLook {
    let (name, spoken, ink, glyph) = match arm {
        Arm::Controller => ("controller", "the controller", Ink::Accent, Glyph::Dot),
        Arm::Plain => ("plain", "no growth", Ink::Text, Glyph::Ring),
        Arm::Uniform => ("uniform", "uniform widening", Ink::Other, Glyph::Dot),
        Arm::Random => ("random", "widening a random layer", Ink::Third, Glyph::Cross),
        Arm::FirstLayer => ("layer 1", "widening layer 1", Ink::Muted, Glyph::Cross),
        Arm::Scratch => ("scratch", "its final shape from scratch", Ink::Fourth, Glyph::Ring),
    };
    ArmLook { name, spoken, ink, glyph }
}

struct MeasureLook {
    title: &'static str,
    spoken: &'static str,
    axis: &'static str,
    caption: &'static str,
    /// For a difference above 0, and below.
    words: [&'static str; 2],
    factor: f64,
    decimals: usize,
}

fn measure_look(measure: LabMeasure) -> MeasureLook {
    match measure {
        LabMeasure::TestAccuracy => MeasureLook {
            title: "Test accuracy",
            spoken: "test accuracy",
            axis: "controller less arm, in points",
            caption: "Above 0, the controller is the more accurate. An interval that crosses 0 leaves it open.",
            words: ["higher", "lower"],
            factor: 100.0,
            decimals: 2,
        },
        LabMeasure::ReconstructionError => MeasureLook {
            title: "Reconstruction error",
            spoken: "reconstruction error",
            axis: "controller less arm",
            caption: "Below 0, the controller's last hidden layer keeps more of the input.",
            words: ["higher", "lower"],
            factor: 1.0,
            decimals: 3,
        },
        LabMeasure::Com => MeasureLook {
            title: "Final COM",
            spoken: "final COM",
            axis: "controller less arm, in layers",
            caption: "Above 0, the controller's network simplifies its data later, as it is meant to.",
            words: ["later", "earlier"],
            factor: 1.0,
            decimals: 2,
        },
    }
}

impl MeasureLook {
    fn difference(&self, value: f64) -> String {
        signed(Some(self.factor * value), self.decimals)
    }

    fn interval(&self, &LabContrast { difference, interval: [low, high], .. }: &LabContrast) -> String {
        format!("{} ({} to {})", self.difference(difference), self.difference(low), self.difference(high))
    }
}

pub fn account(report: &LabReport) -> Account {
    let done = report.runs.iter().filter(|run| run.scores.is_some()).count();
    let [accuracy, others @ ..] = LabMeasure::ALL.map(|measure| verdict(report, measure));
    let (finding, details) = match report.is_finished() {
        true => (
            format!("Over {} seeds, the controller's {accuracy}.", report.state.seeds),
            others.map(|verdict| format!("Its {verdict}.")).into(),
        ),
        false => (format!("{done} of {} runs have finished; the verdict comes at the end.", report.runs.len()), vec![]),
    };
    let contrasts = LabMeasure::ALL.into_iter().filter_map(|measure| contrast_figure(report, measure));
    let tables = [arm_table(report), contrast_table(report), run_table(report)];
    let chance = "The intervals are not adjusted for their number: of 15, one may well miss 0 by chance alone.";
    let width = "Reconstruction follows the width of the last layer, which pruning lowers and uniform widening raises.";
    Account {
        finding,
        details,
        figures: contrasts.chain(com_figure(report)).collect(),
        tables: tables.into_iter().filter(|table| !table.rows.is_empty()).collect(),
        caveats: mismatches(report).chain([ARMS_KEY, chance, width]).map(String::from).collect(),
    }
}

/// Where the arms did not end alike.
fn mismatches(report: &LabReport) -> impl Iterator<Item = &'static str> {
    let (mut depths_differ, mut sizes_differ) = (false, false);
    for (run, scores) in OTHERS.iter().flat_map(|&arm| finished(report, arm)) {
        for (controller, own) in finished(report, Arm::Controller).filter(|other| other.0.seed == run.seed) {
            depths_differ |= run.depth() != controller.depth();
            sizes_differ |= run.arm != Arm::Plain && scores.parameters.abs_diff(own.parameters) > own.parameters / 100;
        }
    }
    let depths =
        "COM is compared only with arms of the controller's depth, since an inserted block makes it later by itself.";
    let sizes =
        "Some growing arms ended more than 1% from the controller's size, so this is no comparison at equal size.";
    depths_differ.then_some(depths).into_iter().chain(sizes_differ.then_some(sizes))
}

fn contrast(report: &LabReport, arm: Arm, measure: LabMeasure) -> Option<&LabContrast> {
    report.contrasts.iter().find(|contrast| (contrast.arm, contrast.measure) == (arm, measure))
}

fn verdict(report: &LabReport, measure: LabMeasure) -> String {
    let MeasureLook { spoken, words, .. } = measure_look(measure);
    let side = |(word, is_on_it): (&str, fn([f64; 2]) -> bool)| {
        // Equal differences on a few seeds give an interval of no width, which is no evidence.
        let shows_it =
            |found: &LabContrast| found.interval[1] - found.interval[0] > ROUNDING && is_on_it(found.interval);
        let arms = OTHERS.iter().filter(|&&arm| contrast(report, arm, measure).is_some_and(shows_it));
        match Vec::from_iter(arms.map(|&arm| look(arm).spoken)).split_last()? {
            (only, []) => Some(format!("{word} than with {only}")),
            (last, others) => Some(format!("{word} than with {} or {last}", others.join(", "))),
        }
    };
    let sides: [fn([f64; 2]) -> bool; 2] = [|[low, _]| low > 0.0, |[_, high]| high < 0.0];
    match Vec::from_iter(words.into_iter().zip(sides).filter_map(side)) {
        found if found.is_empty() => format!("{spoken} cannot be told from that of any other arm"),
        found => format!("{spoken} is {}", found.join(", and ")),
    }
}

fn finished(report: &LabReport, arm: Arm) -> impl Iterator<Item = (&LabRun, &LabScores)> {
    report.runs.iter().filter(move |run| run.arm == arm).filter_map(|run| Some((run, run.scores.as_ref()?)))
}

fn contrast_figure(report: &LabReport, measure: LabMeasure) -> Option<Titled> {
    let (shown, names) = (measure_look(measure), Vec::from_iter(OTHERS.iter().map(|&arm| look(arm).name.into())));
    let x = Axis::of_names("arm", &names);
    let mut marks =
        vec![mark("", Ink::Guide, Shape::Line(vec![(x.range.start, 0.0), (x.range.end, 0.0)], Weight::Thin))];
    let (mut seeds, mut readouts, mut ends) = (Vec::<Point>::new(), Vec::new(), vec![0.0]);
    for (x, &arm) in (0..).map(f64::from).zip(OTHERS) {
        let Some(found) = contrast(report, arm, measure) else { continue };
        let difference = |(run, scores): (&LabRun, &LabScores)| {
            let (_, controller) = finished(report, Arm::Controller).find(|other| other.0.seed == run.seed)?;
            Some((x + BESIDE, shown.factor * (measure.of(controller)? - measure.of(scores)?)))
        };
        seeds.extend(finished(report, arm).filter_map(difference));
        let [low, middle, high] =
            [found.interval[0], found.difference, found.interval[1]].map(|y| (x, shown.factor * y));
        let name = if readouts.is_empty() { "mean and 95% interval" } else { "" };
        marks.push(mark("", Ink::Accent, Shape::Intervals(vec![[low, high]])));
        marks.push(mark(name, Ink::Accent, Shape::Points(vec![middle], Glyph::Dot)));
        readouts.push(Readout::new(middle, format!("against {}\n{}", look(arm).spoken, shown.interval(found))));
        ends.extend([low.1, high.1]);
    }
    let y = Axis::around(shown.axis, ends.into_iter().chain(seeds.iter().map(|seed| seed.1)));
    marks.extend(points("one seed", Ink::Muted, Glyph::Ring, seeds.into_iter()));
    let has_any = !readouts.is_empty();
    has_any.then(|| Titled::new(shown.title, shown.caption, Figure { x, y, kind: Kind::Function, marks, readouts }))
}

fn com_figure(report: &LabReport) -> Option<Titled> {
    let (mut marks, mut readouts) = (Vec::new(), Vec::new());
    for arm in Arm::ALL.into_iter().rev() {
        let runs = || report.runs.iter().filter(move |run| run.arm == arm);
        let Some(longest) =
            runs().map(|run| &run.checks).filter(|checks| !checks.is_empty()).max_by_key(|checks| checks.len())
        else {
            continue;
        };
        let course = longest.iter().enumerate().filter_map(|(place, check)| {
            Some((check.step as f64, mean(runs().filter_map(|run| Some(run.checks.get(place)?.simplification.com)))?))
        });
        let (course, ArmLook { name, ink, glyph, .. }) = (Vec::from_iter(course), look(arm));
        let readout = |&at: &Point| Readout::new(at, format!("{name}, step {}\nCOM {:.2}", grouped(at.0 as u64), at.1));
        readouts.extend(course.iter().map(readout));
        marks.push(mark(name, ink, Shape::Track(course, glyph)));
    }
    let (x, y) =
        (step_axis(&report.state.settings), Axis::around("mean COM, in layers", readouts.iter().map(|at| at.at.1)));
    let caption = "The depth at which each arm simplifies its data, as the mean over the seeds.";
    let has_any = !marks.is_empty();
    has_any.then(|| Titled::new("COM through training", caption, Figure { x, y, kind: Kind::Field, marks, readouts }))
}

const SCORE_HEADINGS: [&str; 6] = ["Test accuracy", "Reconstruction error", "COM", "Ê", "Parameters", "Topology"];

/// The means over some runs.
fn score_cells(runs: &[&LabScores]) -> [Cell; 6] {
    let over = |score: fn(&LabScores) -> Option<f64>| mean(runs.iter().copied().filter_map(score));
    [
        accuracy_cell(over(|scores| Some(scores.test_accuracy))),
        Cell::fixed(over(|scores| scores.reconstruction_error), 3),
        Cell::fixed(over(|scores| Some(scores.com)), 2),
        Cell::quotient(over(|scores| scores.quotient)),
        Cell::count(over(|scores| Some(scores.parameters as f64)).unwrap_or_default().round() as usize),
        Cell::percent(over(topology_share)),
    ]
}

fn arm_table(report: &LabReport) -> Table {
    let row = |arm: Arm| {
        let runs = Vec::from_iter(finished(report, arm).map(|run| run.1));
        let cells = [Cell::count(runs.len())].into_iter().chain(score_cells(&runs));
        (!runs.is_empty()).then(|| Row::named(look(arm).name, cells))
    };
    let headings = [&["Arm", "Seeds"], &SCORE_HEADINGS[..]].concat();
    Table::new("lab-arms", &headings, Arm::ALL.into_iter().filter_map(row), SCORES_KEY).titled("The arms' means")
}

fn contrast_table(report: &LabReport) -> Table {
    let row = |&arm: &Arm| {
        let found = LabMeasure::ALL.map(|measure| (measure_look(measure), contrast(report, arm, measure)));
        let shown = found.iter().map(|(look, found)| match found {
            Some(found) => Cell::new(look.interval(found), Some(look.factor * found.difference)),
            None => Cell::fixed(None, 0),
        });
        let ends = found.iter().flat_map(|(look, found)| {
            [0, 1].map(|end| Cell::fixed(found.map(|found| look.factor * found.interval[end]), look.decimals))
        });
        let seeds = Cell::count(found[0].1?.seeds);
        Some(Row::named(look(arm).name, [seeds].into_iter().chain(shown).chain(ends)))
    };
    let titles = LabMeasure::ALL.map(|measure| measure_look(measure).title);
    let ends = titles.iter().flat_map(|title| ["from", "to"].map(|end| format!("{title}, {end}")));
    let headings = ["Against", "Seeds"].iter().chain(&titles).map(ToString::to_string).chain(ends);
    let key = "The mean difference on the same seeds and batches, with its 95% t-interval. Accuracy is in points.";
    let table = Table::new("lab-contrasts", &Vec::from_iter(headings), OTHERS.iter().filter_map(row), key);
    Table { only_in_csv: 2 * titles.len(), ..table.titled("The controller less each arm") }
}

fn run_table(report: &LabReport) -> Table {
    let row = |run: &LabRun| {
        let cells = score_cells(&[run.scores.as_ref()?]).into_iter().chain([Cell::text(widths(run.checks.last()?))]);
        Some(Row::named(&format!("{}, seed {}", look(run.arm).name, run.seed), cells))
    };
    let headings = [&["Run"], &SCORE_HEADINGS[..], &["Units"]].concat();
    Table::new("lab-runs", &headings, report.runs.iter().filter_map(row), "").titled("Every run")
}

//! A run's figures: its shape, and what was measured from step to step.

use super::{accuracy, layer_names};
use crate::Titled;
use crate::controller::{decision_sentence, figures::action_marks, measured_figures};
use crate::figure::{Axis, Figure, Glyph, Kind, Mark, Point, Readout, Shape, Weight, mark};
use crate::figures::bar_at;
use crate::numbers::grouped;
use crate::palette::{Ink, layer_ink};
use eulerscope_types::{Action, LabCheck, LabSettings};

/// None before the first check, and then always the same ones.
pub fn figures(checks: &[LabCheck], settings: &LabSettings) -> Vec<Titled> {
    let Some(now) = checks.last() else { return Vec::new() };
    let course = Course { checks, settings };
    let own = [shape(now, settings), course.accuracy(), course.com(), course.units(now)];
    own.into_iter().chain(measured_figures(&now.simplification, &layer_names(now))).collect()
}

pub fn step_axis(settings: &LabSettings) -> Axis {
    Axis::covering("step", [settings.steps as f64])
}

fn shape(now: &LabCheck, settings: &LabSettings) -> Titled {
    let layers = || (0..).map(f64::from).zip(&now.layers);
    let bars = |(name, ink, of_blocks): (&str, Ink, bool)| {
        let bars = layers().filter(|(_, layer)| layer.is_block == of_blocks);
        let bars = bars.flat_map(|(x, layer)| bar_at(x, layer.units as f64));
        Some(Vec::from_iter(bars)).filter(|bars| !bars.is_empty()).map(|bars| mark(name, ink, Shape::Area(bars)))
    };
    let (x, start) = (Axis::of_names("layer", &layer_names(now)[1..]), settings.width as f64);
    let kinds = [("layer", Ink::Accent, false), ("residual block", Ink::Third, true)];
    let mut marks: Vec<Mark> = kinds.into_iter().filter_map(bars).collect();
    let at_start = vec![(x.range.start, start), (x.range.end, start)];
    marks.push(mark("at the start", Ink::Other, Shape::Line(at_start, Weight::Bold)));
    let readouts = layers()
        .map(|(x, layer)| Readout::new((x, layer.units as f64), format!("{}\n{} units", layer.name, layer.units)));
    let y = Axis::covering("units", layers().map(|(_, layer)| layer.units as f64).chain([2.0 * start]));
    let figure = Figure { x, y, kind: Kind::Function, marks, readouts: readouts.collect() };
    Titled::new("The network's shape", "Its hidden layers at the latest check, from the input's side.", figure)
}

struct Course<'a> {
    checks: &'a [LabCheck],
    settings: &'a LabSettings,
}

impl Course<'_> {
    fn along(&self, value: impl Fn(&LabCheck) -> f64) -> Vec<Point> {
        self.checks.iter().map(|check| (check.step as f64, value(check))).collect()
    }

    /// The decisions are marked on `main`, which has a point for each check.
    fn figure(&self, y: Axis, marks: Vec<Mark>, main: &[Point], values: impl Fn(&LabCheck) -> String) -> Figure {
        let stations = || main.iter().copied().zip(self.checks);
        let taken = Vec::from_iter(stations().filter_map(|(at, check)| Some((at, check.decision.as_ref()?.action))));
        let holds = taken.iter().filter(|taken| taken.1 == Action::Hold).enumerate();
        let rule = |name, step| mark(name, Ink::Chance, Shape::Rule(step, Weight::Thin));
        let holds = holds.map(|(place, (at, _))| rule(if place == 0 { "hold" } else { "" }, at.0));
        let marks = holds.chain(marks).chain(action_marks(&taken)).collect();
        let readout = |(at, check): (Point, &LabCheck)| {
            let decided = check.decision.iter().map(|decision| decision_sentence(decision, &layer_names(check)));
            let lines = [format!("step {}", grouped(check.step as u64)), values(check)].into_iter().chain(decided);
            Readout::new(at, Vec::from_iter(lines).join("\n"))
        };
        Figure {
            x: step_axis(self.settings),
            y,
            kind: Kind::Function,
            marks,
            readouts: stations().map(readout).collect(),
        }
    }

    fn accuracy(&self) -> Titled {
        // The untrained network's would flatten the rest.
        let trained = Course { checks: &self.checks[usize::from(self.checks.len() > 1)..], ..*self };
        let training = trained.along(|check| 100.0 * check.training_accuracy);
        let validation = trained.along(|check| 100.0 * check.validation_accuracy);
        let y = Axis::around("accuracy, %", training.iter().chain(&validation).map(|point| point.1));
        let marks = vec![
            mark("training", Ink::Muted, Shape::Line(training, Weight::Thin)),
            mark("validation", Ink::Accent, Shape::Track(validation.clone(), Glyph::Dot)),
        ];
        let values = |check: &LabCheck| {
            format!(
                "validation {}\ntraining {}",
                accuracy(check.validation_accuracy),
                accuracy(check.training_accuracy)
            )
        };
        let caption = "On the validation rows, and on up to 1,000 training rows. Each decision is marked.";
        Titled::new("Accuracy", caption, trained.figure(y, marks, &validation, values))
    }

    fn com(&self) -> Titled {
        let coms = self.along(|check| check.simplification.com);
        let targets = self.along(|check| check.simplification.target);
        let y = Axis::covering("COM, in layers", coms.iter().chain(&targets).map(|point| point.1));
        let marks = vec![
            mark("target", Ink::Text, Shape::Line(targets, Weight::Thin)),
            mark("COM", Ink::Other, Shape::Track(coms.clone(), Glyph::Dot)),
        ];
        let caption = "The centre of mass of the drops in topological complexity: the depth at which the network \
                       simplifies its data. The controller grows the network while COM is under its target.";
        let figure = self.figure(y, marks, &coms, |check| format!("COM {:.2}", check.simplification.com));
        Titled::new("COM", caption, figure)
    }

    fn units(&self, now: &LabCheck) -> Titled {
        let last = now.layers.len().saturating_sub(1);
        let stairs = |name: &str| -> Vec<Point> {
            // A check finds the shape that the one before it left.
            let level = |pair: &[LabCheck]| {
                let units = pair[1].layers.iter().find(|layer| layer.name == name)?.units as f64;
                Some([(pair[0].step as f64, units), (pair[1].step as f64, units)])
            };
            self.checks.windows(2).filter_map(level).flatten().collect()
        };
        let marks = now.layers.iter().enumerate().rev().map(|(place, layer)| {
            let (ink, is_named) = layer_ink(place, last);
            let name = if is_named { &layer.name } else { "" };
            mark(name, ink, Shape::Line(stairs(&layer.name), Weight::Bold))
        });
        let widest = self.along(|check| check.layers.iter().map(|layer| layer.units).fold(0, usize::max) as f64);
        let values = |check: &LabCheck| format!("{}\n{} parameters", widths(check), grouped(check.parameters));
        let y = Axis::covering("units", widest.iter().map(|point| point.1));
        let figure = self.figure(y, marks.collect(), &widest, values);
        Titled::new("Units through training", "Layers of equal width lie on top of each other.", figure)
    }
}

/// A block's units are in brackets.
pub fn widths(check: &LabCheck) -> String {
    let units = check.layers.iter().map(|layer| match layer.is_block {
        true => format!("[{}]", layer.units),
        false => layer.units.to_string(),
    });
    Vec::from_iter(units).join(" · ")
}

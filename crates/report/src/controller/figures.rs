//! The controller's figures.

use super::{checkpoint_name, com_range, layer_name};
use crate::figure::{Axis, Figure, Glyph, Kind, Mark, Point, Readout, Shape, Weight, mark, points};
use crate::figures::bar_at;
use crate::palette::{Ink, layer_ink};
use eulerscope_types::{
    Action, Advice, BettiCurves, ControllerCheck, ControllerReport, Simplification, THRESHOLDS, name_of,
};

fn along(values: &[f64], first: u32) -> Vec<Point> {
    (first..).map(f64::from).zip(values.iter().copied()).collect()
}

/// The layers, and past them as far as the target and COM lie.
fn depth_axis(names: &[String], reach: f64) -> Axis {
    let mut axis = Axis::of_names("layer", names);
    axis.range.end = axis.range.end.max(reach - axis.range.start);
    axis
}

/// B in each layer, with its running minimum.
pub fn complexity_figure(measured: &Simplification, names: &[String]) -> Figure {
    let Simplification { beta0, beta1, complexity, running_minimum, .. } = measured;
    let floor = along(running_minimum, 0);
    let stairs = floor.windows(2).flat_map(|step| [step[0], (step[1].0, step[0].1), step[1]]).collect();
    let marks = vec![
        mark("running minimum", Ink::Other, Shape::Line(stairs, Weight::Thin)),
        mark("B", Ink::Accent, Shape::Track(along(complexity, 0), Glyph::Dot)),
    ];
    let parts = beta0.iter().zip(beta1).zip(running_minimum);
    let readouts =
        along(complexity, 0).into_iter().zip(names).zip(parts).map(|((at, name), ((beta0, beta1), least))| {
            Readout::new(
                at,
                format!("{name}\nB = {:.1}, running minimum {least:.1}\nβ₀ = {beta0:.1}, β₁ = {beta1:.1}", at.1),
            )
        });
    let y = Axis::covering("complexity B", complexity.iter().copied());
    Figure { x: depth_axis(names, 0.0), y, kind: Kind::Function, marks, readouts: readouts.collect() }
}

/// The drop at each layer, with their centre of mass and its target.
pub fn drops_figure(measured: &Simplification, names: &[String]) -> Figure {
    let &Simplification { com, target, dominant, ref drops, .. } = measured;
    let (tops, total) = (along(drops, 1), drops.iter().sum::<f64>());
    let bar = |&(x, drop): &Point| bar_at(x, drop);
    let (largest, others): (Vec<Point>, Vec<Point>) = tops.iter().partition(|top| Some(top.0 as usize) == dominant);
    let bars = [("drop", Ink::Chance, others), ("largest, ℓ*", Ink::Accent, largest)].into_iter();
    let bars = bars.filter(|(.., tops)| !tops.is_empty());
    let bars = bars.map(|(name, ink, tops)| mark(name, ink, Shape::Area(tops.iter().flat_map(bar).collect())));
    let rules = [
        mark(&format!("target {target:.2}"), Ink::Text, Shape::Rule(target, Weight::Thin)),
        mark(&format!("COM {com:.2}"), Ink::Other, Shape::Rule(com, Weight::Bold)),
    ];
    let readouts = tops.iter().zip(names.iter().skip(1)).map(|(&at, name)| {
        let share = if total > 0.0 { format!(", {:.0}% of all", 100.0 * at.1 / total) } else { String::new() };
        Readout::new(at, format!("{name}, layer {}\nΔ = {:.1}{share}", at.0, at.1))
    });
    Figure {
        x: depth_axis(names, com.max(target)),
        y: Axis::covering("drop Δ", drops.iter().copied()),
        kind: Kind::Function,
        marks: bars.chain(rules).collect(),
        readouts: readouts.collect(),
    }
}

/// β₀ or β₁ of each layer across the thresholds.
pub fn sweep_figure(names: &[String], layers: &[BettiCurves], degree: usize) -> Figure {
    let (symbol, label) = if degree == 0 { ("β₀", "components β₀") } else { ("β₁", "loops β₁") };
    let (mut marks, mut readouts, last) = (Vec::new(), Vec::new(), layers.len().saturating_sub(1));
    for (place, (name, layer)) in names.iter().zip(layers).enumerate() {
        let counts = if degree == 0 { layer.beta0 } else { layer.beta1 };
        let curve: Vec<Point> =
            (1..).zip(counts).map(|(step, count)| (f64::from(step) / THRESHOLDS as f64, count.into())).collect();
        readouts
            .extend(curve.iter().map(|&at| Readout::new(at, format!("{name}\nη = {:.3}: {symbol} = {}", at.0, at.1))));
        let (ink, is_named) = layer_ink(place, last);
        let (legend, weight) = if is_named { (name.as_str(), Weight::Bold) } else { ("", Weight::Thin) };
        marks.push(mark(legend, ink, Shape::Line(curve, weight)));
    }
    marks.reverse();
    let y = Axis::of_counts(label, readouts.iter().map(|readout| readout.at.1));
    Figure { x: Axis::new("threshold η, in median distances", 0.0..1.0), y, kind: Kind::Field, marks, readouts }
}

/// COM and ℓ* in each resample. None without any.
pub fn stability_figure(advice: &Advice, names: &[String]) -> Option<Figure> {
    let (Simplification { com, target, .. }, (_, latest)) = (&advice.simplification, com_range(advice)?);
    let rows = || advice.resampled.iter().zip((1..).map(f64::from));
    let mut marks = vec![
        mark("target", Ink::Text, Shape::Rule(*target, Weight::Thin)),
        mark("the sample's COM", Ink::Other, Shape::Rule(*com, Weight::Thin)),
    ];
    marks.extend(points("ℓ*", Ink::Accent, Glyph::Ring, rows().filter_map(|(of, y)| Some((of.dominant? as f64, y)))));
    marks.extend(points("COM", Ink::Other, Glyph::Dot, rows().map(|(of, y)| (of.com, y))));
    let readouts = rows().map(|(of, y)| {
        let (layer, action) = (layer_name(names, of.dominant), name_of(of.action));
        Readout::new((of.com, y), format!("resample {y}\nCOM {:.2}, ℓ* {layer}: {action}", of.com))
    });
    Some(Figure {
        x: depth_axis(names, latest.max(com.max(*target))),
        y: Axis::of_counts("resample", [advice.resampled.len() as f64 + 0.5]),
        kind: Kind::Field,
        marks,
        readouts: readouts.collect(),
    })
}

/// COM from checkpoint to checkpoint, with each decision. None with a single one.
pub fn trajectory_figure(report: &ControllerReport) -> Option<Figure> {
    let stations = report.checks.iter().zip((0..).map(f64::from));
    let stations: Vec<(f64, &ControllerCheck, &Advice)> =
        stations.filter_map(|(check, x)| Some((x, check, check.advice.as_ref()?))).collect();
    stations.get(1)?;
    let course = |value: fn(&Advice) -> Option<f64>| -> Vec<Point> {
        stations.iter().filter_map(|&(x, _, advice)| Some((x, value(advice)?))).collect()
    };
    let (coms, targets) = (course(|at| Some(at.simplification.com)), course(|at| Some(at.simplification.target)));
    let (mut band, highs) = (course(|at| Some(com_range(at)?.0)), course(|at| Some(com_range(at)?.1)));
    band.extend(highs.into_iter().rev());
    let y = Axis::covering("COM, in layers", coms.iter().chain(&targets).chain(&band).map(|point| point.1));

    let mut marks =
        Vec::from_iter((!band.is_empty()).then(|| mark("range of resamples", Ink::Chance, Shape::Area(band))));
    marks.push(mark("target", Ink::Text, Shape::Line(targets, Weight::Thin)));
    marks.push(mark("COM", Ink::Other, Shape::Track(coms.clone(), Glyph::Dot)));
    let actions = stations.iter().map(|(.., advice)| advice.decision.action);
    marks.extend(action_marks(&Vec::from_iter(coms.iter().copied().zip(actions))));
    let readouts = coms.iter().zip(&stations).map(|(&at, &(_, check, advice))| {
        let (name, decision) = (checkpoint_name(check), super::decision_sentence(&advice.decision, &check.layers));
        Readout { at, text: format!("{name}\nCOM {:.2}\n{decision}", at.1), classes: vec![name.into()] }
    });
    let names: Vec<String> = report.checks.iter().map(|check| checkpoint_name(check).into()).collect();
    Some(Figure {
        x: Axis::of_names("checkpoint", &names),
        y,
        kind: Kind::Function,
        marks,
        readouts: readouts.collect(),
    })
}

/// A hold has none.
pub(crate) fn action_marks(taken: &[(Point, Action)]) -> Vec<Mark> {
    let looks = [
        (Action::Prune, Ink::Third, Glyph::Cross),
        (Action::Insert, Ink::Text, Glyph::Halo),
        (Action::Widen, Ink::Accent, Glyph::Halo),
    ];
    let of_action = |(action, ink, glyph)| {
        points(&name_of(action), ink, glyph, taken.iter().filter(|taken| taken.1 == action).map(|taken| taken.0))
    };
    looks.into_iter().filter_map(of_action).collect()
}

//! A study's figures.

use super::Case;
use crate::Titled;
use crate::figure::{Axis, Figure, Glyph, Kind, Readout, Shape, Weight, mark, points};
use crate::lines;
use crate::numbers::{signed, significant};
use crate::palette::Ink;
use crate::sentences::set_name;
use crate::step::TREND_LOOKS;
use eulerscope_types::{Effect, Fit, LayerEffect, PairEffect, ScorePrediction, StudyReport};

const INKS: [Ink; 5] = [Ink::Accent, Ink::Other, Ink::Third, Ink::Fourth, Ink::Muted];
const GLYPHS: [Glyph; 4] = [Glyph::Dot, Glyph::Cross, Glyph::Ring, Glyph::Square];
/// In steps of the axis: from one contrast to the next, and across all of them.
const APART: f64 = 0.07;
const ALL_APART: f64 = 0.5;

fn zero_line(x: &Axis) -> Shape {
    Shape::Line(vec![(x.range.start, 0.0), (x.range.end, 0.0)], Weight::Thin)
}

/// The contrasts stand a little apart within a layer, so that their intervals do not hide each other.
fn effect_figure(report: &StudyReport, label: &'static str, effect: fn(&LayerEffect) -> &Effect) -> Option<Figure> {
    let (x, count) = (Axis::of_names("layer", &report.layers), report.contrasts.len() as f64);
    let (mut marks, mut readouts, mut heights) = (Vec::new(), Vec::new(), vec![0.0]);
    for (place, contrast) in report.contrasts.iter().enumerate() {
        let (name, ink) = (contrast.name(), INKS[place % INKS.len()]);
        let aside = (place as f64 - (count - 1.0) / 2.0) * APART.min(ALL_APART / count);
        let (mut course, mut intervals) = (Vec::new(), Vec::new());
        for (station, layer) in contrast.layers.iter().enumerate() {
            let (x, found) = (station as f64 + aside, effect(layer));
            course.push(found.difference.map(|difference| (x, difference)));
            let Some(difference) = found.difference else { continue };
            intervals.extend(found.interval.map(|ends| ends.map(|end| (x, end))));
            heights.extend(found.interval.into_iter().flatten().chain([difference]));
            let ends = found.interval.map(|ends| format!(" ({})", ends.map(|end| signed(Some(end), 3)).join(" to ")));
            let text = format!("{name}\n{}: {}{}", layer.name, signed(Some(difference), 3), ends.unwrap_or_default());
            readouts.push(Readout { at: (x, difference), text, classes: vec![name.clone(), layer.name.clone()] });
        }
        marks.extend(lines::broken(&name, ink, Some(GLYPHS[place % GLYPHS.len()]), &course));
        marks.push(mark("", ink, Shape::Intervals(intervals)));
    }
    marks.push(mark("", Ink::Guide, zero_line(&x)));
    marks.reverse();
    let y = Axis::around(label, heights.into_iter());
    (!readouts.is_empty()).then_some(Figure { x, y, kind: Kind::Field, marks, readouts })
}

/// Of Ê, and of S. A readout belongs to its contrast and layer.
pub fn effect_figures(report: &StudyReport) -> Vec<Titled> {
    let of_quotient = effect_figure(report, "change in mean Ê", |layer| &layer.quotient).map(|figure| {
        let caption = "Below 0, the second level pulls the classes apart. Bars are 95% intervals over the matches.";
        Titled::new("The effect on the quotient", caption, figure)
    });
    let of_mass = effect_figure(report, "change in mean S", |layer| &layer.scale_free).map(|figure| {
        Titled::new("The effect on the mass", "S also follows the clouds' shape, so it may go the other way.", figure)
    });
    of_quotient.into_iter().chain(of_mass).collect()
}

pub fn pairs_figure((_, layer): Case) -> Option<Titled> {
    let placed = || layer.pairs.iter().filter_map(|pair| Some((pair, pair.quotient.difference.zip(pair.scale_free)?)));
    let x = Axis::around("change in Ê", placed().map(|(_, at)| at.0).chain([0.0]));
    let y = Axis::around("change in S", placed().map(|(_, at)| at.1).chain([0.0]));
    let mut marks = Vec::from([Shape::Rule(0.0, Weight::Thin), zero_line(&x)].map(|zero| mark("", Ink::Guide, zero)));
    for (trend, ink, glyph) in TREND_LOOKS {
        let places = placed().filter(|(pair, _)| pair.quotient.verdict == trend).map(|(_, at)| at);
        marks.extend(points(&trend.to_string(), ink, glyph, places));
    }
    let readout = |(pair, at): (&PairEffect, (f64, f64))| {
        let [quotient, mass] = [at.0, at.1].map(|change| signed(Some(change), 3));
        Readout::new(at, format!("{}\nÊ {quotient}, {}\nS {mass}", set_name(&pair.classes), pair.quotient.verdict))
    };
    let readouts = Vec::from_iter(placed().map(readout));
    let caption =
        "Each point is a pair of classes, with its verdict on Ê. The two agree at the lower left and the upper right.";
    (!readouts.is_empty()).then(|| {
        Titled::new("The quotient against the mass", caption, Figure { x, y, kind: Kind::Field, marks, readouts })
    })
}

pub fn prediction_figure(prediction: &ScorePrediction, fit: &Fit) -> Titled {
    let places = || prediction.actual.iter().copied().zip(fit.predicted.iter().copied());
    let [x, y] = ["actual", "predicted"].map(|label| Axis::around(label, places().flat_map(<[f64; 2]>::from)));
    let diagonal = Shape::Line([x.range.start, x.range.end].map(|end| (end, end)).into(), Weight::Thin);
    let marks = [mark("", Ink::Guide, diagonal)]
        .into_iter()
        .chain(points(&fit.name(), Ink::Accent, Glyph::Dot, places()))
        .collect();
    let readout = |(at, model): ((f64, f64), &String)| {
        Readout::new(at, format!("{model}\nactual {}\npredicted {}", significant(at.0), significant(at.1)))
    };
    let readouts = places().zip(&prediction.models).map(readout).collect();
    let caption = "Each point is a model, predicted from the others. On the line, the prediction is exact.";
    Titled::new(
        format!("Predicted against actual {}", prediction.score),
        caption,
        Figure { x, y, kind: Kind::Field, marks, readouts },
    )
}

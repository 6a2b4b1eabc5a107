//! A study's figures.

use super::Case;
use crate::Titled;
use crate::figure::{Axis, Figure, Glyph, Kind, Readout, Shape, Weight, mark, points};
use crate::lab::close_axis;
use crate::lines::{self, Line};
use crate::numbers::{signed, significant};
use crate::palette::Ink;
use crate::sentences::set_name;
use crate::step::TREND_LOOKS;
use eulerscope_types::{Effect, FactorContrast, Fit, LayerEffect, PairEffect, ScorePrediction, StudyReport};

const INKS: [Ink; 5] = [Ink::Accent, Ink::Other, Ink::Third, Ink::Fourth, Ink::Muted];
const GLYPHS: [Glyph; 4] = [Glyph::Dot, Glyph::Cross, Glyph::Ring, Glyph::Square];

fn zero_line(x: &Axis) -> Shape {
    Shape::Line(vec![(x.range.start, 0.0), (x.range.end, 0.0)], Weight::Thin)
}

/// Of Ê, and of S. A readout belongs to its contrast and layer.
pub fn effect_figures(report: &StudyReport) -> Vec<Titled> {
    let figure = |label, effect: fn(&LayerEffect) -> &Effect| {
        let line = |(place, contrast): (usize, &FactorContrast)| {
            let values = contrast.layers.iter().map(|layer| effect(layer).difference).collect();
            let line = Line::new(&contrast.name(), INKS[place % INKS.len()], GLYPHS[place % GLYPHS.len()], values);
            Line { classes: vec![contrast.name()], ..line }
        };
        let lines = Vec::from_iter(report.contrasts.iter().enumerate().map(line));
        let mut figure = lines::figure(Axis::of_names("layer", &report.layers), label, &lines)?;
        figure.y = close_axis(label, figure.readouts.iter().map(|readout| readout.at.1).chain([0.0]));
        figure.marks.insert(0, mark("", Ink::Chance, zero_line(&figure.x)));
        figure.readouts.iter_mut().for_each(|one| one.classes.push(report.layers[one.at.0 as usize].clone()));
        Some(figure)
    };
    let of_quotient = figure("change in mean Ê", |layer| &layer.quotient).map(|figure| {
        Titled::new("The effect on the quotient", "Below 0, the second level pulls the classes apart.", figure)
    });
    let of_mass = figure("change in mean S", |layer| &layer.scale_free).map(|figure| {
        Titled::new("The effect on the mass", "S also follows the clouds' shape, so it may go the other way.", figure)
    });
    of_quotient.into_iter().chain(of_mass).collect()
}

pub fn pairs_figure((_, layer): Case) -> Option<Titled> {
    let placed = || layer.pairs.iter().filter_map(|pair| Some((pair, pair.quotient.difference.zip(pair.scale_free)?)));
    let x = close_axis("change in Ê", placed().map(|(_, at)| at.0).chain([0.0]));
    let y = close_axis("change in S", placed().map(|(_, at)| at.1).chain([0.0]));
    let mut marks = Vec::from([Shape::Rule(0.0, Weight::Thin), zero_line(&x)].map(|zero| mark("", Ink::Chance, zero)));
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
    let [x, y] = ["actual", "predicted"].map(|label| close_axis(label, places().flat_map(<[f64; 2]>::from)));
    let diagonal = Shape::Line([x.range.start, x.range.end].map(|end| (end, end)).into(), Weight::Thin);
    let marks = [mark("", Ink::Chance, diagonal)]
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

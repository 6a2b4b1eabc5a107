//! The lessons on one pair: its profile, its test, the blind spot and the scale trap.

use super::clouds::on_grid;
use crate::figure::{Axis, Figure, Glyph, Kind, Point, Readout, Shape, Weight, mark, points};
use crate::numbers::{fixed, p_value, significant};
use crate::palette::Ink;
use crate::sentences::verdict_meaning;
use eulerscope_types::{Evidence, Lesson, Study, TOY_SCALES, Test, Verdict, counted};

/// The profile, with a grip on its point at `radius`. The first lesson has yet to speak of relabelings.
pub fn profile_figure(study: &Study, radius: f64) -> Option<Figure> {
    let ((test, evidence), unshuffled) = (&study.tests[0], Evidence::default());
    let mut figure =
        crate::profile_figure(test, if study.trial.lesson == Lesson::Balls { &unshuffled } else { evidence })?;
    if let Some(shuffle) = &study.shuffle {
        let line: Vec<Point> =
            figure.readouts.iter().zip(&shuffle.profile).map(|(on, &chi)| (on.at.0, chi.into())).collect();
        let shown = [figure.y.range.start, figure.y.range.end];
        figure.y = Axis::covering(figure.y.label, line.iter().map(|point| point.1).chain(shown));
        figure.marks.push(mark("last shuffle", Ink::Third, Shape::Line(line, Weight::Thin)));
    }
    let at = figure.readouts[on_grid(test, radius).0].at;
    figure.marks.extend([
        mark("", Ink::Muted, Shape::Rule(at.0, Weight::Thin)),
        mark("", Ink::Text, Shape::Points(vec![at], Glyph::Halo)),
        mark("r", Ink::Text, Shape::Grip(at)),
    ]);
    Some(figure)
}

fn verdict(test: &Test) -> String {
    let verdict = test.verdict.unwrap_or(Verdict::Untestable);
    format!("“{verdict}”: {}", verdict_meaning(verdict))
}

/// Works out p and the quotient.
pub fn test_sentence(study: &Study) -> String {
    let (test, evidence) = &study.tests[0];
    let (mass, masses) = (test.mass.unwrap_or(0.0), &evidence.null_masses);
    let (shuffles, as_low) = (masses.len(), masses.iter().filter(|&&other| other <= mass).count());
    if let Some(cause) = test.untestable {
        return format!("This pair cannot be tested: {cause}.");
    }
    let is_too_few = as_low == 0 && test.verdict == Some(Verdict::NotCertified);
    let remedy = if is_too_few { " It takes 19 shuffles for p↓ to reach 0.05." } else { "" };
    format!(
        "{as_low} of {} gave a mass as low as the true labels, so p↓ = (1 + {as_low}) / (1 + {shuffles}) = {}. The \
         quotient is Ê = {} / {} = {}. The verdict is {}.{remedy}",
        counted(shuffles, "shuffle"),
        p_value(test.p_down),
        significant(mass),
        significant(masses.iter().sum::<f64>() / shuffles as f64),
        fixed(test.quotient, 2),
        verdict(test)
    )
}

pub fn guard_sentence(study: &Study) -> String {
    let test = &study.tests[0].0;
    let (contact, numbers) =
        (fixed(test.first_contact, 2), format!("Ê = {} and p↓ = {}", fixed(test.quotient, 2), p_value(test.p_down)));
    if test.guard {
        format!(
            "The colours first meet at r = {contact}, and then the profile falls silent. The guard withholds the certificate, despite {numbers}."
        )
    } else {
        format!(
            "The colours first meet at r = {contact}, and the profile does not fall silent at once, so the guard stays quiet. With {numbers}, the verdict is {}.",
            verdict(test)
        )
    }
}

pub fn scale_sentence(study: &Study) -> Option<String> {
    let (scale, own) = (study.trial.toy.scale, &study.tests[0].0);
    // At the plain scale, the comparison is with the next.
    let (other_scale, other) = study.scaled.iter().find(|(other, _)| *other >= 1.0 && *other != scale)?;
    let stretched =
        if study.trial.toy.stretch == 1.0 { "" } else { " Both are stretched: watch the quotient as you move that." };
    Some(format!(
        "At scale {scale} the raw mass is {}, against {} at scale {other_scale}. The quotient is {}, against {}.{stretched}",
        significant(own.mass?),
        significant(other.mass?),
        fixed(own.quotient, 3),
        fixed(other.quotient, 3)
    ))
}

pub fn mass_figure(study: &Study) -> Option<Figure> {
    by_scale(study, "mass T", |test| test.mass)
}

pub fn quotient_figure(study: &Study) -> Option<Figure> {
    by_scale(study, "quotient Ê", |test| test.quotient)
}

fn by_scale(study: &Study, label: &'static str, value: fn(&Test) -> Option<f64>) -> Option<Figure> {
    let tested: Vec<Point> =
        study.scaled.iter().map(|(scale, test)| Some((*scale, value(test)?))).collect::<Option<_>>()?;
    let own = (study.trial.toy.scale, value(&study.tests[0].0)?);
    let readout = |&at: &Point| Readout::new(at, format!("scale {}\n{label} = {}", at.0, significant(at.1)));
    let readouts = tested.iter().chain([&own]).map(readout).collect();
    let y = Axis::covering(label, tested.iter().map(|point| point.1).chain([1.0]));
    let mut marks = vec![mark("tested afresh", Ink::Accent, Shape::Track(tested, Glyph::Dot))];
    marks.extend(points("your scale", Ink::Text, Glyph::Halo, [own].into_iter()));
    Some(Figure { x: Axis::covering("scale", [*TOY_SCALES.end()]), y, kind: Kind::Function, marks, readouts })
}

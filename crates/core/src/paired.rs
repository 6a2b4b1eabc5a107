//! The paired test: did a statistic change between two sides, fold by fold?

use crate::family::{adjust, least_together, passes};
use crate::flips::Flips;
use eulerscope_types::{Note, Paired, Settings, Trend, mean};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Differences below this share of the values are rounding.
const ROUNDING: f64 = 1e-9;

/// The sign-flip test. A side without values leaves it untestable. The verdict needs the family: see [`judge`].
pub fn test(before: Vec<f64>, after: Vec<f64>) -> Paired {
    let flips = Flips::all(before.len());
    test_under(&flips, before, after)
}

/// The same, for as many values as the `flips` have signs.
pub fn test_under(flips: &Flips, before: Vec<f64>, after: Vec<f64>) -> Paired {
    let negligible = ROUNDING * before.iter().chain(&after).fold(0.0, |largest, value| value.abs().max(largest));
    let differences: Vec<f64> = before.iter().zip(&after).map(|(before, after)| after - before).collect();
    let (Some(difference), Some(deviation)) = (mean(differences.iter().copied()), deviation(&differences)) else {
        return Paired { before, after, ..Paired::default() };
    };
    let folds = differences.len() as f64;
    let t = StudentsT::new(0.0, 1.0, folds - 1.0).expect("there are two folds").inverse_cdf(0.975);
    let margin = t * deviation / folds.sqrt();
    Paired {
        before,
        after,
        difference: Some(difference),
        interval: Some([difference - margin, difference + margin]),
        p: Some(flips.p(&differences, negligible * folds)),
        ..Paired::default()
    }
}

/// With divisor n − 1.
pub fn deviation(values: &[f64]) -> Option<f64> {
    let centre = mean(values.iter().copied()).filter(|_| values.len() > 1)?;
    Some((values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt())
}

/// Adjusts over the members that have a p-value, and gives those their verdicts.
/// Returns a note when the number of folds alone keeps members from passing.
pub fn judge<'a>(family: impl Iterator<Item = &'a mut Paired>, settings: &Settings) -> Option<Note> {
    let (members, p_values): (Vec<_>, Vec<_>) = family.filter_map(|member| member.p.map(|p| (member, p))).unzip();
    let (least, mut pairs) = (2.0 / f64::from(1 << settings.folds), 0);
    for (member, adjusted) in members.into_iter().zip(adjust(&p_values, settings.adjustment)) {
        member.p_adjusted = Some(adjusted);
        member.verdict = match passes(adjusted, settings) {
            true if member.difference < Some(0.0) => Trend::Decreased,
            true => Trend::Increased,
            false => Trend::NotCertified,
        };
        pairs += usize::from(member.verdict == Trend::NotCertified && member.p == Some(least));
    }
    let together = Some(least_together(least, p_values.len(), settings)).filter(|&count| count <= p_values.len());
    (pairs > 0).then_some(Note::TooFewFolds { pairs, together })
}

/// Whether either certifiably moved while the other went the opposite way.
pub fn disagree(one: &Paired, other: &Paired) -> bool {
    let moved = |paired: &Paired| matches!(paired.verdict, Trend::Decreased | Trend::Increased);
    (moved(one) || moved(other)) && one.difference.zip(other.difference).is_some_and(|(a, b)| a * b < 0.0)
}

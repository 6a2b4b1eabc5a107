//! Adjusted p-values and verdicts for a family of tests.

use eulerscope_types::{Adjustment, Note, RELABELINGS, Settings, Test, Verdict};

/// Lets an adjusted p-value that equals the rate pass, whatever its rounding.
const ROUNDING: f64 = 1.0 + 1e-12;

/// Adjusts each tail over the testable members, and gives every member its verdict.
/// Returns a note when the number of relabelings alone keeps members from passing.
pub fn judge(tests: &mut [Test], settings: &Settings) -> Option<Note> {
    let adjusted = |tail: fn(&Test) -> Option<f64>| {
        adjust(&tests.iter().filter_map(tail).collect::<Vec<_>>(), settings.adjustment).into_iter()
    };
    let (mut down, mut up) = (adjusted(|test| test.p_down), adjusted(|test| test.p_up));
    let members = down.len();
    let passes = |p: Option<f64>| p.is_some_and(|p| passes(p, settings));
    for test in &mut *tests {
        test.p_down_adjusted = test.p_down.and_then(|_| down.next());
        test.p_up_adjusted = test.p_up.and_then(|_| up.next());
        test.verdict = Some(match test {
            Test { untestable: Some(_), .. } => Verdict::Untestable,
            Test { guard: true, .. } => Verdict::Withheld,
            _ if passes(test.p_down_adjusted) => Verdict::Separated,
            _ if passes(test.p_up_adjusted) => Verdict::Excess,
            _ => Verdict::NotCertified,
        });
    }

    let least = Some(1.0 / (1 + settings.relabelings) as f64);
    let held_back =
        |test: &&Test| test.verdict == Some(Verdict::NotCertified) && (test.p_down == least || test.p_up == least);
    let tests = tests.iter().filter(held_back).count();
    (tests > 0).then(|| Note::TooFewRelabelings { tests, needed: relabelings_needed(members, tests, settings) })
}

pub(crate) fn passes(adjusted: f64, settings: &Settings) -> bool {
    adjusted <= settings.fdr * ROUNDING
}

/// How many of a family's members must have a p-value of `p` for them to pass.
pub fn least_together(p: f64, members: usize, settings: &Settings) -> usize {
    (p * inflation(members, settings.adjustment) / (settings.fdr * ROUNDING)).ceil() as usize
}

/// The least B of the form 100n − 1 at which one member alone can pass. Where that is past the limit, the limit,
/// if the `held_back` members can pass together there.
fn relabelings_needed(members: usize, held_back: usize, settings: &Settings) -> Option<usize> {
    let most = *RELABELINGS.end();
    let possible = least_together(1.0 / (most + 1) as f64, members, settings) <= held_back;
    possible.then(|| (least_together(1.0, members, settings).next_multiple_of(100) - 1).min(most))
}

/// What the least p-value is multiplied by.
fn inflation(members: usize, adjustment: Adjustment) -> f64 {
    match adjustment {
        Adjustment::Bh => members as f64,
        Adjustment::By => (1..=members).map(|rank| members as f64 / rank as f64).sum(),
    }
}

pub fn adjust(p_values: &[f64], adjustment: Adjustment) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (inflation, mut least) = (inflation(p_values.len(), adjustment), 1.0f64);
    let mut adjusted = vec![0.0; p_values.len()];
    for (rank, &member) in order.iter().enumerate().rev() {
        least = least.min(p_values[member] * (inflation / (rank + 1) as f64));
        adjusted[member] = least;
    }
    adjusted
}

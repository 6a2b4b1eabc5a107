//! An analysis cut down to what its report shows. The rest would take a page many seconds to receive.

use eulerscope_types::{Analysis, Evidence, LayerReport, Section, Test};

pub fn abridged(mut analysis: Analysis) -> Analysis {
    let selection = &analysis.view.selection;
    for section in &mut analysis.sections {
        match section {
            Section::Pairs { report, evidence, .. } => {
                keep_shown(report, evidence, &selection.pair, |test| test.quotient)
            }
            Section::Triples { report, evidence, .. } => {
                keep_shown(report, evidence, &selection.triple, |test| test.ratio)
            }
            Section::NullFloor { scans, .. } => forget_profiles(scans),
            Section::Depth { depth, .. } => forget_profiles(&mut depth.layers),
            _ => {}
        }
    }
    analysis
}

/// A report has the certificates of the `chosen` classes, and of the first test with the highest `rank`.
fn keep_shown(
    report: &mut LayerReport,
    evidence: &mut [Evidence],
    chosen: &Option<Vec<String>>,
    rank: fn(&Test) -> Option<f64>,
) {
    let ranks = report.tests.iter().map(|test| rank(test).unwrap_or(-1.0)).enumerate();
    let highest = ranks.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(place, _)| place);
    for (place, (test, evidence)) in report.tests.iter_mut().zip(evidence).enumerate() {
        if Some(place) != highest && Some(&test.classes) != chosen.as_ref() {
            (test.profile, *evidence) = Default::default();
        }
    }
}

fn forget_profiles(layers: &mut [LayerReport]) {
    layers.iter_mut().flat_map(|layer| &mut layer.tests).for_each(|test| test.profile = Vec::new());
}

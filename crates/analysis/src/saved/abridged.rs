//! An analysis cut down to what its report shows. The rest would take a page many seconds to receive.

use eulerscope_types::{Analysis, Evidence, LayerReport, Section, Test, by_overlap, by_ratio};

pub fn abridged(mut analysis: Analysis) -> Analysis {
    let selection = &analysis.view.selection;
    for section in &mut analysis.sections {
        match section {
            Section::Pairs { report, evidence, .. } => keep_shown(report, evidence, &selection.pair, by_overlap),
            Section::Triples { report, evidence, .. } => keep_shown(report, evidence, &selection.triple, by_ratio),
            Section::NullFloor { scans, .. } => forget_profiles(scans),
            Section::Depth { depth, .. } => forget_profiles(&mut depth.layers),
            _ => {}
        }
    }
    analysis
}

/// A report has the certificates of the `chosen` classes, and of the test that is `ranked` first.
fn keep_shown(
    report: &mut LayerReport,
    evidence: &mut [Evidence],
    chosen: &Option<Vec<String>>,
    ranked: fn(&[Test]) -> Vec<&Test>,
) {
    let first = ranked(&report.tests).first().map(|test| test.classes.clone());
    for (test, evidence) in report.tests.iter_mut().zip(evidence) {
        if ![first.as_ref(), chosen.as_ref()].contains(&Some(&test.classes)) {
            (test.profile, *evidence) = Default::default();
        }
    }
}

fn forget_profiles(layers: &mut [LayerReport]) {
    layers.iter_mut().flat_map(|layer| &mut layer.tests).for_each(|test| test.profile = Vec::new());
}

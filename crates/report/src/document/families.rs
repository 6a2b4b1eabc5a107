//! The chapters on the pairs and the triples of one layer, and on their checks.

use super::blocks::{PAIRS_LISTED, figures, remarks};
use super::{Block, Chapter, methods};
use crate::notes::Part;
use crate::sentences::{COARSE_GRID, LAYER_REFUSED};
use crate::{MARKED_EXAMPLES, checks, mixup, null_floor, overview, spectrum, titled, triples};
use crate::{caveats, fact_tables, finding, layer_caveats, set_name, verdict_sentence};
use eulerscope_types::{
    Analysis, Evidence, LayerReport, LayerRequest, MixupReport, NullFloor, Section, Selection, SeriesRequest, Settings,
    Spectrum, Spread, SweepCell, Test, by_overlap, by_ratio,
};
use std::sync::Arc;

pub fn pairs(request: &LayerRequest, report: &LayerReport, evidence: &[Evidence], selection: &Selection) -> Chapter {
    let (tests, settings) = (&report.tests, &request.settings);
    let mut blocks = vec![
        Block::Matrix(report.classes.clone(), tests.clone(), settings.clone()),
        Block::Excerpt(overview::closest_pairs(tests, tests.len()), PAIRS_LISTED),
        Block::Table(overview::rankings(&report.rankings)),
        Block::caveats(layer_caveats(tests, settings)),
    ];
    blocks.extend(certificates(tests, evidence, settings, selection.pair.as_ref(), by_overlap(tests)));
    let method = methods::of_pairs(settings);
    of_layer(report, Chapter { finding: finding(tests), blocks, method, ..Chapter::default() })
}

/// The null floor that was measured for these triples, from the fewest other layers.
fn floor_for<'a>(triples: &LayerRequest, sections: &'a [Section]) -> Option<&'a NullFloor> {
    let floors = sections.iter().filter_map(|section| match section {
        Section::NullFloor { request, floor, .. }
            if request.layers.iter().any(|layer| request.of(layer) == *triples) =>
        {
            Some(floor)
        }
        _ => None,
    });
    floors.min_by_key(|floor| floor.layers.len())
}

pub fn triples(request: &LayerRequest, report: &LayerReport, evidence: &[Evidence], analysis: &Analysis) -> Chapter {
    let (tests, settings, ranked) = (&report.tests, &request.settings, by_ratio(&report.tests));
    let open = analysis.view.selection.triple.as_ref().or(ranked.first().map(|test| &test.classes));
    let mut blocks = figures([titled::dominance(&ranked, open.map_or(&[], Vec::as_slice))]);
    blocks.extend([
        Block::Text(triples::exceptions_sentence(tests)),
        Block::Excerpt(triples::exceptions_table(tests), PAIRS_LISTED),
        Block::Excerpt(triples::table(tests), PAIRS_LISTED),
        Block::caveats(layer_caveats(tests, settings)),
    ]);
    blocks.extend(certificates(tests, evidence, settings, open, ranked));
    let finding = triples::finding(&report.ratios.clone().unwrap_or_default(), floor_for(request, &analysis.sections));
    of_layer(report, Chapter { finding, blocks, method: methods::of_triples(settings), ..Chapter::default() })
}

/// Puts the layer's notes first. A layer with an error has only those.
fn of_layer(report: &LayerReport, chapter: Chapter) -> Chapter {
    let mut blocks = remarks(&[report.into()]);
    if report.error.is_some() {
        return Chapter { finding: LAYER_REFUSED.into(), blocks, ..chapter };
    }
    blocks.extend(chapter.blocks);
    Chapter { blocks, ..chapter }
}

/// Those of the `chosen` classes, and of the first of `ranked`.
fn certificates(
    tests: &[Test],
    evidence: &[Evidence],
    settings: &Settings,
    chosen: Option<&Vec<String>>,
    ranked: Vec<&Test>,
) -> Vec<Block> {
    let wanted = [chosen, ranked.first().map(|test| &test.classes)];
    let shown = tests.iter().enumerate().filter(|(_, test)| wanted.contains(&Some(&test.classes)));
    shown
        .flat_map(|(place, test)| certificate(test, evidence.get(place).unwrap_or(&Evidence::default()), settings))
        .collect()
}

fn certificate(test: &Test, evidence: &Evidence, settings: &Settings) -> Vec<Block> {
    let verdict = test.verdict.map(|verdict| format!(": {verdict}")).unwrap_or_default();
    let mut blocks = vec![
        Block::Heading(format!("The certificate of {}{verdict}", set_name(&test.classes))),
        Block::Text(verdict_sentence(test, settings)),
        Block::Caveats(caveats(test, settings)),
    ];
    blocks.extend(test.finer_r_max.map(|_| Block::Note(COARSE_GRID.into())));
    blocks.extend(figures([titled::profile, titled::null, titled::clouds].map(|figure| figure(test, evidence))));
    blocks.push(Block::Excerpt(checks::examples_table(test, evidence), MARKED_EXAMPLES));
    blocks.push(Block::Facts(fact_tables(test)));
    blocks
}

pub fn floor(request: &SeriesRequest, scans: &[LayerReport], floor: &NullFloor) -> Chapter {
    let figure = match scans {
        [only] => titled::ratios(only, Some(floor)),
        _ => titled::layers_against_floor(floor),
    };
    let scans: Vec<_> = scans.iter().cloned().map(Arc::new).collect();
    let mut blocks = vec![Block::Text(null_floor::sentence(floor))];
    blocks.extend(figures([figure]));
    blocks.push(Block::Table(null_floor::table(&scans, Some(floor))));
    Chapter {
        finding: null_floor::finding(floor),
        blocks,
        method: methods::of_floor(&request.settings),
        ..Chapter::default()
    }
}

pub fn spectrum(request: &LayerRequest, found: &Spectrum) -> Chapter {
    let mut blocks =
        remarks(&[Part { name: found.name.clone(), layer: None, error: found.error.as_ref(), notes: &found.notes }]);
    if found.error.is_none() {
        blocks.push(Block::Text(format!("The classes are {}.", set_name(&found.classes))));
    }
    blocks.extend(titled::floors(found).map(Block::Figure));
    blocks.push(Block::Table(spectrum::table(found)));
    Chapter {
        finding: if found.error.is_some() { LAYER_REFUSED.into() } else { spectrum::finding(found) },
        blocks,
        method: methods::of_spectrum(&request.settings),
        ..Chapter::default()
    }
}

pub fn redraws(request: &LayerRequest, spreads: &[Spread]) -> Chapter {
    let mut spreads: Vec<&Spread> = spreads.iter().collect();
    spreads.sort_by(|a, b| b.deviation.unwrap_or(-1.0).total_cmp(&a.deviation.unwrap_or(-1.0)));
    let finding = |widest: &&Spread| format!("{}. {}", set_name(&widest.classes), checks::spread_sentence(widest));
    let mut blocks = Vec::from_iter(spreads.first().and_then(|widest| checks::spread_warning(widest)).map(Block::Note));
    blocks.push(Block::Excerpt(checks::spreads_table(&spreads), PAIRS_LISTED));
    Chapter {
        finding: spreads.first().map(finding).unwrap_or_default(),
        blocks,
        method: methods::of_redraws(&request.settings),
        ..Chapter::default()
    }
}

pub fn mixup(request: &LayerRequest, report: &MixupReport) -> Chapter {
    let mut blocks =
        remarks(&[Part { name: report.name.clone(), layer: None, error: report.error.as_ref(), notes: &report.notes }]);
    match &report.tests[..] {
        [only] => {
            blocks.extend(mixup::figures(only).into_iter().map(Block::Figure));
            blocks.push(Block::Table(mixup::pair_table(only)));
        }
        tests => blocks.push(Block::Excerpt(mixup::table(tests), PAIRS_LISTED)),
    }
    Chapter {
        finding: mixup::finding(report),
        blocks,
        method: methods::of_mixup(&request.settings),
        ..Chapter::default()
    }
}

pub fn stability(request: &LayerRequest, cells: &[SweepCell]) -> Chapter {
    Chapter {
        finding: checks::sweep_sentence(cells),
        blocks: checks::sweep_tables(cells).map(Block::Table).into(),
        method: methods::of_sweep(&request.settings),
        ..Chapter::default()
    }
}

//! What a study found, in sentences.

use super::{Case, baseline, best, cases, strongest};
use crate::numbers::{fixed, p_value, signed};
use crate::sentences::shortened;
use eulerscope_types::{
    FOLD_SIZES, FactorContrast, FeatureFamily, Roster, ScorePrediction, Settings, StudyReport, Trend, counted,
};

/// Of the rows without a file, and of the files without a row. The JSON has them all.
const NAMED: usize = 30;
const LONGEST_NAME: usize = 80;

pub const CAVEATS: [&str; 5] = [
    "The false discovery rate holds within each contrast and layer. The headline picks the clearest of them, with no \
     allowance for that choice.",
    "A contrast is about these models on these examples. Its test takes the matches as independent, so vary the seed.",
    "S follows the clouds' shape as well as their labels, so its fall is not disentangling. The verdict rests on Ê.",
    "A left-out model's siblings on other seeds stay among those that predict it. So R² says how well a score is read \
     off within the sweep, and not for a new design.",
    "With a few dozen models R² is noisy, and no test is made of the differences between families.",
];

pub const METHOD: &str = "Models that differ in one factor and share a seed were matched. For each pair of classes and \
    each layer, the effect is the mean difference in Ê over the matches. Its p-value comes from all their sign \
    patterns, or from 19,999 random ones past 14 matches, and was adjusted over the pairs. Within each match, the \
    scale-free mass S was tested on the folds in the same way.\n\
    Scores were predicted by ridge regression with an intercept, each model from the others. Within each such split \
    the features were z-scored, and the penalty was chosen among 13 values from 10⁻³ to 10³ by an inner leave-one-out. \
    The baselines are each layer's 5-fold probe accuracy, NC1, and CKA to the last layer, on the unprojected rows. \
    Mixup is the barcode of Wagner et al., in degrees 0 and 1.";

/// What was studied, in a line.
pub fn extent(report: &StudyReport) -> String {
    let (models, layers) = (counted(report.models.len(), "model"), counted(report.layers.len(), "layer"));
    let Settings { points, dims, relabelings, .. } = report.settings;
    format!(
        "{models}, {layers} and {} classes, at m = {points}, d₀ = {dims} and B = {relabelings}",
        report.classes.len()
    )
}

pub fn finding(report: &StudyReport) -> String {
    match strongest(cases(report)) {
        None if report.contrasts.is_empty() => {
            "The models differ in no factor, so there is nothing to contrast.".into()
        }
        None => "No two models differ in one factor alone and share a seed, so there is nothing to contrast.".into(),
        Some((_, layer)) if layer.count(Trend::Decreased) + layer.count(Trend::Increased) == 0 => {
            match report.contrasts.iter().all(|contrast| contrast.least_together.is_none()) {
                true => "There are too few matched models for any effect to be certified.".into(),
                false => "No factor certifiably changes the overlap of any pair of classes.".into(),
            }
        }
        Some(case) => match cases(report).count() {
            1 => format!("The effect of {}.", effect(case)),
            all => format!("The clearest of {all} effects, each tested on its own, is that of {}.", effect(case)),
        },
    }
}

fn effect((FactorContrast { factor, levels: [from, to], .. }, layer): Case) -> String {
    let pairs = counted(layer.pairs.len(), "pair");
    let moves = match [Trend::Decreased, Trend::Increased].map(|trend| layer.count(trend)) {
        [0, 0] => format!("has no certified change in any of {pairs}"),
        [falls, 0] => format!("certifiably falls for {falls} of {pairs}"),
        [0, rises] => format!("certifiably rises for {rises} of {pairs}"),
        [falls, rises] => format!("certifiably falls for {falls} of {pairs} and rises for {rises}"),
    };
    format!("{factor}: from {from} to {to}, Ê in {} {moves}", layer.name)
}

pub fn contrast_finding(case @ (contrast, layer): Case) -> String {
    let [quotient, mass] = [&layer.quotient, &layer.scale_free].map(|effect| signed(effect.difference, 3));
    let are_opposed = layer.quotient.difference.zip(layer.scale_free.difference).is_some_and(|(a, b)| a * b < 0.0);
    let against = if are_opposed { ", the other way" } else { "" };
    format!(
        "{}. Over {}, the mean Ê changes by {quotient}, and the mass S by {mass}{against}.",
        effect(case),
        matches(contrast)
    )
}

fn matches(contrast: &FactorContrast) -> String {
    counted(contrast.matches.len(), "match")
}

/// The contrasts that have too few matches, for any pair to pass or for one to pass alone; and too small folds.
pub fn limits(report: &StudyReport) -> Vec<String> {
    let limit = |contrast: &FactorContrast| {
        let few = format!(
            "{} has {}, so p is at least {}",
            contrast.name(),
            matches(contrast),
            p_value(Some(contrast.least_p))
        );
        match contrast.least_together {
            _ if contrast.matches.is_empty() => Some(format!(
                "{} has no match: no two models differ in it alone. A score or a seed may have been taken for a factor: \
                 set its role in the rail, or with --column.",
                contrast.name()
            )),
            None => Some(format!("{few}: too few for any pair to pass. More seeds would help.")),
            Some(..=1) => None,
            Some(together) => Some(format!("{few}: pairs can pass only {together} or more together.")),
        }
    };
    let tested = cases(report).flat_map(|(_, layer)| &layer.matches).map(|change| change.mass_tested).max();
    let (folds, rows) = (report.settings.folds, FOLD_SIZES.start());
    let untested = (tested == Some(0)).then(|| {
        format!("S is not tested within the matches: that takes {folds} folds of at least {rows} rows of each class.")
    });
    report.contrasts.iter().filter_map(limit).chain(untested).collect()
}

pub fn prediction_finding(prediction: &ScorePrediction) -> String {
    let (score, r2) = (&prediction.score, |r2: f64| fixed(Some(r2), 2).replace('-', "−"));
    let alone =
        best(prediction.fits.iter().filter(|fit| !fit.with_baselines && fit.family != FeatureFamily::Baselines));
    let added = best(prediction.fits.iter().filter(|fit| fit.with_baselines));
    match (baseline(prediction), alone, added) {
        _ if prediction.fits.iter().all(|fit| fit.r2 <= 0.0) => {
            format!("No family predicts {score} better than its mean does.")
        }
        (Some(base), Some(alone), Some(added)) => {
            let on_top = match r2(added.r2) == r2(base.r2) || added.r2 < base.r2 {
                true => "none adds to them".into(),
                false => format!("{} reaches {}", added.name(), r2(added.r2)),
            };
            format!(
                "The baselines predict {score} with R² = {}; the best other family, {}, has {}, and {on_top}.",
                r2(base.r2),
                alone.name(),
                r2(alone.r2)
            )
        }
        _ => {
            let best = best(prediction.fits.iter()).map(|fit| format!("{}, with R² = {}", fit.name(), r2(fit.r2)));
            format!("The best predictor of {score} is {}.", best.unwrap_or_default())
        }
    }
}

/// The rows without a file, and the files without a row.
pub fn unmatched(roster: &Roster) -> Vec<String> {
    let sentence = |(names, noun, lack): (&Vec<String>, &str, &str)| {
        let shown = Vec::from_iter(names.iter().take(NAMED).map(|name| shortened(name, LONGEST_NAME))).join(", ");
        let more = if names.len() > NAMED { format!(" and {} more", names.len() - NAMED) } else { String::new() };
        (!names.is_empty()).then(|| format!("{} without a {lack}: {shown}{more}.", counted(names.len(), noun)))
    };
    let kinds = [(&roster.rows_without_file, "row", "file"), (&roster.files_without_row, "file", "row")];
    kinds.into_iter().filter_map(sentence).collect()
}

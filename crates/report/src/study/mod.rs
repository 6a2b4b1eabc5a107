//! A study of many models.

mod figures;
mod tables;
mod words;

pub use figures::{effect_figures, pairs_figure, prediction_figure};
pub use tables::{contrast_table, fit_table, match_table, model_table, pair_table, score_table};
pub use words::{CAVEATS, METHOD, contrast_finding, extent, finding, limits, prediction_finding, unmatched};

use eulerscope_types::{
    FactorContrast, FeatureFamily, Fit, LayerEffect, ScorePrediction, StudyReport, StudyState, Trend,
};

/// A contrast in one layer.
pub type Case<'a> = (&'a FactorContrast, &'a LayerEffect);

pub(crate) fn cases(report: &StudyReport) -> impl Iterator<Item = Case<'_>> {
    let matched = report.contrasts.iter().filter(|contrast| !contrast.matches.is_empty());
    matched.flat_map(|contrast| contrast.layers.iter().map(move |layer| (contrast, layer)))
}

/// The one with the most certified pairs, and then the largest effect.
fn strongest<'a>(cases: impl Iterator<Item = Case<'a>>) -> Option<Case<'a>> {
    let strength = |(_, layer): &Case| {
        let size = layer.quotient.difference.unwrap_or_default().abs();
        (layer.count(Trend::Decreased) + layer.count(Trend::Increased), size.to_bits())
    };
    cases.max_by_key(strength)
}

/// The user's, or else the strongest.
pub fn chosen_case<'a>(report: &'a StudyReport, state: &StudyState) -> Option<Case<'a>> {
    let is_chosen = |(contrast, layer): &Case| {
        state.contrast.as_ref() == Some(&contrast.name()) && state.layer.as_ref() == Some(&layer.name)
    };
    cases(report).find(is_chosen).or_else(|| strongest(cases(report)))
}

fn best<'a>(fits: impl Iterator<Item = &'a Fit>) -> Option<&'a Fit> {
    fits.max_by(|one, other| one.r2.total_cmp(&other.r2))
}

/// The user's, or else the first.
pub fn chosen_score<'a>(report: &'a StudyReport, state: &StudyState) -> Option<&'a ScorePrediction> {
    report.predictions.iter().find(|found| Some(&found.score) == state.score.as_ref()).or(report.predictions.first())
}

/// The user's, or else the best.
pub fn chosen_fit<'a>(prediction: &'a ScorePrediction, state: &StudyState) -> Option<&'a Fit> {
    prediction.fits.iter().find(|fit| Some(fit.name()) == state.predictor).or_else(|| best(prediction.fits.iter()))
}

fn baseline(prediction: &ScorePrediction) -> Option<&Fit> {
    prediction.fits.iter().find(|fit| fit.family == FeatureFamily::Baselines)
}

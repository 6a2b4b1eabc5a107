//! How well each family of features predicts each score.

use super::table::number;
use crate::census::unit_for;
use eulerscope_core::order::spearman;
use eulerscope_core::{Cancelled, Pace, ridge};
use eulerscope_types::{ColumnRole, FeatureFamily, Fit, LEAST_PREDICTED, ScorePrediction, StudiedModel, StudyReport};
use itertools::Itertools;

pub fn add_to(report: &mut StudyReport, pace: Pace) -> Result<(), Cancelled> {
    let StudyReport { roster, features, models, predictions, notes, .. } = report;
    // For each prediction, the places of its models.
    let mut having: Vec<Vec<usize>> = Vec::new();
    for (column, (score, _)) in roster.columns.iter().enumerate().filter(|(_, one)| one.1 == ColumnRole::Score) {
        let scored = |(place, model): (usize, &StudiedModel)| Some((place, number(&model.cells[column])?));
        let (places, actual): (Vec<usize>, Vec<f64>) = models.iter().enumerate().filter_map(scored).unzip();
        if places.len() < LEAST_PREDICTED {
            notes
                .push(format!("Predicting {score} needs {LEAST_PREDICTED} models that have it, not {}.", places.len()));
        } else if actual.iter().all_equal() {
            notes.push(format!("All the models have the same {score}, so there is nothing to predict."));
        } else {
            let models = places.iter().map(|&place| models[place].name.clone()).collect();
            predictions.push(ScorePrediction { score: score.clone(), models, actual, fits: Vec::new() });
            having.push(places);
        }
    }
    let is_there = |family: &FeatureFamily| features.iter().any(|feature| feature.family == *family);
    let families = FeatureFamily::ALL.into_iter().filter(is_there);
    let added =
        families.clone().filter(|&family| family != FeatureFamily::Baselines && is_there(&FeatureFamily::Baselines));
    let sets: Vec<_> = families.map(|family| (family, false)).chain(added.map(|family| (family, true))).collect();
    // Some features are lengths in a layer's own unit, whose squares may be out of range.
    let unit = |feature: usize| unit_for(models.iter().map(|model| model.features[feature].abs()).fold(0.0, f64::max));
    let units = Vec::from_iter((0..features.len()).map(unit));
    // The scores that the same models have share most of the work.
    let work = Vec::from_iter(having.iter().unique().cartesian_product(&sets));
    for (done, &(places, &(family, with_baselines))) in work.iter().enumerate() {
        let is_used = |own: FeatureFamily| own == family || with_baselines && own == FeatureFamily::Baselines;
        let used: Vec<usize> = features.iter().positions(|feature| is_used(feature.family)).collect();
        let row =
            |&place: &usize| used.iter().map(|&feature| models[place].features[feature] / units[feature]).collect();
        let rows: Vec<Vec<f64>> = places.iter().map(row).collect();
        let scores: Vec<usize> = having.iter().positions(|others| others == places).collect();
        let targets = Vec::from_iter(scores.iter().map(|&score| predictions[score].actual.clone()));
        let found =
            ridge::leave_one_out(&rows, &targets, &|fraction| pace((done as f64 + fraction) / work.len() as f64))?;
        for ((score, actual), predicted) in scores.into_iter().zip(targets).zip(found) {
            let (r2, spearman) = (ridge::r2(&actual, &predicted), spearman(&actual, &predicted));
            predictions[score].fits.push(Fit { family, with_baselines, features: used.len(), r2, spearman, predicted });
        }
    }
    Ok(())
}

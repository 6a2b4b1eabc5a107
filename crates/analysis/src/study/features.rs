//! The features from which scores are predicted.

use super::Model;
use crate::classes::listed;
use eulerscope_types::FeatureFamily::{Baselines, Mixup, Quotient, Raw};
use eulerscope_types::{Feature, FeatureFamily, LayerReport, MixupReport, StudyReport, Test, mean, name_of};

const EXCESS_LEVEL: f64 = 0.05;

/// Of each layer.
const FEATURES: [(FeatureFamily, &str); 13] = [
    (Quotient, "mean Ê"),
    (Quotient, "largest Ê"),
    (Quotient, "pairs with p↑ ≤ 0.05"),
    (Raw, "mean mass"),
    (Raw, "largest mass"),
    (Raw, "mean first contact"),
    (Baselines, "probe accuracy"),
    (Baselines, "NC1"),
    (Baselines, "CKA"),
    (Mixup, "total mixup, degree 0"),
    (Mixup, "total mixup, degree 1"),
    (Mixup, "mean share, degree 0"),
    (Mixup, "mean share, degree 1"),
];

/// In the order of [`FEATURES`].
pub type Values = [Option<f64>; FEATURES.len()];

pub fn of_layer(report: &LayerReport, mixup: Option<&MixupReport>) -> Values {
    let each = |value: fn(&Test) -> Option<f64>| report.tests.iter().filter_map(value);
    let baselines = report.summary.as_ref().and_then(|summary| summary.baselines.as_ref());
    let barcodes = || mixup.into_iter().flat_map(|mixup| &mixup.tests);
    let excesses = each(|test| test.p_up).map(|p| f64::from(p <= EXCESS_LEVEL));
    [
        mean(each(|test| test.quotient)),
        each(|test| test.quotient).reduce(f64::max),
        excesses.reduce(|sum, one| sum + one),
        mean(each(|test| test.mass)),
        each(|test| test.mass).reduce(f64::max),
        mean(each(|test| test.first_contact)),
        baselines.and_then(|found| found.probe_accuracy),
        baselines.and_then(|found| found.nc1),
        baselines.and_then(|found| found.cka),
        mean(barcodes().flat_map(|pair| pair.total.degree0)),
        mean(barcodes().flat_map(|pair| pair.total.degree1)),
        mean(barcodes().flat_map(|pair| pair.share_mean.degree0).flatten()),
        mean(barcodes().flat_map(|pair| pair.share_mean.degree1).flatten()),
    ]
    .map(|value| value.filter(|value| value.is_finite()))
}

/// Lists in the report the features that every model has, and returns each model's values.
pub fn of(models: &[Model], with_mixup: bool, report: &mut StudyReport) -> Vec<Vec<f64>> {
    let mut columns: Vec<(Feature, Vec<Option<f64>>)> = Vec::new();
    for (place, layer) in report.layers.iter().enumerate() {
        for (which, &(family, name)) in FEATURES.iter().enumerate().filter(|(_, one)| with_mixup || one.0 != Mixup) {
            let values = models.iter().map(|model| model.layers[place].features[which]).collect();
            columns.push((Feature { family, name: name.into(), layer: Some(layer.clone()) }, values));
        }
    }
    if models.iter().all(|model| model.own_layers.len() > 1) {
        let feature = Feature { family: Quotient, name: "slope of mean Ê over depth".into(), layer: None };
        columns.push((feature, models.iter().map(slope).collect()));
    }
    for family in FeatureFamily::ALL {
        let own = || columns.iter().filter(|(feature, _)| feature.family == family);
        let lacks_some = |&(place, _): &(usize, &Model)| own().any(|(_, values)| values[place].is_none());
        let lacking = Vec::from_iter(models.iter().enumerate().filter(lacks_some).map(|(_, model)| &model.member.name));
        if !lacking.is_empty() {
            let (lost, all) = (own().filter(|(_, values)| values.contains(&None)).count(), own().count());
            let who = if lacking.len() == models.len() { "all the models".into() } else { listed(lacking.iter()) };
            let family = name_of(family);
            report.notes.push(format!(
                "Of the {all} features of the family “{family}”, {lost} are not used: they are missing in {who}."
            ));
        }
    }
    columns.retain(|(_, values)| !values.contains(&None));
    let values =
        (0..models.len()).map(|model| columns.iter().filter_map(|(_, values)| values[model]).collect()).collect();
    report.features = columns.into_iter().map(|(feature, _)| feature).collect();
    values
}

/// By least squares, with a step of 1 from each layer to the next.
fn slope(model: &Model) -> Option<f64> {
    let middle = (model.own_layers.len() - 1) as f64 / 2.0;
    let offsets = || (0..model.own_layers.len()).map(|place| place as f64 - middle);
    let along = offsets().zip(model.own_layers).map(|(offset, layer)| Some(offset * layer.features[0]?));
    Some(along.sum::<Option<f64>>()? / offsets().map(|offset| offset * offset).sum::<f64>())
}

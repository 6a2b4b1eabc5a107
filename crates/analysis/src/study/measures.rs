//! The few numbers that a study keeps of a model's saved result.

use super::features::{self, Values};
use crate::Error;
use crate::saved::Saved;
use eulerscope_types::{
    Analysis, Choice, Comparison, Depth, FOLD_SIZES, LayerInfo, LayerReport, Listing, Note, Scaling, Section,
    SeriesRequest, Settings, StudyRequest, StudyScope, Test,
};

#[derive(Clone)]
pub struct Measures {
    pub(super) settings: Settings,
    pub(super) classes: Vec<String>,
    /// Of each of those classes.
    pub(super) rows: Vec<usize>,
    pub(super) listings: Vec<Listing>,
    /// The SHA-256 of each of its files.
    pub(super) sources: Vec<String>,
    /// The choices that change values, whichever arrays they name.
    choices: Vec<Choice>,
    /// There is at least one.
    pub(super) layers: Vec<Layer>,
}

#[derive(Clone)]
pub struct Layer {
    /// Within its checkpoint.
    pub name: String,
    pub pairs: Vec<Pair>,
    pub features: Values,
}

#[derive(Clone)]
pub struct Pair {
    pub quotient: Option<f64>,
    pub scale_free: Option<f64>,
    /// S in each fold. Empty where the folds cannot be tested.
    pub folds: Vec<f64>,
}

/// Without what only turns p-values into verdicts.
pub fn measuring(settings: &Settings) -> Settings {
    let Settings { fdr, adjustment, .. } = Settings::default();
    Settings { fdr, adjustment, ..settings.clone() }
}

pub fn is_wanted(layer: &LayerInfo, scope: &StudyScope) -> bool {
    scope.layers.is_empty() || scope.layers.iter().any(|name| layer.is_called(name))
}

/// Its analysis of depth in the latest checkpoint that comes nearest to the request, and its place among the sections.
pub fn depth_of<'a>(
    analysis: &'a Analysis,
    StudyRequest { scope, settings }: &StudyRequest,
) -> Result<(&'a SeriesRequest, &'a Depth, usize), Error> {
    let all = analysis.sections.iter().enumerate().filter_map(|(place, section)| match section {
        Section::Depth { request, depth } => Some((request, depth, place)),
        _ => None,
    });
    let layers = &analysis.reading.layers;
    let nearness = |request: &SeriesRequest| {
        let own = || layers.iter().filter(|layer| request.layers.contains(&layer.name));
        let checkpoint =
            own().next_back().map(|last| layers.iter().position(|layer| layer.checkpoint == last.checkpoint));
        let is_alike = [
            request.settings.shuffle_labels == settings.shuffle_labels,
            measuring(&request.settings) == measuring(settings),
            request.classes == scope.classes,
        ];
        (checkpoint, is_alike, own().filter(|layer| is_wanted(layer, scope)).count())
    };
    all.max_by_key(|(request, ..)| nearness(request)).ok_or(Error::Refused(
        "A saved result needs an analysis of depth, which holds the folds and the baselines.".into(),
    ))
}

impl Measures {
    pub fn of(Saved { analysis, .. }: &Saved, request: &StudyRequest) -> Result<Self, Error> {
        let ((series, depth, _), scope) = (depth_of(analysis, request)?, &request.scope);
        if request.settings.shuffle_labels && !series.settings.shuffle_labels {
            return Err(Error::Refused("The control needs the dumps: a saved result has the true labels.".into()));
        }
        let is_alike = |section: &&Section| {
            section.task().is_some_and(|task| task.terms() == Some((&series.classes, &series.settings)))
        };
        let (mut steps, mut mixups): (Vec<&Comparison>, _) = (depth.steps.iter().collect(), Vec::new());
        for section in analysis.sections.iter().filter(is_alike) {
            match section {
                Section::Compare { comparisons, .. } => steps.extend(comparisons),
                Section::Mixup { report, .. } if scope.mixup => mixups.push(report),
                _ => {}
            }
        }
        let mut layers = Vec::new();
        for report in &depth.layers {
            let info = analysis.reading.layers.iter().find(|layer| layer.name == report.name);
            let Some(name) = info.filter(|layer| is_wanted(layer, scope)).map(LayerInfo::short_name) else { continue };
            if let Some(error) = &report.error {
                return Err(Error::Refused(format!("{name}: {error}")));
            }
            if report.notes.contains(&Note::ConstantLayer) {
                return Err(Error::Refused(format!(
                    "The layer {name} is constant. Choosing other layers leaves it out."
                )));
            }
            let features = features::of_layer(report, mixups.iter().copied().find(|mixup| mixup.name == report.name));
            layers.push(Layer { name: name.into(), pairs: pairs(report, &steps), features });
        }
        if layers.is_empty() {
            return Err(Error::Refused("The saved result has no such layer.".into()));
        }
        let classes = depth.layers[0].classes.clone();
        let rows = analysis
            .reading
            .classes
            .iter()
            .filter(|class| classes.contains(&class.name))
            .map(|class| class.rows)
            .collect();
        let mut choices: Vec<Choice> = analysis.choices.iter().filter_map(changing_values).collect();
        choices.dedup();
        let sources = analysis.sources.iter().map(|source| source.sha256.clone()).collect();
        let listings = analysis.listings.clone();
        Ok(Self { settings: measuring(&series.settings), classes, rows, listings, sources, choices, layers })
    }

    /// A model that cannot be measured is left out of a study. Only a cancellation stays an error.
    pub fn or_cause(outcome: Result<Self, Error>) -> Result<Result<Self, String>, Error> {
        match outcome {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            outcome => Ok(outcome.map_err(|cause| cause.to_string())),
        }
    }

    pub(super) fn differs_from(&self, other: &Self) -> Option<String> {
        let differences = [
            (self.classes != other.classes, "The other models have other classes."),
            (self.rows != other.rows, "The other models are of other examples: their classes have other sizes."),
            (self.choices != other.choices, "The other models were scaled or reduced in another way."),
        ];
        let cause = differences.into_iter().find_map(|(differs, cause)| differs.then(|| cause.into()));
        cause.or_else(|| (self.settings != other.settings).then(|| other_settings(&self.settings, &other.settings)))
    }
}

fn other_settings(own: &Settings, usual: &Settings) -> String {
    let [own, usual] = [own, usual].map(|settings| serde_json::json!(settings));
    let differing = usual.as_object().into_iter().flatten().filter(|(name, value)| own[name] != **value);
    let values = Vec::from_iter(differing.map(|(name, value)| format!("{name} {value}, not {}", own[name])));
    format!("The other models were measured at other settings: {}.", values.join("; "))
}

fn changing_values(choice: &Choice) -> Option<Choice> {
    match *choice {
        Choice::Reduction { reduction, .. } => Some(Choice::Reduction { array: None, reduction }),
        Choice::Scaling { scaling, .. } if scaling != Scaling::None => Some(Choice::Scaling { array: None, scaling }),
        _ => None,
    }
}

fn pairs(report: &LayerReport, steps: &[&Comparison]) -> Vec<Pair> {
    let step = steps.iter().find(|step| step.error.is_none() && [&step.before, &step.after].contains(&&report.name));
    let folds = |place: usize| {
        let change = step?.tests.get(place).filter(|change| change.fold_size >= *FOLD_SIZES.start())?;
        Some(if step?.before == report.name { &change.scale_free.before } else { &change.scale_free.after }.clone())
    };
    let pair = |(place, test): (usize, &Test)| Pair {
        quotient: test.quotient,
        scale_free: test.scale_free_mass,
        folds: folds(place).unwrap_or_default(),
    };
    report.tests.iter().enumerate().map(pair).collect()
}

//! A study of many models: its table, the contrasts between levels of a factor, and the prediction of scores.

use crate::range::within;
use crate::{MAX_CLASSES, Paired, Settings, Trend};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};

pub const MAX_MODELS: usize = 1_000;
/// Of the table of models.
pub const MAX_COLUMNS: usize = 1_000;
/// Of one factor.
pub const MAX_LEVELS: usize = 20;
const MAX_LAYERS: usize = 1_000;
/// A contrast with more sign patterns than this draws so many at random.
pub const SIGN_FLIPS: usize = 19_999;
/// Fewer models predict no score.
pub const LEAST_PREDICTED: usize = 6;

/// What a column of the table of models holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    File,
    Factor,
    Seed,
    Score,
    Ignored,
}

/// The choices of the Models view. Links hold it. A pick that the study does not have counts as none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(default)]
pub struct StudyState {
    pub scope: StudyScope,
    /// These four single out a contrast, by its name, a layer, a score and what predicts it.
    pub contrast: Option<String>,
    pub layer: Option<String>,
    pub score: Option<String>,
    pub predictor: Option<String>,
}

/// What is measured, and how the table is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(default)]
pub struct StudyScope {
    /// Roles that the user gave. Of two for one column, the later holds.
    pub columns: Vec<(String, ColumnRole)>,
    /// By their names within a checkpoint. By default, all.
    pub layers: Vec<String>,
    pub classes: Option<Vec<String>>,
    pub mixup: bool,
}

impl Default for StudyScope {
    fn default() -> Self {
        Self { columns: Vec::new(), layers: Vec::new(), classes: None, mixup: true }
    }
}

impl StudyScope {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        let Self { columns, layers, classes, .. } = self;
        within("number of columns with a role", columns.len(), 0..=MAX_COLUMNS)?;
        within("number of layers", layers.len(), 0..=MAX_LAYERS)?;
        classes.iter().try_for_each(|classes| within("number of classes", classes.len(), 2..=MAX_CLASSES))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Readable, Writable)]
pub struct StudyRequest {
    pub scope: StudyScope,
    pub settings: Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub enum StudyTask {
    /// Reads only the table, so the study that answers it has just its roster.
    List(Vec<(String, ColumnRole)>),
    Run(StudyRequest),
}

/// The table of models, beside the files that came with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Readable, Writable)]
pub struct Roster {
    /// The name of its file.
    pub table: Option<String>,
    pub columns: Vec<(String, ColumnRole)>,
    /// Those that have a row and a file, as the table names them.
    pub models: Vec<String>,
    pub rows_without_file: Vec<String>,
    pub files_without_row: Vec<String>,
}

/// Serialized, this is the JSON of `eulerscope study`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Readable, Writable)]
pub struct StudyReport {
    pub roster: Roster,
    /// Those at which the models were measured. Saved results bring their own.
    pub settings: Settings,
    pub classes: Vec<String>,
    /// Those that all the models have.
    pub layers: Vec<String>,
    pub features: Vec<Feature>,
    pub models: Vec<StudiedModel>,
    pub contrasts: Vec<FactorContrast>,
    pub predictions: Vec<ScorePrediction>,
    /// Among them, each model that was left out, and why.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum FeatureFamily {
    Baselines,
    Quotient,
    Raw,
    Mixup,
}

impl FeatureFamily {
    pub const ALL: [Self; 4] = [Self::Baselines, Self::Quotient, Self::Raw, Self::Mixup];
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Feature {
    pub family: FeatureFamily,
    pub name: String,
    /// None for the slope over depth.
    pub layer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct StudiedModel {
    pub name: String,
    /// One for each of the roster's columns.
    pub cells: Vec<String>,
    /// One for each of the study's features.
    pub features: Vec<f64>,
}

/// One level of a factor against its first, over the models that agree in all else.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct FactorContrast {
    pub factor: String,
    pub levels: [String; 2],
    /// The model at each level.
    pub matches: Vec<[String; 2]>,
    /// The least p that so few matches allow, and how many pairs must have it for any to pass. None if no number can.
    pub least_p: f64,
    pub least_together: Option<usize>,
    pub layers: Vec<LayerEffect>,
    /// Their p-values are not adjusted.
    pub scores: Vec<(String, Effect)>,
}

impl FactorContrast {
    pub fn name(&self) -> String {
        format!("{}: {} → {}", self.factor, self.levels[0], self.levels[1])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct LayerEffect {
    pub name: String,
    /// Of the mean Ê over the pairs, and of the mean S. Their p-values are not adjusted.
    pub quotient: Effect,
    pub scale_free: Effect,
    pub pairs: Vec<PairEffect>,
    pub matches: Vec<MatchChange>,
}

impl LayerEffect {
    pub fn count(&self, trend: Trend) -> usize {
        self.pairs.iter().filter(|pair| pair.quotient.verdict == trend).count()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct PairEffect {
    pub classes: Vec<String>,
    pub quotient: Effect,
    /// The mean difference in S.
    pub scale_free: Option<f64>,
}

/// What changed within one match, as means over the pairs.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct MatchChange {
    pub quotient: Option<f64>,
    pub scale_free: Option<f64>,
    /// The pairs that have a paired test of S on the two models' folds, and those that it certifies.
    pub mass_tested: usize,
    pub mass_decreased: usize,
    pub mass_increased: usize,
}

/// A mean difference over matches, with its 95% t-interval and its sign-flip test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Readable, Writable)]
pub struct Effect {
    pub difference: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub p: Option<f64>,
    pub p_adjusted: Option<f64>,
    pub verdict: Trend,
}

impl From<Paired> for Effect {
    fn from(Paired { before, after, difference, interval, p, p_adjusted, verdict }: Paired) -> Self {
        // One match has a difference, though no test.
        let difference = difference.or_else(|| Some(after.first()? - before.first()?));
        Self { difference, interval, p, p_adjusted, verdict }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct ScorePrediction {
    pub score: String,
    /// The models that have it, and their values.
    pub models: Vec<String>,
    pub actual: Vec<f64>,
    pub fits: Vec<Fit>,
}

/// Ridge regression on one family, with each model predicted from the others.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Fit {
    pub family: FeatureFamily,
    pub with_baselines: bool,
    pub features: usize,
    pub r2: f64,
    pub spearman: Option<f64>,
    pub predicted: Vec<f64>,
}

impl Fit {
    pub fn name(&self) -> String {
        format!("{}{}", if self.with_baselines { "baselines + " } else { "" }, crate::name_of(self.family))
    }
}

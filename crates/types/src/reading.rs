//! How a set of files was read, and the choices with which a user can change that.

use crate::SavedInfo;
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};
use std::cmp::Reverse;

/// What the files were taken to hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Reading {
    pub files: Vec<FileInfo>,
    pub arrays: Vec<ArrayInfo>,
    /// In the order of analysis: by checkpoint, then by depth.
    pub layers: Vec<LayerInfo>,
    /// Examples in each layer.
    pub rows: usize,
    /// In natural order. Empty until there are labels.
    pub classes: Vec<ClassInfo>,
    /// Nothing is analysed while a question is open.
    pub questions: Vec<Question>,
    /// Ways to label the rows without a labels file, when there are no labels.
    pub label_offers: Vec<Answer>,
    pub notes: Vec<String>,
    /// Set when the files are a saved result.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub saved: Option<Box<SavedInfo>>,
}

impl Reading {
    /// The full names of these layers, or of all if none is named. A name within the checkpoints stands for that
    /// layer in each of them. Unknown names are kept.
    pub fn layers_named(&self, names: &[String]) -> Vec<String> {
        let those = |wanted: &dyn Fn(&LayerInfo) -> bool| -> Vec<String> {
            self.layers.iter().filter(|layer| wanted(layer)).map(|layer| layer.name.clone()).collect()
        };
        let meant = |name: &String| match those(&|layer| layer.is_called(name)) {
            found if found.is_empty() => vec![name.clone()],
            found => found,
        };
        if names.is_empty() { those(&|_| true) } else { names.iter().flat_map(meant).collect() }
    }

    pub fn last_checkpoint(&self) -> Option<&String> {
        self.layers.iter().rev().find_map(|layer| layer.checkpoint.as_ref())
    }

    /// From each layer to its namesake in the next checkpoint that has one, layer by layer.
    pub fn training_steps(&self) -> Vec<[String; 2]> {
        let mut layers: Vec<_> = self.layers.iter().collect();
        layers
            .sort_by_cached_key(|layer| self.layers.iter().position(|first| first.short_name() == layer.short_name()));
        let steps = layers.windows(2).filter(|step| step[0].short_name() == step[1].short_name());
        steps.map(|step| [step[0].name.clone(), step[1].name.clone()]).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct FileInfo {
    pub name: String,
    pub format: String,
    pub bytes: u64,
}

/// A stored array, or a column or group of columns of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct ArrayInfo {
    /// Unique among the arrays; choices refer to it.
    pub name: String,
    pub file: String,
    pub shape: Vec<u64>,
    pub element: String,
    pub role: Role,
    /// The roles that its shape and type allow, the present one included.
    pub possible_roles: Vec<Role>,
    /// Set for a layer with more than two axes.
    pub layout: Option<Layout>,
    pub possible_layouts: Vec<Layout>,
    /// Set for a layer with token or spatial axes.
    pub reduction: Option<Reduction>,
    pub scaling: Scaling,
    /// A few plain words on how it was read, such as "averaged over 7 × 7 positions".
    pub explanation: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct LayerInfo {
    /// Unique among the layers; it includes the checkpoint, where there is one.
    pub name: String,
    pub checkpoint: Option<String>,
    /// The name of the array that it comes from.
    pub array: String,
    pub features: usize,
}

impl LayerInfo {
    /// How a view names and picks its checkpoint.
    pub fn checkpoint_name(&self) -> &str {
        self.checkpoint.as_deref().unwrap_or("no checkpoint")
    }

    /// Its name within its checkpoint.
    pub fn short_name(&self) -> &str {
        let within = |checkpoint: &String| self.name.strip_prefix(checkpoint)?.strip_prefix('/');
        self.checkpoint.as_ref().and_then(within).unwrap_or(&self.name)
    }

    /// In full, or within its checkpoint.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.short_name() == name
    }

    /// A layer outside the checkpoints belongs to each.
    pub fn belongs_to(&self, checkpoint: Option<&String>) -> bool {
        self.checkpoint.is_none() || self.checkpoint.as_ref() == checkpoint
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
pub struct ClassInfo {
    pub name: String,
    pub rows: usize,
}

/// The places of the `count` largest among some classes, ascending. Of equal ones, the earlier are taken.
pub fn largest_classes(classes: &[ClassInfo], among: impl Fn(&String) -> bool, count: usize) -> Vec<usize> {
    let mut places = Vec::from_iter((0..classes.len()).filter(|&place| among(&classes[place].name)));
    places.sort_by_key(|&place| Reverse(classes[place].rows));
    places.truncate(count);
    places.sort();
    places
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Question {
    pub text: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
pub struct Answer {
    pub text: String,
    pub choice: Choice,
}

/// One decision by the user about how to read the files. Of two that conflict, the later holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Take the labels from the file of this name.
    LabelsFile(String),
    ClassPerFile,
    /// Look for no labels.
    NoLabels,
    /// Leave out, with a note, labels that cannot be used. The controller needs none.
    OptionalLabels,
    /// This many classes, in equal blocks of consecutive rows.
    ClassBlocks(usize),
    Role {
        array: String,
        role: Role,
    },
    /// In this and the next two, no array means every array to which it applies.
    Layout {
        array: Option<String>,
        layout: Layout,
    },
    Reduction {
        array: Option<String>,
        reduction: Reduction,
    },
    Scaling {
        array: Option<String>,
        scaling: Scaling,
    },
    /// These layers come first, in this order.
    Order(Vec<String>),
    /// Whether to leave out, from every layer, the rows that hold NaN or infinity in any.
    SkipBadRows(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Layer,
    Labels,
    Predictions,
    ClassNames,
    Confusion,
    Mask,
    Ids,
    Ignored,
}

/// What the axes of an array mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// (examples, tokens, features)
    Tokens,
    /// (examples, channels, positions…)
    ChannelsFirst,
    /// (examples, positions…, channels)
    ChannelsLast,
    /// (examples, height, width), every pixel a feature
    Image,
    /// (layers, examples, …)
    Stack,
}

/// How token and spatial axes become one point per example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Reduction {
    Mean,
    First,
    Last,
    MeanWithoutFirst,
    Flatten,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Scaling {
    #[default]
    None,
    /// Each feature to mean 0 and deviation 1, over the layer's rows.
    Zscore,
    /// Each row to length 1.
    Unit,
}

/// The last part of the path of a file or an array.
pub fn base_name(name: &str) -> &str {
    name.rsplit_once('/').map_or(name, |(_, base)| base)
}

//! The errors and notes of an analysis in several parts, each said once.

use crate::step::Step;
use eulerscope_types::{LayerReport, Note};

const PARTS_NAMED: usize = 3;

/// A layer or a step of a longer analysis.
pub struct Part<'a> {
    pub name: String,
    pub layer: Option<&'a str>,
    pub error: Option<&'a String>,
    pub notes: &'a [Note],
}

pub enum Remark<'a> {
    Error(String),
    /// `prefix` names the parts that have the note, unless all do. `layer` is that of the first.
    Note {
        prefix: String,
        layer: Option<&'a str>,
        note: &'a Note,
    },
}

impl<'a> From<&'a LayerReport> for Part<'a> {
    fn from(LayerReport { name, error, notes, .. }: &'a LayerReport) -> Self {
        Self { name: name.clone(), layer: Some(name), error: error.as_ref(), notes }
    }
}

impl<'a> From<&'a Step> for Part<'a> {
    fn from(step: &'a Step) -> Self {
        Self { name: step.name(), layer: None, error: step.comparison.error.as_ref(), notes: &step.comparison.notes }
    }
}

/// These notes belong beside a step's numbers. The others are about its layers.
pub fn is_about_folds(note: &Note) -> bool {
    matches!(note, Note::TooFewFolds { .. } | Note::SmallFolds { .. })
}

/// Without the notes about folds.
pub fn remarks<'a>(parts: &[Part<'a>]) -> Vec<Remark<'a>> {
    let prefix = |has: &dyn Fn(&Part) -> bool| {
        let names: Vec<&str> = parts.iter().filter(|part| has(part)).map(|part| part.name.as_str()).collect();
        match names.len() {
            count if count == parts.len() => String::new(),
            count if count > PARTS_NAMED => format!("{} and {} more. ", names[0], count - 1),
            _ => format!("{}. ", names.join(", ")),
        }
    };
    let mut remarks = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        let earlier = &parts[..place];
        if let Some(error) = part.error.filter(|_| earlier.iter().all(|other| other.error != part.error)) {
            let names_its_layer = error.contains(part.layer.unwrap_or(&part.name));
            let prefix = if names_its_layer { String::new() } else { prefix(&|other| other.error == part.error) };
            remarks.push(Remark::Error(prefix + error));
        }
        let is_new = |note: &&Note| !is_about_folds(note) && earlier.iter().all(|other| !other.notes.contains(note));
        for note in part.notes.iter().filter(is_new) {
            remarks.push(Remark::Note { prefix: prefix(&|other| other.notes.contains(note)), layer: part.layer, note });
        }
    }
    remarks
}

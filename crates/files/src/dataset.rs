//! A set of files, understood as layers of labelled rows.

use crate::error::Error;
use crate::formats::capture::Captured;
use crate::meaning;
use crate::progress::{Pace, Progress};
use crate::reduce::{Part, in_parts};
use crate::source::Input;
use eulerscope_types::{Choice, Reading, Scaling};
use std::sync::Arc;

pub struct Dataset {
    pub(crate) reading: Reading,
    pub(crate) layers: Vec<Layer>,
    pub(crate) labels: Option<Vec<u32>>,
    pub(crate) confusion: Option<Vec<f64>>,
    pub(crate) ids: Option<Vec<String>>,
    /// For each file.
    pub(crate) accuracies: Vec<Option<f64>>,
}

pub(crate) struct Layer {
    /// One after the other. There are several when each file is a class.
    pub parts: Vec<Part>,
    pub scaling: Scaling,
    pub captured: Option<Arc<Captured>>,
}

impl Dataset {
    pub fn open(inputs: &[Input], choices: &[Choice], pace: Pace) -> Result<Self, Error> {
        meaning::understand(inputs, choices, &mut Progress::new(pace))
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// For each row, an index into the reading's classes.
    pub fn labels(&self) -> Option<&[u32]> {
        self.labels.as_deref()
    }

    /// Row-major in the order of the classes, with a row for each true class.
    pub fn confusion(&self) -> Option<&[f64]> {
        self.confusion.as_deref()
    }

    pub fn ids(&self) -> Option<&[String]> {
        self.ids.as_deref()
    }

    /// Set for a layer of a captured file.
    pub fn captured(&self, layer: usize) -> Option<&Captured> {
        self.layers[layer].captured.as_deref()
    }

    /// Of the model that this layer was captured from, by its predictions.
    pub fn accuracy(&self, layer: usize) -> Option<f64> {
        let name = &self.layers.get(layer)?.parts[0].file;
        self.accuracies[self.reading.files.iter().position(|file| file.name == *name)?]
    }

    /// The scaling that was chosen. [`Self::read_rows`] does not apply it.
    pub fn scaling(&self, layer: usize) -> Scaling {
        self.layers[layer].scaling
    }

    /// Calls `visit(row, features)` for each row in turn, with token and spatial axes reduced.
    ///
    /// # Panics
    /// If there is no such layer, or if the rows do not ascend strictly within the data set.
    pub fn read_rows(
        &self,
        layer: usize,
        rows: &[usize],
        pace: Pace,
        visit: &mut dyn FnMut(usize, &[f64]),
    ) -> Result<(), Error> {
        assert!(rows.is_sorted_by(|one, next| one < next), "the rows must ascend");
        assert!(rows.last().is_none_or(|&last| last < self.reading.rows), "the rows must exist");
        in_parts(&self.layers[layer].parts, rows, pace, |part, first, rows, progress| {
            part.read(rows, progress, &mut |row, features| visit(first + row, features))
        })
    }
}

//! The pairs from checkpoint to checkpoint, in each layer.

use crate::figure::{Figure, Glyph};
use crate::lines::{self, Line};
use crate::palette::layer_ink;
use crate::series::Series;
use crate::step::{Step, sides};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Comparison, LayerInfo};
use std::sync::Arc;

/// As much of a training run as has been compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Training {
    checkpoints: Vec<String>,
    /// By their names within a checkpoint.
    pub layers: Vec<(String, Series)>,
}

/// In their order, for layers in theirs.
pub fn checkpoints(layers: &[LayerInfo]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in layers.iter().map(LayerInfo::checkpoint_name) {
        if names.iter().all(|known| known != name) {
            names.push(name.into());
        }
    }
    names
}

impl Training {
    /// `comparisons` come layer by layer.
    pub fn new(layers: &[LayerInfo], comparisons: &[Arc<Comparison>]) -> Self {
        let checkpoints = checkpoints(layers);
        let station = |name: &String| {
            let layer = layers.iter().find(|layer| layer.name == *name)?;
            checkpoints.iter().position(|checkpoint| checkpoint == layer.checkpoint_name())
        };
        let of_layer = |comparisons: &[Arc<Comparison>]| {
            let mut series =
                Series::new("checkpoint", format!("Each pair in {}", comparisons[0].name), checkpoints.clone());
            for comparison in comparisons {
                let (Some(before), Some(after)) = (station(&comparison.before), station(&comparison.after)) else {
                    continue;
                };
                let [from, to] = [before, after].map(|station| checkpoints[station].clone());
                let step = Step { layer: Some(comparison.name.clone()), from, to, comparison: comparison.clone() };
                for (side, station) in [before, after].into_iter().enumerate() {
                    series.record(station, comparison.tests.iter().map(|test| (&test.classes[..], sides(test)[side])));
                    series.means[station] = step.means()[side].or(series.means[station]);
                }
                series.steps.push(step);
            }
            (comparisons[0].name.clone(), series)
        };
        let layers = comparisons.chunk_by(|one, other| one.name == other.name).map(of_layer).collect();
        Self { checkpoints, layers }
    }

    /// The `chosen` layer, or else the last.
    pub fn layer_or_last(&self, chosen: Option<&str>) -> Option<&(String, Series)> {
        self.layers.iter().find(|(name, _)| Some(name.as_str()) == chosen).or(self.layers.last())
    }

    pub fn steps(&self) -> Vec<Step> {
        self.layers.iter().flat_map(|(_, series)| series.steps.clone()).collect()
    }

    pub fn finding(&self, chosen: Option<&str>) -> String {
        let Some((layer, series)) = self.layer_or_last(chosen) else { return "No layer could be compared.".into() };
        let course = series.course().unwrap_or("pairs could not be tested.".into());
        format!("In {layer}, the {course}")
    }

    /// Each layer's mean quotient.
    pub fn figure(&self) -> Option<Figure> {
        let last = self.layers.len().checked_sub(1)?;
        let line = |(place, (name, series)): (usize, &(String, Series))| {
            let glyph = [Glyph::Dot, Glyph::Ring, Glyph::Cross][(last - place) % 3];
            let (ink, is_named) = layer_ink(place, last);
            let line = Line::new(name, ink, glyph, series.means.clone());
            if is_named { line } else { Line { legend: String::new(), glyph: None, ..line } }
        };
        let lines: Vec<Line> = self.layers.iter().enumerate().map(line).collect();
        lines::figure(self.layers[0].1.x_axis(), "mean Ê", &lines)
    }

    pub fn table(&self) -> Table {
        let row =
            |(name, series): &(String, Series)| Row::named(name, series.means.iter().copied().map(Cell::quotient));
        let key = "The mean over the pairs and their folds. 0 is no overlap, and 1 as much as random labels give.";
        Table::new("epochs", &[&["Layer".into()], &self.checkpoints[..]].concat(), self.layers.iter().map(row), key)
            .titled("Ê by checkpoint and layer")
    }
}

//! The pairs from layer to layer.

use crate::figure::{Figure, Glyph};
use crate::lines::{self, Line};
use crate::notes::Part;
use crate::palette::Ink;
use crate::sentences::{CONCENTRATED_WINDOW, set_name};
use crate::series::Series;
use crate::step::Step;
use crate::table::{Cell, Row, Table};
use crate::titled::Titled;
use eulerscope_types::{Comparison, LayerInfo, LayerReport, Summary};
use std::sync::Arc;

/// As much of an analysis of depth as has finished.
#[derive(Clone, Debug, PartialEq)]
pub struct Depth {
    pub series: Series,
    /// In the order of the stations.
    pub reports: Vec<Arc<LayerReport>>,
}

impl Depth {
    /// `reports` and `comparisons` are those of the first of `layers`, in order.
    pub fn new(layers: &[LayerInfo], reports: &[Arc<LayerReport>], comparisons: &[Arc<Comparison>]) -> Self {
        let mut series = Series::new(
            "layer",
            "Each pair by layer".into(),
            layers.iter().map(|layer| layer.short_name().into()).collect(),
        );
        for (station, report) in (0..layers.len()).zip(reports) {
            series.record(station, report.tests.iter().map(|test| (&test.classes[..], test.quotient)));
            series.means[station] = report.summary.as_ref().and_then(|summary| summary.quotient);
        }
        let step = |(sides, comparison): (&[String], &Arc<Comparison>)| Step {
            from: sides[0].clone(),
            to: sides[1].clone(),
            ..comparison.clone().into()
        };
        series.steps = series.stations.windows(2).zip(comparisons).map(step).collect();
        Self { series, reports: reports.into() }
    }

    pub fn finding(&self) -> String {
        self.series.course().map_or("No pair could be tested in any layer.".into(), |course| format!("The {course}"))
    }

    /// Its layers, and the steps that failed for a cause of their own.
    pub fn parts(&self) -> [Vec<Part<'_>>; 2] {
        let layers: Vec<Part> = self.reports.iter().map(|report| Part::from(&**report)).collect();
        let is_new = |step: &Part| step.error.is_some() && layers.iter().all(|layer| layer.error != step.error);
        let failed_steps = self.series.steps.iter().map(Part::from).filter(is_new).collect();
        [layers, failed_steps]
    }

    /// The means of the statistics that share the quotient's range.
    pub fn cheap_figure(&self) -> Option<Figure> {
        let lines = [
            self.line("Ê", Ink::Accent, Glyph::Dot, |summary| summary.quotient),
            self.line("neighbour rate", Ink::Other, Glyph::Ring, |summary| summary.neighbour_rate),
            self.line("probe error", Ink::Third, Glyph::Cross, |summary| summary.probe_error),
        ];
        lines::figure(self.series.x_axis(), "mean over the pairs", &lines)
    }

    /// The two baselines that lie between 0 and 1.
    pub fn baselines_figure(&self) -> Option<Titled> {
        let lines = [
            self.line("probe accuracy", Ink::Accent, Glyph::Dot, |summary| summary.baselines.as_ref()?.probe_accuracy),
            self.line("CKA to the last layer", Ink::Other, Glyph::Ring, |summary| summary.baselines.as_ref()?.cka),
        ];
        let caption = "Both take all the classes at once, before the projection. Neither carries a certificate.";
        Some(Titled::new("The baselines by layer", caption, lines::figure(self.series.x_axis(), "baseline", &lines)?))
    }

    fn line(&self, name: &str, ink: Ink, glyph: Glyph, value: fn(&Summary) -> Option<f64>) -> Line {
        let reports = self.reports.iter().take(self.series.stations.len());
        Line::new(name, ink, glyph, reports.map(|report| value(report.summary.as_ref()?)).collect())
    }

    fn summaries(&self) -> impl Iterator<Item = (&String, &LayerReport, &Summary)> {
        let named = self.series.stations.iter().zip(&self.reports);
        named.filter_map(|(station, report)| Some((station, &**report, report.summary.as_ref()?)))
    }

    fn rows(&self, cells: fn(&Summary, usize) -> Vec<Cell>) -> impl Iterator<Item = Row> {
        self.summaries().map(move |(station, report, summary)| {
            Row::new(std::slice::from_ref(&report.name), Cell::text(station), cells(summary, report.tests.len()))
        })
    }

    pub fn separation_table(&self) -> Table {
        let headings = [
            "Layer",
            "Mean Ê",
            "Separated",
            "Neighbour rate",
            "Probe error",
            "Fisher ratio",
            "Mean-distance ratio",
            "Energy distance",
        ];
        let rows = self.rows(|summary, pairs| {
            vec![
                Cell::quotient(summary.quotient),
                Cell::out_of(summary.separated, pairs),
                Cell::percent(summary.neighbour_rate),
                Cell::percent(summary.probe_error),
                Cell::significant(summary.fisher_ratio),
                Cell::significant(summary.mean_distance_ratio),
                Cell::fixed(summary.energy_distance, 3),
            ]
        });
        let key = "Means over the pairs. “Separated” counts those certified to overlap less than random labels, which \
                   does not mean disjoint. As classes part, Ê, the neighbour rate and the probe's error fall, and the \
                   last three rise. Averaging over positions or tokens hides their arrangement, so such a layer can \
                   look more mixed than it is.";
        Table::new("separation", &headings, rows, key).titled("Separation in each layer")
    }

    /// None for a saved result that has no baselines.
    pub fn baselines_table(&self) -> Option<Table> {
        self.summaries().find(|(.., summary)| summary.baselines.is_some())?;
        let rows = self.rows(|summary, _| {
            let found = summary.baselines.clone().unwrap_or_default();
            let (accuracy, nc1) = (Cell::percent(found.probe_accuracy), Cell::significant(found.nc1));
            vec![accuracy, nc1, Cell::fixed(found.cka, 3), Cell::count(found.rows)]
        });
        let key = "On the sampled rows of all the classes, before the projection. The probe is a logistic regression, \
                   scored on rows that it was not fitted on. NC1 is the spread within the classes over that between \
                   them, and falls to 0 as they collapse. CKA is 1 for a layer that is the last one turned or rescaled.";
        let headings = ["Layer", "Probe accuracy", "NC1", "CKA to the last layer", "Rows"];
        Some(Table::new("baselines", &headings, rows, key).titled("Baselines: the usual measures"))
    }

    pub fn reach_table(&self) -> Table {
        let headings = ["Layer", "Effective rank", "Scale window", "Ambient first contact", "At p ≤ 0.05", "Tightness"];
        let rows = self.rows(|summary, pairs| {
            vec![
                Cell::fixed(summary.effective_rank, 1),
                Cell::fixed(summary.scale_window, 3),
                Cell::significant(summary.ambient_first_contact),
                Cell::out_of(summary.ambient_apart, pairs),
                Cell::fixed(summary.tightness, 3),
            ]
        });
        let key = "On the rows before the projection; medians over the pairs. The effective rank is about how many \
                   axes hold the variance. A scale window above 0.10 is healthy; below 0.02, distances have \
                   concentrated. The ambient first contact is half the least distance between two classes, with the \
                   pairs for which it beats random labels, unadjusted. Tightness is the share of it that the \
                   projection keeps.";
        Table::new("reach", &headings, rows, key).titled("Reach: how much the method can see")
    }

    /// Names the layers in which the method sees little.
    pub fn reach_warning(&self) -> Option<String> {
        let is_narrow = |summary: &Summary| summary.scale_window.is_some_and(|window| window < CONCENTRATED_WINDOW);
        let narrow: Vec<String> =
            self.summaries().filter(|(.., summary)| is_narrow(summary)).map(|(name, ..)| name.clone()).collect();
        (!narrow.is_empty())
            .then(|| format!("Distances have concentrated in {}, so certificates say little there.", set_name(&narrow)))
    }
}

//! Every pair of classes in one layer.

use super::{Data, Draw, fault, ranking};
use crate::classes::{self, Limits};
use crate::job::Job;
use crate::layer::Drawn;
use crate::runner::{Runner, Tests};
use crate::{Error, Watch};
use eulerscope_core::family;
use eulerscope_types::{Event, LayerReport, LayerRequest, Settings, Test};
use itertools::Itertools;

/// One job for each set of `size` classes.
pub fn sets_of<'a>(size: usize, drawn: &'a [Drawn], settings: &Settings) -> Vec<Job<'a>> {
    drawn.iter().combinations(size).map(|members| Job::of(members, settings)).collect()
}

impl dyn Data + '_ {
    pub fn pairs(&mut self, request: &LayerRequest, watch: &dyn Watch) -> Result<LayerReport, Error> {
        let (classes, confusion) = (self.reading().classes.len(), self.confusion());
        let confusion = confusion.map(<[f64]>::to_vec);
        let with_confusions = |job: &Job, test: Test| {
            let (a, b) = (job.members[0].place, job.members[1].place);
            Test { confusions: confusion.as_ref().map(|c| c[a * classes + b] + c[b * classes + a]), ..test }
        };
        let mut report = self.test_family(request, classes::FOR_PAIRS, watch, |drawn, runner, finished| {
            runner.tests(&sets_of(2, drawn, runner.settings), finished, with_confusions, watch)
        })?;
        report.rankings = ranking::rankings(&report.tests);
        Ok(report)
    }

    /// Draws the classes of a layer, has `test` them, and gives the tests their verdicts.
    pub(super) fn test_family(
        &mut self,
        request: &LayerRequest,
        limits: Limits,
        watch: &dyn Watch,
        test: impl Fn(&[Drawn], Runner, &mut Tests) -> Result<Vec<Test>, Error>,
    ) -> Result<LayerReport, Error> {
        let (index, settings) = (self.layer(&request.layer)?, &request.settings);
        let chosen = self.choose(request.classes.as_deref(), limits, settings)?;
        watch.emit(Event::Planned(chosen.names.clone()));
        let mut report = LayerReport {
            name: request.layer.clone(),
            classes: chosen.names,
            notes: chosen.notes,
            ..Default::default()
        };
        let draw = Draw { layer: index, places: &chosen.places, settings, for_folds: false };
        report.error = fault(self.draw(draw, &mut report.notes, watch, &mut |drawn, runner, run| {
            report.tests = test(drawn, runner, &mut run.tests)?;
            Ok(())
        }))?;
        report.notes.extend(family::judge(&mut report.tests, settings));
        Ok(report)
    }
}

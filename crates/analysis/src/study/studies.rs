//! The page's studies.

use super::{Measures, Member, ModelTable, Recipe, Sweep, measures};
use crate::watch::Parts;
use crate::{Error, Input, Watch};
use eulerscope_types::{FileKey, StudyReport, StudyRequest, StudyScope, StudyTask};

/// The cost of comparing the models, beside that of measuring one.
const COMPARING: f64 = 0.1;

/// It keeps the measures of the last request, so that a cancelled study, or one of more models, goes on from them.
#[derive(Default)]
pub struct Studies {
    request: StudyRequest,
    /// By the ids of the model's files.
    measured: Vec<(Vec<u32>, Result<Measures, String>)>,
}

impl Studies {
    /// There is a key for each input.
    pub fn answer(
        &mut self,
        task: &StudyTask,
        (inputs, keys): (&[Input], &[FileKey]),
        watch: &dyn Watch,
    ) -> Result<StudyReport, Error> {
        let (StudyTask::List(roles) | StudyTask::Run(StudyRequest { scope: StudyScope { columns: roles, .. }, .. })) =
            task;
        let sweep = Sweep::gather(ModelTable::among(inputs, inputs, roles)?, inputs, None)?;
        let StudyTask::Run(request) = task else {
            return Ok(StudyReport { roster: sweep.roster, ..StudyReport::default() });
        };
        sweep.check()?;
        request.settings.check().map_err(Error::Refused)?;
        let mut measuring = StudyRequest { settings: measures::measuring(&request.settings), ..request.clone() };
        measuring.scope.columns.clear();
        if measuring != std::mem::replace(&mut self.request, measuring.clone()) {
            self.measured.clear();
        }
        let ids = |member: &Member| Vec::from_iter(member.places.iter().map(|&place| keys[place].id));
        let wanted: Vec<Vec<u32>> = sweep.members.iter().map(ids).collect();
        self.measured.retain(|(ids, _)| wanted.contains(ids));
        let parts = Parts::new(watch, (wanted.len() - self.measured.len()) as f64 + COMPARING);
        let (recipe, mut measured) = (Recipe { request, choices: &[], clouds: false }, Vec::new());
        for (member, ids) in sweep.members.iter().zip(wanted) {
            let known = self.measured.iter().position(|(known, _)| *known == ids);
            if known.is_none() {
                let outcome =
                    member.result(&recipe, &parts.next(1.0)).and_then(|(saved, _)| Measures::of(&saved, request));
                self.measured.push((ids, Measures::or_cause(outcome)?));
            }
            measured.push(self.measured[known.unwrap_or(self.measured.len() - 1)].1.clone());
        }
        sweep.compare(&measured, request, &parts.next(COMPARING))
    }
}

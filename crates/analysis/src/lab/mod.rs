//! The lab's runs.

mod experiment;
mod mnist;
mod table;

pub use experiment::Experiment;

use crate::{Error, Input, Session, Watch};
use eulerscope_types::{CHECKPOINT_FILES, Choice, LabData, LabReply, LabTask, MadeFile, Reply};

/// What the lab keeps from one task to the next.
#[derive(Default)]
pub struct Lab {
    /// A single run, and a comparison.
    experiments: [Option<Experiment>; 2],
}

impl Lab {
    pub fn answer(
        &mut self,
        task: &LabTask,
        inputs: &[Input],
        choices: &[Choice],
        watch: &dyn Watch,
    ) -> Result<Reply, Error> {
        let reply = match task {
            LabTask::Start(state) => {
                let started = match state.data {
                    LabData::Mnist => Experiment::on_mnist(state, inputs, watch)?,
                    LabData::Loaded => Experiment::on_table(state, &mut Session::open(inputs, choices, watch)?, watch)?,
                };
                LabReply::Started(self.experiments[usize::from(state.compare)].insert(started).report.clone().into())
            }
            LabTask::Advance { compare } => LabReply::Advanced(self.held(*compare)?.advance(watch)?),
            LabTask::Checkpoints { training_rows } => {
                let name = CHECKPOINT_FILES[usize::from(*training_rows)].into();
                return Ok(Reply::Made(vec![MadeFile { name, bytes: self.held(false)?.checkpoints(*training_rows)? }]));
            }
        };
        Ok(Reply::Lab(reply.into()))
    }

    fn held(&mut self, compare: bool) -> Result<&mut Experiment, Error> {
        let gone = || Error::Refused("The network is no longer in memory. Train it again.".into());
        self.experiments[usize::from(compare)].as_mut().ok_or_else(gone)
    }
}

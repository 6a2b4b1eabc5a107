//! The lab's runs.

use crate::{Error, Input, Watch};
use eulerscope_types::{Choice, LabTask, Reply};

/// What the lab keeps from one task to the next.
#[derive(Default)]
pub struct Lab {}

impl Lab {
    pub fn answer(
        &mut self,
        _task: &LabTask,
        _inputs: &[Input],
        _choices: &[Choice],
        _watch: &dyn Watch,
    ) -> Result<Reply, Error> {
        todo!()
    }
}

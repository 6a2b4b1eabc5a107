//! The work behind the lessons.

use crate::{Error, Watch};
use eulerscope_types::{LearnTask, Reply};

pub fn answer(_task: &LearnTask, _watch: &dyn Watch) -> Result<Reply, Error> {
    todo!()
}

//! The work behind the lessons.

mod network;
mod sample;
mod search;
mod study;

use crate::{Error, Watch, on_pool};
use eulerscope_core::{Pace, toys};
use eulerscope_types::{LearnReply, LearnTask, MadeFile, Reply, TOY_CLASS_NAMES, Toy, name_of};
use itertools::Itertools;

/// Each task is short, so none reports progress.
pub fn answer(task: &LearnTask, watch: &dyn Watch) -> Result<Reply, Error> {
    on_pool(watch, |watch| {
        let pace: Pace = &|_| !watch.cancelled();
        let reply = match task {
            LearnTask::File(toy) => return Ok(Reply::Made(vec![file(checked(toy)?)])),
            LearnTask::Study(trial) => {
                checked(&trial.toy)?;
                LearnReply::Study(study::study(trial, pace)?.into())
            }
            LearnTask::Redraw(toy, numbers) => {
                LearnReply::Redrawn(toy.clone(), study::redraws(checked(toy)?, numbers.clone(), pace)?)
            }
            LearnTask::Search(search, steps) => LearnReply::Search(search::advanced(search, *steps, pace)?.into()),
            LearnTask::Confirm(search) => LearnReply::Search(search::confirmed(search, pace)?.into()),
        };
        Ok(Reply::Learn(reply.into()))
    })
}

fn checked(toy: &Toy) -> Result<&Toy, Error> {
    toy.check().map(|()| toy).map_err(Error::Refused)
}

/// A table that reads back to the same bits.
fn file(toy: &Toy) -> MadeFile {
    let mut text = format!("{},label\n", (1..=toy.dims).map(|feature| format!("x{feature}")).join(","));
    for (points, name) in toys::classes(toy).iter().zip(TOY_CLASS_NAMES) {
        text.extend(points.iter().map(|point| format!("{},{name}\n", point[..toy.dims].iter().join(","))));
    }
    MadeFile { name: format!("{}.csv", name_of(toy.generator)), bytes: text.into_bytes() }
}

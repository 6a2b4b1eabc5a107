//! Toy clouds, and the lessons on them.

use serde::{Deserialize, Serialize};

/// The parameters of a toy data set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Toy {}

impl Toy {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// The open lesson, and where its controls stand. Links hold it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LearnState {}

impl LearnState {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LearnTask {
    /// Answered by `Reply::Made`.
    File(Toy),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LearnReply {}

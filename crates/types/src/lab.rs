//! The lab.

use serde::{Deserialize, Serialize};

/// The settings of the Lab view. Links hold it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LabState {}

impl LabState {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LabTask {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LabReply {}

/// What the lab adds to a saved result and to a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabRecord {}

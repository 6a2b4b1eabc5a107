//! The capacity controller.

use serde::{Deserialize, Serialize};

/// The settings and picks of the Controller view. Links hold it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ControllerState {}

impl ControllerState {
    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ControllerRequest {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ControllerReport {}

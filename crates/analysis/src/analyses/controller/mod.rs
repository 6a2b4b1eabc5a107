//! The controller's measurements and decisions.

use crate::{Error, Session, Watch};
use eulerscope_types::{ControllerReport, ControllerRequest};

#[derive(Default)]
pub struct Measurements {}

impl Session {
    pub fn controller(&mut self, _request: &ControllerRequest, _watch: &dyn Watch) -> Result<ControllerReport, Error> {
        todo!()
    }
}

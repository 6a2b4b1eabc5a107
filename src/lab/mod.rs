//! The lab: state, and work on an engine of their own.

use eulerscope_types::LabState;
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Lab {
    /// The address follows it, and a link, Back or Forward may set it at any time.
    pub state: RwSignal<LabState>,
}

impl Lab {
    /// What there is to save or report.
    pub fn record(self) -> Option<eulerscope_types::LabRecord> {
        None
    }

    /// Shows the record of a saved result.
    pub fn show(self, _record: eulerscope_types::LabRecord) {}
}

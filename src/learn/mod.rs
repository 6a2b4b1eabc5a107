//! The lessons: state, and work on an engine of their own.

use eulerscope_types::LearnState;
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Learn {
    /// The address follows it, and a link, Back or Forward may set it at any time.
    pub state: RwSignal<LearnState>,
}

//! The lessons: state, and work on an engine of their own.

mod findings;
mod work;

pub use findings::{Findings, SEARCH_BATCH};
pub use work::Work;

use crate::engine::Engine;
use eulerscope_types::LearnState;
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Learn {
    /// The address follows it, and a link, Back or Forward may set it at any time.
    pub state: RwSignal<LearnState>,
    engine: Engine,
}

//! Events out to the page, and cancelling in from it.

use eulerscope_analysis::Watch;
use eulerscope_types::{Ahead, Event, Reply};
use speedy::Writable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use wasm_bindgen::prelude::*;

/// The page writes this through the shared memory. It is a job id, not a flag, so nobody has to reset it.
static CANCELLED_UP_TO: AtomicU32 = AtomicU32::new(0);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: Vec<u8>);
}

/// The byte address at which the page stores the id of the last job that it gave up.
#[wasm_bindgen(js_name = cancelAddress)]
pub fn cancel_address() -> usize {
    CANCELLED_UP_TO.as_ptr() as usize
}

/// Watches the job with this id.
pub struct JobWatch(pub u32);

impl JobWatch {
    pub fn post(&self, reply: Reply) {
        for piece in Ahead::split(reply) {
            match (self.0, piece).write_to_vec() {
                Ok(message) => post_message(message),
                Err(error) => {
                    return self.post(Reply::Failed(format!("A result could not be sent to the page: {error}")));
                }
            }
        }
    }
}

impl Watch for JobWatch {
    fn emit(&self, event: Event) {
        self.post(Reply::Event(event));
    }

    fn cancelled(&self) -> bool {
        CANCELLED_UP_TO.load(Relaxed) >= self.0
    }
}

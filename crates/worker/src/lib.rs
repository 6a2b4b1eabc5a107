//! Runs the page's jobs in a web worker. `www/worker.js` is its only caller.

mod source;
mod watch;

use eulerscope_analysis::{Error, fingerprints, lab::Lab, learn, saved::Desk, study::Studies};
use eulerscope_types::{Dataset, Job, Reply, Task};
use speedy::Readable;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use watch::JobWatch;
use web_sys::File;

#[cfg(feature = "threads")]
pub use wasm_bindgen_rayon::init_thread_pool;

thread_local! {
    /// The last data set that opened. Its desk holds the finished tests.
    static OPEN: RefCell<Option<(Dataset, Desk)>> = const { RefCell::new(None) };
    static LAB: RefCell<Lab> = RefCell::default();
    static STUDIES: RefCell<Studies> = RefCell::default();
}

#[wasm_bindgen(raw_module = "./crashes.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportCrashes)]
    fn report_crashes(channel: &str);
}

/// A crash on a pool thread leaves this worker blocked for good, so each thread tells the page itself.
#[wasm_bindgen(js_name = watchThreads)]
pub fn watch_threads(channel: &str) {
    rayon::broadcast(|_| report_crashes(channel));
}

/// Does one job, whose `files` are in the order of its data set, and posts the replies.
#[wasm_bindgen]
pub fn run(job: &[u8], files: Vec<File>) -> Result<(), JsError> {
    let job = Job::read_from_buffer(job)?;
    let watch = JobWatch(job.id);
    let reply = OPEN.with_borrow_mut(|open| answer(job, files, open, &watch));
    watch.post(reply.unwrap_or_else(|error| Reply::Failed(error.to_string())));
    Ok(())
}

fn answer(job: Job, files: Vec<File>, open: &mut Option<(Dataset, Desk)>, watch: &JobWatch) -> Result<Reply, Error> {
    let inputs = source::inputs(&job.dataset.files, files);
    match &job.task {
        Task::Fingerprints => return fingerprints(&inputs, watch).map(Reply::Fingerprints),
        Task::Learn(task) => return learn::answer(task, watch),
        Task::Lab(task) => return LAB.with_borrow_mut(|lab| lab.answer(task, &inputs, &job.dataset.choices, watch)),
        Task::Study(task) => {
            let report =
                STUDIES.with_borrow_mut(|studies| studies.answer(task, (&inputs, &job.dataset.files), watch))?;
            return Ok(Reply::Study(report.into()));
        }
        _ => {}
    }
    let desk = match open {
        Some((dataset, desk)) if *dataset == job.dataset => desk,
        _ => {
            let desk = Desk::open(&inputs, &job.dataset.choices, watch)?;
            &mut open.insert((job.dataset, desk)).1
        }
    };
    desk.answer(&job.task, watch)
}

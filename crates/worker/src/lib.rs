//! Runs the page's jobs in a web worker. `www/worker.js` is its only caller.

mod source;
mod watch;

use eulerscope_analysis::{Error, Session, fingerprints, lab::Lab, learn};
use eulerscope_types::{Dataset, Job, Reply, Task};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use watch::JobWatch;
use web_sys::File;

#[cfg(feature = "threads")]
pub use wasm_bindgen_rayon::init_thread_pool;

thread_local! {
    /// The last data set that opened. Its session holds the finished tests.
    static OPEN: RefCell<Option<(Dataset, Session)>> = const { RefCell::new(None) };
    static LAB: RefCell<Lab> = RefCell::default();
}

#[wasm_bindgen(raw_module = "./crashes.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportCrashes)]
    fn report_crashes(channel: &str);
}

/// A crash on a pool thread leaves this worker blocked for good, so each thread tells the page itself.
#[wasm_bindgen(js_name = watchThreads)]
pub fn watch_threads(channel: &str) {
    // Thrown, a panic keeps its message; the abort that would follow says only "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    rayon::broadcast(|_| report_crashes(channel));
}

/// Does one job, whose `files` are in the order of its data set, and posts the replies.
#[wasm_bindgen]
pub fn run(job: JsValue, files: Vec<File>) -> Result<(), JsValue> {
    let job: Job = serde_wasm_bindgen::from_value(job)?;
    let watch = JobWatch(job.id);
    let reply = OPEN.with_borrow_mut(|open| answer(job, files, open, &watch));
    watch.post(&reply.unwrap_or_else(|error| Reply::Failed(error.to_string())));
    Ok(())
}

fn answer(job: Job, files: Vec<File>, open: &mut Option<(Dataset, Session)>, watch: &JobWatch) -> Result<Reply, Error> {
    let inputs = source::inputs(&job.dataset.files, files);
    match &job.task {
        Task::Fingerprints => return fingerprints(&inputs, watch).map(Reply::Fingerprints),
        Task::Learn(task) => return learn::answer(task, watch),
        Task::Lab(task) => return LAB.with_borrow_mut(|lab| lab.answer(task, &inputs, &job.dataset.choices, watch)),
        _ => {}
    }
    let session = match open {
        Some((dataset, session)) if *dataset == job.dataset => session,
        _ => {
            let session = Session::open(&inputs, &job.dataset.choices, watch)?;
            &mut open.insert((job.dataset, session)).1
        }
    };
    Ok(match job.task {
        Task::Open => Reply::Opened(session.reading().clone()),
        Task::Pairs(request) => Reply::Family(session.pairs(&request, watch)?.into()),
        Task::Triples(request) => Reply::Family(session.triples(&request, watch)?.into()),
        Task::NullFloor(request) => Reply::NullFloor(session.null_floor(&request, watch)?),
        Task::Spectrum(request) => Reply::Spectrum(session.spectrum(&request, watch)?),
        Task::Depth(request) => Reply::Depth(session.depth(&request, watch)?),
        Task::Compare(request) => Reply::Compared(session.compare(&request, watch)?),
        Task::Redraws(request) => Reply::Redraws(session.redraws(&request, watch)?),
        Task::Stability(request) => Reply::Stability(session.stability(&request, watch)?),
        Task::Scatter { layer } => Reply::Scatter(session.scatter(&layer, watch)?),
        Task::Controller(request) => Reply::Controller(session.controller(&request, watch)?.into()),
        _ => todo!(),
    })
}

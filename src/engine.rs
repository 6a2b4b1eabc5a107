//! The page's side of the worker: one job at a time, cancelling, and recovery from a crash.

use crate::files::Picked;
use crate::message_of;
use eulerscope_types::{Ahead, Dataset, Event, FileKey, Job, Reply, Task};
use futures::channel::oneshot;
use js_sys::{Array, Atomics, Int32Array, Uint8Array};
use leptos::prelude::*;
use speedy::{Readable, Writable};
use std::{collections::HashMap, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, MessageEvent, Worker, WorkerOptions, WorkerType};

#[wasm_bindgen]
extern "C" {
    /// The first message of `www/worker.js`. Every later one is the bytes of a job's id and a reply.
    type Ready;
    #[wasm_bindgen(method, getter)]
    fn threads(this: &Ready) -> u32;
    /// Absent where the page is not isolated, and so cannot share memory.
    #[wasm_bindgen(method, getter, js_name = cancelledUpTo)]
    fn cancelled_up_to(this: &Ready) -> Option<Int32Array>;
}

#[derive(Clone, Copy)]
pub struct Engine {
    /// Known once the worker has started.
    pub threads: RwSignal<Option<u32>>,
    inner: StoredValue<Inner, LocalStorage>,
}

#[derive(Default)]
struct Inner {
    connection: Option<Connection>,
    running: Option<Running>,
    last_job: u32,
    files: HashMap<u32, Picked>,
    last_file: u32,
    /// The query that the worker reads, in place of the page's own.
    query: Option<&'static str>,
}

struct Running {
    id: u32,
    on_event: Rc<dyn Fn(Event)>,
    ahead: Ahead,
    reply: oneshot::Sender<Reply>,
}

/// A live worker. Dropping it ends the worker and its threads.
struct Connection {
    worker: Worker,
    crashes: BroadcastChannel,
    ready: Option<Ready>,
    _handlers: [Closure<dyn Fn(MessageEvent)>; 3],
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
        self.crashes.close();
    }
}

/// Its worker starts with its first job.
impl Default for Engine {
    fn default() -> Self {
        Self { threads: RwSignal::new(None), inner: StoredValue::new_local(Inner::default()) }
    }
}

impl Engine {
    /// Starts the worker ahead of the first job, which will report it if that fails.
    pub fn start() -> Self {
        let engine = Self::default();
        engine.inner.write_value().connection = engine.connect(None).ok();
        engine
    }

    pub fn on_one_thread() -> Self {
        let engine = Self::default();
        engine.inner.write_value().query = Some("?threads=1");
        engine
    }

    /// Keeps the files, so that jobs can name them by key.
    pub fn register(self, picked: Vec<Picked>) -> Vec<FileKey> {
        let inner = &mut *self.inner.write_value();
        let key = |picked: Picked| {
            inner.last_file += 1;
            let key = FileKey { id: inner.last_file, name: picked.name.clone() };
            inner.files.insert(key.id, picked);
            key
        };
        picked.into_iter().map(key).collect()
    }

    pub fn picked(self, key: &FileKey) -> Option<Picked> {
        self.inner.read_value().files.get(&key.id).cloned()
    }

    /// Frees the worker and the files. The next job starts another worker.
    pub fn close(self) {
        self.forget_all_but(&[]);
        self.inner.write_value().connection = None;
    }

    pub fn forget_all_but(self, kept: &[FileKey]) {
        self.inner.write_value().files.retain(|id, _| kept.iter().any(|key| key.id == *id));
    }

    /// Gives up the running job for this one, and waits for its last reply.
    pub async fn run(self, dataset: Dataset, task: Task, on_event: impl Fn(Event) + 'static) -> Result<Reply, String> {
        self.cancel();
        let (sender, reply) = oneshot::channel();
        let id =
            self.post(dataset, task).map_err(|error| format!("The engine did not start: {}", message_of(&error)))?;
        self.inner.write_value().running =
            Some(Running { id, on_event: Rc::new(on_event), ahead: Ahead::default(), reply: sender });
        match reply.await.map_err(|cancelled| cancelled.to_string())? {
            Reply::Failed(message) => Err(message),
            reply => Ok(reply),
        }
    }

    /// Nothing more is heard of the running job.
    pub fn cancel(self) {
        let inner = &mut *self.inner.write_value();
        let Some(job) = inner.running.take() else { return };
        let shared = inner.connection.as_ref().and_then(|connection| connection.ready.as_ref()?.cancelled_up_to());
        // Without shared memory the only way to stop a busy worker is to end it.
        if shared.is_none_or(|shared| Atomics::store(&shared, 0, job.id as i32).is_err()) {
            inner.connection = None;
        }
    }

    fn post(self, dataset: Dataset, task: Task) -> Result<u32, JsValue> {
        let inner = &mut *self.inner.write_value();
        let connection = match &mut inner.connection {
            Some(connection) => connection,
            none => none.insert(self.connect(inner.query)?),
        };
        inner.last_job += 1;
        let files: Array = dataset.files.iter().filter_map(|key| Some(&inner.files.get(&key.id)?.file)).collect();
        let job = Job { id: inner.last_job, dataset, task }.write_to_vec().map_err(JsError::from)?;
        connection.worker.post_message(&Array::of2(&Uint8Array::from(&job[..]), &files))?;
        Ok(inner.last_job)
    }

    fn connect(self, query: Option<&str>) -> Result<Connection, JsValue> {
        // The name is also that of the crash channel, which other tabs and earlier workers must not share.
        let name = format!("eulerscope-{}", js_sys::Math::random());
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(&name);
        let script = document().query_selector("meta[name=worker]")?.and_then(|meta| meta.get_attribute("content"));
        let query = query.map_or_else(|| location().search(), |query| Ok(query.into()))?;
        let worker = Worker::new_with_options(&(script.unwrap_or_default() + &query), &options)?;
        let crashes = BroadcastChannel::new(&name)?;

        let on_message = Closure::new(move |message: MessageEvent| self.receive(message.data()));
        let on_crash =
            Closure::new(move |message: MessageEvent| self.crashed(&message.data().as_string().unwrap_or_default()));
        let on_error = Closure::new(move |_| self.crashed("its script did not load; reloading the page may help"));
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        crashes.set_onmessage(Some(on_crash.as_ref().unchecked_ref()));
        Ok(Connection { worker, crashes, ready: None, _handlers: [on_message, on_crash, on_error] })
    }

    fn receive(self, data: JsValue) {
        let Some(bytes) = data.dyn_ref::<Uint8Array>() else {
            let ready: Ready = data.unchecked_into();
            self.threads.set(Some(ready.threads()));
            if let Some(connection) = &mut self.inner.write_value().connection {
                connection.ready = Some(ready);
            }
            return;
        };
        let (id, reply) = match <(u32, Reply)>::read_from_buffer(&bytes.to_vec()) {
            Ok(message) => message,
            Err(error) => return self.crashed(&error.to_string()),
        };
        let completed = |inner: &mut Inner| {
            let job = inner.running.as_mut().filter(|job| job.id == id)?;
            Some((job.ahead.join(reply)?, job.on_event.clone()))
        };
        let Some((reply, on_event)) = self.inner.try_update_value(completed).flatten() else { return };
        match reply {
            Reply::Event(event) => on_event(event),
            reply => self.finish(reply),
        }
    }

    /// The next job starts a new worker.
    fn crashed(self, cause: &str) {
        self.inner.write_value().connection = None;
        self.finish(Reply::Failed(format!(
            "The engine crashed ({cause}). Nothing that was loaded is lost. If it ran out of memory, fewer points \
             or dimensions will help."
        )));
    }

    fn finish(self, reply: Reply) {
        if let Some(job) = self.inner.write_value().running.take() {
            // The receiver is gone only if nobody wants the reply.
            let _ = job.reply.send(reply);
        }
    }
}

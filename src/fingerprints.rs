//! The SHA-256 of files, worked out on a second engine so that no analysis waits for it.

use crate::analysing::WRONG_REPLY;
use crate::engine::Engine;
use crate::link::Origin;
use crate::state::App;
use eulerscope_types::{Dataset, FileKey, Fingerprint, Reply, SourceFile, SourceState, Task};
use futures::future::{FutureExt, LocalBoxFuture, Shared};
use leptos::{prelude::*, task::spawn_local};
use std::collections::HashMap;

/// Of a SHA-256, in hexadecimal.
const DIGITS: usize = 64;

type Hashing = Shared<LocalBoxFuture<'static, Result<(), String>>>;

#[derive(Clone, Copy)]
pub struct Fingerprints {
    engine: Engine,
    /// By the id of the file.
    pub known: RwSignal<HashMap<u32, String>>,
    hashing: StoredValue<Option<(Vec<FileKey>, Hashing)>, LocalStorage>,
}

impl Default for Fingerprints {
    fn default() -> Self {
        Self { engine: Engine::on_one_thread(), known: RwSignal::default(), hashing: StoredValue::new_local(None) }
    }
}

impl App {
    /// Those of the files in use.
    pub async fn fingerprints(self) -> Result<Vec<Fingerprint>, String> {
        let files = self.loaded.read_untracked().files_in_use();
        self.fingerprints_of(&files).await
    }

    /// A link needs none for samples and toys.
    pub(crate) fn start_fingerprints(self) {
        let needs_one = |key: &FileKey| {
            self.engine.picked(key).is_some_and(|file| matches!(file.origin, None | Some(Origin::Web { .. })))
        };
        self.take_fingerprints_of_sources();
        let sets = untrack(|| [self.loaded.read().files_in_use(), self.models.files_in_use()]);
        let files: Vec<FileKey> = sets.into_iter().filter(|files| files.iter().any(needs_one)).flatten().collect();
        if !files.is_empty() {
            // Whoever needs them asks again, and hears of a failure then.
            spawn_local(async move { drop(self.fingerprints_of(&files).await) });
        }
    }

    /// The worker has hashed the sources of a saved result, to match them.
    fn take_fingerprints_of_sources(self) {
        let loaded = self.loaded.read_untracked();
        // A damaged result may hold only the start of a fingerprint, which matches too.
        let is_whole = |source: &SourceFile| source.state == SourceState::Matches && source.sha256.len() == DIGITS;
        let matched = loaded.given_sources().filter(|(source, _)| is_whole(source));
        self.hashes.known.write().extend(matched.map(|(source, key)| (key.id, source.sha256.clone())));
    }

    /// Joins the work on the same files, and gives up that on others.
    pub async fn fingerprints_of(self, files: &[FileKey]) -> Result<Vec<Fingerprint>, String> {
        let Fingerprints { known, hashing, .. } = self.hashes;
        let missing: Vec<_> =
            files.iter().filter(|key| !known.read_untracked().contains_key(&key.id)).cloned().collect();
        if !missing.is_empty() {
            let under_way = hashing.get_value().filter(|(others, work)| *others == missing && work.peek().is_none());
            let work = under_way.map_or_else(|| self.hash(missing.clone()).boxed_local().shared(), |(_, work)| work);
            hashing.set_value(Some((missing, work.clone())));
            work.await?;
        }
        let known = known.read_untracked();
        Ok(files.iter().map(|key| Fingerprint { name: key.name.clone(), sha256: known[&key.id].clone() }).collect())
    }

    async fn hash(self, files: Vec<FileKey>) -> Result<(), String> {
        let Fingerprints { engine, known, .. } = self.hashes;
        let copies = engine.register(files.iter().filter_map(|key| self.engine.picked(key)).collect());
        let dataset = Dataset { files: copies, choices: Vec::new() };
        match engine.run(dataset, Task::Fingerprints, |_| ()).await? {
            Reply::Fingerprints(found) if found.len() == files.len() => {
                // The worker stays: starting another would take a core from the next drop's first test.
                engine.forget_all_but(&[]);
                known.write().extend(files.iter().zip(found).map(|(key, found)| (key.id, found.sha256)));
                Ok(())
            }
            _ => Err(WRONG_REPLY.into()),
        }
    }
}

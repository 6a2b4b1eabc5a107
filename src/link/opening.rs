//! From a link to its view: finding, fetching or asking for its files.

use super::{Link, Origin, Remark};
use crate::files::{self, Picked};
use crate::state::{Activity, App};
use eulerscope_types::{
    Dataset, FileKey, Fingerprint, LabState, Selection, SourceState, Tab, View, base_name, find_sources,
};
use leptos::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Awaited {
    pub link: Link,
    /// For each of the link's files.
    pub found: Vec<Option<FileKey>>,
}

impl Awaited {
    pub fn missing(&self) -> impl Iterator<Item = (usize, &Origin)> {
        self.link.files.iter().enumerate().filter(|&(place, _)| self.found[place].is_none())
    }

    pub fn lacks_own_files(&self) -> bool {
        self.missing().any(|(_, origin)| matches!(origin, Origin::Own { .. }))
    }

    pub fn needs_consent(&self) -> bool {
        self.missing().any(|(_, origin)| matches!(origin, Origin::Web { .. }))
    }
}

impl App {
    pub(super) fn open_link(self, link: Link) {
        self.linking.embed.set(link.embed.clone());
        let was_awaiting = self.linking.awaited.write().take().is_some();
        self.linking.extras_due.set(link.asked.clone());
        // An awaited link has stopped the work, and taken the results off the screen.
        let go_to = |view| {
            self.go_to(view);
            if was_awaiting {
                self.start_afresh();
            }
        };
        if !link.view.needs_data() {
            let now = untrack(|| self.view());
            let lab = LabState { layer: now.lab.layer.clone(), ..link.view.lab };
            return go_to(View { tab: link.view.tab, learn: link.view.learn, lab, ..now });
        }
        let Dataset { files: in_use, choices } = untrack(|| self.dataset_of(link.view.tab, &self.loaded.read()));
        let kept = self.kept_files();
        let find = |wanted: &Origin| {
            let fits = |own: Origin| own == *wanted || own.with_fingerprint(None) == *wanted;
            let mut fitting = kept.iter().filter(|key| untrack(|| self.origin(key)).is_some_and(fits));
            let latest = fitting.next()?;
            // Without a fingerprint, namesakes cannot be told apart.
            let is_vague = matches!(wanted, Origin::Own { sha256: None, .. }) && fitting.any(|other| other != latest);
            (!is_vague).then(|| latest.clone())
        };
        let found: Vec<_> = link.files.iter().map(find).collect();
        if found.iter().map(Option::as_ref).eq(in_use.iter().map(Some)) && link.choices == choices {
            if self.activity.get_untracked() == Activity::Opening {
                self.cancel();
            }
            return go_to(link.view);
        }
        self.cancel();
        self.tab.set(link.view.tab);
        self.results.clear();
        self.linking.awaited.set(Some(Awaited { link, found }));
        self.fetch_awaited(false);
    }

    /// Gets the files that need no drop, and opens the link if none is missing then.
    pub fn fetch_awaited(self, has_consent: bool) {
        self.begin(Activity::Opening, self.complete_awaited(has_consent));
    }

    fn found(self, place: usize, key: FileKey) {
        self.linking.awaited.write().iter_mut().for_each(|awaited| awaited.found[place] = Some(key.clone()));
    }

    async fn complete_awaited(self, has_consent: bool) -> Result<(), String> {
        let Some(awaited) = self.linking.awaited.get_untracked() else { return Ok(()) };
        for (place, origin) in awaited.missing() {
            let picked = match origin {
                Origin::Sample(name) => files::fetched(&[name]).await,
                Origin::Toy(toy) => self.toy_file(toy.clone()).await,
                Origin::Web { url, .. } if has_consent => files::downloaded(vec![url.clone()]).await,
                Origin::Web { .. } | Origin::Own { .. } => continue,
            };
            self.engine
                .register(picked.map_err(files::not_arrived)?)
                .into_iter()
                .for_each(|key| self.found(place, key));
        }
        let Some(Awaited { link, found }) = self.linking.awaited.get_untracked() else { return Ok(()) };
        let Some(files) = found.into_iter().collect::<Option<Vec<FileKey>>>() else { return Ok(()) };
        let remark = self.remark(&link.files, &files).await?;
        self.open_for(link.view, Dataset { files, choices: link.choices }).await?;
        self.linking.extras_due.set(link.asked);
        self.linking.remark.set(remark);
        self.analyse().await
    }

    /// Opens the files of a link's view. The user may have gone on to another tab.
    async fn open_for(self, view: View, dataset: Dataset) -> Result<(), String> {
        if view.tab == Tab::Models {
            return self.adopt_models(dataset.files, view).await;
        }
        let loaded = self.open(dataset).await?;
        self.adopt(loaded, Some(View { tab: self.tab.get_untracked(), ..view }));
        Ok(())
    }

    /// None for samples and toys, and for files that were open before.
    async fn remark(self, wanted: &[Origin], files: &[FileKey]) -> Result<Option<Remark>, String> {
        let earlier = self.recent_files.get_value().concat();
        let is_new = |(origin, key): &(&Origin, &FileKey)| {
            matches!(origin, Origin::Own { .. } | Origin::Web { .. }) && !earlier.contains(key)
        };
        let (wanted, files): (Vec<_>, Vec<_>) =
            wanted.iter().zip(files).filter(is_new).map(|(origin, key)| (origin.fingerprint(), key.clone())).unzip();
        let found = self.fingerprints_of(&files).await?;
        let differ =
            found.into_iter().zip(&wanted).filter(|(found, wanted)| !found.sha256.starts_with(wanted.unwrap_or("")));
        Ok(match differ.map(|(found, _)| found.name).collect::<Vec<_>>() {
            _ if files.is_empty() => None,
            names if !names.is_empty() => Some(Remark::Differ(names)),
            _ if wanted.contains(&None) => Some(Remark::NoFingerprints),
            _ => Some(Remark::Match),
        })
    }

    /// Takes dropped files for those that the link names: by their contents, or else by their names.
    pub(crate) async fn supply(self, picked: Vec<Picked>) -> Result<(), String> {
        let Some(Awaited { link, found }) = self.linking.awaited.get_untracked() else { return Ok(()) };
        let dropped = self.engine.register(picked);
        let own = |(place, origin): (usize, &Origin)| match origin {
            Origin::Own { name, sha256 } => {
                Some((place, Fingerprint { name: name.clone(), sha256: sha256.clone().unwrap_or_default() }))
            }
            _ => None,
        };
        let (places, wanted): (Vec<_>, Vec<_>) = link.files.iter().enumerate().filter_map(own).unzip();
        // A folder's other files are read only if one of them may be a wanted one under another name.
        let is_named = |key: &&FileKey| wanted.iter().any(|file| base_name(&file.name) == base_name(&key.name));
        let mut candidates: Vec<FileKey> = dropped.iter().filter(is_named).cloned().collect();
        let mut fits = find_sources(&wanted, &self.fingerprints_of(&candidates).await?);
        if fits.iter().zip(&wanted).any(|(fit, file)| fit.0 != SourceState::Matches && !file.sha256.is_empty()) {
            candidates.clone_from(&dropped);
            fits = find_sources(&wanted, &self.fingerprints_of(&candidates).await?);
        }
        let mut any_fits = false;
        for ((place, Fingerprint { name, .. }), (state, index)) in places.into_iter().zip(wanted).zip(fits) {
            if let Some(index) = index.filter(|_| state == SourceState::Matches || found[place].is_none()) {
                // Layers are named after their files, so it goes by the link's name.
                self.found(place, FileKey { id: candidates[index].id, name });
                any_fits = true;
            }
        }
        if any_fits {
            return self.complete_awaited(false).await;
        }
        let view = View { selection: Selection::default(), ..link.view };
        self.open_for(view, Dataset { files: dropped, choices: Vec::new() }).await?;
        self.linking.remark.set(Some(Remark::OtherFiles));
        self.analyse().await
    }
}

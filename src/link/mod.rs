//! Links: the address follows the page, and the page follows the address.

mod address;
mod format;
mod opening;

pub use address::address_of;
pub use format::{Embed, Extra, Link, Origin};
pub use opening::Awaited;

use crate::loaded::Loaded;
use crate::state::App;
use eulerscope_types::{Dataset, FileKey, LabState, Tab, View};
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Linking {
    pub embed: RwSignal<Option<Embed>>,
    /// A link whose files have not been opened yet.
    pub awaited: RwSignal<Option<Awaited>>,
    /// Whether the files that were opened for a link are those that it was made with.
    pub remark: RwSignal<Option<Remark>>,
    /// Parts that are on screen, and those that a link asks for and that have yet to start.
    pub extras_shown: RwSignal<Vec<Extra>>,
    pub extras_due: RwSignal<Vec<Extra>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Match,
    /// The names of the files whose fingerprints differ.
    Differ(Vec<String>),
    NoFingerprints,
    OtherFiles,
}

impl App {
    fn origin(self, key: &FileKey) -> Option<Origin> {
        let origin =
            self.engine.picked(key)?.origin.unwrap_or_else(|| Origin::Own { name: key.name.clone(), sha256: None });
        Some(origin.with_fingerprint(self.hashes.known.read().get(&key.id).map(String::as_str)))
    }

    /// What a link to this tab names: the study's files, or else those of the `data`.
    fn dataset_of(self, tab: Tab, data: &Loaded) -> Dataset {
        match tab {
            Tab::Models => Dataset { files: self.models.files_in_use(), choices: Vec::new() },
            _ => Dataset { files: data.files_in_use(), choices: data.dataset.choices.clone() },
        }
    }

    /// Whether the view in hand waits for a link's files.
    pub fn is_awaiting(self) -> bool {
        let (tab, awaited) = (self.tab.get(), self.linking.awaited.read());
        let wanted = awaited.as_ref().map(|awaited| awaited.link.view.tab);
        wanted.is_some_and(|wanted| tab == wanted || tab.shows_data() && wanted != Tab::Models)
    }

    /// The link to what is on screen.
    pub fn link(self) -> Link {
        let Linking { embed, extras_shown, extras_due, .. } = self.linking;
        let mut link = Link { view: self.view(), embed: embed.get(), ..Link::default() };
        if link.view.needs_data() {
            let Dataset { files, choices } = self.data_of_view(|data| self.dataset_of(link.view.tab, data));
            (link.files, link.choices) = (files.iter().filter_map(|key| self.origin(key)).collect(), choices);
            link.asked = [extras_shown.get(), extras_due.get()].concat();
            link.asked.sort();
            link.asked.dedup();
        } else {
            // A link to a lesson says nothing of whatever else is loaded.
            let View { tab, learn, lab, .. } = link.view;
            link.view = View { tab, learn, lab: LabState { layer: None, ..lab }, ..View::default() };
        }
        link
    }
}

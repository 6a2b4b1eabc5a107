//! What the user can do within the views.

use crate::state::{Activity, App};
use eulerscope_types::{Settings, Tab, Task, View};
use leptos::prelude::*;

impl App {
    pub fn show(self, tab: Tab) {
        if tab == self.tab.get_untracked() {
            return;
        }
        self.linking.extras_due.set(Vec::new());
        self.tab.set(tab);
        self.start_afresh();
        self.show_saved_part_of_tab();
    }

    /// Takes all that a link or a saved result says of the view.
    pub fn go_to(self, view: View) {
        let before = untrack(|| self.view());
        self.set_view(view.clone());
        if !view.has_the_tasks_of(&before) {
            self.start_afresh();
        }
    }

    pub(crate) fn start_afresh(self) {
        self.results.clear();
        self.follow_change();
    }

    /// Call it after a pick or a setting has changed.
    pub fn follow_change(self) {
        // Files that are on their way would be lost to a restart, and go on to the view as it then is.
        if self.activity.get_untracked() == Activity::Opening { self.results.blank() } else { self.restart() }
    }

    /// Runs a task that waits to be asked for.
    pub fn ask(self, task: Task) {
        self.interrupt(self.answer(task));
    }

    pub fn choose_checkpoint(self, checkpoint: String) {
        self.picks.checkpoint.set(Some(checkpoint));
        self.follow_change();
    }

    pub fn choose_layer(self, layer: String) {
        self.chosen_layer.set(Some(layer));
        self.follow_change();
    }

    pub fn choose_classes(self, classes: Option<Vec<String>>) {
        self.chosen_classes.set(classes);
        self.results.family.set(None);
        self.follow_change();
    }

    pub fn use_settings(self, settings: Settings) {
        if self.tab.get_untracked() == Tab::Triples { self.triple_settings } else { self.pair_settings }.set(settings);
        self.follow_change();
    }
}

//! Where the user stands, as one value.

use crate::state::App;
use eulerscope_types::{Selection, View};
use leptos::prelude::*;

impl App {
    pub fn view(self) -> View {
        let picks = self.picks;
        View {
            tab: self.tab.get(),
            settings: self.pair_settings.get(),
            triple_settings: self.triple_settings.get(),
            selection: Selection {
                layer: self.chosen_layer.get(),
                classes: self.chosen_classes.get(),
                pair: picks.pair.get(),
                triple: picks.triple.get(),
                checkpoint: picks.checkpoint.get(),
                followed_layer: picks.followed_layer.get(),
                step: picks.step.get(),
                sides: picks.sides.get(),
                spectrum_classes: picks.spectrum_classes.get(),
                spectrum_relabelings: picks.spectrum_relabelings.get(),
            },
            controller: self.controller.get(),
            study: self.models.state.get(),
            lab: self.lab.state.get(),
            learn: self.learn.state.get(),
        }
    }

    /// Starts no work.
    pub fn set_view(self, view: View) {
        let (picks, selection) = (self.picks, view.selection);
        change(self.tab, view.tab);
        change(self.pair_settings, view.settings);
        change(self.triple_settings, view.triple_settings);
        change(self.chosen_layer, selection.layer);
        change(self.chosen_classes, selection.classes);
        change(picks.pair, selection.pair);
        change(picks.triple, selection.triple);
        change(picks.checkpoint, selection.checkpoint);
        change(picks.followed_layer, selection.followed_layer);
        change(picks.step, selection.step);
        change(picks.sides, selection.sides);
        change(picks.spectrum_classes, selection.spectrum_classes);
        change(picks.spectrum_relabelings, selection.spectrum_relabelings);
        change(self.controller, view.controller);
        change(self.models.state, view.study);
        change(self.lab.state, view.lab);
        change(self.learn.state, view.learn);
    }
}

/// Leaves alone what already has the value, so that nothing is redrawn or rerun for it.
fn change<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

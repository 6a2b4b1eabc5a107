//! The controls that several lessons share.

use super::stage::Stage;
use crate::views::controls::{options, select};
use crate::views::form::number;
use eulerscope_types::{Generator, LESSON_RADII, LearnState, TOY_GAPS, TOY_POINTS, TOY_SCALES, TOY_SPREADS};
use leptos::prelude::*;
use std::ops::RangeInclusive;

const GENERATORS: [(Generator, &str); 6] = [
    (Generator::Blobs, "Gaussian blobs"),
    (Generator::Rings, "Concentric rings"),
    (Generator::Moons, "Moons"),
    (Generator::Spirals, "Spirals"),
    (Generator::Xor, "Opposite blobs (XOR)"),
    (Generator::Chain, "Linked circles"),
];

/// The limits and the step of a slider that counts.
pub fn counts(limits: RangeInclusive<usize>, step: usize) -> (RangeInclusive<f64>, f64) {
    (*limits.start() as f64..=*limits.end() as f64, step as f64)
}

impl Stage {
    /// A new shape starts from the gap and the spread that suit it.
    pub fn shape(self) -> AnyView {
        let choose = move |generator| {
            self.edit(|state| {
                (state.generator, state.gap, state.spread, state.shifts) = (Some(generator), None, None, Vec::new());
            });
        };
        select("Shape", options(&GENERATORS), move || Some(self.work.state.read().toy().generator), choose)
    }

    pub fn radius(self) -> AnyView {
        self.form.slider("Radius r", (LESSON_RADII, 0.01), LearnState::radius, |state, to| state.radius = Some(to))
    }

    pub fn gap(self) -> AnyView {
        self.gap_within(TOY_GAPS)
    }

    pub fn gap_within(self, limits: RangeInclusive<f64>) -> AnyView {
        self.form.slider("Gap", (limits, 0.05), |state| state.toy().gap, |state, to| state.gap = Some(to))
    }

    pub fn spread(self) -> AnyView {
        self.form.slider("Spread", (TOY_SPREADS, 0.02), |state| state.toy().spread, |state, to| state.spread = Some(to))
    }

    pub fn points(self) -> AnyView {
        let get = |state: &LearnState| state.toy().points as f64;
        self.form.slider("Points a class", counts(TOY_POINTS, 5), get, |state, to| state.points = Some(to as usize))
    }

    pub fn scale(self) -> AnyView {
        self.form.slider("Scale", (TOY_SCALES, 0.05), |state| state.toy().scale, |state, to| state.scale = Some(to))
    }

    pub fn stretch(self) -> AnyView {
        self.form.slider(
            "Stretch",
            (TOY_SCALES, 0.05),
            |state| state.toy().stretch,
            |state, to| state.stretch = Some(to),
        )
    }

    /// The seed, and the way back to where the lesson began.
    pub fn starting_over(self) -> AnyView {
        let seed = self.form.typed(number!("Seed", seed, ""));
        let redraw = move |_| self.edit(|state| state.seed = state.seed.wrapping_add(1));
        let reset = move |_| self.edit(|state| *state = LearnState { lesson: state.lesson, ..LearnState::default() });
        view! {
            <div class="buttons seed">
                {seed}
                <button on:click=redraw>"New points"</button>
                <button on:click=reset>"Reset"</button>
            </div>
        }
        .into_any()
    }
}

//! What every lesson is built from: its frame, and figures and sentences that follow the work.

use crate::learn::Work;
use crate::state::App;
use crate::views::grips::Dragging;
use crate::views::{form::Form, notes::error_notice, plot::Plot};
use eulerscope_report::{Figure, learn::clouds};
use eulerscope_types::{LESSON_RADII, LearnState, Lesson, Study, TOY_SHIFTS, name_of};
use leptos::prelude::*;
use std::ops::RangeInclusive;

pub struct Parts {
    /// Paragraphs, in which the words between stars are terms.
    pub text: &'static [&'static str],
    pub controls: Vec<AnyView>,
    pub finding: AnyView,
    pub figures: Vec<AnyView>,
    pub below: Vec<AnyView>,
}

#[derive(Clone, Copy)]
pub struct Stage {
    pub app: App,
    pub work: Work,
    pub form: Form<LearnState>,
    /// The state without its shifts, so that a drag redraws the figures once: when its study arrives.
    unmoved: Memo<LearnState>,
}

pub fn paragraph(text: &'static str) -> AnyView {
    let part = |(place, words): (usize, &'static str)| match place % 2 {
        0 => words.into_any(),
        _ => view! { <dfn>{words}</dfn> }.into_any(),
    };
    view! { <p>{text.split('*').enumerate().map(part).collect_view()}</p> }.into_any()
}

/// It appears with its first figure, and keeps the last one until there is another.
pub fn live_plot(
    (title, caption): (&'static str, &'static str),
    dragging: Option<Dragging>,
    drawing: Box<dyn Fn() -> Option<Figure> + Send + Sync>,
) -> AnyView {
    let latest = Memo::new(move |earlier: Option<&Option<Figure>>| drawing().or_else(|| earlier?.clone()));
    let has_appeared = Memo::new(move |_| latest.read().is_some());
    let plot = move || {
        let figure = Memo::new(move |_| latest.get().expect("a figure stays"));
        view! { <Plot figure title caption dragging /> }.into_any()
    };
    (move || has_appeared.get().then(plot)).into_any()
}

pub fn finding(sentence: Signal<Option<String>>) -> AnyView {
    view! { <p class="lesser-finding" role="status">{sentence}</p> }.into_any()
}

/// To two decimals, which keeps links short.
fn dragged_to(value: f64, limits: RangeInclusive<f64>) -> f64 {
    (value.clamp(*limits.start(), *limits.end()) * 100.0).round() / 100.0
}

impl Stage {
    pub fn start(app: App, lesson: Lesson) -> Self {
        let work = Work::start(app.learn, lesson);
        let apply = Callback::new(move |state| app.learn.state.set(state));
        let unmoved = Memo::new(move |_| LearnState { shifts: Vec::new(), ..work.state.get() });
        Self { app, work, unmoved, form: Form { value: work.state.into(), check: LearnState::check, apply } }
    }

    pub fn edit(self, change: impl FnOnce(&mut LearnState)) {
        self.app.learn.state.update(change);
    }

    /// Follows the study and the controls.
    pub fn read<T>(self, reader: impl FnOnce(&Study, &LearnState) -> Option<T>) -> Option<T> {
        reader(self.work.findings.study.read().as_ref()?, &self.unmoved.read())
    }

    pub fn finding(self, sentence: fn(&Study, &LearnState) -> Option<String>) -> AnyView {
        finding(Signal::derive(move || self.read(sentence)))
    }

    pub fn plot(
        self,
        words: (&'static str, &'static str),
        dragging: Option<Dragging>,
        drawing: fn(&Study, &LearnState) -> Option<Figure>,
    ) -> AnyView {
        live_plot(words, dragging, Box::new(move || self.read(drawing)))
    }

    /// The classes with their balls.
    pub fn balls(self, words: (&'static str, &'static str)) -> AnyView {
        self.plot(words, Some(self.moving_classes()), |study, state| Some(clouds::figure(study, Some(state.radius()))))
    }

    pub fn moving_classes(self) -> Dragging {
        let get = move |class| {
            let toy = self.work.state.read_untracked().toy();
            [0, 1].map(|axis| toy.shift(class)[axis] * toy.factors()[axis])
        };
        let set = move |(class, to): (usize, [f64; 2])| {
            self.edit(|state| {
                let factors = state.toy().factors();
                state.shifts.resize(state.shifts.len().max(class + 1), [0.0; 2]);
                state.shifts[class] = [0, 1].map(|axis| dragged_to(to[axis] / factors[axis], TOY_SHIFTS));
            });
        };
        Dragging { get: Callback::new(get), set: Callback::new(set) }
    }

    pub fn moving_radius(self) -> Dragging {
        let get = move |_| [self.work.state.read_untracked().radius(), 0.0];
        let set =
            move |(_, to): (usize, [f64; 2])| self.edit(|state| state.radius = Some(dragged_to(to[0], LESSON_RADII)));
        Dragging { get: Callback::new(get), set: Callback::new(set) }
    }

    pub fn article(self, title: &'static str, parts: fn(Self) -> Parts) -> AnyView {
        let (Parts { text, controls, finding, figures, below }, work) = (parts(self), self.work);
        let failure = move || {
            let retry = view! { <button on:click=move |_| work.resume()>"Try again"</button> };
            work.failure.get().map(|message| (error_notice(message), retry))
        };
        view! {
            <article
                class="lesson"
                data-lesson=name_of(work.state.read_untracked().lesson)
                data-busy=move || work.is_busy()
                aria-busy=move || work.is_busy().to_string()
            >
                <div class="telling">
                    <h3>{title} <span class="hint working" aria-hidden="true">"computing…"</span></h3>
                    {text.iter().copied().map(paragraph).collect_view()}
                    <div class="knobs">{controls} {self.starting_over()}</div>
                </div>
                <div class="showing">
                    {failure}
                    {finding}
                    <div class="figures">{figures}</div>
                    {below}
                </div>
            </article>
        }
        .into_any()
    }
}

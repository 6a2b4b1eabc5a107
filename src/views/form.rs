//! Fields that edit one value, and act at once.

use super::controls::{options, select};
use leptos::prelude::*;
use std::ops::RangeInclusive;

/// A setting that is typed in.
pub struct Typed<S> {
    pub label: &'static str,
    pub hint: &'static str,
    pub show: fn(&S) -> String,
    /// `None` if the text is no number of the right kind.
    pub read: fn(S, &str) -> Option<S>,
}

/// The [`Typed`] of a number in a field. An `optional` one is absent while its text is empty.
macro_rules! number {
    ($label:literal, optional $($field:ident).+, $hint:literal) => {
        $crate::views::form::Typed {
            label: $label,
            hint: $hint,
            show: |value| value.$($field).+.map(|number| number.to_string()).unwrap_or_default(),
            read: |mut value, text| {
                value.$($field).+ = if text.is_empty() { None } else { Some(text.parse().ok()?) };
                Some(value)
            },
        }
    };
    ($label:literal, $($field:ident).+, $hint:literal) => {
        $crate::views::form::Typed {
            label: $label,
            hint: $hint,
            show: |value| value.$($field).+.to_string(),
            read: |mut value, text| {
                value.$($field).+ = text.parse().ok()?;
                Some(value)
            },
        }
    };
}
pub(crate) use number;

pub struct Form<S: Send + Sync + 'static> {
    pub value: Signal<S>,
    /// Names what is wrong with a typed value.
    pub check: fn(&S) -> Result<(), String>,
    pub apply: Callback<S>,
}

impl<S: Send + Sync> Clone for Form<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Send + Sync> Copy for Form<S> {}

fn hinted(field: AnyView, hint: &'static str) -> AnyView {
    view! {
        {field}
        <p class="hint">{hint}</p>
    }
    .into_any()
}

/// Not generic, so that the page holds this markup once.
fn text_field(
    [label, hint, keyboard]: [&'static str; 3],
    shown: Signal<String>,
    enter: Callback<String, Result<(), String>>,
) -> AnyView {
    let problem = RwSignal::new(None::<String>);
    let on_change = move |event| problem.set(enter.run(event_target_value(&event)).err());
    // A refused entry is replaced, so that the fields always show what the results were computed with.
    let value = move || {
        problem.track();
        shown.get()
    };
    let message = move || problem.get().map(|message| view! { <p class="problem" role="alert">{message}</p> });
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="text" inputmode=keyboard autocomplete="off" prop:value=value on:change=on_change />
        </label>
        <p class="hint">{hint}</p>
        {message}
    }
    .into_any()
}

fn checkbox(label: &'static str, is_on: Signal<bool>, set: Callback<bool>) -> AnyView {
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=is_on on:change=move |event| set.run(event_target_checked(&event)) />
            {label}
        </label>
    }
    .into_any()
}

fn range(
    label: &'static str,
    limits: RangeInclusive<f64>,
    step: f64,
    value: Signal<f64>,
    set: Callback<f64>,
) -> AnyView {
    let on_input = move |event| event_target_value(&event).parse().into_iter().for_each(|value| set.run(value));
    view! {
        <label class="field slider">
            <span>{label}</span>
            <input type="range" min=*limits.start() max=*limits.end() step=step prop:value=value on:input=on_input />
            <span aria-hidden="true">{value}</span>
        </label>
    }
    .into_any()
}

impl<S: Clone + Send + Sync> Form<S> {
    fn edit(self, change: impl FnOnce(&mut S)) {
        let mut value = self.value.get_untracked();
        change(&mut value);
        self.apply.run(value);
    }

    /// The form of one of its fields.
    pub fn part<T: Clone + Send + Sync>(
        self,
        check: fn(&T) -> Result<(), String>,
        field: fn(&mut S) -> &mut T,
    ) -> Form<T> {
        let apply = Callback::new(move |part| self.edit(|value| *field(value) = part));
        Form { value: Signal::derive(move || field(&mut self.value.get()).clone()), check, apply }
    }

    pub fn typed(self, number: Typed<S>) -> AnyView {
        self.entered(number, "decimal")
    }

    pub fn words(self, text: Typed<S>) -> AnyView {
        self.entered(text, "text")
    }

    fn entered(self, Typed { label, hint, show, read }: Typed<S>, keyboard: &'static str) -> AnyView {
        let enter = move |text: String| {
            let value = read(self.value.get_untracked(), text.trim());
            let value = value.ok_or(format!("“{text}” is not a number that fits here."))?;
            (self.check)(&value).map(|()| self.apply.run(value))
        };
        text_field([label, hint, keyboard], Signal::derive(move || self.value.with(show)), Callback::new(enter))
    }

    pub fn listed<T: Copy + PartialEq + Send + Sync + 'static>(
        self,
        label: &'static str,
        hint: &'static str,
        named: &[(T, &str)],
        field: fn(&mut S) -> &mut T,
    ) -> AnyView {
        let choose = move |chosen| self.edit(|value| *field(value) = chosen);
        hinted(select(label, options(named), move || Some(*field(&mut self.value.get())), choose), hint)
    }

    pub fn switch(self, label: &'static str, hint: &'static str, field: fn(&mut S) -> &mut bool) -> AnyView {
        let set = Callback::new(move |is_on| self.edit(|value| *field(value) = is_on));
        hinted(checkbox(label, Signal::derive(move || *field(&mut self.value.get())), set), hint)
    }

    pub fn slider(
        self,
        label: &'static str,
        (limits, step): (RangeInclusive<f64>, f64),
        get: fn(&S) -> f64,
        set: fn(&mut S, f64),
    ) -> AnyView {
        let set = Callback::new(move |moved| self.edit(|value| set(value, moved)));
        range(label, limits, step, Signal::derive(move || self.value.with(get)), set)
    }
}

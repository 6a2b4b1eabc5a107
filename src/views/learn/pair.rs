//! The four lessons on one pair of classes.

use super::knobs::counts;
use super::stage::{Parts, Stage};
use eulerscope_report::learn::{clouds, pair};
use eulerscope_types::{LESSON_SHUFFLES, LearnState};
use leptos::prelude::*;
use std::ops::RangeInclusive;
use std::time::Duration;

/// The nth shuffle is shown for this long over n, but no shorter than `QUICKEST`: slowly enough at first to follow.
const FIRST_SHUFFLE: Duration = Duration::from_millis(1_500);
const QUICKEST: Duration = Duration::from_millis(25);

/// Nearer rings mingle at once, and those farther apart meet past the largest radius.
const RING_GAPS: RangeInclusive<f64> = 0.8..=1.8;

fn profile(stage: Stage, caption: &'static str) -> AnyView {
    stage.plot(("The profile", caption), Some(stage.moving_radius()), |study, state| {
        pair::profile_figure(study, state.radius())
    })
}

pub fn balls(stage: Stage) -> Parts {
    Parts {
        text: &[
            "Do two classes overlap? Points never touch, so grow a ball of radius r around each, and look at the \
             region that both colours cover. Count its pieces, and take away its holes. That number is its *Euler \
             characteristic*, Δχ.",
            "No one radius is the right one, so the *profile* gives Δχ at all of them. It is 0 up to the *first \
             contact*, where the colours meet. The more the classes mingle, the more pieces there tend to be. \
             Move r, then drag a class into the other and away.",
        ],
        controls: vec![stage.radius(), stage.spread(), stage.points()],
        finding: stage.finding(|study, state| Some(clouds::overlap_sentence(study, state.radius()))),
        figures: vec![
            stage.balls(("The balls", "Drag either class.")),
            profile(stage, "The area between the curve and 0 is the mass: overlap, in one number."),
        ],
        below: Vec::new(),
    }
}

/// Counts the shuffles up from one. Each waits for the engine, so none is skipped.
fn player(stage: Stage) -> AnyView {
    let (is_playing, timer) = (RwSignal::new(false), StoredValue::new(None::<TimeoutHandle>));
    let stop_timer = move || _ = timer.write_value().take().inspect(TimeoutHandle::clear);
    Effect::new(move || {
        stop_timer();
        let shuffles = stage.work.state.read().shuffles();
        if !is_playing.get() || stage.work.is_busy() {
            return;
        }
        let next = move || match shuffles == *LESSON_SHUFFLES.end() {
            true => is_playing.set(false),
            false => stage.edit(|state| state.shuffles = Some(shuffles + 1)),
        };
        timer.set_value(set_timeout_with_handle(next, QUICKEST.max(FIRST_SHUFFLE / shuffles as u32)).ok());
    });
    on_cleanup(stop_timer);
    let toggle = move |_| {
        if stage.work.state.read_untracked().shuffles() == *LESSON_SHUFFLES.end() {
            stage.edit(|state| state.shuffles = Some(1));
        }
        is_playing.update(|is_playing| *is_playing = !*is_playing);
    };
    let label = move || if is_playing.get() { "Pause" } else { "Watch the shuffles" };
    view! { <button class="primary animating" on:click=toggle>{label}</button> }.into_any()
}

pub fn test(stage: Stage) -> Parts {
    let get = |state: &LearnState| state.shuffles() as f64;
    let shuffles =
        stage.form.slider("Shuffles", counts(LESSON_SHUFFLES, 1), get, |state, to| state.shuffles = Some(to as usize));
    Parts {
        text: &[
            "The *mass* is the profile's area. Is it small? Keep the points, shuffle their labels and measure \
             again, many times. That shows the masses that meaningless labels give.",
            "*p↓* is the share of labelings, the true one included, with a mass as low as the true one. At 0.05 or \
             less, as a rule, the pair earns its *certificate*: separated. That means less overlap than chance, not \
             none. The *quotient* Ê, the mass over the shuffles' mean, \
             says how much overlap is left: 0 is none, and 1 is as much as chance.",
        ],
        controls: vec![player(stage), shuffles, stage.radius(), stage.spread(), stage.points()],
        finding: stage.finding(|study, _| Some(pair::test_sentence(study))),
        figures: vec![
            stage.balls(("The true labels", "Drag the classes together until the certificate is lost.")),
            stage.plot(
                ("The last shuffle", "The same points, with the labels dealt out at random."),
                None,
                |study, state| clouds::shuffled_figure(study, state.radius()),
            ),
            stage.plot(
                ("The mass against chance", "Each shuffle, or relabeling, adds its mass to a bar."),
                None,
                |study, _| eulerscope_report::null_figure(&study.tests[0].0, &study.tests[0].1),
            ),
            profile(stage, "Each shuffle has a profile of its own."),
        ],
        below: Vec::new(),
    }
}

pub fn blind_spot(stage: Stage) -> Parts {
    Parts {
        text: &[
            "A ring is one piece with one hole, so its Δχ is 1 − 1 = 0, just as if nothing were there. Where two thin \
             rings overlap all the way round, the profile says nothing, and the mass looks small for the wrong reason.",
            "So a *guard* checks whether the profile falls silent soon after the colours first meet. If it does, the \
             certificate is *withheld*. Add spread, or drag one ring across the other, to break the overlap up.",
        ],
        controls: vec![stage.radius(), stage.gap_within(RING_GAPS), stage.spread(), stage.points()],
        finding: stage.finding(|study, state| {
            Some(format!("{} {}", clouds::overlap_sentence(study, state.radius()), pair::guard_sentence(study)))
        }),
        figures: vec![
            stage.balls(("The rings", "Drag either ring.")),
            profile(stage, "Right of the first contact, a 0 hides an overlap."),
        ],
        below: Vec::new(),
    }
}

pub fn scale(stage: Stage) -> Parts {
    Parts {
        text: &[
            "A network's features often grow as it trains. Multiply them all by one *scale*, and no point changes its \
             neighbours. Yet the profile widens, so the raw mass grows: it seems that the classes overlap more.",
            "The shuffles' masses grow alike, so the quotient stays where it is. Compare quotients, never raw masses. \
             A *stretch* of the first feature alone is different: it changes the shape, and can move the quotient.",
        ],
        controls: vec![stage.scale(), stage.stretch(), stage.spread(), stage.points()],
        finding: stage.finding(|study, _| pair::scale_sentence(study)),
        figures: vec![
            stage.plot(("The clouds", "Drag either class."), Some(stage.moving_classes()), |study, _| {
                Some(clouds::figure(study, None))
            }),
            stage.plot(("The raw mass", "It is a length, and follows the scale."), None, |study, _| {
                pair::mass_figure(study)
            }),
            stage.plot(("The quotient", "It has no unit."), None, |study, _| pair::quotient_figure(study)),
        ],
        below: Vec::new(),
    }
}

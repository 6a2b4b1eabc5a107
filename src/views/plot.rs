//! A figure on a canvas, with its values under the pointer or the arrow keys.

use super::grips::{Dragging, Grips};
use eulerscope_report::{Figure, Layout, Look, Theme};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::{html::Canvas, prelude::*};
use plotters::drawing::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, MediaQueryList, ResizeObserver};

/// plotters rounds to whole pixels, so a plain screen is drawn at twice its size to keep curves smooth.
const LEAST_SCALE: f64 = 2.0;
/// With Shift, so many presses of an arrow key cross a figure.
const LONG_STEPS: usize = 10;

/// Calls back when a canvas is laid out or resized, and when the colour scheme changes.
struct Redrawing {
    resizes: ResizeObserver,
    dark: MediaQueryList,
    callback: Closure<dyn Fn()>,
}

impl Redrawing {
    fn start(canvas: HtmlCanvasElement, draw: impl Fn(&HtmlCanvasElement, Theme) + 'static) -> Option<Self> {
        let dark = window().match_media("(prefers-color-scheme: dark)").ok()??;
        let (target, scheme) = (canvas.clone(), dark.clone());
        let callback = Closure::new(move || draw(&target, if scheme.matches() { Theme::Dark } else { Theme::Light }));
        let resizes = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        resizes.observe(&canvas);
        dark.set_onchange(Some(callback.as_ref().unchecked_ref()));
        Some(Self { resizes, dark, callback })
    }
}

impl Drop for Redrawing {
    fn drop(&mut self) {
        self.resizes.disconnect();
        self.dark.set_onchange(None);
    }
}

fn draw(figure: &Figure, canvas: &HtmlCanvasElement, theme: Theme) -> Option<Layout> {
    let density = window().device_pixel_ratio();
    let scale = density * (LEAST_SCALE / density).ceil();
    let pixels = |size: i32| (size > 0).then(|| (f64::from(size) * scale).round() as u32);
    // Setting the size also clears the canvas.
    canvas.set_width(pixels(canvas.client_width())?);
    canvas.set_height(pixels(canvas.client_height())?);
    figure.lay_out(&CanvasBackend::with_canvas_object(canvas.clone())?.into_drawing_area(), Look { theme, scale }).ok()
}

#[component]
pub fn Plot(
    #[prop(into)] figure: Signal<Figure>,
    #[prop(into)] title: String,
    caption: &'static str,
    /// Takes the pair or triple under the pointer, on a click or Enter.
    #[prop(optional)]
    choose: Option<Callback<Vec<String>>>,
    /// Moves what the figure's grips name.
    #[prop(optional_no_strip)]
    dragging: Option<Dragging>,
) -> impl IntoView {
    let canvas = NodeRef::<Canvas>::new();
    let layout = RwSignal::new(Layout::default());
    let grips = dragging.map(|dragging| Grips::new(dragging, layout));
    let pointed = RwSignal::new(None::<usize>);

    let redrawing = StoredValue::new_local(None);
    canvas.on_load(move |canvas| {
        redrawing.set_value(Redrawing::start(canvas, move |canvas, theme| {
            layout.set(draw(&figure.read_untracked(), canvas, theme).unwrap_or_default());
        }));
    });

    let redraw = move |_: &(), _: Option<&()>, _| {
        if let Some(Redrawing { callback, .. }) = &*redrawing.read_value() {
            let _ = callback.as_ref().unchecked_ref::<js_sys::Function>().call0(&JsValue::NULL);
        }
    };
    Effect::watch(move || figure.track(), redraw, false);

    let on_pointer = move |event: PointerEvent| {
        let pointer = (event.offset_x().into(), event.offset_y().into());
        let nearest = figure.read_untracked().readout_near(&layout.read_untracked().readouts, pointer);
        pointed.set(nearest.filter(|_| !grips.is_some_and(|grips| grips.follow(&event))));
    };
    let on_press = move |event: PointerEvent| {
        on_pointer(event.clone());
        // A finger scrolls the page, unless it is on a grip.
        if let Some((grips, index)) = grips.zip(pointed.get_untracked()).filter(|_| event.pointer_type() != "touch") {
            let class =
                figure.read_untracked().readouts.get(index).and_then(|readout| readout.classes.first().cloned());
            grips.take(class.as_deref(), &event);
        }
    };
    let chosen = move || {
        let classes = figure.read_untracked().readouts.get(pointed.get()?)?.classes.clone();
        choose.zip((!classes.is_empty()).then_some(classes))
    };
    let choose_pointed = move || {
        if let Some((choose, classes)) = untrack(chosen) {
            choose.run(classes);
        }
    };
    let keys = if choose.is_some() { ", and Enter chooses one" } else { "" };
    let on_key = move |event: KeyboardEvent| {
        let (now, last) = (pointed.get_untracked(), figure.read_untracked().readouts.len().saturating_sub(1));
        let step = if event.shift_key() { last.div_ceil(LONG_STEPS) } else { 1 };
        pointed.set(match event.key().as_str() {
            "ArrowRight" => Some(now.map_or(0, |index| (index + step).min(last))),
            "ArrowLeft" => Some(now.map_or(last, |index| index.saturating_sub(step))),
            "Escape" => None,
            "Enter" => return choose_pointed(),
            _ => return,
        });
    };
    let readout = move || {
        let index = pointed.get()?;
        let (x, y) = *layout.read().readouts.get(index)?;
        let text = figure.read_untracked().readouts.get(index)?.text.clone();
        let on_the_right = x > f64::from(canvas.get()?.client_width()) / 2.0;
        Some(view! {
            <div class="readout" class:flipped=on_the_right style=format!("left:{x}px;top:{y}px")>
                <span>{text}</span>
            </div>
        })
    };
    view! {
        <figure data-figure=title.clone()>
            <header>
                <h4>{title.clone()}</h4>
                {super::export::figure_buttons(figure, title.clone())}
            </header>
            <div class="plot">
                <canvas
                    node_ref=canvas
                    role="img"
                    tabindex="0"
                    aria-label=format!("{title}. The left and right arrow keys read its values{keys}.")
                    class:choosing=move || chosen().is_some()
                    on:click=move |_| choose_pointed()
                    on:pointermove=on_pointer
                    on:pointerdown=on_press
                    on:pointerleave=move |event| {
                        pointed.update(|index| *index = index.filter(|_| event.pointer_type() == "touch"))
                    }
                    on:keydown=on_key
                    on:blur=move |_| pointed.set(None)
                />
                {grips.map(Grips::view)}
                <div aria-live="polite">{readout}</div>
            </div>
            <figcaption class="hint">{caption}</figcaption>
        </figure>
    }
}

//! Buttons over a plot that move its parts, by mouse, finger or arrow keys.

use eulerscope_report::Layout;
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use web_sys::Element;

/// In CSS pixels.
const KEY_STEP: f64 = 8.0;

/// Reads and sets, by a grip's number, a value that moves with it in the units of the axes.
#[derive(Clone, Copy)]
pub struct Dragging {
    pub get: Callback<usize, [f64; 2]>,
    pub set: Callback<(usize, [f64; 2])>,
}

/// How things stood when a grip was taken. The figure may be rescaled, or lag, during a drag.
#[derive(Clone, Copy)]
struct Hold {
    grip: usize,
    value: [f64; 2],
    per_pixel: [f64; 2],
}

#[derive(Clone, Copy)]
pub struct Grips {
    dragging: Dragging,
    layout: RwSignal<Layout>,
    /// With the place of the pointer at the start.
    held: StoredValue<Option<(Hold, [f64; 2])>>,
}

fn pointer(event: &PointerEvent) -> [f64; 2] {
    [event.client_x().into(), event.client_y().into()]
}

impl Grips {
    pub fn new(dragging: Dragging, layout: RwSignal<Layout>) -> Self {
        Self { dragging, layout, held: StoredValue::new(None) }
    }

    fn hold(self, grip: usize) -> Hold {
        Hold { grip, value: self.dragging.get.run(grip), per_pixel: self.layout.read_untracked().per_pixel }
    }

    fn shift(self, Hold { grip, value, per_pixel }: Hold, pixels: [f64; 2]) {
        self.dragging.set.run((grip, [0, 1].map(|axis| value[axis] + pixels[axis] * per_pixel[axis])));
    }

    /// Starts to drag the grip of this name, or else the first.
    pub fn take(self, name: Option<&str>, event: &PointerEvent) {
        let grip = self.layout.read_untracked().grips.iter().position(|grip| Some(grip.0.as_str()) == name);
        if event.button() == 0 && event_target::<Element>(event).set_pointer_capture(event.pointer_id()).is_ok() {
            self.held.set_value(Some((self.hold(grip.unwrap_or(0)), pointer(event))));
        }
    }

    /// Whether the pointer is dragging. The browser ends the capture when it is lifted.
    pub fn follow(self, event: &PointerEvent) -> bool {
        let is_captured = event_target::<Element>(event).has_pointer_capture(event.pointer_id());
        let Some((hold, start)) = self.held.get_value().filter(|_| is_captured) else { return false };
        self.shift(hold, [0, 1].map(|axis| pointer(event)[axis] - start[axis]));
        true
    }

    fn button(self, grip: usize) -> AnyView {
        let placed = Memo::new(move |_| self.layout.read().grips.get(grip).cloned().unwrap_or_default());
        let name = move || placed.get().0;
        let on_key = move |event: KeyboardEvent| {
            let pixels = match event.key().as_str() {
                "ArrowLeft" => [-KEY_STEP, 0.0],
                "ArrowRight" => [KEY_STEP, 0.0],
                "ArrowUp" => [0.0, -KEY_STEP],
                "ArrowDown" => [0.0, KEY_STEP],
                _ => return,
            };
            event.prevent_default();
            self.shift(self.hold(grip), pixels);
        };
        view! {
            <button
                class="grip"
                aria-label=move || format!("Move {}, by dragging or with the arrow keys", name())
                style=move || placed.with(|(_, (x, y))| format!("left:{x}px;top:{y}px"))
                on:pointerdown=move |event| self.take(Some(&untrack(name)), &event)
                on:pointermove=move |event| _ = self.follow(&event)
                on:keydown=on_key
            >
                {name}
            </button>
        }
        .into_any()
    }

    pub fn view(self) -> AnyView {
        let count = Memo::new(move |_| self.layout.read().grips.len());
        (move || (0..count.get()).map(|grip| self.button(grip)).collect_view()).into_any()
    }
}

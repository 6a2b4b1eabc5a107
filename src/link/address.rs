//! Keeps the address bar and the history in step with the page.

use super::{Link, Origin};
use crate::state::{Activity, App};
use eulerscope_types::View;
use leptos::{ev, prelude::*};
use std::time::Duration;
use wasm_bindgen::JsValue;

/// A drag is written once it has rested for this long. Browsers refuse to change the address at every frame.
const REST: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
struct Address {
    app: App,
    /// What the address was last known to say.
    written: StoredValue<Link>,
    timer: StoredValue<Option<TimeoutHandle>>,
}

/// The whole address of a link, without this browser's own `?threads`.
pub fn address_of(link: &Link) -> String {
    let page = location().origin().unwrap_or_default() + &location().pathname().unwrap_or_default();
    with_fragment(page, link)
}

fn with_fragment(page: String, link: &Link) -> String {
    match link.fragment() {
        fragment if fragment.is_empty() => page,
        fragment => format!("{page}#{fragment}"),
    }
}

/// Whether going from one to the other is a step that Back should undo.
fn is_step(from: &Link, to: &Link) -> bool {
    let is_same = |(old, new): (&Origin, &Origin)| old == new || *old == new.clone().with_fingerprint(None);
    let same_files = from.files.len() == to.files.len() && from.files.iter().zip(&to.files).all(is_same);
    // An embedded page shares the history of the page around it.
    to.embed.is_none() && (from.view != to.view || from.choices != to.choices || !same_files)
}

impl App {
    /// Opens the link in the address, and keeps the two in step from then on.
    pub fn follow_address(self) {
        let address = Address { app: self, written: StoredValue::default(), timer: StoredValue::default() };
        address.read();
        // Also fired for a link that is pasted over this one.
        window_event_listener(ev::popstate, move |_| address.read());
        Effect::new(move || {
            let (link, is_awaiting) = (self.link(), self.is_awaiting());
            address.stop_timer();
            if is_awaiting || link.view.needs_data() && self.activity.get() == Activity::Opening {
                return;
            }
            let written = address.written.get_value();
            let is_drag = View { learn: written.view.learn.clone(), ..link.view.clone() } == written.view;
            if is_drag && link.view != written.view {
                address.timer.set_value(set_timeout_with_handle(move || address.write(link), REST).ok());
            } else if link != written {
                address.write(link);
            }
        });
    }
}

impl Address {
    fn stop_timer(self) {
        self.timer.write_value().take().inspect(TimeoutHandle::clear);
    }

    fn read(self) {
        self.stop_timer();
        match Link::read(location().hash().unwrap_or_default().trim_start_matches('#')) {
            Ok(link) => {
                self.written.set_value(link.clone());
                self.app.open_link(link);
            }
            // The address stays as it is, so that a reload tries it again.
            Err(message) => self.app.failure.set(Some(message)),
        }
    }

    fn write(self, link: Link) {
        let page = location().pathname().unwrap_or_default() + &location().search().unwrap_or_default();
        let (address, is_step) = (with_fragment(page, &link), is_step(&self.written.read_value(), &link));
        let change =
            if is_step { web_sys::History::push_state_with_url } else { web_sys::History::replace_state_with_url };
        // A sandboxed frame may refuse. Share then still gives the link.
        let _ = window().history().and_then(|history| change(&history, &JsValue::NULL, "", Some(&address)));
        self.written.set_value(link);
    }
}

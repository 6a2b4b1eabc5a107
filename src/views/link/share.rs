//! The Share dialog.

use crate::link::{Embed, Link, Origin, address_of};
use crate::state::App;
use crate::views::controls::{copyable, dialog, select};
use eulerscope_types::{CHECKPOINT_FILES, Tab};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

fn parts(tab: Tab) -> Vec<(Option<Embed>, String)> {
    let alone = if tab == Tab::Learn { "this lesson alone" } else { "this view alone" };
    let mut parts = vec![(None, "the whole page".into()), (Some(Embed::View), alone.into())];
    if let Ok(figures) = document().query_selector_all("[data-figure]") {
        let title = |place| figures.get(place)?.unchecked_into::<Element>().get_attribute("data-figure");
        let part = |title: String| (Some(Embed::Figure(title.clone())), format!("one figure: {title}"));
        parts.extend((0..figures.length()).filter_map(title).map(part));
    }
    parts
}

fn contents(link: &Link) -> &'static str {
    let any = |test: fn(&Origin) -> bool| link.files.iter().any(test);
    if any(|file| matches!(file, Origin::Own { sha256: None, .. } | Origin::Web { sha256: None, .. })) {
        "The fingerprints of the files are still being worked out. They will appear in the link."
    } else if any(|file| matches!(file, Origin::Own { name, .. } if CHECKPOINT_FILES.contains(&name.as_str()))) {
        "It holds the settings and the fingerprint of the lab's checkpoints. Whoever opens it is asked for that file, \
         so save it as .npz in the Lab and send it along."
    } else if any(|file| matches!(file, Origin::Own { .. })) {
        "It holds the settings, the selection, and the names and fingerprints of your files, never their contents. \
         Whoever opens it is asked for the same files. To share results without them, save the result."
    } else if any(|file| matches!(file, Origin::Web { .. })) {
        "It holds the settings, the selection and the address of the data. Whoever opens it is asked before that is fetched."
    } else {
        "It holds every setting, the seed and the selection, so it gives the same numbers in any browser."
    }
}

/// As under `./dev.sh start`.
fn is_served_locally() -> bool {
    location().hostname().is_ok_and(|host| ["127.0.0.1", "localhost", "[::1]"].contains(&host.as_str()))
}

#[component]
pub fn Share(app: App) -> impl IntoView {
    dialog(("Share", "Share a link"), Signal::derive(move || !app.is_awaiting()), move |_| {
        let embed = RwSignal::new(None);
        let link = Memo::new(move |_| Link { embed: embed.get(), ..app.link() });
        let address = Memo::new(move |_| address_of(&link.read()));
        let frame = move || {
            let source = address.get().replace('&', "&amp;");
            format!(
                "<iframe src=\"{source}\" title=\"Eulerscope\" width=\"800\" height=\"640\" style=\"border: 0\"></iframe>"
            )
        };
        let html = move || match embed.read().is_some() {
            true => copyable("HTML", Signal::derive(frame)).into_any(),
            false => view! { <p class="hint">"To embed a part in a page or a slide, choose it above."</p> }.into_any(),
        };
        let local = "This address leads to your own machine. Others need the part from # on, after the address of \
                     their own copy of the page.";
        view! {
            {select("Show", parts(app.tab.get_untracked()), move || Some(embed.get()), move |part| embed.set(part))}
            {copyable("Link", address.into())}
            <p class="hint">{move || contents(&link.read())}</p>
            {is_served_locally().then(|| view! { <p class="hint">{local}</p> })}
            {html}
        }
        .into_any()
    })
}

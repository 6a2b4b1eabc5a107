//! Files for a link: asking for them, agreeing to fetch them, and whether they match.

use crate::changes::Change;
use crate::files::{self, web_address};
use crate::link::{Awaited, Origin, Remark};
use crate::state::App;
use crate::views::controls::{FilePicker, folded};
use leptos::{ev::SubmitEvent, html::Input, prelude::*};

fn listed(awaited: &Awaited) -> AnyView {
    let item = |(origin, found): (&Origin, &Option<_>)| {
        let name = match origin {
            Origin::Own { name, .. } => name.clone(),
            // As the browser reads it, so that a look-alike host shows as what it is.
            Origin::Web { url, .. } => web_address(url).map_or_else(|fault| fault, |url| url.href()),
            Origin::Sample(_) | Origin::Toy(_) => return None,
        };
        let hint = match (found, origin.fingerprint()) {
            (Some(_), _) => "✓ here".into(),
            (None, fingerprint) => fingerprint.map(|start| format!("SHA-256 {start}…")).unwrap_or_default(),
        };
        Some(view! { <li>{name} <span class="hint">{hint}</span></li> })
    };
    view! { <ul>{awaited.link.files.iter().zip(&awaited.found).filter_map(item).collect_view()}</ul> }.into_any()
}

fn hosts(awaited: &Awaited) -> String {
    let host = |(_, origin): (usize, &Origin)| match origin {
        Origin::Web { url, .. } => web_address(url).ok().map(|url| url.host()),
        _ => None,
    };
    let mut hosts: Vec<String> = awaited.missing().filter_map(host).collect();
    hosts.sort();
    hosts.dedup();
    hosts.join(" and ")
}

#[component]
pub fn Awaiting(app: App) -> impl IntoView {
    let give_up = move |_| {
        app.linking.awaited.set(None);
        app.cancel();
        app.restart();
    };
    move || {
        let awaited = app.linking.awaited.get()?;
        let fetch = move |label: String, has_consent| {
            view! {
                <button class="primary" disabled=move || app.is_busy() on:click=move |_| app.fetch_awaited(has_consent)>
                    {label}
                </button>
            }
            .into_any()
        };
        let (need, advice, action) = if awaited.needs_consent() {
            (
                "This link names data on another site.",
                "Nothing has been fetched yet. That site will see the request, as with any download, and nothing else.",
                fetch(format!("Fetch from {}", hosts(&awaited)), true),
            )
        } else if awaited.lacks_own_files() {
            (
                "This link was made with files of its author's own. Drop them here.",
                "A link holds their names and fingerprints, never their contents. They are read in this browser. \
                 If you lack them, ask the author for them, or for a saved result, which opens without them.",
                view! {
                    <FilePicker app label="Choose files" change=Change::Drop />
                    <FilePicker app label="Choose a folder" change=Change::Drop folder=true />
                }
                .into_any(),
            )
        } else if app.is_busy() {
            return None;
        } else {
            ("This link's data has not been opened.", "", fetch("Try again".into(), false))
        };
        Some(view! {
            <section class="awaiting">
                <p class="finding">{need}</p>
                {listed(&awaited)}
                <p>{advice}</p>
                <div class="buttons">{action} <button on:click=give_up>"Go on without the link"</button></div>
            </section>
        })
    }
}

#[component]
pub fn MatchNotice(app: App) -> impl IntoView {
    move || {
        let remark = app
            .linking
            .remark
            .get()
            .filter(|_| (app.tab.get().shows_data() || app.shows_models()) && !app.is_awaiting())?;
        let text = match &remark {
            Remark::Match if app.linking.embed.read().is_some() => return None,
            Remark::Match => "The files match the link's fingerprints.".into(),
            Remark::Differ(names) => {
                format!(
                    "These files do not match the link's fingerprints, so the numbers may differ: {}.",
                    names.join(", ")
                )
            }
            Remark::NoFingerprints => {
                "The link has no fingerprints, so it cannot tell whether these are its files.".into()
            }
            Remark::OtherFiles => {
                "These files do not match the link's names or fingerprints. Only its settings are used.".into()
            }
        };
        Some(view! {
            <div class="notice" class:mismatch=remark != Remark::Match role="status">
                <p>{text}</p>
                <button on:click=move |_| app.linking.remark.set(None)>"Dismiss"</button>
            </div>
        })
    }
}

#[component]
pub fn WebAddress(app: App) -> impl IntoView {
    folded("Open a public file by its address", move || {
        let input = NodeRef::<Input>::new();
        let submit = move |event: SubmitEvent| {
            event.prevent_default();
            let text = input.get_untracked().map(|input| input.value()).unwrap_or_default();
            app.drop_when_ready(files::downloaded(text.split_whitespace().map(String::from).collect()));
        };
        view! {
            <form class="web-address" on:submit=submit>
                <input type="text" required inputmode="url" aria-label="Address" placeholder="https://…" node_ref=input />
                <button>"Fetch"</button>
                <p class="hint">"Separate several with spaces. A link then names them, and asks before it fetches."</p>
            </form>
        }
        .into_any()
    })
}

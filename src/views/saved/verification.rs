//! What Verify found.

use crate::views::controls::{folded, number_table};
use crate::views::notes::caveat_list;
use eulerscope_report::saved;
use eulerscope_types::{Checked, Difference, Verification};
use leptos::prelude::*;

pub fn verification(found: Verification) -> AnyView {
    let (finding, passed, scope) = (saved::finding(&found), found.passed, saved::scope(&found));
    let differing =
        found.sections.iter().filter(|section| section.difference_count > 0).map(differences).collect_view();
    let details = move || {
        let sections = found.sections.iter().map(|section| (section.title.clone(), saved::outcome(section)));
        let sources = found
            .sources
            .iter()
            .map(|source| (source.name.clone(), format!("{}; SHA-256 {}", saved::source_state(source), source.sha256)));
        let line = |(name, outcome)| view! { <li>{name} " " <span class="hint">{outcome}</span></li> };
        view! { <ul class="saved-sections">{sections.chain(sources).map(line).collect_view()}</ul> }.into_any()
    };
    view! {
        <div class="verification" data-passed=passed.to_string()>
            <p class="lesser-finding">{finding}</p>
            {differing}
            {caveat_list(scope)}
            {folded("Each section and source", details)}
        </div>
    }
    .into_any()
}

fn differences(section: &Checked) -> AnyView {
    let row = |Difference { place, saved, recomputed }| {
        view! {
            <tr>
                <th scope="row">{place}</th>
                <td>{saved}</td>
                <td>{recomputed}</td>
            </tr>
        }
    };
    let rows = section.differences.iter().cloned().map(row).collect_view().into_any();
    view! {
        <h3>{section.title.clone()}</h3>
        {number_table(&["Where", "Saved", "Recomputed"], rows)}
        {saved::unlisted(section).map(|more| view! { <p class="hint">{more}</p> })}
    }
    .into_any()
}

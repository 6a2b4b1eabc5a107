//! The fields of the controller's rules.

use crate::views::form::{Form, Typed};
use eulerscope_types::{Growth, Rules};
use leptos::prelude::*;

const GROWTHS: [(Growth, &str); 2] = [(Growth::Widen, "widen by 25%"), (Growth::Insert, "insert a block")];
const TYPED: [Typed<Rules>; 4] = [
    Typed {
        label: "Target",
        hint: "Where COM should lie, as a share of the L + 1 layers.",
        show: |rules| rules.target_share.to_string(),
        read: |rules, text| Some(Rules { target_share: text.parse().ok()?, ..rules }),
    },
    Typed {
        label: "Neighbours, k",
        hint: "Each point is joined to so many.",
        show: |rules| rules.neighbours.to_string(),
        read: |rules, text| Some(Rules { neighbours: text.parse().ok()?, ..rules }),
    },
    Typed {
        label: "Weight of β₀",
        hint: "What a component adds to B.",
        show: |rules| rules.component_weight.to_string(),
        read: |rules, text| Some(Rules { component_weight: text.parse().ok()?, ..rules }),
    },
    Typed {
        label: "Weight of β₁",
        hint: "What a loop adds to B.",
        show: |rules| rules.loop_weight.to_string(),
        read: |rules, text| Some(Rules { loop_weight: text.parse().ok()?, ..rules }),
    },
];

pub fn rule_fields(form: Form<Rules>) -> AnyView {
    let growth =
        form.listed("Growth", "What to do where the data simplifies early.", &GROWTHS, |rules| &mut rules.growth);
    (growth, TYPED.map(|field| form.typed(field))).into_any()
}

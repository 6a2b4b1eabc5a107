//! The fields of the controller's rules.

use crate::views::form::{Form, Typed, number};
use eulerscope_types::{Growth, Rules};
use leptos::prelude::*;

const GROWTHS: [(Growth, &str); 2] = [(Growth::Widen, "widen by 25%"), (Growth::Insert, "insert a block")];
const TYPED: [Typed<Rules>; 4] = [
    number!("Target", target_share, "Where COM should lie, as a share of the L + 1 layers."),
    number!("Neighbours, k", neighbours, "Each point is joined to so many."),
    number!("Weight of β₀", component_weight, "What a component adds to B."),
    number!("Weight of β₁", loop_weight, "What a loop adds to B."),
];

pub fn rule_fields(form: Form<Rules>) -> AnyView {
    let growth =
        form.listed("Growth", "What to do where the data simplifies early.", &GROWTHS, |rules| &mut rules.growth);
    (growth, TYPED.map(|field| form.typed(field))).into_any()
}

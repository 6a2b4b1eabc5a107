//! The numbers of a certificate, each with a short explanation.

use crate::numbers::grouped;
use crate::sentences::{CONCENTRATED_WINDOW, HEALTHY_WINDOW, set_name, set_noun};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{PairOfTriple, Test};

#[derive(Clone, Debug, PartialEq)]
pub struct FactTable {
    pub title: &'static str,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub term: String,
    pub value: Cell,
    pub explanation: String,
}

impl FactTable {
    pub fn table(&self) -> Table {
        let row = |fact: &Fact| Row::named(&fact.term, [fact.value.clone(), Cell::text(&fact.explanation)]);
        Table::new("facts", &["Term", "Value", "Meaning"], self.facts.iter().map(row), "").titled(self.title)
    }
}

fn fact(term: &str, value: Cell, explanation: impl Into<String>) -> Fact {
    Fact { term: term.into(), value, explanation: explanation.into() }
}

/// The tables for which the test has numbers.
pub fn fact_tables(test: &Test) -> Vec<FactTable> {
    let tables = [
        ("The test", Some(test_facts(test))),
        ("Against its pairs", dominance_facts(test)),
        ("The profile", profile_facts(test)),
        ("Cheap statistics, on the same clouds", cheap_facts(test)),
        ("What the projection kept", projection_facts(test)),
        ("Before the projection", ambient_facts(test)),
    ];
    tables.into_iter().filter_map(|(title, facts)| Some(FactTable { title, facts: facts? })).collect()
}

fn test_facts(test: &Test) -> Vec<Fact> {
    let sizes: Vec<String> = test.sizes.iter().map(usize::to_string).collect();
    vec![
        fact("Quotient Ê", Cell::fixed(test.quotient, 3), "Observed mass over the mean mass of the relabelings."),
        fact("p↓", Cell::p(test.p_down), "How often random labels overlap this little."),
        fact(
            "p↓ adjusted",
            Cell::p(test.p_down_adjusted),
            format!("For testing all the {}s of this layer.", set_noun(test)),
        ),
        fact("p↑", Cell::p(test.p_up), "How often random labels overlap this much."),
        fact("p↑ adjusted", Cell::p(test.p_up_adjusted), "Adjusted in the same way."),
        fact("Points", Cell::text(sizes.join(" + ")), "Rows taken from each class."),
    ]
}

fn dominance_facts(test: &Test) -> Option<Vec<Fact>> {
    let dominance = test.dominance.as_ref()?;
    let mut facts =
        vec![fact("Ratio", Cell::fixed(test.ratio, 3), "Its Ê over its strongest pair's. At most 1 is dominated.")];
    facts.extend(dominance.refined.iter().map(|refined| {
        let explanation = format!("From {} relabelings. It changes no verdict.", grouped(refined.relabelings as u64));
        fact("Refined ratio", Cell::fixed(Some(refined.ratio), 3), explanation)
    }));
    facts.extend(dominance.pairs.iter().map(|PairOfTriple { classes, quotient, verdict }| {
        let verdict = verdict.map_or("no verdict".into(), |verdict| verdict.to_string());
        fact(
            &format!("Ê of {}", set_name(classes)),
            Cell::fixed(*quotient, 3),
            format!("In the triple's space: {verdict}."),
        )
    }));
    Some(facts)
}

fn profile_facts(test: &Test) -> Option<Vec<Fact>> {
    Some(vec![
        fact("First contact", Cell::significant(test.first_contact), "The radius at which the classes' balls meet."),
        fact(
            "Guard",
            Cell::text(if test.guard { "fires" } else { "clear" }),
            "Fires if Δχ stays at 0 after contact, as for a ring.",
        ),
        fact("Mass T", Cell::significant(test.mass), "The area under |Δχ|, in the features' unit."),
        fact("Scale-free mass", Cell::significant(test.scale_free_mass), "T over the largest radius."),
        fact("Peak", Cell::fixed(test.peak.map(f64::from), 0), "The largest |Δχ|."),
        fact("Largest radius", Cell::significant(Some(test.r_max?)), "Where the grid of radii ends."),
    ])
}

fn cheap_facts(test: &Test) -> Option<Vec<Fact>> {
    let cheap = test.cheap.as_ref()?;
    Some(vec![
        fact(
            "Neighbour rate",
            Cell::percent(Some(cheap.neighbour_rate)),
            "Of each point's 5 nearest, those of the other class.",
        ),
        fact("Probe error", Cell::percent(Some(cheap.probe_error)), "Of a logistic probe, over 5 folds."),
        fact("Fisher ratio", Cell::significant(cheap.fisher_ratio), "Squared gap of the means over the variance."),
        fact("Mean-distance ratio", Cell::significant(cheap.mean_distance_ratio), "The root of the Fisher ratio."),
        fact(
            "Energy distance",
            Cell::fixed(Some(cheap.energy_distance), 3),
            "0 for clouds alike, and larger as they part.",
        ),
    ])
}

fn projection_facts(test: &Test) -> Option<Vec<Fact>> {
    let projection = test.projection.as_ref()?;
    let mut facts = vec![
        fact("Dimensions", Cell::count(projection.dims), "Principal axes, fitted without the labels."),
        fact("Variance", Cell::percent(Some(projection.variance_kept)), "Of these rows, the share that the axes hold."),
    ];
    let gap = |kept| fact("Gap of the means", Cell::percent(Some(kept)), "The share of ‖μ₁−μ₂‖² that they hold.");
    facts.extend(projection.mean_gap_kept.map(gap));
    Some(facts)
}

fn ambient_facts(test: &Test) -> Option<Vec<Fact>> {
    let ambient = test.unprojected.as_ref()?;
    let window = match ambient.scale_window {
        Some(..CONCENTRATED_WINDOW) => "Narrow: distances have concentrated.",
        Some(..HEALTHY_WINDOW) => "Between concentrated and healthy.",
        Some(_) => "Healthy: distances have not concentrated.",
        None => "Not defined for these rows.",
    };
    let window = format!("Spread of the least distances between the classes. {window}");
    Some(vec![
        fact("Neighbour rate before", Cell::percent(Some(ambient.neighbour_rate)), "On all the features."),
        fact("Scale window", Cell::significant(ambient.scale_window), window),
        fact(
            "Ambient first contact",
            Cell::significant(Some(ambient.first_contact)),
            "Half the least distance between the classes.",
        ),
        fact("Its p", Cell::p(ambient.first_contact_p), "How often random labels stay this far apart; unadjusted."),
        fact("Tightness", Cell::fixed(ambient.tightness, 3), "The projected first contact over the ambient one."),
    ])
}

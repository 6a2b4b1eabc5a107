//! Choices about how to read the files, as flags.

use super::words::option;
use eulerscope_types::{Choice, Role, name_of};

/// The flag that makes `choice`, quoted for a shell.
pub fn flag(choice: &Choice) -> String {
    let assigned =
        |array: Option<&String>, value: String| array.map_or_else(String::new, |array| format!("{array}=")) + &value;
    let (name, value) = match choice {
        Choice::NoLabels => return "--no-labels".into(),
        // `eulerscope controller` makes it by itself.
        Choice::OptionalLabels => return String::new(),
        Choice::ClassPerFile => return "--class-per-file".into(),
        Choice::SkipBadRows(skip) => return if *skip { "--skip-bad-rows" } else { "" }.into(),
        Choice::LabelsFile(file) => ("labels", file.clone()),
        Choice::ClassBlocks(count) => ("class-blocks", count.to_string()),
        Choice::Role { array, role } => ("role", assigned(Some(array), name_of(role))),
        Choice::Layout { array, layout } => ("layout", assigned(array.as_ref(), name_of(layout))),
        Choice::Reduction { array, reduction } => ("reduce", assigned(array.as_ref(), name_of(reduction))),
        Choice::Scaling { array, scaling } => ("scale", assigned(array.as_ref(), name_of(scaling))),
        Choice::Order(layers) => {
            ("order", layers.iter().map(|layer| layer.replace(',', "\\,")).collect::<Vec<_>>().join(","))
        }
    };
    option(name, &value)
}

fn sets_labels(choice: &Choice) -> bool {
    use Choice::*;
    matches!(choice, LabelsFile(_) | NoLabels | ClassPerFile | ClassBlocks(_) | Role { role: self::Role::Labels, .. })
}

fn overrules(later: &Choice, earlier: &Choice) -> bool {
    match (later, earlier) {
        (Choice::Role { array: one, .. }, Choice::Role { array: other, .. }) if one == other => true,
        (Choice::Reduction { array: one, .. }, Choice::Reduction { array: other, .. })
        | (Choice::Scaling { array: one, .. }, Choice::Scaling { array: other, .. }) => one == other,
        (Choice::SkipBadRows(_), Choice::SkipBadRows(_)) => true,
        _ => later == earlier || sets_labels(later) && sets_labels(earlier),
    }
}

/// Flags have no order in time, and some exclude each other, so only the choices that still hold become flags.
pub fn flags(choices: &[Choice]) -> Vec<String> {
    let holds =
        |&(place, choice): &(usize, &Choice)| !choices[place + 1..].iter().any(|later| overrules(later, choice));
    let mut holding: Vec<Choice> = choices.iter().enumerate().filter(holds).map(|(_, choice)| choice.clone()).collect();
    let mut order: Vec<String> = Vec::new();
    for choice in holding.extract_if(.., |choice| matches!(choice, Choice::Order(_))) {
        if let Choice::Order(first) = choice {
            order.retain(|layer| !first.contains(layer));
            order.splice(..0, first);
        }
    }
    holding.extend((!order.is_empty()).then_some(Choice::Order(order)));
    holding.iter().map(flag).filter(|flag| !flag.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_choices_that_hold_become_flags() {
        let role = |array: &str, role| Choice::Role { array: array.into(), role };
        let order = |layers: &[&str]| Choice::Order(layers.iter().map(|&layer| layer.into()).collect());
        let choices = [
            Choice::ClassPerFile,
            Choice::SkipBadRows(true),
            order(&["b", "a"]),
            role("y", Role::Labels),
            role("-x", Role::Ids),
            Choice::LabelsFile("y.npy".into()),
            order(&["c", "a"]),
            role("-x", Role::Ignored),
            Choice::SkipBadRows(false),
        ];
        assert_eq!(flags(&choices), ["--labels y.npy", "--role='-x=ignored'", "--order 'c,a,b'"]);
    }
}

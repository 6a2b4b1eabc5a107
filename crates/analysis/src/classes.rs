//! Which classes an analysis compares.

use crate::Error;
use eulerscope_types::{ClassInfo, DEFAULT_CLASSES, MAX_CLASSES, Note};
use std::cmp::Reverse;

/// Names listed in a message, before the rest are only counted.
const LISTED: usize = 20;

/// The places in `classes` of the `wanted` ones, or else of the largest, ascending.
pub fn choose(classes: &[ClassInfo], wanted: Option<&[String]>) -> Result<(Vec<usize>, Option<Note>), Error> {
    if classes.is_empty() {
        return Err(Error::Refused("There are no labels, so there are no classes to compare.".into()));
    }
    let place_of = |name: &String| {
        classes.iter().position(|class| class.name == *name).ok_or_else(|| {
            let names = listed(classes.iter().map(|class| &class.name));
            Error::Refused(format!("There is no class \"{name}\". The classes are {names}."))
        })
    };
    let mut places: Vec<usize> = match wanted {
        Some(names) => names.iter().map(place_of).collect::<Result<_, _>>()?,
        None => {
            let mut by_size: Vec<usize> = (0..classes.len()).collect();
            by_size.sort_by_key(|&place| Reverse(classes[place].rows));
            by_size.truncate(DEFAULT_CLASSES);
            by_size
        }
    };
    places.sort_unstable();
    places.dedup();
    if !(2..=MAX_CLASSES).contains(&places.len()) {
        return Err(Error::Refused(format!("Choose from 2 to {MAX_CLASSES} classes, not {}.", places.len())));
    }
    let partial = wanted.is_none() && places.len() < classes.len();
    let note = partial.then_some(Note::LargestClasses { taken: places.len(), of: classes.len() });
    Ok((places, note))
}

/// "a, b and c", or "a, b, … and 7 more".
pub fn listed(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let unlisted = items.len().saturating_sub(LISTED);
    let mut words: Vec<String> = items.take(LISTED).map(|item| item.to_string()).collect();
    words.extend((unlisted > 0).then(|| format!("{unlisted} more")));
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

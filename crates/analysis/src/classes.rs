//! Which classes an analysis compares.

use crate::Error;
use eulerscope_types::{
    ClassInfo, DEFAULT_CLASSES, DEFAULT_SPECTRUM_CLASSES, MAX_CLASSES, MAX_SPECTRUM_CLASSES, MAX_TRIPLE_CLASSES, Note,
    largest_classes,
};

/// Names listed in a message, before the rest are only counted.
const LISTED: usize = 20;

/// How many classes an analysis takes.
pub struct Limits {
    analysis: &'static str,
    least: usize,
    usual: usize,
    most: usize,
}

pub const FOR_PAIRS: Limits =
    Limits { analysis: "A test of pairs", least: 2, usual: DEFAULT_CLASSES, most: MAX_CLASSES };
pub const FOR_TRIPLES: Limits =
    Limits { analysis: "A scan of triples", least: 3, usual: DEFAULT_CLASSES, most: MAX_TRIPLE_CLASSES };
pub const FOR_SPECTRUM: Limits =
    Limits { analysis: "A spectrum", least: 2, usual: DEFAULT_SPECTRUM_CLASSES, most: MAX_SPECTRUM_CLASSES };

pub struct Chosen {
    /// Among all the classes, ascending.
    pub places: Vec<usize>,
    pub names: Vec<String>,
    pub notes: Vec<Note>,
}

/// The `wanted` classes, or else the largest.
pub fn choose(
    classes: &[ClassInfo],
    wanted: Option<&[String]>,
    Limits { analysis, least, usual, most }: Limits,
) -> Result<Chosen, Error> {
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
        None => largest_classes(classes, |_| true, usual),
    };
    places.sort_unstable();
    places.dedup();
    if !(least..=most).contains(&places.len()) {
        return Err(Error::Refused(format!("{analysis} takes from {least} to {most} classes, not {}.", places.len())));
    }
    let partial = wanted.is_none() && places.len() < classes.len();
    let note = partial.then_some(Note::LargestClasses { taken: places.len(), of: classes.len() });
    let names = places.iter().map(|&place| classes[place].name.clone()).collect();
    Ok(Chosen { places, names, notes: note.into_iter().collect() })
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

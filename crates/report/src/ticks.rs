//! The ticks of an axis of names, fitted to its width.

use crate::sentences::shortened;

/// In CSS pixels.
const LETTER_WIDTH: f64 = 6.5;
/// A name gets room for this many letters, if it has them.
const LEAST_LETTERS: usize = 9;

pub(crate) struct NamedTicks {
    /// The most that fit.
    pub count: usize,
    pub names: Vec<String>,
    /// What was taken off both ends of every name, around an ellipsis.
    pub pattern: Option<String>,
}

/// The letters that all `names` start with, short of a word or number that goes on differently.
fn shared_start<Letters: Iterator<Item = char>>(names: impl Iterator<Item = Letters>) -> Vec<char> {
    let common = |one: Vec<char>, other: Vec<char>| {
        one.into_iter().zip(other).take_while(|(a, b)| a == b).map(|(letter, _)| letter).collect()
    };
    let mut shared = names.map(Vec::from_iter).reduce(common).unwrap_or_default();
    shared.truncate(shared.iter().rposition(|letter| !letter.is_alphanumeric()).map_or(0, |place| place + 1));
    shared
}

/// Long names often differ only in the middle, as in `block.7.output`.
fn middles(names: &[String]) -> Option<(Vec<String>, String)> {
    let start: String = shared_start(names.iter().map(|name| name.chars())).into_iter().collect();
    let rests = || names.iter().map(|name| &name[start.len()..]);
    let end: String = shared_start(rests().map(|rest| rest.chars().rev())).into_iter().rev().collect();
    let middles = rests().map(|rest| rest[..rest.len() - end.len()].into()).collect();
    (!start.is_empty() || !end.is_empty()).then(|| (middles, format!("{start}…{end}")))
}

impl NamedTicks {
    /// None without names.
    pub fn new(names: &[String], width: f64) -> Option<Self> {
        let longest = |names: &[String]| names.iter().map(|name| name.chars().count()).max();
        let letters = (width / LETTER_WIDTH) as usize;
        let is_cramped = longest(names)? > LEAST_LETTERS.max(letters / names.len());
        let (middles, pattern) = middles(names).filter(|_| is_cramped).unzip();
        let names = middles.as_deref().unwrap_or(names);
        let count = (letters / (longest(names)?.clamp(3, LEAST_LETTERS) + 1)).max(2).min(names.len());
        let room = (letters / count).saturating_sub(1).max(3);
        Some(Self { count, names: names.iter().map(|name| shortened(name, room)).collect(), pattern })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cramped_names_keep_the_part_that_differs() {
        let names = ["bloc.é.10.output", "bloc.é.110.output"].map(String::from);
        let [narrow, wide] = [150.0, 600.0].map(|width| NamedTicks::new(&names, width).unwrap());
        assert_eq!(narrow.names, ["10", "110"]);
        assert_eq!(narrow.pattern.unwrap(), "bloc.é.….output");
        assert_eq!((wide.names, wide.pattern), (names.into(), None));
    }
}

//! The ticks of an axis of names, fitted to its width.

use crate::draw::text_width;
use crate::figure::Axis;
use crate::sentences::shortened;

/// Between two names, in CSS pixels.
const GAP: f64 = 6.0;
/// Names are cut to the first of these lengths, and then to the second, before any is left out.
const LETTERS: [usize; 2] = [26, 12];
/// Names no longer than this, such as numbers, keep to one row.
const SHORT_NAME: usize = 4;

pub(crate) struct NamedTicks {
    pub names: Vec<String>,
    /// What was taken off both ends of the names, around an ellipsis.
    pub pattern: Option<String>,
    /// Names take turns among so many rows.
    pub rows: usize,
    /// Every so manieth name is shown.
    pub stride: usize,
    /// How far the last name reaches past the axis, in CSS pixels.
    pub overhang: f64,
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

fn shared_ends(names: &[String]) -> Option<[String; 2]> {
    let start: String = shared_start(names.iter().map(|name| name.chars())).into_iter().collect();
    let rests = names.iter().map(|name| name[start.len()..].chars().rev());
    let end: String = shared_start(rests).into_iter().rev().collect();
    (names.len() > 1 && start.len() + end.len() > 0).then_some([start, end])
}

/// Long names often differ only in the middle, as in `block.7.output`, but for an input and a head.
fn middles(names: &[String]) -> Option<(Vec<String>, String)> {
    let last = names.len() - 1;
    let [start, end] =
        [0..last + 1, 1..last + 1, 0..last, 1..last].into_iter().find_map(|alike| shared_ends(names.get(alike)?))?;
    let middle =
        |name: &String| name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(&end)).unwrap_or(name).into();
    Some((names.iter().map(middle).collect(), format!("{start}…{end}")))
}

impl NamedTicks {
    /// None without names. Whole names come first, then their middles, then cut ones, and last fewer of them.
    pub fn new(axis: &Axis, width: f64) -> Option<Self> {
        axis.names.first()?;
        let whole = Self::fitted(&axis.names, LETTERS[0], axis, width);
        if whole.stride == 1 && whole.names == axis.names {
            return Some(whole);
        }
        let (middles, pattern) = middles(&axis.names).unzip();
        let [long, short] =
            LETTERS.map(|letters| Self::fitted(middles.as_ref().unwrap_or(&axis.names), letters, axis, width));
        Some(Self { pattern, ..if long.stride == 1 { long } else { short } })
    }

    fn fitted(names: &[String], letters: usize, axis: &Axis, width: f64) -> Self {
        let names: Vec<String> = names.iter().map(|name| shortened(name, letters)).collect();
        let room = names.iter().map(|name| text_width(name)).fold(0.0, f64::max) + GAP;
        let last = names.len() - 1;
        let past_last = (axis.range.end - last as f64) / axis.length() * width;
        let overhang = ((text_width(&names[last]) + GAP) / 2.0 - past_last).max(0.0);
        let steps = (room * axis.length() / (width - overhang).max(1.0)).ceil().max(1.0) as usize;
        let rows = if names.iter().all(|name| name.chars().count() <= SHORT_NAME) { 1 } else { steps.min(2) };
        Self { names, pattern: None, rows, stride: steps.div_ceil(rows), overhang }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(names: &[impl ToString], width: f64) -> NamedTicks {
        NamedTicks::new(&Axis::of_names("", &Vec::from_iter(names.iter().map(ToString::to_string))), width).unwrap()
    }

    #[test]
    fn cramped_names_take_two_rows_and_then_keep_the_part_that_differs() {
        let names = ["input", "bloc.é.10.output", "bloc.é.110.output", "bloc.é.111.output", "head"];
        let [narrow, middling, wide] = [200.0, 400.0, 800.0].map(|width| ticks(&names, width));
        assert_eq!(narrow.names, ["input", "10", "110", "111", "head"]);
        assert_eq!(narrow.pattern.unwrap(), "bloc.é.….output");
        for (found, rows) in [(middling, 2), (wide, 1)] {
            assert_eq!(found.names, names);
            assert_eq!((found.rows, found.stride, found.pattern), (rows, 1, None));
        }
    }

    #[test]
    fn many_short_names_are_thinned_in_one_row() {
        let found = ticks(&Vec::from_iter((0..50).map(|epoch| format!("epoch_{epoch}"))), 300.0);
        assert_eq!((found.rows, found.stride, found.names[48].as_str()), (1, 4, "48"));
    }
}

//! Which of an array's first two axes counts the examples, and whether the other counts layers.

use super::catalog::{Catalog, Entry};
use super::rows::{chosen_stack, list_items, stack_rows};
use crate::array::Array;
use crate::error::Error;
use crate::formats::Origin;
use crate::limits;
use eulerscope_types::{Layout, Role};

pub struct Stacking {
    /// The array itself, or the layers of a stack, with the examples first.
    pub members: Vec<Array>,
    pub is_stack: bool,
    pub may_stack: bool,
    /// Whether a stack is just as likely as a single layer.
    pub either_way: bool,
}

impl Stacking {
    /// `masks` and `names` are the entries that hold masks and the names of layers.
    pub fn of(
        catalog: &Catalog,
        index: usize,
        rows: Option<u64>,
        masks: &[usize],
        names: &[usize],
    ) -> Result<Self, Error> {
        let entry = &catalog.entries[index];
        let array = &entry.array;
        let stack_fits = stack_rows(entry).is_some_and(|own| rows.is_none_or(|rows| own == rows));
        let whole_fits = rows.is_none_or(|rows| array.rows() == rows);
        let is_masked = |len| {
            masks
                .iter()
                .map(|&mask| &catalog.entries[mask].array)
                .any(|mask| Some(mask.rows()) == rows && mask.row_len() == len)
        };
        // With as many arrays as names, the names are theirs.
        let is_named = |len| {
            names.iter().any(|&names| catalog.entries[names].array.rows() == len)
                && catalog.with_role(Role::Layer).len() as u64 != len
        };
        let whole = |array: &Array, may_stack, either_way| {
            Ok(Self { members: vec![array.clone()], is_stack: false, may_stack, either_way })
        };
        let stack = |stack: &Array, either_way| {
            catalog.read(index, |_| limits::ARRAYS.check(stack.rows()))?;
            let members = list_items(entry)
                .map_or_else(|| (0..stack.rows()).filter_map(|layer| stack.index(layer)).collect(), Vec::from);
            Ok(Self { members, is_stack: true, may_stack: true, either_way })
        };
        match (stack_fits, whole_fits, array.swapped()) {
            (true, true, _) => {
                let either_way = rows.is_some() && entry.origin != Origin::List;
                if chosen_stack(entry) == Some(true) {
                    stack(array, either_way)
                } else {
                    whole(array, true, either_way)
                }
            }
            // PyTorch's recurrent and transformer layers give (tokens, examples, features).
            (true, false, Some(swapped)) if array.shape.len() == 3 => {
                let either_way = is_masked(array.rows());
                if has_tokens_first(entry, either_way) {
                    whole(&swapped, true, either_way)
                } else {
                    stack(array, either_way)
                }
            }
            (true, false, _) => stack(array, false),
            (false, true, Some(swapped)) if array.shape[1] > 1 && array.row_axes().len() > 1 => {
                let is_evident = match array.shape[1..] {
                    [second, ..] if is_masked(second) => false,
                    [_, tokens, features] => tokens != features && is_masked(tokens),
                    [second, _] => is_named(second),
                    _ => false,
                };
                if chosen_stack(entry).unwrap_or(is_evident) {
                    stack(&swapped, false)
                } else {
                    whole(array, true, false)
                }
            }
            _ => whole(array, false, false),
        }
    }
}

/// A choice for all arrays is not meant for a stack that shows no sign of tokens.
fn has_tokens_first(entry: &Entry, is_masked: bool) -> bool {
    match entry.chosen.layouts.iter().rfind(|(layout, _)| matches!(layout, Layout::Tokens | Layout::Stack)) {
        Some(&(layout, by_name)) => layout == Layout::Tokens && (by_name || is_masked),
        None => is_masked,
    }
}

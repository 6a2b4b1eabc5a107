//! The refusal of a value that is out of range.

use std::fmt::Display;
use std::ops::RangeInclusive;

pub fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<(), String> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("The {name} must be from {} to {}, not {value}.", range.start(), range.end())),
    }
}

//! Finding the files that a saved result or a link was made with.

use crate::{Fingerprint, SourceState, base_name};

/// For each wanted file, the place of the given one with its contents, or else with its name.
///
/// A wanted fingerprint may be cut short. One that is not known, on either side, is empty.
pub fn find_sources(wanted: &[Fingerprint], given: &[Fingerprint]) -> Vec<(SourceState, Option<usize>)> {
    let are_twins =
        |wanted: &Fingerprint, file: &Fingerprint| !wanted.sha256.is_empty() && file.sha256.starts_with(&wanted.sha256);
    let find = |one: &Fingerprint| {
        let is_namesake = |file: &Fingerprint| base_name(&file.name) == base_name(&one.name);
        let nearest = |fits: &dyn Fn(&Fingerprint) -> bool| {
            let fitting = (0..given.len()).rev().filter(|&place| fits(&given[place]));
            fitting.max_by_key(|&place| (given[place].name == one.name, is_namesake(&given[place])))
        };
        // In another folder, a name that several of the wanted have could be any of them.
        let is_distinct = wanted.iter().filter(|other| is_namesake(other)).count() == 1;
        let has_its_name = |file: &Fingerprint| {
            (file.name == one.name || is_distinct && is_namesake(file))
                && !wanted.iter().any(|other| are_twins(other, file))
        };
        match (nearest(&|file| are_twins(one, file)), nearest(&has_its_name)) {
            (Some(twin), _) => (SourceState::Matches, Some(twin)),
            (None, Some(namesake)) => (SourceState::Differs, Some(namesake)),
            (None, None) => (SourceState::Missing, None),
        }
    };
    wanted.iter().map(find).collect()
}

//! A study of many models. Each is measured alone, and only its [`Measures`] are kept.

mod contrasts;
mod example_order;
mod features;
mod measures;
mod member;
mod places;
mod predictions;
mod studies;
mod table;

pub use measures::Measures;
pub use member::{Member, Recipe};
pub use studies::Studies;
pub use table::ModelTable;

use crate::classes::listed;
use crate::watch::{Meter, on_pool};
use crate::{Error, Watch};
use eulerscope_types::{Roster, Settings, Stage, StudiedModel, StudyReport, StudyRequest, counted};
use example_order::is_mislabelled;
use itertools::Itertools;
use measures::Layer;
use std::cmp::Reverse;

/// Stands for the last layers of models that name them differently.
const LAST_LAYER: &str = "last layer";

const MISLABELLED: &str =
    "Its own labels are in another order than the shared ones. Save every dump without shuffling.";

/// The rows of a table that have their files.
#[derive(Default)]
pub struct Sweep {
    pub roster: Roster,
    pub members: Vec<Member>,
}

/// A member that was measured, with its layers in the order of the study's.
struct Model<'a> {
    member: &'a Member,
    layers: Vec<&'a Layer>,
    /// With those that other models lack.
    own_layers: &'a [Layer],
}

impl Sweep {
    /// Refuses a sweep that has nothing to measure.
    pub fn check(&self) -> Result<(), Error> {
        let Some(table) = &self.roster.table else {
            return Err(Error::Refused(
                "There is no table of models. It has a row for each model, and a column that names its file.".into(),
            ));
        };
        if self.members.is_empty() && self.roster.rows_without_file.is_empty() {
            return Err(Error::Refused(format!("{table} has no rows.")));
        }
        let wanted = listed(self.roster.rows_without_file.iter());
        let lacking = || Error::Refused(format!("None of the files that {table} names is here: {wanted}."));
        self.members.first().map(drop).ok_or_else(lacking)
    }

    /// `measured` has, for each member, its measures or why it has none.
    pub fn compare(
        &self,
        measured: &[Result<Measures, String>],
        request: &StudyRequest,
        watch: &dyn Watch,
    ) -> Result<StudyReport, Error> {
        let mut report = StudyReport { roster: self.roster.clone(), ..StudyReport::default() };
        let kept = self.comparable(measured, &mut report.notes);
        let [(_, first), _, ..] = kept[..] else {
            let count = counted(kept.len(), "model");
            let causes = report.notes.join(" ");
            return Err(Error::Refused(format!("A study needs two models, and has {count}. {causes}").trim().into()));
        };
        let Settings { fdr, adjustment, .. } = request.settings;
        (report.settings, report.classes) =
            (Settings { fdr, adjustment, ..first.settings.clone() }, first.classes.clone());
        let other_settings =
            ![&first.settings, &Settings::default()].contains(&&measures::measuring(&request.settings));
        let other_classes =
            request.scope.classes.iter().any(|own| !own.iter().sorted().dedup().eq(first.classes.iter().sorted()));
        if other_settings || other_classes {
            report.notes.push("The saved results keep the classes and settings that they were made with.".into());
        }
        if let Some(rows) = first.rows.iter().min().filter(|&&rows| rows < first.settings.points) {
            report.notes.push(format!("The smallest class has only {rows} rows, fewer than m."));
        }
        let copies = Vec::from_iter(kept.iter().duplicates_by(|(_, own)| &own.sources).map(|(member, _)| &member.name));
        if !copies.is_empty() {
            let names = listed(copies.iter());
            report
                .notes
                .push(format!("These are copies of earlier models, so their matches are not independent: {names}."));
        }
        let models = aligned(&kept, &mut report);
        let values = features::of(&models, request.scope.mixup, &mut report);
        let studied = |(Model { member, .. }, features): (&Model, _)| StudiedModel {
            name: member.name.clone(),
            cells: member.cells.clone(),
            features,
        };
        report.models = models.iter().zip(values).map(studied).collect();
        let layers: Vec<&[&Layer]> = models.iter().map(|model| &model.layers[..]).collect();
        let listings = Vec::from_iter(kept.iter().map(|(_, own)| &own.listings[..]));
        on_pool(watch, |watch| {
            let meter = Meter::start(watch, Stage::Testing);
            contrasts::add_to(&mut report, &layers, &listings, &|fraction| meter.reach(fraction / 2.0))?;
            predictions::add_to(&mut report, &|fraction| meter.reach(0.5 + fraction / 2.0))
        })?;
        Ok(report)
    }

    /// The most models that were measured alike. Each other one is named in the notes.
    fn comparable<'a>(
        &'a self,
        measured: &'a [Result<Measures, String>],
        notes: &mut Vec<String>,
    ) -> Vec<(&'a Member, &'a Measures)> {
        let all = || measured.iter().flatten();
        let usual = all().min_by_key(|one| Reverse(all().filter(|other| one.differs_from(other).is_none()).count()));
        let (mut kept, mut left_out) = (Vec::new(), Vec::<(String, Vec<&String>)>::new());
        let alike = |own: &'a Measures| {
            let reordered =
                || is_mislabelled(&own.listings, all().map(|one| &one.listings[..])).then(|| MISLABELLED.into());
            usual.and_then(|usual| own.differs_from(usual)).or_else(reordered).map_or(Ok(own), Err)
        };
        for (member, outcome) in self.members.iter().zip(measured) {
            match outcome.as_ref().map_err(String::clone).and_then(alike) {
                Ok(own) => kept.push((member, own)),
                Err(cause) => match left_out.iter_mut().find(|(known, _)| *known == cause) {
                    Some((_, names)) => names.push(&member.name),
                    None => left_out.push((cause, vec![&member.name])),
                },
            }
        }
        notes.extend(left_out.iter().map(|(cause, names)| format!("Left out: {}. {cause}", listed(names.iter()))));
        kept
    }
}

/// Sets the study's layers: those that all the models have by name, and their last.
fn aligned<'a>(kept: &[(&'a Member, &'a Measures)], report: &mut StudyReport) -> Vec<Model<'a>> {
    let find = |measures: &'a Measures, name: &String| measures.layers.iter().find(|layer| layer.name == *name);
    let names = kept.iter().flat_map(|(_, measures)| &measures.layers).map(|layer| &layer.name).unique();
    let (shared, others): (Vec<_>, Vec<_>) =
        names.partition(|name| kept.iter().all(|(_, measures)| find(measures, name).is_some()));
    let ends_differ = !kept.iter().map(|(_, measures)| measures.layers.last().map(|last| &last.name)).all_equal();
    report.layers = shared.iter().map(|&name| name.clone()).chain(ends_differ.then(|| LAST_LAYER.into())).collect();
    if !others.is_empty() && kept.iter().any(|(_, measures)| measures.layers.len() > 1) {
        let ends = if ends_differ { " Each model's last is compared under the name “last layer”." } else { "" };
        let lacking = |name: &&String| {
            let without = kept.iter().find(|(_, measures)| find(measures, name).is_none());
            format!("{name} (not in {})", without.map_or("", |(member, _)| &member.name))
        };
        report
            .notes
            .push(format!("These layers are not in every model: {}.{ends}", listed(others.iter().map(lacking))));
    }
    let model = |&(member, measures): &(&'a Member, &'a Measures)| {
        let named = shared.iter().filter_map(|name| find(measures, name));
        Model {
            member,
            own_layers: &measures.layers,
            layers: named.chain(measures.layers.last().filter(|_| ends_differ)).collect(),
        }
    };
    kept.iter().map(model).collect()
}

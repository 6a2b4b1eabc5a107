//! Which rows can be used: those that are finite, and one of each group of repeats.

use crate::Error;
use crate::census::Census;
use crate::classes::listed;
use crate::repeats::Fingerprints;
use crate::watch::Watch;
use eulerscope_core::sample;
use eulerscope_files::Dataset;
use eulerscope_types::{Choice, Note, Sample, Settings};
use std::collections::HashMap;

/// What is known of a data set's rows. Each layer is passed over once, when it is first needed.
pub struct Survey {
    pub skip_bad_rows: bool,
    censuses: HashMap<usize, Census>,
    repeats: Option<Vec<Vec<usize>>>,
}

pub fn skips_bad_rows(choices: &[Choice]) -> bool {
    choices.iter().rfind(|choice| matches!(choice, Choice::SkipBadRows(_))) == Some(&Choice::SkipBadRows(true))
}

impl Survey {
    pub fn new(skip_bad_rows: bool) -> Self {
        Self { skip_bad_rows, censuses: HashMap::new(), repeats: None }
    }

    /// The layer's census, and its usable rows, ascending. Adds to `notes` what the user should know of them.
    pub fn usable_rows(
        &mut self,
        dataset: &Dataset,
        layer: usize,
        settings: &Settings,
        notes: &mut Vec<Note>,
        watch: &dyn Watch,
    ) -> Result<(&Census, Vec<usize>), Error> {
        self.look_at(dataset, layer, watch)?;
        let mut usable = vec![true; dataset.reading().rows];
        if self.skip_bad_rows {
            for other in 0..dataset.reading().layers.len() {
                // A layer that is unreadable or wholly bad is refused in its own turn, and spares the others.
                if self.look_at(dataset, other, watch) == Err(Error::Cancelled) {
                    return Err(Error::Cancelled);
                }
                let bad_rows = self.censuses.get(&other).map_or(&[][..], |census| &census.bad_rows);
                if bad_rows.len() < usable.len() {
                    bad_rows.iter().for_each(|&row| usable[row] = false);
                }
            }
            let left_out = usable.iter().filter(|&&usable| !usable).count();
            notes.extend((left_out > 0).then_some(Note::SkippedBadRows { left_out }));
        }
        let census = &self.censuses[&layer];
        if census.bad_rows.iter().any(|&row| usable[row]) {
            let count = census.bad_rows.len();
            notes.extend((count < usable.len()).then_some(Note::BadRows { count }));
            return Err(not_finite(dataset, layer, &census.bad_rows));
        }

        notes.extend(census.is_constant().then_some(Note::ConstantLayer));
        // Where all the rows are the same, it is the layers that are at fault, and not the examples.
        let all_same = self.repeats.iter().flatten().any(|group| group.len() == usable.len());
        if settings.sample != Sample::All && !all_same {
            let groups: Vec<_> = self.repeats.iter().flatten().filter(|group| usable[group[0]]).cloned().collect();
            let surplus = sample::surplus(&groups, settings.seed);
            surplus.iter().for_each(|&row| usable[row] = false);
            notes.extend((!surplus.is_empty()).then_some(Note::RepeatedRows { left_out: surplus.len() }));
        }
        notes.extend(census.imbalance(dataset.scaling(layer), settings.dims));
        let rows: Vec<usize> = (0..usable.len()).filter(|&row| usable[row]).collect();
        if rows.is_empty() {
            return Err(Error::Refused("Every row holds NaN or infinity in some layer.".into()));
        }
        Ok((census, rows))
    }

    fn look_at(&mut self, dataset: &Dataset, layer: usize, watch: &dyn Watch) -> Result<(), Error> {
        if self.censuses.contains_key(&layer) {
            return Ok(());
        }
        let mut fingerprints = self.repeats.is_none().then(Fingerprints::default);
        let mut visit = |row, values: &[f64]| fingerprints.iter_mut().for_each(|prints| prints.add(row, values));
        let census = Census::take(dataset, layer, watch, &mut visit)?;
        if let Some(fingerprints) = fingerprints {
            self.repeats = Some(fingerprints.groups(layer, dataset, watch)?);
        }
        self.censuses.insert(layer, census);
        Ok(())
    }
}

fn not_finite(dataset: &Dataset, layer: usize, rows: &[usize]) -> Error {
    let (reading, plural) = (dataset.reading(), if rows.len() == 1 { "" } else { "s" });
    let layer = &reading.layers[layer];
    let file = reading.arrays.iter().find(|array| array.name == layer.array).map_or("", |array| &array.file);
    let (name, rows) = (&layer.name, listed(rows.iter()));
    Error::Refused(format!("{file}: layer {name} has NaN or infinity in row{plural} {rows}, counting from 0."))
}

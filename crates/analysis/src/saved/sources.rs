//! The files from which a saved result was made.

use crate::survey::skips_bad_rows;
use crate::{Error, Input, Session, Watch, fingerprints};
use eulerscope_files::PASSED_OVER;
use eulerscope_types::{Analysis, ArrayInfo, Fingerprint, SourceFile, SourceState, find_sources};
use itertools::Itertools;

impl Session {
    /// An analysis of this data, as yet without sections. `sources` may be of a folder's stray files too.
    pub fn analysis(&self, mut sources: Vec<Fingerprint>) -> Analysis {
        let mut reading = self.reading().clone();
        // Those notes name files that are no part of the analysis.
        reading.notes.retain(|note| !note.starts_with(PASSED_OVER));
        sources.retain(|source| reading.files.iter().any(|file| file.name == source.name));
        Analysis { reading, choices: self.choices().into(), sources, listings: self.listings(), ..Analysis::default() }
    }
}

/// Finds each source among `inputs` by its contents. Only files of the right size are read.
pub fn matched(analysis: &Analysis, inputs: &[Input], watch: &dyn Watch) -> Result<Vec<SourceFile>, Error> {
    let has_a_size = |input: &&Input| analysis.reading.files.iter().any(|file| file.bytes == input.source.size());
    let mut found = fingerprints(&inputs.iter().filter(has_a_size).cloned().collect::<Vec<_>>(), watch)?;
    let unread = |input: &Input| Fingerprint { name: input.name.clone(), sha256: String::new() };
    found.extend(inputs.iter().filter(|input| !has_a_size(input)).map(unread));
    let source = |(Fingerprint { name, sha256 }, (state, place)): (Fingerprint, (_, Option<usize>))| SourceFile {
        name,
        sha256,
        state,
        given: place.map(|place| found[place].name.clone()),
    };
    Ok(analysis.sources.iter().cloned().zip(find_sources(&analysis.sources, &found)).map(source).collect())
}

/// The sources under the names that they had, on which the names of layers depend. None unless all match.
pub fn renamed(sources: &[SourceFile], inputs: &[Input]) -> Option<Vec<Input>> {
    let rename = |source: &SourceFile| {
        let input = inputs.iter().find(|input| Some(&input.name) == source.given.as_ref())?;
        (source.state == SourceState::Matches).then(|| Input { name: source.name.clone(), ..input.clone() })
    };
    sources.iter().map(rename).collect()
}

/// Why the sections of two analyses cannot stand in one file, if so. One without data goes with any.
pub fn same_data(one: &Analysis, other: &Analysis) -> Result<(), &'static str> {
    if one.sources.is_empty() || other.sources.is_empty() {
        return Ok(());
    }
    let [contents, others] = [one, other].map(|side| side.sources.iter().map(|source| &source.sha256).sorted());
    if !contents.eq(others) {
        return Err("it was made from other files");
    }
    let [read, otherwise] = [one, other].map(|Analysis { reading, choices, .. }| {
        let arrays = reading.arrays.iter().map(|array| ArrayInfo { file: String::new(), ..array.clone() });
        let skips = skips_bad_rows(choices);
        (arrays.sorted_by(|a, b| a.name.cmp(&b.name)).collect::<Vec<_>>(), &reading.layers, &reading.classes, skips)
    });
    if read == otherwise { Ok(()) } else { Err("it was made from these files, named or read in another way") }
}

//! A saved result as bytes: a zip archive of one JSON document and one NumPy array.

use super::clouds::{Held, MOST_COORDINATES, Sampled, SectionClouds, Store};
use super::{Saved, check};
use crate::{Error, Input};
use eulerscope_types::{Analysis, SAVED_EXTENSION, Scatter, Section, base_name};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::error::Error as Cause;
use std::io::{Cursor, Read, Write};
use std::sync::Arc;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const VERSION: u64 = 1;
const DOCUMENT: &str = "eulerscope.json";
const COORDINATES: &str = "coordinates.npy";
const MOST_DOCUMENT_BYTES: usize = 256_000_000;
const MOST_FILE_BYTES: u64 = 800_000_000;
/// Where the name of an archive's first member starts.
const FIRST_NAME: usize = 30;
const NPY_HEADER: usize = 128;

#[derive(Serialize, Deserialize)]
struct Document {
    version: u64,
    analysis: Analysis,
    /// For each section.
    clouds: Vec<Vec<Sampled>>,
}

/// All that every version has in common.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// Whether a file is meant as a saved result, by its name or by how it starts. It may still be damaged.
pub fn is_saved(Input { name, source }: &Input) -> bool {
    let mut head = [0; FIRST_NAME + DOCUMENT.len()];
    let is_hidden = base_name(name).starts_with("._");
    (name.ends_with(SAVED_EXTENSION) && !is_hidden)
        || (source.read_at(0, &mut head).is_ok() && head.starts_with(b"PK") && head.ends_with(DOCUMENT.as_bytes()))
}

impl Saved {
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let (mut store, mut analysis) = (Store::default(), self.analysis.clone());
        let clouds = self.clouds.iter().map(|clouds| store.take_in(clouds)).collect::<Result<_, _>>()?;
        for (section, clouds) in analysis.sections.iter_mut().zip(&self.clouds) {
            let implied = scatters(section, clouds).filter(|(scatter, drawn)| scatter.points == *drawn);
            implied.for_each(|(scatter, _)| scatter.points = Vec::new());
        }
        let document = Document { version: VERSION, analysis, clouds };
        let refused = |cause: String| Error::Refused(format!("This analysis cannot be saved: {cause}"));
        let json = serde_json::to_vec(&document).map_err(|cause| refused(cause.to_string()))?;
        if json.len() > MOST_DOCUMENT_BYTES {
            return Err(refused(too_large(MOST_DOCUMENT_BYTES as u64) + " Save fewer layers, classes or sections."));
        }
        let bytes = archive(&json, &store.coordinates).map_err(|cause| refused(cause.to_string()))?;
        // What would not open again is better refused now.
        Self::assemble(&json, || Ok(store.coordinates)).map_err(refused)?;
        Ok(bytes)
    }

    pub fn read(Input { name, source }: &Input) -> Result<Self, Error> {
        let read = || {
            if source.size() > MOST_FILE_BYTES {
                return Err(too_large(MOST_FILE_BYTES));
            }
            let mut bytes = vec![0; source.size() as usize];
            source.read_at(0, &mut bytes).map_err(|error| error.to_string())?;
            if !bytes.starts_with(b"PK") {
                return Err("it is not a saved result.".into());
            }
            let mut archive = ZipArchive::new(Cursor::new(&bytes[..]))
                .map_err(|_| damaged("it is cut short, or its list of contents is broken"))?;
            if archive.index_for_name(DOCUMENT).is_none() {
                return Err("it is not a saved result.".into());
            }
            let json = member(&mut archive, DOCUMENT, MOST_DOCUMENT_BYTES)?;
            Self::assemble(&json, || from_npy(&member(&mut archive, COORDINATES, NPY_HEADER + 8 * MOST_COORDINATES)?))
        };
        read().map_err(|cause| Error::Refused(format!("{name}: {cause}")))
    }

    fn assemble(json: &[u8], coordinates: impl FnOnce() -> Result<Vec<f64>, String>) -> Result<Self, String> {
        match serde_json::from_slice(json).map_err(damaged)? {
            Versioned { version: VERSION } => {}
            Versioned { version: 0 } => return Err(damaged("there is no version 0")),
            Versioned { version } => {
                return Err(format!(
                    "it was saved by a newer Eulerscope, in version {version} of the format, and this one reads \
                     version {VERSION}. Reload the page, or update the command."
                ));
            }
        }
        let Document { analysis, clouds, .. } = serde_json::from_slice(json).map_err(damaged)?;
        let coordinates = Arc::new(coordinates()?);
        check::clouds(&clouds, &coordinates, analysis.sections.len()).map_err(damaged)?;
        let clouds = clouds.into_iter().map(|samples| SectionClouds { samples, coordinates: coordinates.clone() });
        let mut saved = Self { analysis, clouds: clouds.collect() };
        for (section, clouds) in saved.analysis.sections.iter_mut().zip(&saved.clouds) {
            let left_out = scatters(section, clouds).filter(|(scatter, _)| scatter.points.is_empty());
            left_out.for_each(|(scatter, drawn)| scatter.points = drawn);
        }
        check::analysis(&saved.analysis).map_err(damaged)?;
        Ok(saved)
    }
}

/// Each scatter plot of a section, beside the first two axes of its cloud. Where they agree, the file has only those.
fn scatters<'a>(
    section: &'a mut Section,
    clouds: &'a SectionClouds,
) -> impl Iterator<Item = (&'a mut Scatter, Vec<[f64; 2]>)> {
    let (tests, evidence) = match section {
        Section::Pairs { report, evidence, .. } | Section::Triples { report, evidence, .. } => {
            (&report.tests[..], &mut evidence[..])
        }
        _ => Default::default(),
    };
    let with_unit =
        |sampled: &'a Sampled| sampled.clouds.iter().map(|held| (&held.subject.classes, (held, sampled.unit)));
    let by_classes: HashMap<_, (&Held, f64)> = clouds.samples.iter().flat_map(with_unit).collect();
    tests.iter().zip(evidence).filter_map(move |(test, evidence)| {
        let &(held, unit) = by_classes.get(&test.classes)?;
        let fits = held.dims > 1 && held.subject.sizes.iter().sum::<usize>() == evidence.scatter.rows.len();
        let drawn = held.points(&clouds.coordinates).map(|point| [point[0] * unit, point[1] * unit]);
        fits.then(|| (&mut evidence.scatter, drawn.collect()))
    })
}

fn damaged(cause: impl ToString) -> String {
    format!("the saved result is damaged: {}.", cause.to_string().trim_end_matches('.'))
}

fn too_large(most_bytes: u64) -> String {
    format!("it is past the limit of {} MB.", most_bytes / 1_000_000)
}

fn archive(json: &[u8], coordinates: &[f64]) -> Result<Vec<u8>, Box<dyn Cause>> {
    let (mut archive, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    archive.start_file(DOCUMENT, options.compression_method(CompressionMethod::Deflated))?;
    archive.write_all(json)?;
    // Measured doubles do not pack.
    archive.start_file(COORDINATES, options.compression_method(CompressionMethod::Stored))?;
    archive.write_all(&npy_header(coordinates.len()))?;
    for some in coordinates.chunks(1 << 12) {
        archive.write_all(&some.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())?;
    }
    Ok(archive.finish()?.into_inner())
}

fn member(archive: &mut ZipArchive<Cursor<&[u8]>>, name: &str, most: usize) -> Result<Vec<u8>, String> {
    let broken = |cause: &dyn Cause| damaged(format!("{name}: {cause}"));
    let (member, mut bytes) = (archive.by_name(name).map_err(|cause| broken(&cause))?, Vec::new());
    let size = member.size();
    if size > most as u64 {
        return Err(too_large(most as u64));
    }
    // The checksum is tested only on reading past the end.
    member.take(size + 1).read_to_end(&mut bytes).map_err(|cause| broken(&cause))?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(damaged(format!("{name} is not of its stated size"))) }
}

/// As NumPy writes it.
fn npy_header(count: usize) -> Vec<u8> {
    let literal = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({count},), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{literal:117}\n").as_bytes()].concat()
}

fn from_npy(bytes: &[u8]) -> Result<Vec<f64>, String> {
    let (header, values) = bytes.split_at_checked(NPY_HEADER).unwrap_or_default();
    match values.as_chunks() {
        (values, []) if header == npy_header(values.len()) => {
            Ok(values.iter().copied().map(f64::from_le_bytes).collect())
        }
        _ => Err(damaged(format!("{COORDINATES} is not one row of doubles"))),
    }
}

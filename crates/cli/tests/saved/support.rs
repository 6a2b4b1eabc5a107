use eulerscope_analysis::saved::Desk;
use eulerscope_analysis::{Error, Input, Watch};
use eulerscope_types::{Event, Verification};
use serde_json::{Value, json};
use std::io::{Cursor, Read, Write};
use std::sync::{Arc, Mutex};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/saved");
pub const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/saved/version_1.eulerscope");

#[derive(Default)]
pub struct Events(pub Mutex<Vec<Event>>);

impl Watch for Events {
    fn emit(&self, event: Event) {
        self.0.lock().unwrap().push(event);
    }

    fn cancelled(&self) -> bool {
        false
    }
}

pub fn input(bytes: Vec<u8>) -> Input {
    Input { name: "result.eulerscope".into(), source: Arc::new(bytes) }
}

pub fn sources() -> Vec<Input> {
    ["run/epoch_1.npz", "run/epoch_2.npz"]
        .map(|name| Input::from_path(format!("{FOLDER}/{name}"), name).unwrap())
        .into()
}

/// A saved result as another program sees it.
#[derive(Clone)]
pub struct Unpacked {
    pub document: Value,
    pub npy: Vec<u8>,
}

impl Unpacked {
    pub fn read(path: impl AsRef<std::path::Path>) -> Self {
        let mut archive = ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
        let [json, npy] = ["eulerscope.json", "coordinates.npy"].map(|name| {
            let mut bytes = Vec::new();
            archive.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
            bytes
        });
        Self { document: serde_json::from_slice(&json).unwrap(), npy }
    }

    pub fn kinds(&self) -> Vec<String> {
        let sections = self.document["analysis"]["sections"].as_array().unwrap();
        sections.iter().map(|section| section.as_object().unwrap().keys().next().unwrap().clone()).collect()
    }

    /// The fixture with one of its sections.
    pub fn only(kind: &str) -> Self {
        let mut all = Self::read(FIXTURE);
        let place = all.kinds().iter().position(|other| other == kind).unwrap();
        for list in ["/analysis/sections", "/clouds"] {
            let list = all.document.pointer_mut(list).unwrap();
            *list = json!([list[place]]);
        }
        all
    }

    pub fn with(&self, pointer: &str, value: Value) -> Self {
        let mut changed = self.clone();
        *changed.document.pointer_mut(pointer).expect(pointer) = value;
        changed
    }

    /// Changes a coordinate of the first cloud.
    pub fn with_coordinate(&self, index: usize, change: impl Fn(f64) -> f64) -> Self {
        let mut changed = self.clone();
        let start = self.document["clouds"][0][0]["clouds"][0]["starts"][0].as_u64().unwrap() as usize;
        let bytes = changed.npy[128 + 8 * (start + index)..].first_chunk_mut().unwrap();
        *bytes = change(f64::from_le_bytes(*bytes)).to_le_bytes();
        changed
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in [("eulerscope.json", self.document.to_string().as_bytes()), ("coordinates.npy", &self.npy)]
        {
            archive
                .start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
                .unwrap();
            archive.write_all(bytes).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    pub fn verify(&self, sources: &[Input]) -> Result<Verification, Error> {
        Desk::of_saved(&input(self.bytes()), sources, &Events::default())?.verify(&Events::default())
    }
}

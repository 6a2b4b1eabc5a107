//! The files of a report: their fingerprints, and how they were read.

use super::Block;
use crate::numbers::{file_size, grouped};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Analysis, ArrayInfo, FileInfo, Reading, Role, Scaling, counted, name_of};

/// None without files.
pub fn blocks(Analysis { reading, sources, .. }: &Analysis) -> Vec<Block> {
    if reading.files.is_empty() {
        return Vec::new();
    }
    let file = |FileInfo { name, format, bytes }: &FileInfo| {
        let fingerprint = sources.iter().find(|source| source.name == *name).map(|source| &source.sha256);
        Row::named(name, [Cell::text(format), Cell::text(file_size(*bytes)), Cell::optional(fingerprint)])
    };
    let key = "A fingerprint is the SHA-256 of the whole file, as sha256sum prints it.";
    let files = Table::new("files", &["File", "Format", "Size", "Fingerprint"], reading.files.iter().map(file), key);
    let mut arrays: Vec<&ArrayInfo> = reading.arrays.iter().collect();
    // Where the table is cut, the labels must not be lost among the layers.
    arrays.sort_by_key(|array| [Role::Ignored, Role::Layer].map(|role| array.role == role));
    let arrays =
        Table::new("arrays", &["Array", "Shape", "Type", "Role", "Read as"], arrays.into_iter().map(array), "");

    let mut blocks = vec![Block::Text(size(reading))];
    blocks.extend(reading.notes.iter().cloned().map(Block::Note));
    blocks.push(Block::Excerpt(files.titled("The files"), usize::MAX));
    blocks.push(Block::Table(arrays.titled("How they were read")));
    blocks
}

fn size(reading: &Reading) -> String {
    let sizes = || reading.classes.iter().map(|class| class.rows as u64);
    let classes = match sizes().min().zip(sizes().max()).map(|(least, most)| [least, most].map(grouped)) {
        None => String::new(),
        Some([least, most]) => {
            let rows = if least == most { least } else { format!("{least} to {most}") };
            format!(", in {} classes of {rows} rows", grouped(reading.classes.len() as u64))
        }
    };
    format!(
        "The files hold {} of {} rows{classes}.",
        counted(reading.layers.len(), "layer"),
        grouped(reading.rows as u64)
    )
}

fn array(array: &ArrayInfo) -> Row {
    let shape: Vec<String> = array.shape.iter().copied().map(grouped).collect();
    let scaling = match array.scaling {
        Scaling::None => "",
        Scaling::Zscore => "features z-scored",
        Scaling::Unit => "rows scaled to length 1",
    };
    let read: Vec<&str> = [&array.explanation, scaling].into_iter().filter(|part| !part.is_empty()).collect();
    let cells = [shape.join(" × "), array.element.clone(), name_of(array.role).replace('_', " "), read.join("; ")];
    Row::named(&array.name, cells.map(Cell::text))
}

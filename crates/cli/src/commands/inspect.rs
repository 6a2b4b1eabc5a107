//! `eulerscope inspect`.

use crate::args::{Files, ReadingFlags};
use crate::choices::missing;
use crate::front::Front;
use crate::inputs;
use crate::outcome::Outcome;
use crate::output::Text;
use anyhow::Result;
use clap::Args;
use eulerscope_types::{ArrayInfo, Reading, counted, name_of};

/// Classes named before the rest are only counted.
const NAMED_CLASSES: usize = 20;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let session = inputs::open(&arguments.files.files, &arguments.reading, true, front)?.session;
    front.show(Text::of(|out| print(session.reading(), out)));
    Outcome::of(session.reading())
}

fn print(reading: &Reading, out: &mut Text) {
    for file in &reading.files {
        out.lines([format!("{} ({})", file.name, file.format)]);
        let arrays = reading.arrays.iter().filter(|array| array.file == file.name);
        out.table(&["array", "shape", "type", "role", "reading"], arrays.map(row));
    }
    let layers: Vec<&str> = reading.layers.iter().map(|layer| layer.name.as_str()).collect();
    out.lines([
        "",
        &format!("{} of {}: {}", counted(layers.len(), "layer"), counted(reading.rows, "row"), layers.join(", ")),
    ]);
    if !reading.classes.is_empty() {
        let classes =
            reading.classes.iter().take(NAMED_CLASSES).map(|class| format!("{} ({})", class.name, class.rows));
        let more = (reading.classes.len() > NAMED_CLASSES).then(|| "…".into());
        out.lines([format!(
            "{} classes: {}",
            reading.classes.len(),
            classes.chain(more).collect::<Vec<_>>().join(", ")
        )]);
    }
    out.lines(reading.notes.iter().chain(&missing(reading)));
}

fn row(array: &ArrayInfo) -> [String; 5] {
    let shape: Vec<String> = array.shape.iter().map(u64::to_string).collect();
    [array.name.clone(), shape.join(" × "), array.element.clone(), name_of(array.role), array.explanation.clone()]
}

//! `eulerscope inspect`.

use crate::args::Inspect;
use crate::choices::offered;
use crate::progress::Terminal;
use crate::{inputs, output};
use anyhow::Result;
use eulerscope_types::{ArrayInfo, Reading, counted, name_of};

/// Classes named before the rest are only counted.
const NAMED_CLASSES: usize = 20;

pub fn run(arguments: &Inspect) -> Result<()> {
    let session = inputs::open(&arguments.files.files, &arguments.reading, &Terminal::new())?.session;
    let reading = session.reading();
    if arguments.reading.json {
        return Ok(output::json(reading)?);
    }
    for file in &reading.files {
        output::lines([format!("{} ({})", file.name, file.format)])?;
        let arrays = reading.arrays.iter().filter(|array| array.file == file.name);
        output::table(&["array", "shape", "type", "role", "reading"], arrays.map(row))?;
    }
    let layers: Vec<&str> = reading.layers.iter().map(|layer| layer.name.as_str()).collect();
    output::lines([
        "",
        &format!("{} of {}: {}", counted(layers.len(), "layer"), counted(reading.rows, "row"), layers.join(", ")),
    ])?;
    if !reading.classes.is_empty() {
        let classes =
            reading.classes.iter().take(NAMED_CLASSES).map(|class| format!("{} ({})", class.name, class.rows));
        let more = (reading.classes.len() > NAMED_CLASSES).then(|| "…".into());
        output::lines([format!(
            "{} classes: {}",
            reading.classes.len(),
            classes.chain(more).collect::<Vec<_>>().join(", ")
        )])?;
    }
    Ok(output::lines(reading.notes.iter().chain(&missing(reading)))?)
}

fn row(array: &ArrayInfo) -> [String; 5] {
    let shape: Vec<String> = array.shape.iter().map(u64::to_string).collect();
    [array.name.clone(), shape.join(" × "), array.element.clone(), name_of(array.role), array.explanation.clone()]
}

/// What keeps the files from being analysed, line by line, with the flags that would settle it.
pub fn missing(reading: &Reading) -> Vec<String> {
    if !reading.questions.is_empty() {
        let lines = reading.questions.iter().map(|question| [vec![question.text.clone()], offered(&question.answers)]);
        return lines.flatten().flatten().collect();
    }
    let files = reading.files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
    if reading.layers.is_empty() {
        vec![format!("{files}: there is no layer of activations. `eulerscope inspect` shows how each array was read.")]
    } else if reading.classes.is_empty() {
        let ask =
            vec![format!("{files}: there are no labels."), "  A file with a label for each row: --labels FILE".into()];
        [ask, offered(&reading.label_offers)].concat()
    } else {
        Vec::new()
    }
}

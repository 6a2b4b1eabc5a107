//! Flags to choices about how to read the files, and back.

use clap::Args;
use eulerscope_report::command_line::flag;
use eulerscope_types::{Answer, Choice, Reading, named};
use serde::de::DeserializeOwned;

#[derive(Args)]
pub struct ChoiceFlags {
    /// Each file, or each array of a lone file, holds one class
    #[arg(long, conflicts_with_all = ["labels", "class_blocks"])]
    class_per_file: bool,
    /// The rows are K classes, in equal blocks
    #[arg(long, value_name = "K", conflicts_with = "labels")]
    class_blocks: Option<usize>,
    /// Look for no labels
    #[arg(long, conflicts_with_all = ["labels", "class_blocks", "class_per_file"])]
    no_labels: bool,
    /// What an array is: layer, labels, predictions, class_names, confusion, mask, ids or ignored
    #[arg(long, value_name = "ARRAY=ROLE", value_parser = role)]
    role: Vec<Choice>,
    /// What its axes are: tokens, channels_first, channels_last, image or stack
    #[arg(long, value_name = "[ARRAY=]LAYOUT")]
    #[arg(value_parser = |text: &str| assignment(text).map(|(array, layout)| Choice::Layout { array, layout }))]
    layout: Vec<Choice>,
    /// How tokens or positions become one point: mean, first, last, mean_without_first or flatten
    #[arg(long, value_name = "[ARRAY=]HOW")]
    #[arg(value_parser = |text: &str| assignment(text).map(|(array, reduction)| Choice::Reduction { array, reduction }))]
    reduce: Vec<Choice>,
    /// How a layer is scaled: none, zscore (each feature) or unit (each row)
    #[arg(long, value_name = "[ARRAY=]HOW")]
    #[arg(value_parser = |text: &str| assignment(text).map(|(array, scaling)| Choice::Scaling { array, scaling }))]
    scale: Vec<Choice>,
    /// Put these layers first, in this order; a comma within a name is \,
    #[arg(long, value_name = "A,B")]
    order: Vec<String>,
    /// Leave out, from every layer, the rows that hold NaN or infinity in any
    #[arg(long)]
    skip_bad_rows: bool,
}

impl ChoiceFlags {
    pub fn choices(&self) -> Vec<Choice> {
        let switches = [
            self.class_per_file.then_some(Choice::ClassPerFile),
            self.no_labels.then_some(Choice::NoLabels),
            self.class_blocks.map(Choice::ClassBlocks),
            (!self.order.is_empty()).then(|| Choice::Order(self.order.iter().flat_map(|list| listed(list)).collect())),
            self.skip_bad_rows.then_some(Choice::SkipBadRows(true)),
        ];
        let assignments = [&self.role, &self.layout, &self.reduce, &self.scale].into_iter().flatten().cloned();
        assignments.chain(switches.into_iter().flatten()).collect()
    }
}

/// The names between the commas that no backslash precedes.
fn listed(text: &str) -> Vec<String> {
    // An argument cannot hold a NUL.
    text.replace("\\,", "\0").split(',').map(|name| name.replace('\0', ",")).collect()
}

/// `[ARRAY=]VALUE`. An array's name may itself hold `=`, as in `epoch=3/fc1`.
fn assignment<T: DeserializeOwned>(text: &str) -> Result<(Option<String>, T), String> {
    let (array, value) = text.rsplit_once('=').map_or((None, text), |(array, value)| (Some(array.into()), value));
    Ok((array, named(value).map_err(|error| error.to_string())?))
}

fn role(text: &str) -> Result<Choice, String> {
    let (array, role) = assignment(text)?;
    Ok(Choice::Role { array: array.ok_or("name the array, as in y=labels")?, role })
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

/// One indented line for each answer, with its flag.
fn offered(answers: &[Answer]) -> Vec<String> {
    answers.iter().map(|answer| format!("  {}: {}", answer.text, flag(&answer.choice))).collect()
}

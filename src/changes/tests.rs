use super::*;
use eulerscope_types::{ArrayInfo, FileInfo, LayerInfo, Scaling};
use futures::executor::block_on;

/// Reads a file by its name: `x` is a layer, `y` is labels, `+` more rows, `-` few features, and `!` is damage.
async fn open(dataset: Dataset) -> Result<Loaded, String> {
    let info = |file: &FileKey| FileInfo { name: file.name.clone(), format: String::new(), bytes: 0 };
    let rows = if dataset.files.iter().any(|file| file.name.contains('+')) { 2 } else { 1 };
    let mut reading = Reading { files: dataset.files.iter().map(info).collect(), rows, ..Reading::default() };
    for (file, letter) in dataset.files.iter().flat_map(|file| file.name.chars().map(move |letter| (file, letter))) {
        let role = match letter {
            'x' => Role::Layer,
            'y' => Role::Labels,
            '!' => return Err(file.name.clone()),
            _ => continue,
        };
        if role == Role::Layer {
            let (name, features) = (file.name.clone(), if file.name.contains('-') { 2 } else { 64 });
            reading.layers.push(LayerInfo { array: name.clone(), name, checkpoint: None, features });
        }
        reading.arrays.push(ArrayInfo {
            name: file.name.clone(),
            file: file.name.clone(),
            shape: Vec::new(),
            element: String::new(),
            role,
            possible_roles: Vec::new(),
            layout: None,
            possible_layouts: Vec::new(),
            reduction: None,
            scaling: Scaling::None,
            explanation: String::new(),
        });
    }
    Ok(Loaded { dataset, reading })
}

fn drop_of(name: &str) -> Change {
    Change::Drop(vec![FileKey { id: 0, name: name.into() }])
}

fn after(changes: &[Change]) -> Result<Dataset, String> {
    block_on(apply(&Loaded::default(), changes, &open)).map(|loaded| loaded.dataset)
}

fn files_after(drops: &[&str]) -> Vec<String> {
    let changes: Vec<Change> = drops.iter().copied().map(drop_of).collect();
    after(&changes).unwrap().files.into_iter().map(|file| file.name).collect()
}

#[test]
fn a_drop_completes_the_data_in_either_order() {
    assert_eq!(files_after(&["x", "y"]), ["x", "y"]);
    assert_eq!(files_after(&["y", "x"]), ["y", "x"]);
    assert_eq!(files_after(&["x1", "x2", "y"]), ["x1", "x2", "y"]);
}

#[test]
fn labels_replace_labels_and_layers_replace_complete_data() {
    assert_eq!(files_after(&["x", "y1", "y2"]), ["x", "y2"]);
    assert_eq!(after(&[drop_of("xy"), drop_of("y")]).unwrap().choices, [Choice::LabelsFile("y".into())]);
    assert_eq!(files_after(&["x1", "y", "x2"]), ["x2"]);
    assert_eq!(files_after(&["xy1", "xy2"]), ["xy2"]);
}

#[test]
fn a_complete_file_labels_waiting_layers_only_if_it_is_narrow_and_their_rows_agree() {
    let waiting = block_on(apply(&Loaded::default(), &[drop_of("x")], &open)).unwrap();
    let file_count = |name| block_on(apply(&waiting, &[drop_of(name)], &open)).unwrap().dataset.files.len();
    assert_eq!(["xy-", "xy-+", "xy"].map(file_count), [2, 1, 1]);
}

#[test]
fn only_the_last_failure_is_reported() {
    assert_eq!(after(&[drop_of("xy"), drop_of("!")]), Err("!".into()));
    assert_eq!(files_after(&["!", "x"]), ["x"]);
}

#[test]
fn a_removed_file_takes_its_choices_along() {
    let scale = |array: &str| Choice::Scaling { array: Some(array.into()), scaling: Scaling::Unit };
    let choices = ["x1", "x2"].map(|array| Change::Choose(scale(array)));
    let changes = [&[drop_of("x1"), drop_of("x2")], &choices, &[Change::Remove("x1".into())][..]].concat();
    assert_eq!(after(&changes).unwrap().choices, [scale("x2")]);
}

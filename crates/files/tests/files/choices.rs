//! Whatever a reading offers can be chosen.

use crate::support::*;
use eulerscope_files::{Dataset, Input};
use eulerscope_types::{Choice, Reduction};
use proptest::prelude::*;
use proptest::sample::Index;

fn sets_of_files() -> Vec<Vec<Input>> {
    let everything = [
        ("fc1", ramp(&[6, 6])),
        ("hidden", ramp(&[6, 6, 2])),
        ("stack", ramp(&[2, 6, 3, 3])),
        ("mask", whole(&[6, 6], &[1; 36])),
        ("preds", alternating(6)),
        ("classes", texts(&["a", "b"])),
        ("cm", whole(&[2, 2], &[3, 0, 0, 3])),
        ("y", alternating(6)),
    ];
    vec![
        vec![archive("all.npz", &everything)],
        vec![archive("epoch_0.npz", &everything[..4]), archive("epoch_1.npz", &everything[..4])],
        vec![file("cat.npy", ramp(&[4, 2, 3])), file("dog.npy", ramp(&[6, 2, 3]))],
        vec![fixture("formats/pandas_index.csv"), fixture("formats/labels_projector.tsv")],
        vec![fixture("writers/nested.parquet"), fixture("writers/pages.parquet")],
        vec![fixture("several/list_of_layers.pt"), fixture("writers/batches.pt")],
    ]
}

fn offers(data: &Dataset) -> Vec<Choice> {
    let reading = data.reading();
    let answers = reading.questions.iter().flat_map(|question| &question.answers).chain(&reading.label_offers);
    let mut offers: Vec<Choice> = answers.map(|answer| answer.choice.clone()).collect();
    offers.extend(reading.files.iter().map(|file| Choice::LabelsFile(file.name.clone())));
    offers.push(Choice::Order(layer_names(data).into_iter().rev().map(Into::into).collect()));
    for info in &reading.arrays {
        let array = || Some(info.name.clone());
        offers.extend(info.possible_roles.iter().map(|&possible| role(&info.name, possible)));
        offers.extend(info.possible_layouts.iter().map(|&layout| Choice::Layout { array: array(), layout }));
        offers.extend(info.reduction.map(|_| Choice::Reduction { array: array(), reduction: Reduction::Flatten }));
    }
    offers
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_run_of_choices_gives_a_consistent_reading_or_an_error(set: Index, picks: [Index; 5]) {
        let sets = sets_of_files();
        let inputs = set.get(&sets);
        let (mut data, mut choices) = (open(inputs, &[]), Vec::new());
        for pick in picks {
            choices.push(pick.get(&offers(&data)).clone());
            let Ok(next) = try_open(inputs, &choices) else {
                choices.pop();
                continue;
            };
            data = next;
            let reading = data.reading();
            prop_assert!(data.labels().is_none_or(|labels| labels.len() == reading.rows), "{:?}", choices);
            prop_assert!(data.confusion().is_none_or(|matrix| matrix.len() == reading.classes.len().pow(2)));
            for layer in 0..reading.layers.len() {
                let outcome = try_rows(&data, layer, &all_rows(&data));
                prop_assert!(outcome.err().is_none_or(|error| error.to_string().contains("mask")), "{:?}", choices);
            }
        }
    }
}

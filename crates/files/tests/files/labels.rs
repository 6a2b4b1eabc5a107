//! Finding the labels, and what comes with them.

use crate::support::*;
use eulerscope_files::Input;
use eulerscope_types::{Choice, Role};

fn with_layer(arrays: &[(&str, Vec<u8>)]) -> [Input; 1] {
    [archive("dump.npz", &[&[("fc1", ramp(&[6, 2]))], arrays].concat())]
}

#[test]
fn classes_are_in_natural_order() {
    let data = open(&with_layer(&[("y", column(&[10, -1, 2, -2, 2, 10]))]), &[]);
    assert_eq!((class_names(&data), data.labels().unwrap()), (vec!["-2", "-1", "2", "10"], &[3, 1, 2, 0, 2, 3][..]));
    let data = open(&with_layer(&[("y", texts(&["c10", "c2", "B", "a", "c2", "c10"]))]), &[]);
    assert_eq!(class_names(&data), ["a", "B", "c2", "c10"]);
}

#[test]
fn class_names_reorder_the_labels_and_the_confusion_matrix() {
    for (names, first) in [("class_names", 0), ("classes", 0), ("target_names", 1)] {
        let labels = ("labels", column(&[0, 0, 1, 1, 2, 2].map(|label| label + first)));
        let matrix = ("confusion_matrix", whole(&[3, 3], &[1, 2, 3, 4, 5, 6, 7, 8, 9]));
        let data = open(&with_layer(&[labels, (names, texts(&["zebra", "ant", "cat"])), matrix]), &[]);
        assert_eq!((layer_names(&data), class_names(&data)), (vec!["fc1"], vec!["ant", "cat", "zebra"]));
        assert_eq!(data.labels().unwrap(), [2, 2, 0, 0, 1, 1]);
        assert_eq!(data.confusion().unwrap(), [5.0, 6.0, 4.0, 8.0, 9.0, 7.0, 2.0, 3.0, 1.0]);
    }
}

#[test]
fn classes_of_the_same_name_stay_apart() {
    let data = open(&with_layer(&[("y", alternating(6)), ("class_names", texts(&["crane", "crane"]))]), &[]);
    assert_eq!(class_names(&data), ["crane (0)", "crane (1)"]);
}

#[test]
fn predictions_may_be_classes_or_scores() {
    let scores = floats(&[6, 2], |i| [0.9, 0.1, 0.6, 0.4, 0.8, 0.2, 0.3, 0.7, 0.9, 0.1, 0.2, 0.8][i]);
    for predictions in [("y_pred", column(&[0, 0, 0, 1, 0, 1])), ("probs", scores)] {
        let data = open(&with_layer(&[predictions, ("y_true", alternating(6))]), &[]);
        assert_eq!((layer_names(&data), data.confusion().unwrap()), (vec!["fc1"], &[3.0, 0.0, 1.0, 2.0][..]));
    }
}

#[test]
fn two_likely_labellings_are_a_question_that_each_answer_settles() {
    let inputs = with_layer(&[("coarse_labels", alternating(6)), ("fine_labels", column(&[0, 1, 2, 0, 1, 2]))]);
    let data = open(&inputs, &[]);
    assert!(data.labels().is_none());
    let classes = |answer: &eulerscope_types::Answer| {
        let data = open(&inputs, std::slice::from_ref(&answer.choice));
        assert!(data.reading().questions.is_empty());
        data.reading().classes.len()
    };
    assert_eq!(data.reading().questions[0].answers.iter().map(classes).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_name_beats_a_shape_and_a_chosen_file_beats_both() {
    let [dump] = with_layer(&[("cluster", column(&[5, 5, 5, 6, 6, 6])), ("labels", alternating(6))]);
    let inputs = [dump, file("colours.txt", "red\nred\nblue\nblue\nred\nred\n")];
    assert_eq!(class_names(&open(&inputs, &[])), ["0", "1"]);
    assert_eq!(class_names(&open(&inputs, &[role("cluster", Role::Labels)])), ["5", "6"]);
    let choices = [role("cluster", Role::Labels), Choice::LabelsFile("colours.txt".into())];
    assert_eq!(class_names(&open(&inputs, &choices)), ["blue", "red"]);
}

#[test]
fn a_layer_named_like_labels_stays_a_layer_and_a_one_hot_copy_does_not() {
    let one_hot = whole(&[6, 2], &[1, 0, 0, 1].repeat(3));
    let arrays = [("class_token", ramp(&[6, 3])), ("labels_encoded", one_hot), ("labels", alternating(6))];
    assert_eq!(layer_names(&open(&with_layer(&arrays), &[])), ["fc1", "class_token"]);
}

#[test]
fn labels_with_several_classes_a_row_are_refused() {
    assert_refused(&with_layer(&[("labels", whole(&[6, 2], &[1; 12]))]), &[], &["not one-hot"]);
}

#[test]
fn without_labels_blocks_of_rows_are_offered() {
    let inputs = with_layer(&[]);
    let offers: Vec<Choice> =
        open(&inputs, &[]).reading().label_offers.iter().map(|offer| offer.choice.clone()).collect();
    assert_eq!(offers, [Choice::ClassBlocks(2), Choice::ClassBlocks(3)]);
    assert_eq!(open(&inputs, &offers).labels().unwrap(), [0, 0, 1, 1, 2, 2]);
    assert_refused(&inputs, &[Choice::ClassBlocks(4)], &["6 rows", "4 equal blocks"]);
}

#[test]
fn each_file_can_be_a_class() {
    let lone = [file("pets/dog.npy", ramp(&[3, 2])), file("pets/cat.npy", ramp(&[2, 2]))];
    let archives = [archive("dog.npz", &[("fc1", ramp(&[3, 2]))]), archive("cat.npz", &[("fc1", ramp(&[2, 2]))])];
    let arrays = [archive("pets.npz", &[("cat", ramp(&[2, 2])), ("dog", ramp(&[3, 2]))])];
    for inputs in [&lone[..], &archives, &arrays] {
        assert_eq!(open(inputs, &[]).reading().label_offers[0].choice, Choice::ClassPerFile);
        let data = open(inputs, &[Choice::ClassPerFile]);
        assert_eq!((class_names(&data), data.labels().unwrap()), (vec!["cat", "dog"], &[0, 0, 1, 1, 1][..]));
        assert_eq!(try_rows(&data, 0, &[1, 2, 4]).unwrap(), [[2.5, 3.5], [0.5, 1.5], [4.5, 5.5]]);
    }
    let unlike = [file("cat.npy", ramp(&[3, 2])), file("dog.npy", ramp(&[3, 4]))];
    assert_refused(&unlike, &[Choice::ClassPerFile], &["4 features", "2 features"]);
}

#[test]
fn the_test_set_is_used_until_another_is_chosen() {
    let spellings = [
        ["X_train", "y_train", "X_test", "y_test"],
        ["X", "y", "X_test", "y_test"],
        ["train/x", "train/y", "test/x", "test/y"],
    ];
    for [x_train, y_train, x_test, y_test] in spellings {
        let arrays = [
            (x_train, ramp(&[6, 2])),
            (y_train, alternating(6)),
            (x_test, ramp(&[6, 3])),
            (y_test, column(&[7, 7, 7, 8, 8, 8])),
        ];
        let inputs = [archive("data.npz", &arrays)];
        let data = open(&inputs, &[]);
        assert_noted(&data, "The test set is used");
        assert_eq!(
            (data.reading().layers.len(), data.reading().layers[0].features, class_names(&data)),
            (1, 3, vec!["7", "8"])
        );
        for choice in [role(y_train, Role::Labels), role(x_train, Role::Layer)] {
            let data = open(&inputs, &[role(y_test, Role::Labels), choice]);
            assert_eq!(
                (data.reading().layers.len(), data.reading().layers[0].features, class_names(&data)),
                (1, 2, vec!["0", "1"])
            );
        }
    }
}

#[test]
fn checkpoints_whose_labels_differ_are_refused() {
    let checkpoint = |name, labels| archive(name, &[("fc1", ramp(&[4, 2])), ("labels", column(labels))]);
    let inputs = [checkpoint("epoch_1.npz", &[0, 1, 0, 1]), checkpoint("epoch_2.npz", &[0, 1, 1, 0])];
    assert_refused(&inputs, &[], &["labels differ", "row 2", "epoch_1.npz", "epoch_2.npz"]);
    let longer = archive("epoch_2.npz", &[("fc1", ramp(&[6, 2])), ("labels", alternating(6))]);
    assert_refused(&[checkpoint("epoch_1.npz", &[0, 1, 0, 1]), longer], &[], &["labels differ", "has 4 rows", "has 6"]);
}

#[test]
fn a_choice_of_something_that_does_not_exist_lists_what_does() {
    let inputs = with_layer(&[("labels", alternating(6))]);
    assert_refused(&inputs, &[role("fc9", Role::Ignored)], &["fc9", "fc1, labels"]);
    assert_refused(&inputs, &[Choice::LabelsFile("y.npy".into())], &["y.npy", "dump.npz"]);
    assert_refused(&inputs, &[Choice::Order(vec!["fc9".into()])], &["fc9", "fc1"]);
    assert_refused(&inputs, &[role("fc1", Role::Ids)], &["fc1", "its role can be layer"]);
}

#[test]
fn a_layer_does_not_get_the_labels_of_other_examples() {
    let others = || column(&[0, 0, 0, 1, 1, 1]);
    for [x, y, other_x, other_y] in [
        ["target_features", "target_labels", "source_features", "source_labels"],
        ["a/features", "a/labels", "b/features", "b/labels"],
        ["feats_0", "labels_0", "feats_1", "labels_1"],
    ] {
        let arrays = [(x, ramp(&[6, 2])), (y, alternating(6)), (other_x, ramp(&[6, 3])), (other_y, others())];
        let inputs = [archive("dump.npz", &arrays)];
        let widths = |data: &eulerscope_files::Dataset| {
            data.reading().layers.iter().map(|layer| layer.features).collect::<Vec<_>>()
        };
        let data = open(&inputs, &[role(y, Role::Labels)]);
        assert_eq!(widths(&data), [2]);
        assert_noted(&data, &format!("{other_x} in dump.npz is left out"));
        assert_eq!(widths(&open(&inputs, &[role(y, Role::Labels), role(other_x, Role::Layer)])).len(), 2);
    }
    let [dump] = with_layer(&[("labels", alternating(6))]);
    let data = open(&[dump, file("new.npy", others())], &[Choice::LabelsFile("new.npy".into())]);
    assert_eq!(layer_names(&data), ["fc1"]);
}

#[test]
fn rows_of_several_layers_or_sets_are_not_pooled_in_silence() {
    for name in ["layer", "epoch", "split", "test_mask"] {
        let data = open(&with_layer(&[("y", alternating(6)), (name, column(&[0, 0, 0, 1, 1, 1]))]), &[]);
        assert_noted(&data, &format!("{name} in dump.npz divides the rows into 2 groups"));
    }
    assert_eq!(open(&with_layer(&[("y", alternating(6)), ("epoch", column(&[3; 6]))]), &[]).reading().notes, [""; 0]);
}

#[test]
fn optional_labels_are_left_out_only_for_a_fault_of_their_own() {
    let optional = Choice::OptionalLabels;
    let files = |labels| [file("x.npy", ramp(&[4, 3])), file("labels.npy", labels)];
    assert_eq!(open(&files(alternating(4)), std::slice::from_ref(&optional)).labels(), Some(&[0, 1, 0, 1][..]));
    for unusable in [ramp(&[4]), alternating(6)] {
        let data = open(&files(unusable), std::slice::from_ref(&optional));
        assert_eq!(data.labels(), None);
        assert_noted(&data, "The labels are left out");
    }
    let named = [optional.clone(), role("labels", Role::Labels)];
    assert_refused(&files(ramp(&[4])), &named, &["measurements"]);
    assert_refused(&files(alternating(4)[..90].into()), &[optional], &["cut short"]);
}

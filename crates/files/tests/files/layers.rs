//! Shapes, reductions, names, checkpoints and order.

use crate::support::*;
use eulerscope_files::{Dataset, Input};
use eulerscope_types::{Choice, Layout, Reduction, Role, Scaling};

const ROWS: usize = 6;

fn labelled(arrays: &[(&str, Vec<u8>)]) -> [Input; 1] {
    [archive("dump.npz", &[arrays, &[("labels", alternating(ROWS as i64))]].concat())]
}

fn first_row(shape: &[usize], choices: &[Choice]) -> Vec<f64> {
    let data = open(&labelled(&[("a", ramp(shape))]), choices);
    assert_eq!(data.reading().questions, []);
    values(&data, 0).swap_remove(0)
}

fn reduce(reduction: Reduction) -> Choice {
    Choice::Reduction { array: None, reduction }
}

/// A folder of layers of these names, with labels.
fn folder(paths: &[&str]) -> Vec<Input> {
    let layers = paths.iter().map(|path| file(&format!("run/{path}.npy"), ramp(&[ROWS, 2])));
    layers.chain([file("run/labels.npy", alternating(ROWS as i64))]).collect()
}

fn answers(data: &Dataset) -> Vec<Choice> {
    data.reading().questions.iter().flat_map(|question| &question.answers).map(|answer| answer.choice.clone()).collect()
}

#[test]
fn tokens_are_reduced_as_chosen() {
    let shape = [ROWS, 3, 2];
    assert_eq!(first_row(&shape, &[]), [2.5, 3.5]);
    assert_eq!(first_row(&shape, &[reduce(Reduction::First)]), [0.5, 1.5]);
    assert_eq!(first_row(&shape, &[reduce(Reduction::Last)]), [4.5, 5.5]);
    assert_eq!(first_row(&shape, &[reduce(Reduction::MeanWithoutFirst)]), [3.5, 4.5]);
    assert_eq!(first_row(&shape, &[reduce(Reduction::Flatten)]), [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]);
    assert_eq!(first_row(&shape, &[layout(Layout::ChannelsFirst)]), [1.0, 3.0, 5.0]);
}

#[test]
fn a_mask_keeps_padding_out_on_either_side() {
    let mask = whole(&[ROWS, 3], &[1, 1, 0, 0, 1, 1].repeat(3));
    let hidden = floats(&[ROWS, 3, 2], |i| if matches!(i % 12, 4..8) { f32::NAN } else { i as f32 });
    let inputs = labelled(&[("hidden", hidden), ("attention_mask", mask), ("input_ids", whole(&[ROWS, 3], &[7; 18]))]);
    let rows = |reduction| try_rows(&open(&inputs, &[reduce(reduction)]), 0, &[0, 3]).unwrap();
    assert_eq!(layer_names(&open(&inputs, &[])), ["hidden"]);
    assert_eq!(rows(Reduction::Mean), [[1.0, 2.0], [21.0, 22.0]]);
    assert_eq!(rows(Reduction::First), [[0.0, 1.0], [20.0, 21.0]]);
    assert_eq!(rows(Reduction::Last), [[2.0, 3.0], [22.0, 23.0]]);

    let unclear = labelled(&[("hidden", ramp(&[ROWS, 3, 2])), ("padding_mask", whole(&[ROWS, 3], &[0; 18]))]);
    assert_noted(&open(&unclear, &[]), "padding_mask in dump.npz is left out");

    let additive = floats(&[ROWS, 3], |i| if i % 3 == 2 { -1e4 } else { 0.0 });
    assert_refused(
        &labelled(&[("hidden", ramp(&[ROWS, 3, 2])), ("mask", additive)]),
        &[],
        &["-10000", "1 for a token"],
    );
}

#[test]
fn feature_maps_are_averaged_whichever_end_holds_the_channels() {
    assert_eq!(first_row(&[ROWS, 4, 2, 2], &[]), [2.0, 6.0, 10.0, 14.0]);
    assert_eq!(first_row(&[ROWS, 2, 2, 4], &[]), [6.5, 7.5, 8.5, 9.5]);
}

#[test]
fn a_cube_follows_the_other_maps_or_else_is_a_question() {
    let cube = ("cube", ramp(&[ROWS, 2, 2, 2]));
    let data = open(&labelled(&[cube.clone(), ("plain", ramp(&[ROWS, 2, 2, 4]))]), &[]);
    assert_eq!((answers(&data), values(&data, 0).swap_remove(0)), (vec![], vec![3.5, 4.5]));
    assert_eq!(answers(&open(&labelled(&[cube]), &[])).len(), 2);
}

#[test]
fn a_square_is_an_image_if_it_holds_pixels_and_else_a_question() {
    let data = open(&labelled(&[("a", floats(&[ROWS, 2, 2], |i| i as f32 / 32.0))]), &[]);
    assert_eq!((answers(&data), data.reading().layers[0].features), (vec![], 4));

    let shape = [ROWS, 2, 2];
    let offered = answers(&open(&labelled(&[("a", ramp(&shape))]), &[]));
    let rows: Vec<Vec<f64>> = offered.into_iter().map(|choice| first_row(&shape, &[choice])).collect();
    assert_eq!(rows, [vec![1.5, 2.5], vec![1.0, 3.0], vec![0.5, 1.5, 2.5, 3.5]]);
}

#[test]
fn a_stack_becomes_layers() {
    let data = open(&labelled(&[("hidden", ramp(&[2, ROWS, 2]))]), &[]);
    assert_eq!((layer_names(&data), values(&data, 1).swap_remove(0)), (vec!["hidden/0", "hidden/1"], vec![12.5, 13.5]));
    let data = open(&labelled(&[("hidden", ramp(&[2, ROWS, 3, 2])), ("layer_names", texts(&["in", "out"]))]), &[]);
    assert_eq!((layer_names(&data), values(&data, 1).swap_remove(0)), (vec!["in", "out"], vec![38.5, 39.5]));
}

#[test]
fn as_many_layers_as_examples_is_a_question() {
    let inputs = labelled(&[("a", ramp(&[ROWS, ROWS, 2]))]);
    let layers = |choice| open(&inputs, &[choice]).reading().layers.len();
    assert_eq!(answers(&open(&inputs, &[])).into_iter().map(layers).collect::<Vec<_>>(), [1, ROWS]);
}

#[test]
fn a_stored_order_is_kept_unless_it_is_alphabetical() {
    let order =
        |names: [&str; 3]| layer_names(&open(&labelled(&names.map(|name| (name, ramp(&[ROWS, 2])))), &[])).join(" ");
    assert_eq!(order(["stem", "layer10", "head"]), "stem layer10 head");
    assert_eq!(order(["layer1", "layer10", "layer2"]), "layer1 layer2 layer10");
}

#[test]
fn files_become_layers_or_checkpoints_by_their_names() {
    let cases: [(&[&str], &str); 6] = [
        (&["layer10", "layer2"], "layer2 layer10"),
        (&["epoch_10/fc1", "epoch_2/fc2", "epoch_2/fc1"], "epoch_2/fc1 epoch_2/fc2 epoch_10/fc1"),
        (&["fc2_step100", "fc1_step100", "fc1_step20"], "step20/fc1 step100/fc1 step100/fc2"),
        (&["epoch_1", "epoch_0"], "epoch_0/features epoch_1/features"),
        (&["after/fc1", "before/fc1"], "before/fc1 after/fc1"),
        (&["final/fc1", "epoch_1/fc1", "epoch_2/fc1", "init/fc1"], "init/fc1 epoch_1/fc1 epoch_2/fc1 final/fc1"),
    ];
    for (paths, names) in cases {
        let data = open(&folder(paths), &[]);
        assert_eq!(layer_names(&data).join(" "), names);
        for layer in &data.reading().layers {
            assert_eq!(layer.checkpoint.as_deref(), layer.name.split_once('/').map(|(checkpoint, _)| checkpoint));
        }
    }
}

#[test]
fn a_choice_by_plain_name_reaches_every_checkpoint() {
    let inputs = folder(&["epoch_0/a", "epoch_0/b", "epoch_1/a", "epoch_1/b"]);
    let scale = Choice::Scaling { array: Some("b".into()), scaling: Scaling::Unit };
    let data = open(&inputs, &[Choice::Order(vec!["b".into()]), scale]);
    assert_eq!(layer_names(&data), ["epoch_0/b", "epoch_0/a", "epoch_1/b", "epoch_1/a"]);
    assert_eq!([0, 1, 2].map(|layer| data.scaling(layer)), [Scaling::Unit, Scaling::None, Scaling::Unit]);
    assert_eq!(layer_names(&open(&inputs, &[role("a", Role::Ignored)])), ["epoch_0/b", "epoch_1/b"]);
}

#[test]
fn numbered_batches_are_joined() {
    let batch = |name, rows| archive(name, &[("fc1", ramp(&[rows, 2])), ("labels", alternating(rows as i64))]);
    let data = open(&[batch("batch_1.npz", 2), batch("batch_0.npz", 3)], &[]);
    assert_eq!((layer_names(&data), data.labels().unwrap()), (vec!["fc1"], &[0, 1, 0, 0, 1][..]));
    assert_eq!(try_rows(&data, 0, &[2, 3]).unwrap(), [[4.5, 5.5], [0.5, 1.5]]);
}

#[test]
fn strays_are_passed_over_but_a_damaged_layer_is_not() {
    let mut inputs = folder(&["fc1"]);
    let strays =
        [(".DS_Store", &b"\0\0\0\x01Bud1"[..]), ("README", b"Hello"), ("dump.py", b"x = 1"), ("plot.png", b"\x89PNG")];
    inputs.extend(strays.map(|(name, bytes)| file(&format!("run/{name}"), bytes)));
    inputs.push(file("run/model.pt", fixture_bytes("formats/bad/whole_model.pt")));
    let data = open(&inputs, &[]);
    assert_eq!(layer_names(&data), ["fc1"]);
    [".DS_Store", "README", "dump.py", "plot.png", "model.pt"].iter().for_each(|name| assert_noted(&data, name));
    inputs.push(file("run/fc2.npy", &ramp(&[ROWS, 2])[..90]));
    assert_refused(&inputs, &[], &["run/fc2.npy", "cut short"]);
}

#[test]
fn an_array_of_other_rows_is_left_out_with_a_note() {
    let data = open(&labelled(&[("fc1", ramp(&[ROWS, 2])), ("centroids", ramp(&[2, 2]))]), &[]);
    assert_eq!(layer_names(&data), ["fc1"]);
    assert_noted(&data, "centroids in dump.npz is left out: it has 2 rows, not 6");
    assert_refused(&labelled(&[("fc1", ramp(&[4, ROWS]))]), &[], &["4 rows", "6 labels", "transposed"]);
}

#[test]
fn one_value_a_row_is_a_layer_only_when_nothing_else_is() {
    assert_eq!(first_row(&[ROWS], &[]), [0.5]);
    assert_eq!(layer_names(&open(&labelled(&[("norms", ramp(&[ROWS])), ("fc1", ramp(&[ROWS, 2]))]), &[])), ["fc1"]);
}

#[test]
fn layers_may_lie_within_each_example() {
    let hidden = ("hidden", ramp(&[ROWS, 2, 3]));
    let named = labelled(&[hidden.clone(), ("layer_names", texts(&["in", "out"]))]);
    let data = open(&named, &[]);
    assert_eq!((layer_names(&data), values(&data, 1).swap_remove(1)), (vec!["in", "out"], vec![9.5, 10.5, 11.5]));
    let apart = labelled(&[hidden.clone(), ("more", hidden.1.clone()), ("layer_names", texts(&["in", "out"]))]);
    assert_eq!(layer_names(&open(&apart, &[])), ["hidden", "more"]);
    assert_eq!(layer_names(&open(&named, &[layout(Layout::Tokens)])), ["hidden"]);
    assert_eq!(values(&open(&labelled(&[hidden]), &[layout(Layout::Stack)]), 1), values(&data, 1));

    let mask = ("attention_mask", whole(&[ROWS, 3], &[1, 1, 0].repeat(ROWS)));
    let data = open(&labelled(&[("hidden", ramp(&[ROWS, 4, 3, 2])), mask]), &[]);
    assert_eq!((data.reading().layers.len(), values(&data, 1).swap_remove(0)), (4, vec![7.5, 8.5]));
}

#[test]
fn of_several_masks_the_attention_mask_is_used() {
    let mask = |row: [i64; 3]| whole(&[ROWS, 3], &row.repeat(ROWS));
    for (layer, other) in [("states", "special_tokens_mask"), ("last_hidden_state", "loss_mask")] {
        let arrays = [(layer, ramp(&[ROWS, 3, 2])), (other, mask([0, 0, 1])), ("attention_mask", mask([1, 1, 0]))];
        assert_eq!(values(&open(&labelled(&arrays), &[]), 0)[0], [1.5, 2.5]);
    }
    for unused in [("special_tokens_mask", mask([0, 0, 1])), ("seq_lens", column(&[1, 2, 3, 3, 2, 2]))] {
        let data = open(&labelled(&[("hidden", ramp(&[ROWS, 3, 2])), unused.clone()]), &[]);
        assert_noted(&data, &format!("{} in dump.npz is left out", unused.0));
    }
}

#[test]
fn a_map_whose_channels_are_not_plain_is_a_question() {
    for axes in [[8, 1, 4], [8, 4, 1], [8, 4, 3]] {
        let data = open(&labelled(&[("a", ramp(&[&[ROWS], &axes[..]].concat()))]), &[]);
        assert_eq!(data.reading().questions.len(), 1, "{axes:?}");
    }
    assert_eq!(first_row(&[ROWS, 2, 1, 3], &[layout(Layout::ChannelsFirst)]), [1.5, 4.5]);
    assert_eq!(first_row(&[ROWS, 1, 3, 2], &[]), [2.5, 3.5]);
}

#[test]
fn photographs_are_flattened_in_any_type() {
    assert_eq!(first_row(&[ROWS, 3, 16, 16], &[]).len(), 768);
    assert_eq!(first_row(&[ROWS, 16, 20, 3], &[]).len(), 960);
    assert_eq!(first_row(&[ROWS, 3, 2, 2], &[]), [2.0, 6.0, 10.0]);
}

#[test]
fn the_mask_is_found_in_what_a_tokenizer_returns() {
    let text = |text: &str| [&[0x8c, text.len() as u8], text.as_bytes()].concat();
    let class = b"\x80\x04ctransformers.tokenization_utils_base\nBatchEncoding\n)\x81}";
    let mask = [&b"("[..], &b"(K\x01K\x01K\x00l".repeat(ROWS), b"l"].concat();
    let pickle = [class, &text("data")[..], b"}", &text("attention_mask"), &mask, b"ssb."].concat();
    let [dump] = labelled(&[("hidden", ramp(&[ROWS, 3, 2]))]);
    assert_eq!(values(&open(&[dump, file("batch.pkl", pickle)], &[]), 0)[0], [1.5, 2.5]);
}

#[test]
fn tokens_before_the_examples_are_a_question_where_a_mask_fits_them() {
    let hidden = ("hidden", ramp(&[3, ROWS, 2]));
    let inputs = labelled(&[hidden.clone(), ("attention_mask", whole(&[ROWS, 3], &[1, 1, 0].repeat(ROWS)))]);
    let first_row = |choice| values(&open(&inputs, &[choice]), 0).swap_remove(0);
    assert_eq!(answers(&open(&inputs, &[])).into_iter().map(first_row).collect::<Vec<_>>(), [[6.5, 7.5], [0.5, 1.5]]);

    let by_name = Choice::Layout { array: Some("hidden".into()), layout: Layout::Tokens };
    let inputs = labelled(&[hidden]);
    assert_eq!(values(&open(&inputs, &[by_name]), 0)[0], [12.5, 13.5]);
    assert_eq!(open(&inputs, &[layout(Layout::Tokens)]).reading().layers.len(), 3);
}

#[test]
fn a_stack_without_labels_is_shown_by_its_mask_or_names_or_else_offered() {
    let hidden = || ("hidden", ramp(&[2, ROWS, 3, 4]));
    let mask = ("attention_mask", whole(&[ROWS, 3], &[1, 1, 0].repeat(ROWS)));
    for witness in [mask, ("layer_names", texts(&["in", "out"]))] {
        let data = open(&[archive("dump.npz", &[hidden(), witness])], &[]);
        assert_eq!((data.reading().layers.len(), data.reading().rows), (2, ROWS));
    }
    let alone = [archive("dump.npz", &[hidden()])];
    let layers = |choice| open(&alone, &[choice]).reading().layers.len();
    assert_eq!(answers(&open(&alone, &[])).into_iter().map(layers).collect::<Vec<_>>(), [1, 1, 2]);
}

#[test]
fn labels_of_tokens_are_left_out() {
    let arrays = [("hidden", ramp(&[ROWS, 3, 2])), ("labels", whole(&[ROWS, 3], &[7, 2, -100].repeat(ROWS)))];
    let data = open(&[archive("dump.npz", &arrays)], &[]);
    assert_eq!((layer_names(&data), data.labels()), (vec!["hidden"], None));
    assert_noted(&data, "it labels each token");
}

//! Text tables as people and spreadsheets save them.

use crate::support::*;
use eulerscope_types::Role;

/// The reference data under a header, with extra cells before and after each row's features.
fn table(header: &str, before: impl Fn(usize, u32) -> String, after: impl Fn(usize, u32) -> String) -> String {
    let (layer, labels) = reference();
    let line = |(row, (features, &label)): (usize, (&Vec<f64>, &u32))| {
        let features: Vec<String> = features.iter().map(f64::to_string).collect();
        format!("{}{}{}\n", before(row, label), features.join(","), after(row, label))
    };
    header.to_owned() + &layer.iter().zip(&labels).enumerate().map(line).collect::<String>()
}

fn nothing(_: usize, _: u32) -> String {
    String::new()
}

fn named(_: usize, label: u32) -> String {
    format!(",{}", ["cat", "dog", "émeu"][label as usize])
}

fn clean() -> String {
    table("a,b,c,d,e,f,g,h,label\n", nothing, named)
}

#[test]
fn other_ways_of_saving_give_the_clean_result() {
    let clean = clean();
    let variants = [
        ("semicolons", clean.replace(',', ";")),
        ("tabs", clean.replace(',', "\t")),
        ("bars", clean.replace(',', "|")),
        ("aligned", clean.replace(',', "   ")),
        ("spaces after commas", clean.replace(',', ", ")),
        ("decimal commas", clean.replace(',', "\t").replace('.', ",")),
        (
            "all quoted",
            clean.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"").replace('.', ","))).collect(),
        ),
        ("byte-order mark", format!("\u{feff}{clean}")),
        ("Windows", clean.replace('\n', "\r\n")),
        ("old Mac", clean.replace('\n', "\r")),
        ("no last line end", clean.trim_end().into()),
        ("empty rows", clean.replace("dog\n", "dog\n\n,,,,,,,,\n")),
        ("comments", clean.replace("dog\n", "dog\n# a remark\n")),
        ("title", format!("Layer 3, after training\n2026\n\n{clean}")),
        ("padded title", format!("Layer 3,,,,,,,,\n,,,,,,,,\n{clean}")),
        ("upper case", clean.replace("label", " LABEL ")),
        ("trailing separators", clean.replace('\n', ",\n")),
        ("vectors in cells", table("embedding\tlabel\n", |_, _| "[".into(), |_, label| format!("]\t{label}"))),
        ("no header", table("", nothing, named)),
        ("no header, whole labels", table("", nothing, |_, label| format!(",{label}.0"))),
        ("an index without a header", table("", |row, _| format!("{},", row + 1), named)),
        ("row names as R writes them", table("a,b,c,d,e,f,g,h,species\n", |row, _| format!("r{row},"), named)),
        ("a shuffled id", table("sample_id,a,b,c,d,e,f,g,h,y\n", |row, _| format!("{},", row * 37 % 90), named)),
        (
            "an id without a telling name",
            table("patient,a,b,c,d,e,f,g,h,y\n", |row, _| format!("{},", row * 7919 % 1000), named),
        ),
        ("labels by their values", table("digit,a,b,c,d,e,f,g,h\n", |_, label| format!("{label},"), nothing)),
        (
            "one-hot columns",
            table("a,b,c,d,e,f,g,h,label_0,label_1,label_2\n", nothing, |_, label| {
                [",1,0,0", ",0,1,0", ",0,0,1"][label as usize].into()
            }),
        ),
    ];
    for (what, text) in variants {
        assert_reference(&[file("table.csv", text)], what);
    }
}

#[test]
fn a_labels_file_may_have_a_title_and_any_header() {
    let lines = String::from_utf8(fixture_bytes("formats/labels_lines.txt")).unwrap();
    for top in ["label\n", "animal\n", "Animals, by hand\n\nanimal\n", "0\n"] {
        assert_reference(&[fixture("formats/plain.npy"), file("animals.txt", format!("{top}{lines}"))], top);
    }
    let too_short = file("animals.csv", "animal\n1\n2\n1\n2\n");
    assert_refused(&[fixture("formats/plain.npy"), too_short], &[], &["90 rows", "4 labels"]);
    let one_too_many = file("animals.txt", format!("cat\n{lines}"));
    assert_refused(&[fixture("formats/plain.npy"), one_too_many], &[], &["90 rows", "91 labels"]);
}

#[test]
fn ids_and_predictions_are_not_features() {
    let text = table(
        "id,f0,f1,f2,f3,f4,f5,f6,f7,label,prediction,margin\n",
        |row, _| format!("{},", 1000 - row),
        |row, label| format!(",{label},{},0.{row}1", label.min(1)),
    );
    let inputs = [file("table.csv", text)];
    let data = assert_reference(&inputs, "table");
    assert_eq!(data.ids().unwrap()[..2], ["1000", "999"]);
    assert_eq!(data.confusion().unwrap(), [30.0, 0.0, 0.0, 0.0, 30.0, 0.0, 0.0, 30.0, 0.0]);
    assert_noted(&data, "Not among the features: margin");

    let data = open(&inputs, &[role("margin", Role::Layer), role("f0", Role::Ignored)]);
    assert_eq!(values(&data, 0)[2], [&reference().0[2][1..], &[0.21]].concat());
}

#[test]
fn a_coordinate_named_y_is_a_feature() {
    let data = open(&[file("points.csv", "x,y,label\n0.5,1,a\n1.5,2,b\n2.5,1,a\n3.5,2,b\n")], &[]);
    assert_eq!((values(&data, 0)[1].clone(), class_names(&data)), (vec![1.5, 2.0], vec!["a", "b"]));
}

#[test]
fn numbered_families_of_columns_are_layers() {
    let rows = "0.1,0.2,0.3,0.4,0.5,0.6,a\n1.1,1.2,1.3,1.4,1.5,1.6,b\n".repeat(2);
    let data = open(&[file("t.csv", format!("in_0,in_1,in_2,fc1_0,fc1_1,fc1_2,label\n{rows}"))], &[]);
    assert_eq!((layer_names(&data), values(&data, 1)[1].clone()), (vec!["in", "fc1"], vec![1.4, 1.5, 1.6]));
}

#[test]
fn labels_before_pixels_are_found_without_a_header() {
    let text: String = (0..40).map(|row| format!("{},0,{},{},0\n", row % 3, row * 53 % 256, row * 91 % 256)).collect();
    let data = open(&[file("digits.csv", text)], &[]);
    assert_eq!((values(&data, 0)[1].clone(), class_names(&data)), (vec![0.0, 53.0, 91.0, 0.0], vec!["0", "1", "2"]));
}

#[test]
fn an_empty_numeric_cell_is_nan() {
    let data = open(&[file("gap.csv", clean().replacen("1.7734375", "", 1))], &[]);
    assert!(values(&data, 0)[1][0].is_nan());
}

#[test]
fn flaws_are_refused_with_their_line() {
    let clean = clean();
    let cases: [(Vec<u8>, &[&str]); 7] = [
        (clean.replacen("1.7734375", "oops", 1).into(), &["line 3", "oops", "“a”"]),
        (clean.replacen("1.7734375", "oops", 1).replace('\n', "\r\n").into(), &["line 3", "oops"]),
        (clean.replacen("1.7734375,", "", 1).into(), &["line 3", "8 cells", "9 columns"]),
        (clean.replacen(",cat\n", ",\"cat\n", 1).into(), &["line 2", "quote"]),
        (clean.replacen(",cat\n", ",\n", 1).into(), &["row 0 has no label"]),
        (clean.chars().map(|letter| letter as u8).collect(), &["line 5", "UTF-8"]),
        ("a;b;label\n1,234;2,345;x\n5,678;7;y\n".into(), &["line 2", "decimals or thousands"]),
    ];
    for (bytes, words) in cases {
        assert_refused(&[file("flawed.csv", bytes)], &[], words);
    }
}

#[test]
fn labels_that_look_alike_are_pointed_out() {
    for odd in ["CAT", "cat.", "ｃａｔ", "cat\u{200b}", "c\u{a0}at"] {
        assert_noted(&open(&[file("t.csv", clean().replacen("cat", odd, 1))], &[]), "look alike");
    }
    let digits = archive("t.npz", &[("x", ramp(&[4, 2])), ("labels", texts(&["1", "2", "１", "2"]))]);
    assert_noted(&open(&[digits], &[]), "“1” and “１” look alike");
    assert_eq!(open(&[file("t.csv", clean())], &[]).reading().notes, [""; 0]);
}

#[test]
fn markup_in_a_label_stays_text() {
    let markup = "<img src=x onerror=alert(1)>";
    assert_eq!(class_names(&open(&[file("t.csv", clean().replace("cat", markup))], &[]))[0], markup);
}

#[test]
fn files_that_list_their_examples_in_different_orders_are_refused() {
    let features = file("features.csv", "id,a,b\nu,0.1,0.2\nv,0.3,0.4\nw,0.5,0.6\nx,0.7,0.8\n");
    assert_refused(&[features, file("labels.csv", "id,label\nu,0\nw,0\nv,1\nx,1\n")], &[], &["ids differ", "row 1"]);

    let table = |header: &str, ids: [&str; 4], cells: [&str; 2]| {
        let rows: String = ids.iter().enumerate().map(|(row, id)| format!("{id},{}\n", cells[row % 2])).collect();
        file(&format!("{}.csv", header.len()), format!("{header}\n{rows}"))
    };
    let pair = |[a, b, c, d]: [&str; 4]| {
        [table("id,a,b", [a, b, c, d], ["0.1,0.2", "0.3,0.4"]), table("image_id,label", [a, c, b, d], ["x", "y"])]
    };
    assert_refused(&pair(["u", "v", "w", "x"]), &[], &["ids differ", "row 1"]);
    assert_noted(&open(&pair(["3", "5", "7", "9"]), &[]), "matched by position");
}

#[test]
fn full_width_digits_are_digits() {
    let wide = |letter: char| {
        if ('-'..='9').contains(&letter) { char::from_u32(letter as u32 + 0xfee0).unwrap() } else { letter }
    };
    let bare = table("", nothing, named);
    let (first, rest) = bare.split_once('\n').unwrap();
    assert_reference(&[file("t.csv", format!("{}\n{rest}", first.chars().map(wide).collect::<String>()))], "first row");
    for header in ["f０,f1,f2,f3,f4,f5,f6,f7,label\n", "０,1,2,3,4,5,6,7,8\n"] {
        assert_reference(&[file("t.csv", table(header, nothing, named))], header);
    }
}

#[test]
fn an_accent_is_the_same_however_it_is_written() {
    let data = assert_reference(&[file("t.csv", clean().replacen('é', "e\u{301}", 3))], "accents");
    assert_eq!(class_names(&data), ["cat", "dog", "émeu"]);
}

#[test]
fn the_numbers_that_pandas_puts_above_columns_are_no_row() {
    for header in ["0,1,2,3,4,5,6,7,0\n", "0,2,3,5,8,9,11,12,13\n"] {
        assert_reference(&[file("t.csv", table(header, nothing, |_, label| format!(",{label}")))], header);
    }
    let series: String = reference().1.iter().enumerate().map(|(row, label)| format!("{row},{label}\n")).collect();
    assert_reference(&[fixture("formats/plain.npy"), file("labels.csv", format!(",0\n{series}"))], "series");
}

#[test]
fn whole_numbers_at_the_edge_of_fractions_are_set_apart_with_a_note() {
    let after = |row: usize, label: u32| format!(",{label},{},{}", row * 37 % 90, label.min(1));
    let data = assert_reference(&[file("t.csv", table("a,b,c,d,e,f,g,h,label,subject,guess\n", nothing, after))], "");
    assert_noted(&data, "Not among the features: guess, subject");

    let rows = "1,0.2,0.3,4,a\n0,1.2,1.3,5,b\n".repeat(2);
    assert_eq!(values(&open(&[file("t.csv", format!("f0,f1,f2,f3,label\n{rows}"))], &[]), 0)[0], [1.0, 0.2, 0.3, 4.0]);
}

#[test]
fn a_class_may_be_named_like_a_missing_value() {
    let text = clean().replace("cat", "NA").replace("dog", "None");
    assert_eq!(class_names(&assert_reference(&[file("t.csv", text)], "names")), ["NA", "None", "émeu"]);
}

#[test]
fn a_text_that_starts_with_a_hash_is_no_comment() {
    let heading = |row: usize, _| format!("{}Text {row},", if row % 7 == 3 { "# " } else { "" });
    assert_reference(&[file("t.csv", table("text,a,b,c,d,e,f,g,h,label\n", heading, named))], "headings");
    assert_reference(&[file("t.csv", clean() + "# 1,2,3,4,5,6,7,8,cat\n# a,b,c,d,e,f,g,h,label\n")], "comments");
}

#[test]
fn a_number_that_is_stuck_to_text_is_refused() {
    for row in ["cat\t0.1 0.2 0.3 0.4\n", "cat,(0.1, 0.2, 0.3, 0.4)\n", "0.1 0.2 0.3 0.4,cat\n"] {
        assert_refused(&[file("t.txt", row.repeat(4))], &[], &["line 1", "stuck"]);
    }
}

#[test]
fn a_header_above_the_class_names_does_not_shift_them() {
    let with = |names: &str| {
        open(&[fixture("formats/plain.npy"), fixture("formats/labels.npy"), file("class_names.csv", names)], &[])
    };
    for header in ["name", "0"] {
        assert_eq!(class_names(&with(&format!("{header}\ncat\ndog\neel\n"))), ["cat", "dog", "eel"]);
    }
    assert_noted(&with("animal\ncat\ndog\neel\n"), "“animal” is taken for class 0");
}

#[test]
fn a_table_whose_file_is_called_layer_is_one() {
    let table = file("layer.csv", "f0,f1\n0.5,1.5\n2.5,3.5\n4.5,5.5\n6.5,7.5\n");
    assert_eq!(layer_names(&open(&[table, file("labels.npy", alternating(4))], &[])), ["layer"]);
}

use serde_json::{Value, json};
use std::fs;
use std::process::{Command, Output};

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../files/tests/fixtures/formats");
const RESNET: &str = "../../../../../www/samples/resnet18.npz";
const RUN: &str = "../../../../../www/samples/mlp_run";

fn run(words: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_eulerscope")).args(words).current_dir(FORMATS).output().unwrap()
}

fn printed(words: &[&str]) -> String {
    let output = run(words);
    assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json_of(command: &str, words: &[&str]) -> Value {
    serde_json::from_str(&printed(&[&[command, "--json"], words].concat())).unwrap()
}

fn report(words: &[&str]) -> Value {
    json_of("pairs", words)
}

fn refusal(words: &[&str]) -> String {
    refusal_of("pairs", words)
}

fn refusal_of(command: &str, words: &[&str]) -> String {
    let output = run(&[&[command], words].concat());
    assert!(!output.status.success(), "{words:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn each(report: &Value, layer: usize, key: &str) -> Vec<Value> {
    report["layers"][layer]["tests"].as_array().unwrap().iter().map(|test| test[key].clone()).collect()
}

#[test]
fn the_json_has_the_names_that_scripts_rely_on() {
    let report = report(&["stored.npz", "--classes", "2,0", "--points", "20", "--dims", "3", "--relabelings", "99"]);
    assert_eq!((&report["version"], &report["layers"][0]["name"]), (&json!(1), &json!("fc1")));
    assert_eq!((&report["settings"]["points"], &report["settings"]["projection"]), (&json!(20), &json!("pair")));
    let test = &report["layers"][0]["tests"][0];
    for key in ["r_max", "first_contact", "mass", "quotient", "p_down", "p_up", "p_down_adjusted", "p_up_adjusted"] {
        assert!(test[key].is_f64(), "{key}");
    }
    assert_eq!((&test["classes"], &test["sizes"]), (&json!(["0", "2"]), &json!([20, 20])));
    assert_eq!((&test["guard"], &test["verdict"]), (&json!(false), &json!("separated")));
    assert_eq!(test["profile"].as_array().unwrap().len(), 200);
}

#[test]
fn threads_change_nothing() {
    let on = |threads| report(&[RESNET, "--layer", "layer4", "--classes", "4,7,9", "--threads", threads]);
    assert_eq!(on("1"), on("2"));
}

#[test]
fn every_format_gives_the_plain_files_profiles() {
    let expected = each(&report(&["plain.npy", "labels.npy"]), 0, "profile");
    let names = fs::read_dir(FORMATS).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| !["bad", "README.md"].contains(&name.as_str())).collect();
    assert!(names.len() >= 33);
    for name in &names {
        let reading = json_of("inspect", &[name]);
        let partner = match (reading["layers"] == json!([]), reading["classes"] == json!([])) {
            (true, _) => &["plain.npy"][..],
            (_, true) => &["--labels", "labels.npy"],
            _ => &[],
        };
        assert_eq!(each(&report(&[&[name.as_str()], partner].concat()), 0, "profile"), expected, "{name}");
    }
}

#[test]
fn one_bad_layer_or_class_does_not_stop_the_others() {
    let broken = report(&["bad/not_finite.npz"]);
    assert!(broken["layers"][0]["error"].is_null() && each(&broken, 0, "verdict").len() == 3);
    assert!(broken["layers"][1]["error"].as_str().unwrap().contains("rows 17 and 40"));
    assert!(refusal(&["bad/not_finite.npz", "--layer", "broken"]).contains("rows 17 and 40"));
    assert_eq!(each(&report(&["bad/not_finite.npz", "--skip-bad-rows"]), 1, "verdict").len(), 3);

    assert_eq!(each(&report(&["bad/constant_layer.npz"]), 1, "verdict"), ["untestable"; 3]);
    assert!(printed(&["pairs", "bad/constant_layer.npz"]).contains("constant"));
    let singleton = report(&["bad/singleton_class.npz"]);
    for (classes, verdict) in each(&singleton, 0, "classes").iter().zip(each(&singleton, 0, "verdict")) {
        assert_eq!(classes[1] == "7", verdict == "untestable");
    }
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    for (name, cause) in [
        ("label_count.npz", "89"),
        ("one_class.npz", "two classes"),
        ("continuous_labels.npz", "measurements"),
        ("truncated.npy", "cut short"),
        ("claims_terabytes.npy", "cut short"),
        ("empty.npy", "empty"),
        ("lfs_pointer.npz", "Git LFS"),
        ("whole_model.pt", "model"),
        ("absent.npy", "No such file"),
    ] {
        let message = refusal(&[&format!("bad/{name}")]);
        assert!(message.contains(name) && message.replace(name, "").contains(cause), "{message}");
    }
    assert!(refusal(&["plain.npy"]).contains("--labels FILE"));
    assert!(refusal(&["stored.npz", "--points", "2001"]).contains("from 2 to 2000"));
}

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    let folder = tempfile::tempdir().unwrap();
    let copy = |epoch: &str| {
        let path = folder.path().join(epoch).join("acts.npz");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::copy(format!("{FORMATS}/stored.npz"), &path).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let (late, early) = (copy("epoch_10"), copy("epoch_2"));
    for words in [&[late.as_str(), &early][..], &[folder.path().to_str().unwrap()]] {
        let report = report(words);
        let [first, second] = [0, 1].map(|layer| report["layers"][layer]["name"].as_str().unwrap());
        assert!(first.contains("epoch_2") && second.contains("epoch_10"), "{first}, {second}");
    }
}

#[test]
fn odd_class_names_can_be_chosen_and_stay_text() {
    let table = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    let names = ["-1", "\"tench, Tinca tinca\"", "\u{1b}[2Jred"];
    let rows: String = (0..30).map(|i| format!("{}.5,{}.25,{}\n", i * i % 17, i * 7 % 31, names[i % 3])).collect();
    fs::write(&table, format!("a,b,label\n{rows}")).unwrap();
    let path = table.path().to_str().unwrap();
    let chosen = report(&[path, "--classes", "-1", "--classes", "tench, Tinca tinca"]);
    assert_eq!(each(&chosen, 0, "classes"), [json!(["-1", "tench, Tinca tinca"])]);
    for command in ["pairs", "inspect"] {
        let text = printed(&[command, path]);
        assert!(text.contains("[2Jred") && !text.contains('\u{1b}'));
    }
}

fn names(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().into()).collect()
}

#[test]
fn compare_has_the_names_that_scripts_rely_on() {
    let (before, after) = (format!("{RUN}/epoch_0.npz"), format!("{RUN}/epoch_10.npz"));
    let forward = json_of("compare", &[&before, &after, "--classes", "4,9", "--points", "40"]);
    assert_eq!(names(&forward["layers"], "name"), ["fc1", "fc2", "fc3"]);
    let test = &forward["layers"][2]["tests"][0];
    assert_eq!(
        (&test["classes"], &test["verdict"], &test["p"]),
        (&json!(["4", "9"]), &json!("decreased"), &json!(2.0 / 256.0))
    );
    for folds in [&test["before"], &test["after"], &test["scale_free"]["before"], &test["scale_free"]["after"]] {
        assert_eq!(folds.as_array().unwrap().len(), 8);
    }
    assert!(test["difference"].as_f64() < test["interval"][1].as_f64() && test["scale_free"]["p"].is_f64());

    let backward = json_of("compare", &[&after, &before, "--classes", "4,9", "--points", "40", "--layer", "fc3"]);
    assert_eq!(
        (each(&backward, 0, "verdict"), &each(&backward, 0, "after")[0]),
        (vec![json!("increased")], &test["before"])
    );
    assert!(refusal_of("compare", &[&before, RESNET]).contains("labels differ"));
}

#[test]
fn two_layers_compare_alike_within_a_file_and_in_depth() {
    let within =
        json_of("compare", &[RESNET, RESNET, "--classes", "4,9", "--layer", "stem", "--after-layer", "layer1"]);
    let depth = json_of("depth", &[RESNET, "--classes", "4,9", "--relabelings", "9"]);
    assert_eq!(names(&depth["layers"], "name"), ["stem", "layer1", "layer2", "layer3", "layer4"]);
    assert_eq!(within["layers"][0], depth["steps"][0]);
    assert!(refusal_of("compare", &[RESNET, RESNET, "--layer", "fc"]).contains("stem, layer1"));
}

#[test]
fn training_goes_from_each_checkpoint_to_the_next() {
    let words = [RUN, "--layer", "fc3", "--classes", "4,9", "--points", "20"];
    assert_eq!(names(&json_of("training", &words)["layers"], "after"), ["epoch_1/fc3", "epoch_2/fc3", "epoch_10/fc3"]);
    assert!(
        printed(&[&["training"], &words[..]].concat()).contains("epoch_0/fc3 → epoch_1/fc3: of 1 pair, 1 decreased")
    );
    assert!(refusal_of("training", &[RESNET]).contains("two checkpoints"));
}

#[test]
fn triples_and_the_spectrum_have_defaults_of_their_own() {
    let words = [RESNET, "--layer", "layer4", "--classes", "2,4,6,8", "--points", "30"];
    let (triples, spectrum) = (json_of("triples", &words), json_of("spectrum", &words));
    for (report, relabelings) in [(&triples, 199), (&spectrum, 99)] {
        let settings = ["dims", "projection", "relabelings"].map(|key| report["settings"][key].clone());
        assert_eq!(settings, [json!(4), json!("layer"), json!(relabelings)]);
    }
    assert!(each(&triples, 0, "ratio").iter().all(Value::is_f64) && each(&triples, 0, "verdict").len() == 4);
    assert_eq!(triples["floor"]["ratios"].as_array().unwrap().len(), 80);
    assert_eq!(spectrum["layers"][0]["floors"][2]["level"], 4);
}

#[test]
fn examples_are_listed_with_their_ids() {
    let report = report(&["plain.npy", "labels_projector.tsv", "--examples", "3"]);
    let examples = each(&report, 0, "examples").remove(0);
    let by_row = examples.as_array().unwrap().iter().map(|example| format!("{}.png", example["row"]));
    assert_eq!((names(&examples, "id"), examples.as_array().unwrap().len()), (by_row.collect(), 3));
}

#[test]
fn the_reference_cases_come_through_as_tables() {
    let folder = format!("{FORMATS}/../../../../../tests/reference/cases");
    let cases: Value = serde_json::from_slice(&fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
    for (name, expected) in cases.as_object().unwrap() {
        let words = [&format!("{folder}/{name}.csv"), "--sample", "all", "--dims", "6", "--relabelings", "0"];
        let found = match expected["guard"].is_null() {
            true => json_of("spectrum", &words)["layers"][0]["floors"].as_array().unwrap().last().unwrap().clone(),
            false => report(&words)["layers"][0]["tests"][0].clone(),
        };
        assert_eq!(found["profile"], expected["profile"], "{name}");
    }
}

#[test]
fn no_step_crosses_checkpoints_unasked() {
    let depth = |extra: &[&str]| {
        let words = [RUN, "--layer", "fc1", "--layer", "fc2", "--classes", "4,9", "--points", "5"];
        names(&json_of("depth", &[&words[..], extra].concat())["layers"], "name")
    };
    assert_eq!(depth(&[]), ["epoch_10/fc1", "epoch_10/fc2"]);
    assert_eq!(depth(&["--checkpoint", "epoch_1"]), ["epoch_1/fc1", "epoch_1/fc2"]);
    assert!(refusal_of("compare", &[&format!("{RUN}/epoch_0.npz"), RUN]).contains("several checkpoints"));
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error_like_any_other() {
    let folder = tempfile::TempDir::new().unwrap();
    let rows = (0..4_000).map(|row| format!("{row}.5,{}.5,{}\n", row * 37 % 1_009, row % 2));
    fs::write(folder.path().join("t.csv"), format!("a,b,label\n{}", String::from_iter(rows))).unwrap();
    // The products of 4,000 rows take 128 MB.
    let line = "ulimit -d 50000; exec \"$0\" pairs t.csv --points 2000 --threads 2";
    let program = env!("CARGO_BIN_EXE_eulerscope");
    let output = Command::new("sh").args(["-c", line, program]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: Out of memory."));
}

//! `eulerscope study`, and its campaigns.

use eulerscope_core::random::Stream;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_eulerscope");
const SMALL: &str = "--points 20 --dims 2 --relabelings 19 --folds 2 --fold-relabelings 1 --threads 1";
const MODELS: u32 = 8;

fn dump(folder: &TempDir, model: u32, seed: u32) {
    let mut stream = Stream::new(seed, "dump", &[]);
    let row = |row: u32| {
        let (class, gap) = (row % 3, f64::from(model % 2 * (row % 3)));
        format!("{},{},{},c{class}\n", stream.normal() + 2.0 * gap, stream.normal(), stream.normal())
    };
    fs::write(
        folder.path().join(format!("dumps/m{model}.csv")),
        format!("f0,f1,f2,label\n{}", String::from_iter((0..120).map(row))),
    )
    .unwrap();
}

fn sweep() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("dumps")).unwrap();
    (0..MODELS).for_each(|model| dump(&folder, model, model));
    let rows =
        (0..MODELS).map(|model| format!("dumps/m{model}.csv,{},{},0.{}{model}\n", model % 2, model / 2, 7 + model % 2));
    fs::write(folder.path().join("models.csv"), format!("file,<b>decay,seed,accuracy\n{}", String::from_iter(rows)))
        .unwrap();
    folder
}

fn command(folder: &TempDir, words: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words.split(' ')).current_dir(folder);
    command
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// The JSON, and how many models were measured into a folder.
fn study(folder: &TempDir, words: &str) -> (Value, usize) {
    let output = command(folder, &format!("study {words} {SMALL} --json")).output().unwrap();
    assert!(output.status.success(), "{words}: {}", stderr(&output));
    (serde_json::from_slice(&output.stdout).unwrap(), stderr(&output).matches(": measured").count())
}

fn findings(json: &Value) -> [&Value; 3] {
    assert_eq!(json["models"].as_array().unwrap().len(), MODELS as usize);
    [&json["models"], &json["contrasts"], &json["predictions"]]
}

#[test]
fn a_rerun_measures_only_what_changed_and_the_results_stand_for_the_dumps() {
    let folder = sweep();
    let (direct, _) = study(&folder, "models.csv");
    let (first, measured) = study(&folder, "models.csv --out results");
    assert_eq!((&first, measured), (&direct, 8));
    assert_eq!(study(&folder, "models.csv --out results"), (first, 0));
    assert_eq!(findings(&study(&folder, "models.csv results").0), findings(&direct));
    assert_eq!(findings(&study(&folder, "dumps/m0.csv dumps models.csv").0), findings(&direct));
    for sources in ["", " dumps/m3.csv"] {
        let output = command(&folder, &format!("verify results/dumps_m3.eulerscope{sources}")).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
    }

    dump(&folder, 3, 99);
    fs::write(folder.path().join("results/dumps_m4.eulerscope"), "PK cut short").unwrap();
    let (changed, measured) = study(&folder, "models.csv --out results");
    assert_eq!((&changed, measured), (&study(&folder, "models.csv").0, 2));
    assert_ne!(changed["models"][3], direct["models"][3]);
    assert_eq!(study(&folder, "models.csv --out results --seed 1").1, 8);
    assert_eq!(study(&folder, "models.csv --out results --shuffle-labels").1, 8);
    assert_eq!(study(&folder, "models.csv --out results --fdr 0.1 --no-mixup").1, 0);
    fs::remove_dir_all(folder.path().join("dumps")).unwrap();
    assert_eq!(study(&folder, "models.csv --out results"), (changed, 0));
}

#[test]
fn killing_it_loses_only_the_model_in_hand() {
    let folder = sweep();
    let mut running = command(&folder, &format!("study models.csv --out results {SMALL}"));
    let mut running = running.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(running.stderr.take().unwrap()).lines();
    assert!(lines.nth(1).unwrap().unwrap().ends_with(": measured"));
    running.kill().unwrap();
    running.wait().unwrap();
    let announced = 2 + lines.count();
    let (resumed, measured) = study(&folder, "models.csv --out results");
    assert!(measured + announced <= 8, "{measured} after {announced}");
    assert_eq!(resumed, study(&folder, "models.csv").0);
}

#[test]
fn gnu_parallel_fills_one_folder_by_shards_or_by_files() {
    let folder = sweep();
    let (direct, _) = study(&folder, "models.csv");
    let files = Vec::from_iter((0..MODELS).map(|model| format!("dumps/m{model}.csv"))).join(" ");
    for (out, share, jobs) in [("a", "--shard {}/3", "1 2 3"), ("b", "{}", &files)] {
        let words = format!("study models.csv {share} --out {out} --no-clouds {SMALL} ::: {jobs}");
        let mut parallel = Command::new("parallel");
        parallel.args(["--jobs", "3", "--quote", PROGRAM]).args(words.split(' ')).current_dir(&folder);
        let output = parallel.env("PARALLEL_HOME", folder.path()).output().expect("GNU parallel is installed");
        assert!(output.status.success(), "{}", stderr(&output));
        assert_eq!(stderr(&output).matches(": measured").count(), 8);
        assert!(output.stdout.is_empty(), "a job compares nothing");
        assert_eq!(fs::read_dir(folder.path().join(out)).unwrap().count(), 8);
        assert_eq!(study(&folder, &format!("models.csv --out {out} --no-clouds")), (direct.clone(), 0));
    }
}

#[test]
fn results_saved_by_depth_serve_and_gain_their_mixup_from_the_clouds() {
    let folder = sweep();
    for model in 0..MODELS {
        let words = format!("depth dumps/m{model}.csv --save m{model}.eulerscope {SMALL}");
        assert!(command(&folder, &words).output().unwrap().status.success());
    }
    let results = Vec::from_iter((0..MODELS).map(|model| format!("m{model}.eulerscope"))).join(" ");
    let [saved, direct] = [format!("models.csv {results}"), "models.csv".into()].map(|words| study(&folder, &words).0);
    assert_eq!(saved["predictions"], direct["predictions"]);
    let control = command(&folder, &format!("study models.csv {results} --shuffle-labels")).output().unwrap();
    assert!(!control.status.success() && stderr(&control).contains("The control needs the dumps"));
    assert_eq!(saved["predictions"][0]["fits"].as_array().unwrap().len(), 7);
}

#[test]
fn what_is_missing_or_broken_is_named_and_the_rest_is_studied() {
    let folder = sweep();
    fs::rename(folder.path().join("dumps/m0.csv"), folder.path().join("dumps/stray.csv")).unwrap();
    fs::write(folder.path().join("dumps/m1.csv"), "").unwrap();
    let output = command(&folder, &format!("study models.csv dumps --report report.html {SMALL}")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let (said, html) = (stderr(&output), fs::read_to_string(folder.path().join("report.html")).unwrap());
    for words in ["1 row without a file: dumps/m0.csv.", "1 file without a row: dumps/stray.csv.", "dumps/m1.csv"] {
        assert!(said.contains(words) && html.contains(words), "{words} in {said}");
    }
    assert!(String::from_utf8_lossy(&output.stdout).contains("<b>decay: 0 → 1 has 3 matches, so p is at least 0.250"));
    assert!(html.contains("&lt;b&gt;decay") && !html.contains("<b>decay"));

    for (words, refusal) in [
        ("dumps", "There is no table of models"),
        ("models.csv --column depth=factor", "There is no column \"depth\""),
        ("models.csv --layer fc9", "There is no such layer"),
        ("models.csv --report models.csv", "would overwrite"),
        ("models.csv --out results --shard 0/3", "K must be from 1 to N"),
    ] {
        let output = command(&folder, &format!("study {words} {SMALL}")).output().unwrap();
        assert!(!output.status.success() && stderr(&output).contains(refusal), "{words}: {}", stderr(&output));
    }
}

#[test]
fn a_table_alone_finds_its_models_without_their_extensions_and_from_another_machine() {
    let (folder, table) = (sweep(), "models.csv");
    let (direct, path) = (study(&folder, table).0, folder.path().join(table));
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(".csv", "").replace("dumps/", "/elsewhere/dumps/"))
        .unwrap();
    assert_eq!(study(&folder, table).0["predictions"][0]["fits"], direct["predictions"][0]["fits"]);
}

#[test]
fn a_class_with_a_comma_takes_a_flag_of_its_own() {
    let folder = sweep();
    for path in (0..MODELS).map(|model| folder.path().join(format!("dumps/m{model}.csv"))) {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("c0", "\"cat,tabby\"")).unwrap();
    }
    let classes = |words: &str| study(&folder, &format!("models.csv --no-mixup {words}")).0["classes"].clone();
    assert_eq!(classes("--classes cat,tabby --classes c1,c2").as_array().unwrap().len(), 3);
    assert_eq!(classes("--classes c1,c2"), serde_json::json!(["c1", "c2"]));
}

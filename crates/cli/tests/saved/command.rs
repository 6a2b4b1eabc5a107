use crate::support::{FIXTURE, FOLDER, Unpacked};
use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const SMALL: &str = "--points 20 --dims 2 --relabelings 19 --layer epoch_2/fc2";

/// A folder with a copy of the fixture's sources.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("run")).unwrap();
        for name in ["run/epoch_1.npz", "run/epoch_2.npz", "version_1.eulerscope"] {
            fs::copy(format!("{FOLDER}/{name}"), folder.path(name)).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// The exit status, and all that was printed.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_eulerscope"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, error)
    }

    fn json(&self, line: &str, expected_status: i32) -> Value {
        let (status, out, error) = self.run(&format!("{line} --json"));
        assert_eq!(status, expected_status, "{line}: {out}{error}");
        serde_json::from_str(&out).unwrap()
    }

    fn refusal(&self, line: &str) -> String {
        let (status, out, error) = self.run(line);
        assert_eq!((status, out.as_str()), (1, ""), "{line}");
        error
    }
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn version_1_opens_whole_and_verifies_with_and_without_its_sources() {
    let kinds = "lab controller triples null_floor spectrum compare depth pairs redraws stability";
    assert_eq!(Unpacked::read(FIXTURE).kinds().join(" "), kinds);
    let folder = Folder::new();
    let alone = folder.json("verify version_1.eulerscope", 0);
    let bases = "nothing needs_sources clouds scans_only clouds clouds clouds clouds needs_sources needs_sources";
    assert_eq!(each(&alone["sections"], "basis"), bases.split(' ').collect::<Value>());
    assert_eq!(each(&alone["sections"], "certificates"), json!([0, 0, 4, 4, 3, 1, 3, 3, 0, 0]));
    assert_eq!((&alone["passed"], each(&alone["sources"], "state")), (&json!(true), json!(["missing", "missing"])));

    let whole = folder.json("verify version_1.eulerscope run --threads 1", 0);
    assert_eq!(each(&whole["sources"], "state"), json!(["matches", "matches"]));
    assert_eq!(
        each(&whole["sections"], "basis").as_array().unwrap().iter().filter(|&basis| basis == "sources").count(),
        10
    );
    let (_, text, _) = folder.run("verify version_1.eulerscope");
    assert!(
        text.starts_with("Verified") && text.contains("Not checked") && text.contains("no more than that"),
        "{text}"
    );
}

#[test]
fn later_analyses_add_sections_that_hold_what_was_printed() {
    let folder = Folder::new();
    // Within the data's own folder, where it must not be taken for data.
    let save = "--save run/all.eulerscope";
    let pairs = folder.json(&format!("pairs run {SMALL} {save}"), 0);
    assert_eq!(pairs, folder.json(&format!("pairs run {SMALL}"), 0));
    let spectrum = folder.json(&format!("spectrum run {SMALL} {save}"), 0);
    folder.json(&format!("pairs run {SMALL} {save}"), 0);
    folder.json(&format!("pairs run {SMALL} --seed 1 {save}"), 0);
    let saved = Unpacked::read(folder.path("run/all.eulerscope"));
    assert_eq!(saved.kinds(), ["pairs", "spectrum", "pairs"]);
    let analysis = &saved.document["analysis"];
    assert_eq!(analysis["sections"][0]["pairs"]["report"], pairs["layers"][0]);
    assert_eq!(analysis["sections"][1]["spectrum"]["spectrum"], spectrum["layers"][0]);
    assert_eq!((&analysis["view"]["tab"], &analysis["view"]["settings"]["seed"]), (&json!("pairs"), &json!(1)));
    assert_eq!(fs::read_dir(folder.path("run")).unwrap().count(), 3);
    folder.json("verify run/all.eulerscope run", 0);
}

#[test]
fn a_class_is_stored_once_however_many_clouds_hold_it() {
    let folder = Folder::new();
    for command in ["triples", "spectrum", "pairs --projection layer"] {
        folder.json(&format!("{command} run {SMALL} --save a.eulerscope"), 0);
    }
    assert_eq!(Unpacked::read(folder.path("a.eulerscope")).npy.len(), 128 + 4 * 20 * 2 * 8);
}

#[test]
fn unusual_settings_and_layers_verify_too() {
    let folder = Folder::new();
    let rows = (0..90)
        .map(|row| format!("{}e200,{}e200,{}\n", row * 37 % 91, row * 11 % 23, if row == 0 { 2 } else { row % 2 }));
    fs::write(folder.path("vast.csv"), format!("a,b,label\n{}", rows.collect::<String>())).unwrap();
    let lines = [
        "pairs vast.csv --relabelings 9 --sample all",
        "triples vast.csv --relabelings 9 --points 9 --dims 1",
        "pairs vast.csv --relabelings 0 --r-max 1e201",
        "triples run --layer epoch_1/fc1 --projection pair --points 9 --relabelings 9 --no-floor --scale zscore",
        "depth run --points 7 --folds 3 --relabelings 3 --density-offset --shuffle-labels --projection layer",
    ];
    for (number, line) in lines.iter().enumerate() {
        folder.json(&format!("{line} --save {number}.eulerscope"), 0);
        folder.json(&format!("verify {number}.eulerscope"), 0);
        folder.json(&format!("verify {number}.eulerscope {}", line.split(' ').nth(1).unwrap()), 0);
    }
}

#[test]
fn no_other_file_is_overwritten_and_the_refusal_comes_before_the_work() {
    let folder = Folder::new();
    fs::write(folder.path("notes.txt"), "mine").unwrap();
    fs::write(folder.path("newer.eulerscope"), Unpacked::read(FIXTURE).with("/version", json!(2)).bytes()).unwrap();
    let refused = [
        ("run --save notes.txt", "it is not a saved result"),
        ("run --save run/epoch_1.npz", "it is not a saved result"),
        ("run --save newer.eulerscope", "a newer Eulerscope"),
        ("run/epoch_2.npz --save version_1.eulerscope", "made from other files"),
        ("run --scale unit --save version_1.eulerscope", "read in another way"),
        ("run --report run/epoch_1.npz", "would overwrite"),
        ("run --report version_1.eulerscope", "would overwrite"),
    ];
    for (words, cause) in refused {
        let path = folder.path(words.rsplit(' ').next().unwrap());
        let before = fs::read(&path).unwrap();
        let message = folder.refusal(&format!("pairs {words}"));
        assert!(message.contains(cause) && fs::read(path).unwrap() == before, "{words}: {message}");
    }
    assert!(folder.refusal("pairs run --save nowhere/a.eulerscope").contains("nowhere/a.eulerscope"));
    assert!(folder.refusal("pairs version_1.eulerscope").contains("is a saved result, not data"));
    assert!(folder.refusal("verify run/epoch_1.npz").contains("it is not a saved result"));
}

#[test]
fn sources_are_known_by_their_contents() {
    let folder = Folder::new();
    fs::write(folder.path("a.eulerscope"), Unpacked::only("pairs").bytes()).unwrap();
    fs::rename(folder.path("run/epoch_1.npz"), folder.path("renamed")).unwrap();
    let states = |line: &str, status| each(&folder.json(line, status)["sources"], "state");
    assert_eq!(states("verify a.eulerscope renamed run", 0), json!(["matches", "matches"]));
    assert_eq!(states("verify a.eulerscope run", 1), json!(["missing", "matches"]));
    let mut bytes = fs::read(folder.path("run/epoch_2.npz")).unwrap();
    bytes[999] ^= 1;
    fs::write(folder.path("run/epoch_2.npz"), bytes).unwrap();
    assert_eq!(states("verify a.eulerscope renamed run", 1), json!(["matches", "differs"]));
}

#[test]
fn a_changed_verdict_fails_and_is_named() {
    let folder = Folder::new();
    let changed = Unpacked::only("pairs").with("/analysis/sections/0/pairs/report/tests/1/verdict", json!("excess"));
    fs::write(folder.path("a.eulerscope"), changed.bytes()).unwrap();
    let found = folder.json("verify a.eulerscope", 1);
    let expected =
        json!([{"place": "pairs.report.tests[ant, cat].verdict", "saved": "excess", "recomputed": "separated"}]);
    assert_eq!((&found["passed"], &found["sections"][0]["differences"]), (&json!(false), &expected));
    let (status, text, _) = folder.run("verify a.eulerscope");
    assert!(status == 1 && text.starts_with("Failed") && text.contains("tests[ant, cat].verdict"), "{text}");
}

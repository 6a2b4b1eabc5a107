//! `eulerscope lab`, run outside the checkout.

use serde_json::{Value, json};
use std::fmt::Write;
use std::process::{Command, Output};
use tempfile::TempDir;

const SHORT: &str =
    "--steps 60 --depth 3 --width 32 --learning-rate 0.01 --check-every 20 --intervene-every 20 --target 1";

/// It holds `table.csv`, whose classes differ only in a column a million times smaller than the others.
fn folder() -> TempDir {
    let (folder, mut table) = (TempDir::new().unwrap(), String::from("a,b,c,d,e,f,g,h,small,label\n"));
    for row in 0..1000u32 {
        let noise = |prime: f64| (f64::from(row) * prime.sqrt()).fract();
        let large = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0].map(|prime| (1e9 + 1e3 * noise(prime)).to_string());
        let (class, name) = [(0.0, "épi"), (3.0, "b")][row as usize % 2];
        writeln!(table, "{},{},{name}", large.join(","), 1e-3 * (class + noise(23.0))).unwrap();
    }
    std::fs::write(folder.path().join("table.csv"), table).unwrap();
    folder
}

fn run(folder: &TempDir, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_eulerscope")).args(line.split(' ')).current_dir(folder).output().unwrap()
}

fn json_of(folder: &TempDir, line: &str) -> Value {
    let output = run(folder, &format!("{line} --json"));
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn each(list: &Value, pointer: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

fn numbers(list: &Value, pointer: &str) -> Vec<f64> {
    each(list, pointer).iter().map(|value| value.as_f64().unwrap()).collect()
}

#[test]
fn the_plain_network_reaches_97_percent_on_mnist() {
    let report = json_of(&folder(), "lab --plain --check-every 8000");
    let rows = ["training_rows", "validation_rows", "test_rows"].map(|key| &report["examples"][key]);
    assert_eq!(rows, [55_000, 5_000, 10_000]);
    assert_eq!(report["runs"][0]["scores"]["parameters"], 785 * 128 + 5 * 129 * 128 + 129 * 10);
    assert!(numbers(&report["runs"], "/scores/test_accuracy")[0] >= 0.97);
}

#[test]
fn a_table_is_scaled_and_learnt_and_its_checkpoints_are_read_back() {
    let folder = folder();
    let line = format!("lab table.csv {SHORT} --growth insert --budget 3 --checkpoints 0,30 --npz run.npz");
    let run = json_of(&folder, &line)["runs"][0].take();
    assert!(run["scores"]["test_accuracy"].as_f64().unwrap() > 0.95);

    let pairs = json_of(&folder, "pairs run.npz --points 100 --relabelings 19");
    let at = |place: usize, step: u32| {
        let names = each(&run["checks"][place]["layers"], "/name");
        names.into_iter().map(move |name| json!(format!("step_{step}/{}", name.as_str().unwrap())))
    };
    assert_eq!(each(&pairs["layers"], "/name"), Vec::from_iter(at(0, 0).chain(at(2, 30)).chain(at(3, 60))));
    assert_eq!(at(3, 60).len(), 5);
    let last = &pairs["layers"].as_array().unwrap().last().unwrap()["tests"][0];
    assert_eq!((&last["classes"], &last["quotient"]), (&json!(["b", "épi"]), &run["scores"]["quotient"]));
}

#[test]
fn a_comparison_is_paired_by_seed_and_the_same_on_any_number_of_threads() {
    let line = |threads: u32| format!("lab table.csv {SHORT} --compare --seeds 3 --seed 7 --threads {threads}");
    let [report, other] = [1, 3].map(|threads| json_of(&folder(), &line(threads)));
    assert_eq!(each(&report["runs"], "/checks"), each(&other["runs"], "/checks"));
    assert_eq!(each(&report["runs"], "/seed"), [[7; 6], [8; 6], [9; 6]].concat());
    assert_eq!(
        each(&report["runs"], "/arm")[..6],
        ["controller", "plain", "uniform", "random", "first_layer", "scratch"]
    );

    let errors = numbers(&report["runs"], "/scores/reconstruction_error");
    let differences = Vec::from_iter(errors.chunks(6).map(|arms| arms[0] - arms[5]));
    let mean = differences.iter().sum::<f64>() / 3.0;
    // 4.302653 is the 97.5th percentile of Student's t with 2 degrees of freedom.
    let margin = 4.302_653 * (differences.iter().map(|d| (d - mean).powi(2)).sum::<f64>() / 2.0 / 3.0).sqrt();
    let is_it = |found: &&Value| found["arm"] == "scratch" && found["measure"] == "reconstruction_error";
    let interval = numbers(&report["contrasts"].as_array().unwrap().iter().find(is_it).unwrap()["interval"], "");
    assert!((interval[0] - (mean - margin)).abs().max((interval[1] - (mean + margin)).abs()) < 1e-4 * margin);
}

#[test]
fn what_cannot_be_trained_is_refused_with_its_cause() {
    let folder = folder();
    std::fs::write(folder.path().join("few.csv"), "x,label\n0.5,a\n1.5,b\n2.5,a\n3.5,b\n").unwrap();
    for (line, cause) in [
        ("lab --width 0", "The width must be from 2"),
        ("lab --penalty NaN", "The weight of the penalty must be"),
        ("lab --check-every 1", "between checks must be from 8"),
        ("lab table.csv --depth 24 --width 1024", "million parameters"),
        ("lab table.csv --shift 2", "Only images can be shifted"),
        ("lab table.csv --layer other", "There is no layer"),
        ("lab table.csv --npz table.csv", "would overwrite the data"),
        ("lab few.csv", "rows, not 4"),
    ] {
        let output = run(&folder, line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{line}: {message}");
    }
}

use crate::support::{Quiet, noise, npy};
use eulerscope_analysis::study::{Measures, ModelTable, Recipe, Sweep};
use eulerscope_analysis::{Error, Input};
use eulerscope_core::random::Stream;
use eulerscope_types::ColumnRole::{self, Factor, File, Ignored, Score, Seed};
use eulerscope_types::{FeatureFamily, Roster, Settings, StudyReport, StudyRequest, StudyScope, Trend};
use std::sync::{Arc, LazyLock};

const CLASSES: usize = 4;
const ROWS: usize = 40 * CLASSES;
const MODELS: usize = 24;

fn text(name: &str, text: &str) -> Input {
    Input { name: name.into(), source: Arc::new(text.as_bytes().to_vec()) }
}

fn request() -> StudyRequest {
    let settings =
        Settings { points: 20, dims: 2, relabelings: 19, folds: 2, fold_relabelings: 1, ..Settings::default() };
    StudyRequest { scope: StudyScope::default(), settings }
}

/// Only the second layer of an odd model moves the first class away, and by more on a later seed.
fn dump(model: usize) -> [Input; 2] {
    scaled_dump(model, 1.0)
}

fn scaled_dump(model: usize, unit: f64) -> [Input; 2] {
    let mut stream = Stream::new(model as u32, "model", &[]);
    [("early", 0.0), ("late", gap(model))].map(|(layer, gap)| {
        let mut rows = noise(ROWS, 3, &mut stream);
        rows.iter_mut().step_by(CLASSES).for_each(|row| row[0] += gap);
        npy(&format!("m{model}/{layer}"), &[ROWS, 3], rows.concat().into_iter().map(|x| x * unit))
    })
}

fn gap(model: usize) -> f64 {
    (model % 2) as f64 * (0.3 + 0.01 * model as f64)
}

/// Row r has the design of number r, and names the model `order[r]`.
fn table(order: &[usize]) -> Input {
    let row = |(row, &model): (usize, &usize)| {
        format!("m{model},{},{},{},{}\n", ["off", "on"][row % 2], [64, 128][row / 2 % 2], row / 4, gap(model))
    };
    text(
        "models.csv",
        &format!("run,planted,idle,seed,score\n{}", String::from_iter(order.iter().enumerate().map(row))),
    )
}

fn gather(inputs: &[Input], roles: &[(String, ColumnRole)]) -> Result<Sweep, Error> {
    Sweep::gather(ModelTable::among(inputs, inputs, roles)?, inputs, None)
}

fn sweep_of(order: &[usize]) -> Sweep {
    let labels = npy("labels", &[ROWS], (0..ROWS).map(|row| (row % CLASSES) as f64));
    static DUMPS: LazyLock<Vec<Input>> = LazyLock::new(|| (0..MODELS).flat_map(dump).collect());
    gather(&[&[table(order), labels], &DUMPS[..]].concat(), &[]).unwrap()
}

fn measure(sweep: &Sweep, request: &StudyRequest) -> Vec<Result<Measures, String>> {
    let recipe = Recipe { request, choices: &[], clouds: false };
    let outcomes = sweep.members.iter().map(|member| Measures::of(&member.result(&recipe, &Quiet)?.0, request));
    outcomes.map(|outcome| Measures::or_cause(outcome).unwrap()).collect()
}

static MEASURED: LazyLock<Vec<Result<Measures, String>>> =
    LazyLock::new(|| measure(&sweep_of(&Vec::from_iter(0..MODELS)), &request()));

fn study(order: &[usize], with_scores: bool) -> StudyReport {
    let (mut sweep, measured) = (sweep_of(order), Vec::from_iter(order.iter().map(|&model| MEASURED[model].clone())));
    sweep
        .roster
        .columns
        .iter_mut()
        .filter(|column| column.1 == Score && !with_scores)
        .for_each(|column| column.1 = Ignored);
    sweep.compare(&measured, &request(), &Quiet).unwrap()
}

#[test]
fn a_planted_effect_is_found_in_its_factor_its_layer_and_its_pairs() {
    let report = study(&Vec::from_iter(0..MODELS), true);
    assert_eq!(report.layers, ["early", "late"]);
    let [planted, idle] = &report.contrasts[..] else { panic!("{:?}", report.notes) };
    assert_eq!([planted.name(), idle.name()], ["planted: off → on", "idle: 64 → 128"]);
    let number = |name: &String| name[1..].parse::<usize>().unwrap();
    assert!(planted.matches.iter().all(|[off, on]| number(off) % 2 == 0 && number(on) == number(off) + 1));
    assert_eq!((planted.matches.len(), planted.least_p, planted.least_together), (12, 2.0 / 4096.0, Some(1)));
    for pair in &planted.layers[1].pairs {
        assert_eq!(pair.quotient.verdict == Trend::Decreased, pair.classes[0] == "0", "{pair:?}");
    }
    // Each of these three families has a false certificate one time in twenty.
    let quiet = idle.layers.iter().chain(&planted.layers[..1]).map(|layer| layer.count(Trend::NotCertified));
    assert!(quiet.sum::<usize>() >= 17);
    assert!((planted.scores[0].1.difference.unwrap() - 0.42).abs() < 1e-12);
    assert!(planted.layers[1].matches.iter().all(|change| change.mass_tested == 6));

    let fits = &report.predictions[0].fits;
    let counts = Vec::from_iter(fits.iter().map(|fit| (fit.name(), fit.features)));
    let names =
        ["baselines", "quotient", "raw", "mixup", "baselines + quotient", "baselines + raw", "baselines + mixup"];
    assert_eq!(counts, Vec::from_iter(names.map(String::from).into_iter().zip([6, 7, 6, 8, 13, 12, 14])));
    assert!(fits.iter().filter(|fit| fit.family == FeatureFamily::Quotient).all(|fit| fit.r2 > 0.7), "{fits:?}");
}

#[test]
fn shuffled_factors_give_the_nominal_error_rate() {
    let (mut order, mut stream) = (Vec::from_iter(0..MODELS), Stream::new(0, "shuffled factors", &[]));
    let (mut p_values, mut families) = (Vec::new(), Vec::new());
    for _ in 0..500 {
        stream.shuffle(&mut order);
        for layer in study(&order, false).contrasts.iter().flat_map(|contrast| &contrast.layers) {
            p_values.extend(layer.pairs.iter().map(|pair| pair.quotient.p.unwrap()));
            families.push(layer.count(Trend::NotCertified) < layer.pairs.len());
        }
    }
    for (level, margin) in [(0.01, 0.005), (0.05, 0.012), (0.1, 0.018)] {
        let rate = p_values.iter().filter(|&&p| p <= level).count() as f64 / p_values.len() as f64;
        assert!((rate - level).abs() < margin, "{rate} at {level}");
    }
    let rate = families.iter().filter(|&&has_errors| has_errors).count() as f64 / families.len() as f64;
    assert!((0.02..0.062).contains(&rate), "{rate} of the families have a false certificate");
}

#[test]
fn too_few_matches_pass_nothing_and_say_so() {
    let report = study(&Vec::from_iter(0..10), true);
    let planted = &report.contrasts[0];
    assert_eq!((planted.matches.len(), planted.least_p, planted.least_together), (5, 0.0625, None));
    assert_eq!(planted.layers[1].count(Trend::NotCertified), 6);
    assert!(study(&[0, 1, 2], true).notes.iter().any(|note| note.contains("needs 6 models that have it, not 3")));
}

#[test]
fn a_model_that_is_broken_or_measured_otherwise_is_named_and_left_out() {
    let sweep = sweep_of(&[0, 1, 2, 3]);
    let other = StudyRequest { settings: Settings { dims: 1, ..request().settings }, ..request() };
    let measured = [
        measure(&sweep_of(&[0]), &other).remove(0),
        Err("It is empty.".into()),
        MEASURED[2].clone(),
        MEASURED[3].clone(),
    ];
    let report = sweep.compare(&measured, &request(), &Quiet).unwrap();
    assert_eq!(report.contrasts[0].matches, [["m2", "m3"]]);
    assert_eq!(
        report.notes[..2],
        [
            "Left out: m0. The other models were measured at other settings: dims 2, not 1.",
            "Left out: m1. It is empty."
        ]
    );
}

#[test]
fn lone_layers_of_different_names_are_compared_as_the_last() {
    let rows = |model: usize| Input { name: format!("net{model}.npy"), ..dump(model)[1].clone() };
    let labels = npy("labels", &[ROWS], (0..ROWS).map(|row| (row % CLASSES) as f64));
    let sweep =
        gather(&[rows(0), rows(1), labels, text("runs.tsv", "path\tkind\nnet0.npy\ta\nnet1.npy\tb\n")], &[]).unwrap();
    let report = sweep.compare(&measure(&sweep, &request()), &request(), &Quiet).unwrap();
    assert_eq!(report.layers, ["last layer"]);
    assert_eq!(report.contrasts[0].layers[0].matches[0].mass_tested, 6);
}

fn roster(table: &str, files: &[&str], roles: &[(&str, ColumnRole)]) -> Result<Roster, Error> {
    let inputs =
        Vec::from_iter(files.iter().map(|name| text(name, "1,2\n3,4\n")).chain([text("sweep/runs.csv", table)]));
    gather(&inputs, &Vec::from_iter(roles.iter().map(|&(name, role)| (name.into(), role)))).map(|sweep| sweep.roster)
}

#[test]
fn rows_find_their_files_and_the_rest_are_named() {
    let table = "file,seed\ndumps/a.npz,0\nb,1\nlr0.1,2\n/far/away/c.pt,3\nnested/d.npz,4\nlost.npz,5\n,6\n";
    let files = [
        "sweep/dumps/a.npz",
        "old/a.npz",
        "b.csv",
        "lr0.1/fc.npy",
        "c.pt",
        "out/nested_d.eulerscope",
        "sweep/.DS_Store",
    ];
    let found = roster(table, &files, &[]).unwrap();
    assert_eq!(found.models, ["dumps/a.npz", "b", "lr0.1", "/far/away/c.pt", "nested/d.npz"]);
    assert_eq!(
        (found.rows_without_file, found.files_without_row),
        (vec!["lost.npz".into(), "row 7".into()], vec!["old/a.npz".into()])
    );
}

#[test]
fn a_path_from_another_machine_is_found_under_the_table() {
    let found =
        roster("file,seed\nC:\\runs\\dumps\\a.npz,0\nC:\\runs\\old\\a.npz,1\n", &["sweep/dumps/a.npz"], &[]).unwrap();
    assert_eq!(found.models, ["C:\\runs\\dumps\\a.npz"]);
}

#[test]
fn a_file_that_could_be_either_of_two_rows_is_refused() {
    let refusal = |table, files: &[&str]| roster(table, files, &[]).unwrap_err().to_string();
    assert!(refusal("file,seed\na/x.npz,0\nb/x.npz,1\n", &["x.npz"]).contains("or another row"));
    assert!(refusal("file,seed\nx.npz,0\ny.npz,1\n", &["a/x.npz", "b/x.npz"]).contains("may be a/x or b/x"));
    assert!(refusal("file,seed\nx.npz,0\nx.pt,1\n", &["x.npz"]).contains("name one model"));
}

#[test]
fn columns_get_their_roles_from_their_names_and_values_or_from_the_user() {
    let row = |row: usize| {
        let (wide, late) = (row % 2, row / 2 % 2);
        let (loss, margin) = (["ce", "mse"][late], 0.1 * row as f64);
        format!("{row},m{row},id{row}x,{},{},{loss},10,{},0.9{wide},{margin}\n", 64 << wide, 5000 << wide, row / 4)
    };
    let table =
        format!(",run,id,width,params,loss,epochs,Random Seed,val/acc,margin\n{}", String::from_iter((0..8).map(row)));
    let roles =
        |given| Vec::from_iter(roster(&table, &["m0.npz"], given).unwrap().columns.into_iter().map(|column| column.1));
    assert_eq!(roles(&[]), [Ignored, File, Ignored, Factor, Ignored, Factor, Ignored, Seed, Score, Score]);
    assert_eq!(roles(&[("width", Score)])[3..5], [Score, Factor]);
}

#[test]
fn numbers_are_levels_by_value_and_a_factor_taken_for_a_score_is_pointed_out() {
    let rows = "m0,0,1,0.1,NA\nm1,1e-4,1,0.2,0.8\nm2,0.0,1,0.3,0.7\nm3,0.0001,1,0.4,0.9\n";
    let table = text("models.csv", &format!("run,decay,seed,rate,accuracy\n{rows}"));
    let sweep = gather(&Vec::from_iter((0..4).flat_map(dump).chain([table])), &[]).unwrap();
    let report = sweep.compare(&MEASURED[..4], &request(), &Quiet).unwrap();
    assert_eq!(Vec::from_iter(report.contrasts.iter().map(|contrast| contrast.name())), ["decay: 0 → 0.0001"]);
    assert_eq!(report.roster.columns[4].1, Score);
    assert!(report.notes[0].contains("as m0 and m2 do") && report.notes[0].contains("differ in rate and accuracy"));
}

#[test]
fn a_model_of_other_examples_is_left_out() {
    let labels = npy("labels", &[ROWS], (0..ROWS).map(|row| (row.max(1) % CLASSES) as f64));
    let other = gather(&[&dump(0)[..], &[labels, table(&[0])]].concat(), &[]).unwrap();
    let measured = [&measure(&other, &request()), &MEASURED[1..4]].concat();
    let report = sweep_of(&[0, 1, 2, 3]).compare(&measured, &request(), &Quiet).unwrap();
    assert!(report.notes[0].starts_with("Left out: m0. The other models are of other examples"));
}

/// Eight dumps as tables, which start at the example that `first` gives for the model. A column of this `heading` has
/// the classes, and the examples may have ids.
fn listed(heading: &str, has_ids: bool, first: fn(usize) -> usize, is_shared: bool) -> StudyReport {
    let dump = |model: usize| {
        let id = |id: String| if has_ids { id } else { String::new() };
        let row = |row: usize| {
            format!("{}{}.5,{}.25,{}\n", id(format!("e{row},")), row * 7 % 31, (row + model) % 11, row * CLASSES / ROWS)
        };
        let rows = String::from_iter((0..ROWS).map(|place| row((place + first(model)) % ROWS)));
        text(&format!("m{model}.csv"), &format!("{}f0,f1,{heading}\n{rows}", id("id,".into())))
    };
    let shared = is_shared.then(|| npy("labels", &[ROWS], (0..ROWS).map(|row| (row * CLASSES / ROWS) as f64)));
    let inputs = Vec::from_iter((0..8).map(dump).chain(shared).chain([table(&Vec::from_iter(0..8))]));
    let sweep = gather(&inputs, &[]).unwrap();
    sweep.compare(&measure(&sweep, &request()), &request(), &Quiet).unwrap()
}

#[test]
fn matches_are_left_out_only_where_the_order_of_the_examples_goes_with_their_factor() {
    let counts = |report: &StudyReport| Vec::from_iter(report.contrasts.iter().map(|one| one.matches.len()));
    for has_ids in [false, true] {
        let by_factor = listed("label", has_ids, |model| model % 2, false);
        assert_eq!(counts(&by_factor), [1, 4]);
        assert!(by_factor.notes.iter().any(|note| note.starts_with("planted: off → on: 3 of the 4 matches")));
    }
    let (by_seed, by_model) =
        (listed("label", false, |model| model / 4, false), listed("label", true, |model| model, false));
    assert_eq!([counts(&by_seed), counts(&by_model)], [[4, 4]; 2]);
}

#[test]
fn a_dump_is_left_out_only_where_its_own_labels_show_that_the_shared_ones_do_not_fit() {
    let odd = listed("label", false, |model| usize::from(model == 0), true);
    assert!(odd.models.len() == 7 && odd.notes[0].starts_with("Left out: m0. Its own labels are in another order"));
    let (relabelled, predicted) = (listed("label", false, |_| 1, true), listed("top1", false, |model| model, true));
    assert_eq!([relabelled.models.len(), predicted.models.len()], [8; 2]);
}

#[test]
fn extreme_units_change_no_prediction() {
    let scores = |unit: f64| {
        let labels = npy("labels", &[ROWS], (0..ROWS).map(|row| (row % CLASSES) as f64));
        let dumps = (0..8).flat_map(|model| scaled_dump(model, unit));
        let sweep = gather(&Vec::from_iter(dumps.chain([labels, table(&Vec::from_iter(0..8))])), &[]).unwrap();
        let report = sweep.compare(&measure(&sweep, &request()), &request(), &Quiet).unwrap();
        // The probe's penalty depends on the unit.
        let fits = report.predictions[0].fits.iter().filter(|fit| !fit.name().contains("baselines"));
        Vec::from_iter(fits.map(|fit| (fit.features, (fit.r2 * 1e9).round())))
    };
    assert_eq!([scores(1e300), scores(1e-300)], [scores(1.0), scores(1.0)]);
}

#[test]
fn a_stray_spelling_is_pointed_out_and_not_contrasted_against() {
    let rows = "m0,SGD,0\nm1,adam,0\nm2,sgd,1\nm3,adam,1\nm4,sgd,2\nm5,adam,2\n";
    let table = text("models.csv", &format!("run,optimizer,seed\n{rows}"));
    let sweep = gather(&Vec::from_iter((0..6).flat_map(dump).chain([table])), &[]).unwrap();
    let report = sweep.compare(&MEASURED[..6], &request(), &Quiet).unwrap();
    assert_eq!(report.notes[0], "In optimizer, “SGD” and “sgd” count as two levels.");
    assert_eq!((report.contrasts[1].name(), report.contrasts[1].matches.len()), ("optimizer: adam → sgd".into(), 2));
}

#[test]
fn scores_may_be_percentages_or_words_and_seeds_that_never_repeat_match_nothing() {
    let table =
        "file,random_state,seed,top1,accuracy\na,0,11,80%,0.7\nb,0,12,80%,diverged\nc,1,13,81%,0.8\nd,1,14,81%,0.9";
    let columns = roster(table, &["a.npz"], &[]).unwrap().columns;
    assert_eq!(Vec::from_iter(columns.into_iter().map(|column| column.1)), [File, Seed, Ignored, Score, Score]);
}

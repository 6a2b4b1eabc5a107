//! Whole runs, on clusters that are quick to learn.

use eulerscope_core::random::Stream;
use eulerscope_lab::{Data, Run, Values};
use eulerscope_types::{Action, Arm, Decision, Growth, LEAST_WIDTH, LabCheck, LabRun, LabSettings, Rules};
use std::sync::Arc;

const FEATURES: usize = 40;

fn clusters() -> Arc<Data> {
    let (mut stream, labels) = (Stream::new(0, "clusters", &[]), [0, 1, 2, 3].repeat(200));
    let centres = labels.iter().flat_map(|&label| (0..FEATURES as u32).map(move |feature| feature % 4 == label));
    let values = Values::Singles(centres.map(|is_on| f32::from(is_on) + stream.normal() as f32).collect());
    let [training, validation, test] = [0..400, 400..600, 600..800].map(Vec::from_iter);
    let classes = ["a", "b", "c", "d"].map(String::from).into();
    Arc::new(Data { values, features: FEATURES, image: None, classes, labels, training, validation, test })
}

/// With a target of 1 the controller always grows, and with 0 it never does.
fn settings(seed: u32, growth: Growth, target_share: f64) -> LabSettings {
    let rules = Rules { growth, target_share, ..Rules::default() };
    let (steps, check_every, intervene_every) = (200, 10, 20);
    LabSettings {
        seed,
        depth: 4,
        width: 48,
        batch: 32,
        steps,
        check_every,
        intervene_every,
        rules,
        ..Default::default()
    }
}

fn trained(settings: &LabSettings, arm: Arm, guide: &[LabCheck]) -> LabRun {
    let mut run = Run::new(clusters(), settings.clone(), arm, guide.into());
    run.advance(&|| true).unwrap();
    run.record
}

fn decisions(run: &LabRun) -> impl Iterator<Item = &Decision> {
    run.checks.iter().filter_map(|check| check.decision.as_ref())
}

fn size(run: &LabRun) -> u64 {
    run.scores.as_ref().unwrap().parameters
}

#[test]
fn growth_is_paid_for_by_pruning_and_never_passes_the_budget() {
    for (growth, action, budget) in [(Growth::Widen, Action::Widen, 1.25), (Growth::Insert, Action::Insert, 1.4)] {
        let run = trained(&LabSettings { budget, ..settings(0, growth, 1.0) }, Arm::Controller, &[]);
        let most = budget * run.checks[0].parameters as f64;
        assert!(run.checks.iter().all(|check| check.parameters as f64 <= most));
        assert!(decisions(&run).any(|decision| decision.action == action && decision.removed > 0), "{growth:?}");
        assert!(run.checks.iter().flat_map(|check| &check.layers).all(|layer| layer.units >= LEAST_WIDTH));
        // A check counts the network's own arrays, and a decision counts from a description.
        for pair in run.checks.windows(2) {
            let expected = pair[0].decision.as_ref().map_or(pair[0].parameters, |decision| decision.parameters);
            assert_eq!(pair[1].parameters, expected);
        }
        assert!(run.scores.unwrap().test_accuracy > 0.85);
    }
}

#[test]
fn the_growing_arms_end_within_a_hundredth_of_one_size() {
    let cases = [
        (Growth::Widen, 1.0, Action::Widen),
        (Growth::Insert, 1.0, Action::Insert),
        (Growth::Widen, 0.0, Action::Prune),
    ];
    for (seed, (growth, target, action)) in (0..).zip(cases) {
        let settings = settings(seed, growth, target);
        let controller = trained(&settings, Arm::Controller, &[]);
        assert!(decisions(&controller).any(|decision| decision.action == action), "{action:?}");
        for arm in [Arm::Uniform, Arm::Random, Arm::FirstLayer, Arm::Scratch] {
            let run = trained(&settings, arm, &controller.checks);
            assert!(size(&run).abs_diff(size(&controller)) * 100 < size(&controller), "{action:?}, {arm:?}");
            let most = settings.budget * controller.checks[0].parameters as f64;
            assert!(run.checks.iter().all(|check| check.parameters as f64 <= most));
        }
    }
}

#[test]
fn each_arm_grows_in_its_own_way_from_the_same_start() {
    let settings = settings(0, Growth::Widen, 1.0);
    let controller = trained(&settings, Arm::Controller, &[]);
    let [plain, uniform, first, scratch] = [Arm::Plain, Arm::Uniform, Arm::FirstLayer, Arm::Scratch]
        .map(|arm| trained(&settings, arm, &controller.checks));
    let units = |check: &LabCheck| Vec::from_iter(check.layers.iter().map(|layer| layer.units));
    let last = |run: &LabRun| units(run.checks.last().unwrap());
    assert_eq!(last(&plain), [48; 4]);
    assert!(last(&uniform).iter().all(|&units| units > 48 && units.abs_diff(last(&uniform)[0]) <= 2));
    assert!(last(&first)[0] > 60 && last(&first)[1..].iter().all(|&units| units <= 48));
    assert_eq!(units(&scratch.checks[0]), last(&controller));
    for run in [plain, uniform, first] {
        assert_eq!(run.checks[2].loss, controller.checks[2].loss);
    }
}

#[test]
fn pauses_change_no_number() {
    let settings = LabSettings { penalty: 1.0, ..settings(0, Growth::Widen, 1.0) };
    let mut paused = Run::new(clusters(), settings.clone(), Arm::Controller, Vec::new());
    while paused.record.scores.is_none() {
        paused.advance(&|| false).unwrap();
    }
    assert_eq!(paused.record.checks, trained(&settings, Arm::Controller, &[]).checks);
}

#[test]
fn random_labels_are_memorized_and_not_learnt() {
    let usual = settings(0, Growth::Widen, 1.0);
    let settings = LabSettings { random_labels: true, training_rows: Some(100), steps: 400, check_every: 400, ..usual };
    let scores = trained(&settings, Arm::Plain, &[]).scores.unwrap();
    assert!(scores.training_accuracy > 0.95 && scores.test_accuracy < 0.4, "{scores:?}");
}

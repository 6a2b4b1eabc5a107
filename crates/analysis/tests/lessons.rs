//! The lessons show what they claim.

use eulerscope_analysis::{Input, Session, Watch, learn};
use eulerscope_types::{
    Event, Generator, LayerRequest, LearnReply, LearnState, LearnTask, Lesson, Redraw, Reply, Search, Settings, Study,
    Test, Toy, Verdict,
};
use std::sync::Arc;

const GENERATORS: [Generator; 6] =
    [Generator::Blobs, Generator::Rings, Generator::Moons, Generator::Spirals, Generator::Xor, Generator::Chain];

struct Quiet;

impl Watch for Quiet {
    fn emit(&self, _: Event) {}

    fn cancelled(&self) -> bool {
        false
    }
}

fn reply(task: LearnTask) -> LearnReply {
    let Ok(Reply::Learn(reply)) = learn::answer(&task, &Quiet) else { panic!("no reply to {task:?}") };
    *reply
}

fn opened(lesson: Lesson) -> LearnState {
    LearnState { lesson, ..LearnState::default() }
}

fn study(state: &LearnState) -> Study {
    let LearnReply::Study(study) = reply(LearnTask::Study(state.trial())) else { panic!() };
    *study
}

fn pair(state: &LearnState) -> Test {
    study(state).tests.remove(0).0
}

fn redraws(toy: Toy, count: usize) -> Vec<Redraw> {
    let LearnReply::Redrawn(_, redraws) = reply(LearnTask::Redraw(toy, 0..count)) else { panic!() };
    redraws
}

fn search(task: LearnTask) -> Box<Search> {
    let LearnReply::Search(search) = reply(task) else { panic!() };
    search
}

#[test]
fn the_other_views_give_the_numbers_of_the_sandbox() {
    for (generator, (classes, dims)) in GENERATORS.into_iter().zip([(4, 6), (2, 2), (3, 2), (3, 5), (4, 3), (3, 4)]) {
        let state = LearnState {
            generator: Some(generator),
            classes: Some(classes),
            dims: Some(dims),
            points: Some(16),
            spread: Some(0.8),
            stretch: Some(1.5),
            shifts: vec![[0.3, -0.2]],
            seed: 7,
            ..opened(Lesson::Sandbox)
        };
        let Ok(Reply::Made(mut files)) = learn::answer(&LearnTask::File(state.toy()), &Quiet) else { panic!() };
        let file = files.remove(0);
        let input = Input { name: file.name, source: Arc::new(file.bytes) };
        let mut session = Session::open(&[input], &[], &Quiet).unwrap();
        let layer = session.reading().layers[0].name.clone();
        let request =
            |usual| LayerRequest { layer: layer.clone(), classes: None, settings: state.toy().settings(usual) };
        let mut tests = session.pairs(&request(Settings::default()), &Quiet).unwrap().tests;
        if classes > 2 {
            tests.extend(session.triples(&request(Settings::for_triples()), &Quiet).unwrap().tests);
        }
        let numbers = |test: Test| (test.classes, test.profile, test.quotient, test.p_down, test.verdict, test.ratio);
        let shown = study(&state).tests.into_iter().map(|(test, _)| numbers(test));
        assert_eq!(Vec::from_iter(shown), Vec::from_iter(tests.into_iter().map(numbers)), "{generator:?}");
    }
}

/// Links name a toy by its parameters alone.
#[test]
fn the_points_of_a_seed_never_change() {
    let last_row = |generator| {
        let toy = Toy { dims: 3, ..Toy::of(generator) };
        let Ok(Reply::Made(files)) = learn::answer(&LearnTask::File(toy), &Quiet) else { panic!() };
        String::from_utf8_lossy(&files[0].bytes).lines().last().unwrap().to_owned()
    };
    assert_eq!(
        GENERATORS.map(last_row),
        [
            "0.24729274631067244,-0.02243026629132052,0.08966139727862998,B",
            "2.6978659644468257,1.2662516112455742,0.0025617542079608567,B",
            "-1.124715954149957,0.062339373077448315,0.020494033663686854,B",
            "0.37140286992265337,-1.0044852540701013,0.020494033663686854,B",
            "-2.0593912083925185,1.3949876198376776,0.0768526262388257,B",
            "2.890867218382025,0.5920919225315693,0.6177128742047007,B"
        ]
    );
}

#[test]
fn more_shuffles_extend_the_histogram_and_the_last_is_the_one_shown() {
    let [few, all] = [Some(7), None].map(|shuffles| study(&LearnState { shuffles, ..opened(Lesson::Test) }));
    let ((test, evidence), shuffle) = (&few.tests[0], few.shuffle.as_ref().unwrap());
    assert_eq!(evidence.null_masses, all.tests[0].1.null_masses[..7]);
    let area: i32 = shuffle.profile.windows(2).map(|step| step[0].abs() + step[1].abs()).sum();
    assert!((f64::from(area) / 2.0 * test.r_max.unwrap() / 199.0 - evidence.null_masses[6]).abs() < 1e-9);
    assert_eq!([test.verdict, all.tests[0].0.verdict], [Verdict::NotCertified, Verdict::Separated].map(Some));
}

#[test]
fn the_guard_fires_on_thin_rings_and_not_on_thick_ones() {
    let withheld = |spread| {
        let rings = (0..20).map(|seed| pair(&LearnState { seed, spread, ..opened(Lesson::BlindSpot) }));
        rings.filter(|test| test.verdict == Some(Verdict::Withheld) && test.p_down == Some(0.005)).count()
    };
    assert_eq!([withheld(None), withheld(Some(0.5))], [20, 0]);
}

#[test]
fn the_mass_follows_the_scale_and_the_quotient_does_not() {
    let found = study(&LearnState { scale: Some(1.7), ..opened(Lesson::Scale) });
    let own = &found.tests[0].0;
    assert!(found.scaled.len() > 2 && own.mass > Some(0.0));
    for (scale, test) in &found.scaled {
        assert!((test.mass.unwrap() / scale - own.mass.unwrap() / 1.7).abs() < 1e-9);
        assert_eq!((test.quotient, test.p_down), (own.quotient, own.p_down));
    }
    assert_ne!(pair(&LearnState { stretch: Some(4.0), ..opened(Lesson::Scale) }).quotient, own.quotient);
}

#[test]
fn triples_without_structure_are_mostly_dominated_too() {
    let state = opened(Lesson::Triples);
    let found = study(&state);
    let triple = &found.tests[3].0;
    assert_eq!(found.floors[1].profile, triple.profile);
    let floor = redraws(Toy { gap: 0.0, ..state.toy() }, 60);
    let below = |ratio| floor.iter().filter(|redraw| redraw.ratio.unwrap() <= ratio).count();
    assert!(below(1.0) > 36 && below(triple.ratio.unwrap()) < 6, "{} {:?}", below(1.0), triple.ratio);
}

#[test]
fn the_search_climbs_whatever_its_batches_and_fresh_draws_fall_back() {
    let whole = search(LearnTask::Search(Box::default(), 200));
    assert_eq!(search(LearnTask::Search(search(LearnTask::Search(Box::default(), 77)), 200)), whole);
    let best = whole.best.as_ref().unwrap().ratio;
    assert_eq!(whole.trail.iter().flatten().copied().reduce(f64::max), Some(best));
    let falls = (1..whole.trail.len()).filter(|&step| whole.trail[step] < whole.trail[step - 1]).collect::<Vec<_>>();
    // The ratio falls only at a restart, after 25 failures.
    assert!(!falls.is_empty() && falls.iter().all(|&step| whole.trail[step - 26] == whole.trail[step - 1]));
    let fresh = search(LearnTask::Confirm(whole)).confirmations.unwrap();
    assert!(best > 1.0 && fresh.iter().filter(|&&ratio| ratio < best).count() > 15);
}

#[test]
fn without_a_gap_the_p_values_are_flat() {
    for (generator, seed) in GENERATORS.into_iter().zip(0..) {
        let state = LearnState { generator: Some(generator), points: Some(25), seed, ..opened(Lesson::Calibration) };
        let runs = redraws(state.toy(), 300);
        for tail in [|run: &Redraw| run.p_down, |run: &Redraw| run.p_up] {
            let share = |level: f64| runs.iter().filter(|run| tail(run).unwrap() <= level).count() as f64 / 300.0;
            let distance = (1..200).map(|step| f64::from(step) / 200.0).map(|level| (share(level) - level).abs());
            // Kolmogorov's bound at a level of 0.001.
            assert!(distance.fold(0.0, f64::max) < 1.95 / 300f64.sqrt(), "{generator:?}");
        }
    }
}

#[test]
fn with_its_usual_gap_every_generator_gives_small_p_values() {
    for generator in GENERATORS {
        assert!(redraws(Toy::of(generator), 5).iter().all(|run| run.p_down <= Some(0.05)), "{generator:?}");
    }
}

#[test]
fn the_network_learns_each_shape_and_simplifies_it() {
    for generator in GENERATORS {
        let snapshots = study(&LearnState { generator: Some(generator), ..opened(Lesson::Network) }).snapshots;
        let (first, last) = (&snapshots[0], snapshots.last().unwrap());
        assert!(first.accuracy < last.accuracy && last.accuracy > 0.95, "{generator:?}");
        let [before, after] = [first, last].map(|snapshot| &snapshot.simplification);
        assert!(after.running_minimum[4] < 0.7 * before.running_minimum[4], "{generator:?}: {before:?}, {after:?}");
    }
}

#[test]
fn values_out_of_range_are_refused() {
    for state in [
        LearnState { points: Some(201), ..LearnState::default() },
        LearnState { dims: Some(7), ..LearnState::default() },
        LearnState { gap: Some(f64::NAN), ..LearnState::default() },
        LearnState { shifts: vec![[0.0; 2]; 5], ..LearnState::default() },
        LearnState { shuffles: Some(0), ..LearnState::default() },
        LearnState { chosen: vec!["E".into()], ..LearnState::default() },
    ] {
        assert!(state.check().is_err(), "{state:?}");
    }
    assert!(learn::answer(&LearnTask::File(Toy { classes: 5, ..Toy::default() }), &Quiet).is_err());
}

use eulerscope_core::permutation::{self, Labelings};
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Cloud, dominance, family, order, paired, reach, sample};
use eulerscope_types::{
    Adjustment, Evidence, Note, PairOfTriple, Paired, Sample, Settings, Test, Trend, Untestable, Verdict,
};

fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
}

fn labelings(size: usize, relabelings: usize) -> Labelings {
    Labelings::new(&[size; 2], relabelings, Stream::new(0, "test", &[]))
}

fn run(places: &[f64], r_max: Option<f64>, relabelings: usize, go_on: bool) -> Result<(Test, Evidence), Cancelled> {
    let cloud = Cloud::new(1, places.iter().map(|&x| [x]));
    let growth = permutation::growth(&cloud, &Settings { r_max, ..Settings::default() }, 1.0).unwrap();
    permutation::test(&cloud, &labelings(places.len() / 2, relabelings), growth, &|_| go_on)
}

fn on_a_line(places: &[f64], r_max: Option<f64>, relabelings: usize) -> (Test, Vec<f64>) {
    run(places, r_max, relabelings, true).map(|(test, evidence)| (test, evidence.null_masses)).unwrap()
}

fn with_p(p_down: f64, p_up: f64) -> Test {
    Test { p_down: Some(p_down), p_up: Some(p_up), ..Test::default() }
}

#[test]
fn adjustments_and_spearman_equal_scipy() {
    let p = [0.005, 0.04, 0.03, 0.005, 0.6, 0.012, 1.0];
    assert_close(&family::adjust(&p, Adjustment::Bh), &[0.0175, 0.056, 0.0525, 0.0175, 0.7, 0.028, 1.0]);
    assert_close(&family::adjust(&p, Adjustment::By), &[0.045375, 0.1452, 0.136125, 0.045375, 1.0, 0.0726, 1.0]);
    let rho = order::spearman(&[1., 2., 2., 5., 4., 9., 2.], &[3., 3., 1., 8., 7., 7., 0.]);
    assert_close(&[rho.unwrap()], &[0.7171087882915773]);
    assert_eq!(order::spearman(&[1.0, 1.0], &[1.0, 2.0]), None);
}

#[test]
fn verdicts_follow_their_precedence_and_untestable_members_do_not_count() {
    let untestable = Test { untestable: Some(Untestable::TooFewRows), guard: true, ..Test::default() };
    let guarded = Test { guard: true, ..with_p(0.005, 1.0) };
    let mut tests = [untestable, guarded, with_p(0.025, 1.0), with_p(1.0, 0.01), with_p(0.4, 0.6)];
    assert_eq!(family::judge(&mut tests, &Settings::default()), None);
    assert_eq!(
        tests.each_ref().map(|t| t.verdict.unwrap()),
        [Verdict::Untestable, Verdict::Withheld, Verdict::Separated, Verdict::Excess, Verdict::NotCertified]
    );
    assert_eq!(tests.each_ref().map(|t| t.p_down_adjusted)[..3], [None, Some(0.02), Some(0.05)]);
}

#[test]
fn too_few_relabelings_are_noted_with_a_number_that_does() {
    let family_at = |relabelings: usize| {
        let mut tests = vec![with_p(0.5, 0.5); 45];
        tests[0] = with_p(1.0 / (relabelings + 1) as f64, 1.0);
        (family::judge(&mut tests, &Settings { relabelings, ..Settings::default() }), tests[0].verdict.unwrap())
    };
    assert_eq!(family_at(199), (Some(Note::TooFewRelabelings { tests: 1, needed: Some(899) }), Verdict::NotCertified));
    assert_eq!(family_at(899), (None, Verdict::Separated));
}

#[test]
fn p_values_count_equal_masses_on_both_sides() {
    let (test, null) = on_a_line(&[0.0, 1.0, 2.0, 3.0], None, 99);
    let mass = test.mass.unwrap();
    let equal = null.iter().filter(|&&other| other == mass).count();
    assert!(equal > 20 && null.iter().all(|&other| other >= mass));
    assert_eq!((test.p_down, test.p_up), (Some((1 + equal) as f64 / 100.0), Some(1.0)));
    assert_close(&[test.quotient.unwrap()], &[mass / (null.iter().sum::<f64>() / 99.0)]);
}

#[test]
fn untestable_clouds_say_why() {
    let cause = |(test, _): (Test, _)| (test.untestable, test.quotient, test.p_down);
    assert_eq!(cause(on_a_line(&[0.0, 1.0, 2.0, 3.0], None, 0)), (Some(Untestable::NoRelabelings), None, None));
    for r_max in [0.1, 1e-300] {
        assert_eq!(cause(on_a_line(&[0.0, 1.0, 2.0, 3.0], Some(r_max), 9)), (Some(Untestable::NoNullMass), None, None));
    }
}

#[test]
fn far_modes_get_a_finer_range() {
    let modes: Vec<f64> = (0..40).map(|i| f64::from(i) + 1e5 * f64::from(i % 4)).collect();
    assert_close(&[on_a_line(&modes, None, 9).0.finer_r_max.unwrap()], &[4.0 * 199.0 / 40.0]);
    assert_eq!(on_a_line(&[0.0, 1.0, 2.0, 3.0], None, 9).0.finer_r_max, None);
}

#[test]
fn a_test_can_be_cancelled() {
    assert_eq!(run(&[0.0, 1.0, 2.0, 3.0], None, 9, false), Err(Cancelled));
}

#[test]
fn equally_near_neighbours_share_their_places() {
    // Each of 12 coincident points has 6 of the other class among 11 equal neighbours.
    assert_close(&[reach::unprojected(&labelings(6, 0), |_, _| 0.0).neighbour_rate], &[6.0 / 11.0]);
}

#[test]
fn the_scale_window_passes_over_a_duplicate() {
    // The 10,000 distances across are 0, 1, …, 9,999.
    let distance = |a: usize, b: usize| (100 * (a.min(b) % 100) + a.max(b) % 100) as f64;
    assert_close(
        &[reach::unprojected(&labelings(100, 0), |a, b| distance(a, b).powi(2)).scale_window.unwrap()],
        &[9.0],
    );
}

/// Stored links and results depend on these draws.
#[test]
fn draws_are_pinned() {
    let mut items: Vec<u8> = (0..10).collect();
    Stream::new(0, "relabelings", &["4", "9"]).shuffle(&mut items);
    assert_eq!(items, [8, 9, 4, 3, 7, 6, 0, 5, 1, 2]);
    assert_eq!(sample::of_class((0..1000).collect(), "émeu", Sample::Random, 5, 7), [101, 277, 463, 128, 322]);
}

#[test]
fn the_kept_repeat_is_not_always_the_first() {
    let groups: Vec<Vec<usize>> = (0..400).map(|row| vec![row, row + 400]).collect();
    let surplus = sample::surplus(&groups, 0);
    assert_eq!(surplus.len(), 400);
    assert!((160..240).contains(&surplus.iter().filter(|&&row| row < 400).count()));
}

#[test]
fn the_paired_test_and_mann_whitney_equal_scipy() {
    let before = vec![0.5, 0.62, 0.48, 0.55, 0.71, 0.4, 0.66, 0.58];
    let found = paired::test(before, vec![0.41, 0.6, 0.5, 0.43, 0.6, 0.42, 0.51, 0.5]);
    assert_close(&[found.p.unwrap()], &[0.0546875]);
    assert_close(&found.interval.unwrap(), &[-0.12060284249663644, -0.011897157503363558]);
    let distinct = order::mann_whitney(&[0.5, 0.7, 0.9], &[0.6, 0.8, 0.95, 1.0, 1.1]);
    let tied = order::mann_whitney(&[0.5, 0.8, 0.8], &[0.6, 0.8, 0.95, 1.0, 0.5]);
    assert_close(&[distinct.unwrap(), tied.unwrap()], &[0.125, 0.35714285714285715]);
}

#[test]
fn rounding_is_no_change() {
    assert_eq!(paired::test(vec![0.3; 8], vec![0.3 + 1e-15; 8]).p, Some(1.0));
}

#[test]
fn eight_folds_pass_none_or_at_least_eight_of_45() {
    let judged = |falling: usize| {
        let change = |pair| paired::test(vec![1.0; 8], vec![if pair < falling { 0.5 } else { 1.0 }; 8]);
        let mut family: Vec<Paired> = (0..45).map(change).collect();
        let note = paired::judge(family.iter_mut(), &Settings::default());
        (family.iter().filter(|pair| pair.verdict == Trend::Decreased).count(), note)
    };
    assert_eq!((judged(7), judged(8)), ((0, Some(Note::TooFewFolds { pairs: 7, together: Some(8) })), (8, None)));
}

#[test]
fn the_ambient_first_contact_test_equals_a_search_of_all_pairs() {
    let mut stream = Stream::new(0, "points", &[]);
    let (cloud, labelings) = (Cloud::new(2, (0..12).map(|_| [stream.unit(), stream.unit()])), labelings(6, 99));
    let gap = |y: &[u8]| {
        let across = (0..12).flat_map(|a| (0..12).map(move |b| (a, b))).filter(|&(a, b)| y[a] != y[b]);
        across.map(|(a, b)| cloud.distance_sq(a, b).sqrt() / 2.0).fold(f64::INFINITY, f64::min)
    };
    let (found, observed) = (reach::unprojected(&labelings, |a, b| cloud.distance_sq(a, b)), gap(labelings.observed()));
    let as_large = labelings.shuffled().iter().filter(|y| gap(y) >= observed).count();
    assert_eq!((found.first_contact, found.first_contact_p), (observed, Some((1 + as_large) as f64 / 100.0)));
}

#[test]
fn a_falsifier_needs_every_condition() {
    let pairs =
        |quotient, verdict| vec![PairOfTriple { classes: vec![], quotient: Some(quotient), verdict: Some(verdict) }; 3];
    let is = |quotient: f64, pairs: &[PairOfTriple]| {
        dominance::is_falsifier(Some(quotient), dominance::ratio(Some(quotient), pairs[0].quotient), pairs)
    };
    assert!(is(0.3, &pairs(0.15, Verdict::Separated)));
    assert!(!is(0.29, &pairs(0.15, Verdict::Separated)) && !is(0.19, &pairs(0.01, Verdict::Separated)));
    assert!(!is(0.9, &pairs(0.16, Verdict::Separated)) && !is(0.9, &pairs(0.1, Verdict::Withheld)));
    assert_eq!(dominance::ratio(Some(0.0), Some(0.0)), None);
}

#[test]
fn five_folds_can_certify_nothing() {
    let mut change = paired::test(vec![1.0; 5], vec![0.0; 5]);
    let note = paired::judge([&mut change].into_iter(), &Settings { folds: 5, ..Settings::default() });
    assert_eq!((change.verdict, note), (Trend::NotCertified, Some(Note::TooFewFolds { pairs: 1, together: None })));
}

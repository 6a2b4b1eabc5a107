use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Cloud, cheap, family, order, permutation, sample};
use eulerscope_types::{Adjustment, Note, Sample, Settings, Test, Untestable, Verdict};

fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
}

fn on_a_line(places: &[f64], r_max: Option<f64>, relabelings: usize) -> (Test, Vec<f64>) {
    let (cloud, sizes) = (Cloud::new(1, places.iter().map(|&x| [x])), [places.len() / 2; 2]);
    let stream = &mut Stream::new(0, "test", &[]);
    let (test, evidence) = permutation::test(&cloud, &sizes, r_max, relabelings, stream, &|_| true).unwrap();
    (test, evidence.null_masses)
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
    assert_eq!(family_at(199), (Some(Note::TooFewRelabelings { pairs: 1, needed: Some(899) }), Verdict::NotCertified));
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
    assert_eq!(cause(on_a_line(&[2.0; 6], None, 9)), (Some(Untestable::PointsCoincide), None, None));
    assert_eq!(cause(on_a_line(&[0.0, 1.0, 2.0, 3.0], None, 0)), (Some(Untestable::NoRelabelings), None, None));
    assert_eq!(cause(on_a_line(&[0.0, 1.0, 2.0, 3.0], Some(0.1), 9)), (Some(Untestable::NoNullMass), None, None));
}

#[test]
fn far_modes_get_a_finer_range() {
    let modes: Vec<f64> = (0..40).map(|i| f64::from(i) + 1e5 * f64::from(i % 4)).collect();
    assert_close(&[on_a_line(&modes, None, 9).0.finer_r_max.unwrap()], &[4.0 * 199.0 / 40.0]);
    assert_eq!(on_a_line(&[0.0, 1.0, 2.0, 3.0], None, 9).0.finer_r_max, None);
}

#[test]
fn a_test_can_be_cancelled() {
    let (cloud, stream) = (Cloud::new(1, [[0.0], [1.0], [2.0], [3.0]]), &mut Stream::new(0, "test", &[]));
    assert_eq!(permutation::test(&cloud, &[2, 2], None, 9, stream, &|_| false), Err(Cancelled));
}

#[test]
fn equally_near_neighbours_share_their_places() {
    // Each of 12 coincident points has 6 of the other class among 11 equal neighbours.
    assert_close(&[cheap::unprojected(12, 6, |_, _| 0.0).neighbour_rate], &[6.0 / 11.0]);
}

#[test]
fn the_scale_window_passes_over_a_duplicate() {
    // The 10,000 distances across are 0, 1, …, 9,999.
    let distance = |a: usize, b: usize| (100 * (a.min(b) % 100) + a.max(b) % 100) as f64;
    assert_close(&[cheap::unprojected(200, 100, |a, b| distance(a, b).powi(2)).scale_window.unwrap()], &[9.0]);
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

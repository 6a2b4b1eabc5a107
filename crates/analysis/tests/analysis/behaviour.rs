use crate::support::{Quiet, blobs, mapped, npy, pairs, request, session};
use eulerscope_analysis::{Error, Session, Watch};
use eulerscope_types::{Choice, Event, LayerReport, Note, Sample, Scaling, Settings, Untestable, Verdict};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn analysed(rows: &[Vec<f64>], labels: &[usize], choices: &[Choice]) -> LayerReport {
    pairs(&mut session(&[rows], labels, choices), "fc1", &[], &Settings::default())
}

fn profiles(report: LayerReport) -> Vec<Vec<i32>> {
    assert!(report.tests.iter().all(|test| test.peak > Some(0)));
    report.tests.into_iter().map(|test| test.profile).collect()
}

#[test]
fn leaving_out_a_class_changes_no_other_pair_but_the_seed_does() {
    let (rows, labels) = blobs(3);
    let last = |classes: &[&str], seed| {
        let settings = Settings { points: 20, seed, ..Settings::default() };
        let test = pairs(&mut session(&[&rows], &labels, &[]), "fc1", classes, &settings).tests.pop().unwrap();
        (test.classes, test.profile, test.quotient, test.p_down)
    };
    assert_eq!(last(&[], 0), last(&["2", "1"], 0));
    assert_ne!(last(&[], 0).1, last(&[], 1).1);
}

#[test]
fn classes_are_cut_to_the_smallest_unless_all_rows_are_asked_for() {
    let (rows, mut labels) = blobs(3);
    labels.iter_mut().for_each(|label| *label = usize::from(*label > 0));
    let mut session = session(&[&rows], &labels, &[]);
    let mut sizes =
        |sample| pairs(&mut session, "fc1", &[], &Settings { sample, ..Settings::default() }).tests.remove(0).sizes;
    assert_eq!((sizes(Sample::Random), sizes(Sample::All)), (vec![30, 30], vec![30, 60]));
}

#[test]
fn only_rows_that_agree_in_every_layer_are_repeats() {
    let (mut first, labels) = blobs(2);
    let mut second = first.clone();
    (first[0][0], second[0][0]) = (0.0, 0.0);
    (first[2], first[4], second[2]) = (first[0].clone(), first[0].clone(), second[0].clone());
    second[2][0] = -0.0;
    for layer in ["fc1", "fc2"] {
        let report = pairs(&mut session(&[&first, &second], &labels, &[]), layer, &[], &Settings::default());
        assert_eq!(report.notes, [Note::RepeatedRows { left_out: 1 }]);
        assert_eq!(report.tests[0].sizes, [29, 29]);
    }
}

#[test]
fn bad_rows_refuse_their_layer_or_leave_every_layer() {
    let (good, labels) = blobs(2);
    let mut broken = good.clone();
    (broken[17][2], broken[40][0]) = (f64::NAN, f64::NEG_INFINITY);
    let run = |layer, choices: &[Choice]| {
        pairs(&mut session(&[&good, &broken], &labels, choices), layer, &[], &Settings::default())
    };
    assert!(run("fc2", &[]).error.unwrap().contains("fc2.npy: layer fc2 has NaN or infinity in rows 17 and 40"));
    assert_eq!(run("fc1", &[]).tests[0].sizes, [30, 30]);

    let kept = || (0..60).filter(|row| ![17, 40].contains(row));
    let (rows, labels): (Vec<_>, Vec<_>) = kept().map(|row| (good[row].clone(), labels[row])).unzip();
    for layer in ["fc1", "fc2"] {
        assert_eq!(run(layer, &[Choice::SkipBadRows(true)]).tests, analysed(&rows, &labels, &[]).tests);
    }
}

#[test]
fn a_constant_layer_is_untestable() {
    let report = analysed(&vec![vec![0.1; 8]; 60], &blobs(2).1, &[]);
    assert_eq!(report.notes, [Note::ConstantLayer]);
    assert_eq!(report.tests[0].untestable, Some(Untestable::PointsCoincide));
    assert_eq!(report.tests[0].verdict, Some(Verdict::Untestable));
}

#[test]
fn extreme_magnitudes_only_change_the_unit() {
    let (rows, labels) = blobs(2);
    let plain = analysed(&rows, &labels, &[]).tests.remove(0);
    for factor in [1e-300, 1e-29, 1e29, 1e300] {
        let test = analysed(&mapped(&rows, |_, _, x| x * factor), &labels, &[]).tests.remove(0);
        assert_eq!((&test.profile, test.quotient), (&plain.profile, plain.quotient));
        assert!((test.mass.unwrap() / factor / plain.mass.unwrap() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_vast_class_changes_no_other_pair_or_else_refuses_its_layer() {
    let (rows, labels) = blobs(3);
    let with =
        |factor: f64| analysed(&mapped(&rows, |row, _, x| if row % 3 == 2 { x * factor } else { x }), &labels, &[]);
    assert_eq!(with(1e140).tests[0].profile, with(1.0).tests[0].profile);
    assert!([1e160, 1e300].iter().all(|&factor| with(factor).error.unwrap().contains("too far apart")));
    let tiny = |is_tiny: fn(usize, usize) -> bool| {
        analysed(&mapped(&rows, |row, feature, x| if is_tiny(row, feature) { x * 1e-170 } else { x }), &labels, &[])
            .error
    };
    assert!(tiny(|row, _| row % 3 < 2).unwrap().contains("too far apart"));
    assert_eq!([tiny(|row, _| row < 9), tiny(|_, feature| feature == 0)], [None, None]);
    let lone_entry = mapped(&rows, |row, feature, x| if row + feature == 0 { 1e-300 } else { x * 1e40 });
    assert_eq!(analysed(&lone_entry, &labels, &[]).error, None);
}

#[test]
fn a_radius_that_has_no_number_in_the_layers_unit_is_refused() {
    let (rows, labels) = blobs(2);
    for (factor, r_max) in [(1e-300, 1e10), (1e300, 1e-300)] {
        let mut session = session(&[&mapped(&rows, |_, _, x| x * factor)], &labels, &[]);
        let report = pairs(&mut session, "fc1", &[], &Settings { r_max: Some(r_max), ..Settings::default() });
        assert!(report.error.unwrap().contains("out of all proportion"));
    }
}

#[test]
fn each_scaling_undoes_its_kind_of_stretch() {
    let (rows, labels) = blobs(2);
    let by_feature = mapped(&rows, |_, feature, x| if feature == 3 { 50.0 * x + 9.0 } else { x });
    let by_row = mapped(&rows, |row, _, x| x * (1 + row) as f64);
    assert!(matches!(analysed(&by_feature, &labels, &[]).notes[..], [Note::DominantFeature { feature: 3, .. }]));
    for (stretched, scaling) in [(by_feature, Scaling::Zscore), (by_row, Scaling::Unit)] {
        let choices = [Choice::Scaling { array: None, scaling }];
        assert_eq!(profiles(analysed(&stretched, &labels, &choices)), profiles(analysed(&rows, &labels, &choices)));
    }
}

#[test]
fn many_classes_start_on_the_largest() {
    let (rows, labels) = blobs(14);
    let settings = Settings { points: 5, ..Settings::default() };
    let report = pairs(&mut session(&[&rows[2..]], &labels[2..], &[]), "fc1", &[], &settings);
    assert_eq!(report.notes[0], Note::LargestClasses { taken: 12, of: 14 });
    assert_eq!(report.classes, (2..14).map(|class| class.to_string()).collect::<Vec<_>>());
    assert_eq!(report.tests.len(), 66);
}

#[test]
fn impossible_requests_are_refused_with_the_choices() {
    let (rows, labels) = blobs(3);
    let mut session = session(&[&rows], &labels, &[]);
    let mut refusal = |layer, classes: &[&str], dims| {
        session
            .pairs(&request(layer, classes, &Settings { dims, ..Settings::default() }), &Quiet)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal("fc9", &[], 5), "There is no layer \"fc9\". The layers are fc1.");
    assert_eq!(refusal("fc1", &["0", "7"], 5), "There is no class \"7\". The classes are 0, 1 and 2.");
    assert_eq!(refusal("fc1", &["0", "0"], 5), "A test of pairs takes from 2 to 100 classes, not 1.");
    assert_eq!(refusal("fc1", &[], 7), "The dimensions must be from 1 to 6, not 7.");
}

/// Cancels after so many tests, and checks that events arrive on its own thread.
struct Impatient(AtomicUsize, std::thread::ThreadId);

impl Watch for Impatient {
    fn emit(&self, event: Event) {
        assert_eq!(std::thread::current().id(), self.1);
        if let Event::Tested(test, _) = event {
            assert_eq!(test.verdict, None);
            self.0.fetch_add(1, Relaxed);
        }
    }

    fn cancelled(&self) -> bool {
        self.0.load(Relaxed) >= 3
    }
}

#[test]
fn a_cancelled_run_resumes_to_the_same_report() {
    let (rows, labels) = blobs(12);
    let (mut resumed, settings) = (session(&[&rows], &labels, &[]), Settings::default());
    let watch = Impatient(AtomicUsize::new(0), std::thread::current().id());
    // Within a pool of one, the caller does the work itself, as a page without isolation does.
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().unwrap();
    assert_eq!(alone.install(|| resumed.pairs(&request("fc1", &[], &settings), &watch)), Err(Error::Cancelled));
    assert_eq!(watch.0.load(Relaxed), 3);
    assert_eq!(pairs(&mut resumed, "fc1", &[], &settings), analysed(&rows, &labels, &[]));
}

#[test]
fn a_layer_without_labels_has_a_scatter_plot() {
    let rows = [[-2.0, 0.0, 5.0], [2.0, 0.0, 5.0], [0.0, 1.0, 5.0], [0.0, -1.0, 5.0]];
    let mut session = Session::open(&[npy("fc1", &[4, 3], rows.concat())], &[], &Quiet).unwrap();
    let scatter = session.scatter("fc1", &Quiet).unwrap();
    let magnitudes: Vec<f64> = scatter.points.as_flattened().iter().map(|x| (x.abs() * 1e9).round() / 1e9).collect();
    assert_eq!(magnitudes, [2.0, 0.0, 2.0, 0.0, 0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn a_wild_row_or_a_wide_column_among_few_is_noted() {
    let (rows, labels) = blobs(2);
    let filled = mapped(&rows, |row, _, x| if row == 7 { 9.97e36 } else { x });
    assert!(matches!(analysed(&filled, &labels, &[]).notes[..], [Note::DominantRow { row: 7, .. }]));
    let narrow: Vec<Vec<f64>> = rows.iter().map(|row| vec![row[0], 1e4 * row[2]]).collect();
    assert!(matches!(analysed(&narrow, &labels, &[]).notes[..], [Note::DominantFeature { feature: 1, .. }]));
}

#[test]
fn a_wholly_bad_layer_takes_no_rows_from_the_others() {
    let (rows, labels) = blobs(2);
    let mut session = session(&[&rows, &mapped(&rows, |_, _, _| f64::NAN)], &labels, &[Choice::SkipBadRows(true)]);
    assert_eq!(pairs(&mut session, "fc1", &[], &Settings::default()).tests[0].sizes, [30, 30]);
    assert!(pairs(&mut session, "fc2", &[], &Settings::default()).error.unwrap().contains("and 40 more"));
}

//! Paired tests, depth, and the checks on a layer's pairs.

use crate::support::{Quiet, compared, mapped, pairs, request, series, session, shifted};
use eulerscope_types::{Note, Settings, Trend, Verdict, mean};

#[test]
fn pulling_classes_apart_is_a_decrease_and_the_way_back_an_increase() {
    let ((near, labels), (far, _)) = (shifted(2, 200, 0.05), shifted(2, 200, 0.4));
    let mut session = session(&[&near, &far, &near], &labels, &[]);
    let depth = session.depth(&series(&["fc1", "fc2", "fc3"], &[], &Settings::default()), &Quiet).unwrap();
    let [there, back] = [0, 1].map(|step| &depth.steps[step].tests[0]);
    assert_eq!((there.quotient.verdict, back.quotient.verdict), (Trend::Decreased, Trend::Increased));
    assert_eq!((there.neighbour_rate.verdict, there.fisher_ratio.verdict), (Trend::Decreased, Trend::Increased));
    assert_eq!((there.fold_size, there.quotient.p, there.disagrees), (25, Some(2.0 / 256.0), false));
    assert_eq!(there.quotient.before, back.quotient.after);
    assert_eq!(depth.layers[1].summary.as_ref().unwrap().quotient, depth.layers[1].tests[0].quotient);
}

#[test]
fn a_side_multiplied_by_a_thousand_has_not_changed() {
    let ((near, labels), (far, _)) = (shifted(2, 200, 0.1), shifted(2, 200, 0.15));
    let mut session = session(&[&near, &far, &mapped(&far, |_, _, x| 1000.0 * x)], &labels, &[]);
    let mut between = |sides| compared(&mut session, sides, &[], &Settings::default()).tests.remove(0);
    let (plain, stretched, same) = (between(["fc1", "fc2"]), between(["fc1", "fc3"]), between(["fc2", "fc3"]));
    assert_eq!((plain.quotient, plain.scale_free), (stretched.quotient, stretched.scale_free));
    assert_eq!((same.quotient.difference, same.quotient.p, same.fisher_ratio.p), (Some(0.0), Some(1.0), Some(1.0)));
}

#[test]
fn small_folds_are_measured_but_not_tested() {
    let (rows, labels) = shifted(2, 159, 0.1);
    let mut session = session(&[&rows, &mapped(&rows, |_, _, x| x * x)], &labels, &[]);
    let found = compared(&mut session, ["fc1", "fc2"], &[], &Settings::default());
    let test = &found.tests[0];
    assert_eq!((test.fold_size, test.quotient.after.len(), test.quotient.p), (19, 8, None));
    assert_eq!((test.quotient.verdict, found.notes.last()), (Trend::Untestable, Some(&Note::SmallFolds { pairs: 1 })));
    let fewer = compared(&mut session, ["fc1", "fc2"], &[], &Settings { folds: 7, ..Settings::default() });
    assert!(fewer.tests[0].quotient.p.is_some());
}

#[test]
fn a_broken_or_dead_side_spoils_only_its_own_steps() {
    let (rows, labels) = shifted(2, 160, 0.1);
    let (broken, dead) = (mapped(&rows, |row, _, x| if row == 3 { f64::NAN } else { x }), mapped(&rows, |_, _, _| 0.0));
    let mut session = session(&[&broken, &rows, &rows, &dead], &labels, &[]);
    let depth = session.depth(&series(&["fc1", "fc2", "fc3", "fc4"], &[], &Settings::default()), &Quiet).unwrap();
    assert!(depth.steps[0].error.as_ref().unwrap().contains("row 3"));
    assert_eq!(
        [1, 2].map(|step| depth.steps[step].tests[0].quotient.verdict),
        [Trend::NotCertified, Trend::Untestable]
    );
}

#[test]
fn shuffled_labels_separate_nothing() {
    let (rows, labels) = shifted(4, 60, 0.4);
    let mut session = session(&[&rows], &labels, &[]);
    let mut separated = |shuffle_labels| {
        let report = pairs(&mut session, "fc1", &[], &Settings { shuffle_labels, ..Settings::default() });
        assert_eq!(report.notes.contains(&Note::ShuffledLabels), shuffle_labels);
        report.tests.iter().filter(|test| test.verdict == Some(Verdict::Separated)).count()
    };
    assert_eq!((separated(false), separated(true)), (6, 0));
}

#[test]
fn redraws_are_the_next_seeds() {
    let (rows, labels) = shifted(2, 120, 0.2);
    let (mut session, settings) = (session(&[&rows], &labels, &[]), Settings { points: 30, ..Settings::default() });
    let spread = session.redraws(&request("fc1", &[], &settings), &Quiet).unwrap().remove(0);
    let at = |seed| pairs(&mut session, "fc1", &[], &Settings { seed, ..settings.clone() }).tests[0].quotient.unwrap();
    let quotients: Vec<f64> = (1..=10).map(at).collect();
    assert_eq!((&spread.quotients, spread.share_of_rows), (&quotients, 0.25));
    assert!(spread.mean == mean(quotients) && spread.deviation > Some(0.0));
}

#[test]
fn a_clear_ranking_is_stable() {
    let (rows, labels) = shifted(3, 60, 0.0);
    let rows = mapped(&rows, |row, feature, x| if feature == 0 { x + [0.0, 0.15, 0.5][row % 3] } else { x });
    let cells = session(&[&rows], &labels, &[]).stability(&request("fc1", &[], &Settings::default()), &Quiet).unwrap();
    assert_eq!(cells.iter().map(|cell| cell.points_taken).collect::<Vec<_>>(), [&[50; 4][..], &[60; 12]].concat());
    assert!(cells.iter().all(|cell| cell.quotient == Some(1.0) && cell.mass == Some(1.0)));
}

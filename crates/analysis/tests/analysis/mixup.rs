use crate::support::{Quiet, blobs, mapped, request, session};
use eulerscope_analysis::saved::{Desk, Saved};
use eulerscope_analysis::{Input, Session};
use eulerscope_types::{ByDegree, Fingerprint, Mixup, Reply, Sample, Section, Settings, Task};
use std::sync::Arc;

fn small() -> Settings {
    Settings { dims: 3, relabelings: 9, ..Settings::default() }
}

/// The answer to a task, saved and opened without its sources.
fn reopened(session: &mut Session, task: &Task, change: impl Fn(&mut Section)) -> Desk {
    let files = session.reading().files.iter();
    let sources = files.map(|file| Fingerprint { name: file.name.clone(), sha256: "0".repeat(64) }).collect();
    let mut saved = Saved { analysis: session.analysis(sources), clouds: Vec::new() };
    let mut section = session.section(task, &Quiet).unwrap();
    let clouds = session.clouds(&section, &Quiet).unwrap();
    change(&mut section);
    saved.add(section, clouds);
    let input = Input { name: "a.eulerscope".into(), source: Arc::new(saved.to_bytes().unwrap()) };
    Desk::of_saved(&input, &[], &Quiet).unwrap()
}

#[test]
fn a_point_between_two_others_halves_their_bar_in_the_layers_own_unit() {
    for unit in [1.0, 2f64.powi(600)] {
        let mut session = session(&[&[0.0, 2.0, 1.0].map(|x| vec![x * unit])], &[0, 0, 1], &[]);
        let request = request("fc1", &[], &Settings { sample: Sample::All, ..small() });
        let found = session.mixup(&request, &Quiet).unwrap().tests.remove(0);
        assert_eq!(found.bars.unwrap().degree0, [vec![[0.0, unit, 2.0 * unit]], vec![]]);
        assert_eq!(found.total, ByDegree { degree0: [unit, 0.0], degree1: [0.0; 2] });
        assert_eq!((found.share_sum.degree0, found.share_mean.degree0), ([0.5, 0.0], [Some(0.5), None]));
        assert!(reopened(&mut session, &Task::Mixup(request), |_| ()).verify(&Quiet).unwrap().passed);
    }
}

#[test]
fn a_pair_alone_is_the_same_as_among_others_and_distant_classes_do_not_mix() {
    let (rows, labels) = blobs(3);
    let rows = mapped(&rows, |row, _, x| if labels[row] == 2 { x + 50.0 } else { x });
    let mut session = session(&[&rows], &labels, &[]);
    let [all, alone] =
        [&[][..], &["0", "1"]].map(|classes| session.mixup(&request("fc1", classes, &small()), &Quiet).unwrap());
    assert_eq!(all.tests[0], Mixup { bars: None, ..alone.tests[0].clone() });
    assert!(all.tests[0].total.degree0.iter().all(|&total| total > 0.0));
    assert_eq!([&all.tests[1].total, &all.tests[2].total], [&ByDegree::default(); 2]);
}

#[test]
fn the_clouds_of_saved_pairs_give_the_same_barcode_as_the_rows() {
    let (rows, mut labels) = blobs(3);
    // A class of one row has no test, but beside all the rows of another class it has a barcode.
    labels[0] = 3;
    let mut session = session(&[&rows], &labels, &[]);
    for settings in [small(), Settings { sample: Sample::All, ..small() }] {
        let mut desk = reopened(&mut session, &Task::Pairs(request("fc1", &[], &settings)), |_| ());
        for classes in [&[][..], &["0", "2"]] {
            let request = request("fc1", classes, &settings);
            let expected = Reply::Mixup(session.mixup(&request, &Quiet).unwrap());
            assert_eq!(desk.answer(&Task::Mixup(request), &Quiet), Ok(expected));
        }
        let other_sample = Task::Mixup(request("fc1", &[], &Settings { seed: 1, ..settings }));
        assert!(desk.answer(&other_sample, &Quiet).unwrap_err().to_string().contains("does not hold this"));
    }
}

#[test]
fn a_changed_total_fails_to_verify() {
    let (rows, labels) = blobs(3);
    let change = |section: &mut Section| {
        let Section::Mixup { report, .. } = section else { panic!() };
        report.tests[1].total.degree1[0] += 1e-9;
    };
    let mut desk = reopened(&mut session(&[&rows], &labels, &[]), &Task::Mixup(request("fc1", &[], &small())), change);
    let found = desk.verify(&Quiet).unwrap();
    assert_eq!(
        (found.passed, &*found.sections[0].differences[0].place),
        (false, "mixup.report.tests[0, 2].total.degree1[0]")
    );
}

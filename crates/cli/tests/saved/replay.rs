use crate::support::{Events, FIXTURE, Unpacked, input, sources};
use eulerscope_analysis::saved::{Desk, Saved};
use eulerscope_analysis::{Input, fingerprints};
use eulerscope_types::{Choice, Contents, Entry, Event, Reply, SavedInfo, SavedTask, Section, Task, View};

fn opened(inputs: &[Input]) -> (Desk, Option<SavedInfo>) {
    let mut desk = Desk::open(inputs, &[], &Events::default()).unwrap();
    let Ok(Reply::Opened(reading)) = desk.answer(&Task::Open, &Events::default()) else { panic!() };
    (desk, reading.saved.map(|info| *info))
}

fn fixture() -> Input {
    input(std::fs::read(FIXTURE).unwrap())
}

fn written(desk: &mut Desk, entries: Vec<Entry>, view: View) -> Vec<u8> {
    let contents = Contents { entries, sources: fingerprints(&sources(), &Events::default()).unwrap(), view };
    let task = Task::Saved(SavedTask::Write(contents.into(), "a".into()));
    let Ok(Reply::Made(mut files)) = desk.answer(&task, &Events::default()) else { panic!() };
    files.remove(0).bytes
}

#[test]
fn a_saved_result_answers_as_its_sources_do_and_computes_nothing() {
    let ((mut saved, info), (mut live, _)) = (opened(&[fixture()]), opened(&sources()));
    let tasks = info.unwrap().answered;
    assert!(tasks.len() > 12);
    for task in tasks {
        let (replayed, computed) = (Events::default(), Events::default());
        let [replay, mut reply] = [saved.answer(&task, &replayed), live.answer(&task, &computed)].map(Result::unwrap);
        // The fixture is from before the baselines.
        if let Reply::Depth(depth) = &mut reply {
            depth.forget_baselines();
        }
        assert!(replay == reply, "{task:?}");
        let parts = |events: &[Event]| events.iter().filter(|event| !matches!(event, Event::Progress(_))).count();
        let [replayed, computed] = [replayed, computed].map(|events| events.0.into_inner().unwrap());
        assert_eq!([replayed.len(), parts(&replayed)], [parts(&computed); 2], "{task:?}");
    }
}

#[test]
fn what_it_lacks_is_refused_until_the_sources_come_and_is_then_added() {
    let only_pairs = input(Unpacked::only("pairs").bytes());
    let (mut alone, info) = opened(std::slice::from_ref(&only_pairs));
    let info = info.unwrap();
    let Task::Pairs(mut request) = info.answered[0].clone() else { panic!() };
    request.settings.seed = 5;
    let task = Task::Pairs(request);
    let refusal = alone.answer(&task, &Events::default()).unwrap_err().to_string();
    assert!(refusal.ends_with("drop run/epoch_1.npz and run/epoch_2.npz."), "{refusal}");

    let together = [sources(), vec![only_pairs]].concat();
    assert!(Desk::open(&together, &[Choice::ClassPerFile], &Events::default()).is_err());
    let bytes = written(
        &mut opened(&together).0,
        vec![info.entries[0].0.clone(), Entry::Answer(task.clone().into())],
        info.view,
    );
    let (mut again, info) = opened(&[input(bytes)]);
    assert_eq!(info.unwrap().answered[1], task);
    assert!(again.verify(&Events::default()).unwrap().passed);
}

#[test]
fn a_new_worker_writes_the_same_file_from_the_names_of_its_sections_alone() {
    let (mut saved, info) = opened(&[fixture()]);
    let SavedInfo { entries, view, .. } = info.unwrap();
    let entries: Vec<Entry> = entries.into_iter().map(|(entry, _)| entry).collect();
    let expected = Saved::read(&fixture()).unwrap().to_bytes().unwrap();
    assert!(written(&mut saved, entries.clone(), view.clone()) == expected);
    let mut anew = Saved::read(&input(written(&mut opened(&sources()).0, entries, view))).unwrap();
    // The fixture is from before the listings.
    assert_eq!(std::mem::take(&mut anew.analysis.listings).len(), 1);
    for section in &mut anew.analysis.sections {
        if let Section::Depth { depth, .. } = section {
            assert!(depth.has_baselines());
            depth.forget_baselines();
        }
    }
    assert!(anew.to_bytes().unwrap() == expected);
}

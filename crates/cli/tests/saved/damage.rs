use crate::support::{Events, FIXTURE, Unpacked, input};
use eulerscope_analysis::saved::Saved;
use eulerscope_analysis::{Input, Source, saved::Desk};
use eulerscope_core::random::Stream;
use eulerscope_report::document;
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

fn refusal(bytes: Vec<u8>) -> String {
    Saved::read(&input(bytes)).err().expect("it is refused").to_string()
}

#[test]
fn each_kind_of_damage_has_its_message() {
    let saved = Unpacked::only("pairs");
    let section = |path: &str, value| saved.with(&format!("/analysis/sections/0/pairs/{path}"), value).bytes();
    let cases = [
        (Vec::new(), "not a saved result"),
        (saved.bytes()[..5_000].into(), "cut short"),
        (saved.with("/version", json!(2)).with("/analysis", json!("unknown")).bytes(), "a newer Eulerscope"),
        (saved.with_coordinate(0, |_| f64::NAN).bytes(), "NaN"),
        (saved.with("/clouds/0/0/clouds/0/starts/1", json!(u64::MAX)).bytes(), "outside the coordinates"),
        (saved.with("/analysis/view/settings/points", json!(1e9 as u32)).bytes(), "points per class must be"),
        (section("request/settings/relabelings", json!(10_000)), "relabelings must be"),
        (section("report/tests/0/profile", json!([1, 2])), "ant, bee: a profile does not fit the grid"),
        (section("report/tests/0/p_down", json!(1.5)), "1.5 is out of range for a p-value"),
        (section("evidence/2/neighbour_rates", json!([])), "not of the test's points"),
    ];
    for (bytes, cause) in cases {
        let message = refusal(bytes);
        assert!(message.starts_with("result.eulerscope: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn an_oversized_file_or_member_is_refused_unread() {
    struct Vast;
    impl Source for Vast {
        fn size(&self) -> u64 {
            1 << 40
        }

        fn read_at(&self, _: u64, _: &mut [u8]) -> std::io::Result<()> {
            panic!("it was read")
        }
    }
    let message = Saved::read(&Input { name: "a".into(), source: Arc::new(Vast) }).err().unwrap().to_string();
    assert!(message.contains("past the limit of 800 MB"), "{message}");

    let mut bytes = std::fs::read(FIXTURE).unwrap();
    let listed = bytes.windows(4).rposition(|four| four == b"PK\x01\x02").unwrap();
    bytes[listed + 24..][..4].copy_from_slice(&3_000_000_000u32.to_le_bytes());
    assert!(refusal(bytes).contains("past the limit"));
}

#[test]
fn a_cut_or_a_flipped_bit_is_refused_or_harmless() {
    let (bytes, mut stream) = (std::fs::read(FIXTURE).unwrap(), Stream::new(0, "bits", &[]));
    let whole = Saved::read(&input(bytes.clone())).unwrap().to_bytes().unwrap();
    for trial in 0..200 {
        let mut damaged = bytes.clone();
        // Half of them fall on the archive's own records.
        let place = [
            stream.below(bytes.len()),
            stream.below(bytes.len()),
            stream.below(50),
            bytes.len() - 1 - stream.below(150),
        ][trial % 4];
        refusal(bytes[..place].into());
        damaged[place] ^= 1 << stream.below(8);
        assert!(Saved::read(&input(damaged)).ok().is_none_or(|saved| saved.to_bytes().unwrap() == whole), "at {place}");
    }
}

/// Changes one value, at any depth, and returns its path.
fn mutate(value: &mut Value, stream: &mut Stream) -> String {
    let goes_on = stream.below(12) > 0;
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let (key, field) = {
                let place = stream.below(fields.len());
                fields.iter_mut().nth(place).unwrap()
            };
            return format!("/{key}{}", mutate(field, stream));
        }
        Value::Array(items) if !items.is_empty() => match (goes_on, stream.below(items.len()), stream.below(3)) {
            (true, place, _) => return format!("/{place}{}", mutate(&mut items[place], stream)),
            (_, place, 0) => drop(items.remove(place)),
            (_, place, 1) => items.push(items[place].clone()),
            _ => items.clear(),
        },
        Value::Number(number) if !number.is_f64() => {
            *value = json!(
                [0, 1, 3, -1, 2_001, i32::MAX.into(), i32::MIN.into(), u32::MAX.into(), i64::MAX][stream.below(9)]
            );
        }
        Value::Number(_) | Value::Null => {
            *value = json!(
                [Some(0.0), Some(-1.0), Some(5e-324), Some(1e9), Some(f64::MAX), Some(f64::MIN), None][stream.below(7)]
            );
        }
        Value::Bool(flag) => *flag ^= true,
        _ => *value = json!([Some(""), Some("bee"), Some("<b>\u{1b}"), None][stream.below(4)]),
    }
    format!(" = {:.40}", value.to_string())
}

#[test]
fn a_mutated_result_is_refused_or_can_be_drawn_and_verified() {
    let trials = std::env::var("MUTATIONS").map_or(40, |count| count.parse().unwrap());
    let (mut opened, mut refused, mut panics) = (0, 0, Vec::new());
    for kind in Unpacked::read(FIXTURE).kinds() {
        let (saved, mut stream) = (Unpacked::only(&kind), Stream::new(0, "mutations", &[&kind]));
        for trial in 0..trials {
            let (mut mutated, within) = (
                saved.clone(),
                ["/analysis/sections/0", "/analysis/sections/0", "/analysis/sections/0", ""][trial % 4],
            );
            let change = mutate(mutated.document.pointer_mut(within).unwrap(), &mut stream);
            let input = input(mutated.bytes());
            let Ok(saved) = Saved::read(&input) else {
                refused += 1;
                continue;
            };
            let uses = || {
                drop(document::html(&saved.analysis));
                Desk::of_saved(&input, &[], &Events::default()).unwrap().verify(&Events::default()).unwrap();
            };
            panics.extend(catch_unwind(AssertUnwindSafe(uses)).is_err().then_some(change));
            opened += 1;
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(opened > trials && refused > trials, "{opened} opened, and {refused} were refused");
}

use super::*;
use eulerscope_types::{Scaling, Settings, Tab};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn example() -> Link {
    let mut link = Link {
        files: vec![Origin::Own { name: "<b>ü".into(), sha256: Some("0123456789abcdef".into()) }],
        choices: vec![Choice::Scaling { array: None, scaling: Scaling::Zscore }],
        asked: vec![Extra::Spectrum],
        embed: Some(Embed::Figure("The profile".into())),
        ..Link::default()
    };
    link.view.tab = Tab::Triples;
    link.view.settings.r_max = Some(0.1 + 0.2);
    // The dimensions of triples differ from those of `Settings::default`, and must not fall back to them.
    link.view.triple_settings.seed = u32::MAX;
    link.view.selection.pair = Some(vec!["a,b".into(), "#".into()]);
    link
}

#[test]
fn a_link_comes_back_whole() {
    assert_eq!(Link::read(&example().fragment()), Ok(example()));
    assert_eq!(Link::read(&format!("{}).", example().fragment())), Ok(example()));
    assert_eq!(Link::default().fragment(), "");
}

#[test]
fn a_link_holds_only_what_differs_from_the_defaults() {
    let view = View { settings: Settings { seed: 7, ..Settings::default() }, ..View::default() };
    assert_eq!(Link { view, ..Link::default() }.fragment(), packed(r#"{"view":{"settings":{"seed":7}}}"#));
}

#[test]
fn a_link_that_is_cut_or_mistyped_is_never_taken_for_another() {
    let whole = example().fragment();
    for end in 1..whole.len() {
        assert_eq!(Link::read(&whole[..end]), Err(DAMAGED.into()), "cut at {end}");
        let mistyped = format!("{}A{}", &whole[..end], &whole[end + 1..]);
        assert!(Link::read(&mistyped).ok().is_none_or(|link| link == example()), "changed at {end}");
    }
}

#[test]
fn what_this_release_does_not_know_is_called_newer() {
    assert_eq!(Link::read("v2.anything"), Err(NEWER.into()));
    for json in [
        r#"{"view":{"settings":{"whiten":true}}}"#,
        r#"{"view":{"tab":"oracle"}}"#,
        r#"{"files":[{"own":{"name":"a","size":3}}]}"#,
    ] {
        assert_eq!(Link::read(&packed(json)), Err(NEWER.into()), "{json}");
    }
}

#[test]
fn a_link_obeys_the_limits_of_typed_settings() {
    for (json, cause) in [
        (r#"{"view":{"settings":{"points":2001}}}"#, "from 2 to 2000, not 2001"),
        (r#"{"view":{"triple_settings":{"fdr":0}}}"#, "false discovery rate"),
        (r#"{"view":{"selection":{"spectrum_relabelings":10000}}}"#, "relabelings"),
        (r#"{"view":{"settings":{"points":-1}}}"#, "does not fit"),
        (r#"{"files":[{"sample":"../secret"}]}"#, "no sample"),
        (r#"{"files":[{"own":{"name":"a","sha256":""}}]}"#, "16 hexadecimal"),
        (&format!(r#"{{"files":[{}]}}"#, [r#"{"sample":"resnet18.npz"}"#; 9].join(",")), "at most 8"),
    ] {
        let error = Link::read(&packed(json)).unwrap_err();
        assert!(error.contains(cause), "{json}: {error}");
    }
    assert_eq!(Link::read(&packed(&format!("{}{{}}", " ".repeat(MOST_BYTES)))), Err(DAMAGED.into()));
}

/// Whether `whole` has every value of `part`. Later releases may add keys.
fn has(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => fields.iter().all(|(key, value)| has(&whole[key], value)),
        Value::Array(items) => {
            whole.as_array().is_some_and(|own| own.len() == items.len())
                && items.iter().enumerate().all(|(place, item)| has(&whole[place], item))
        }
        _ => whole == part,
    }
}

#[test]
fn links_of_version_1_open_whole_and_keep_their_defaults() {
    let fixture: Value = serde_json::from_str(include_str!("../../../tests/fixtures/link-v1.json")).unwrap();
    assert!(has(&json(&Link::read(&packed("{}")).unwrap()), &fixture["defaults"]));
    for link in fixture["links"].as_array().unwrap() {
        assert!(has(&json(&Link::read(link["fragment"].as_str().unwrap()).unwrap()), &link["holds"]), "{link}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_value_anywhere_is_refused_or_within_the_limits(
        place: prop::sample::Index,
        value in r#"-?[0-9]{1,21}(e-?[0-9]{1,3})?|null|true|"[a-z]{0,4}"|\[\]|\{\}"#,
    ) {
        let text = json(&example()).to_string();
        let starts: Vec<usize> = text.match_indices("\":").map(|(at, _)| at + 2).collect();
        let start = *place.get(&starts);
        let end = start + text[start..].find([',', '}']).unwrap();
        if let Ok(link) = Link::read(&packed(&format!("{}{value}{}", &text[..start], &text[end..]))) {
            prop_assert_eq!(link.view.check(), Ok(()));
            prop_assert_eq!(Link::read(&link.fragment()), Ok(link));
        }
    }
}

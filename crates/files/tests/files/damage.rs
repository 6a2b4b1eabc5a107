//! Cut, corrupted and hostile files end in an error, or in a reading if nothing could show the damage.

use crate::support::*;
use proptest::prelude::*;
use proptest::sample::Index;

fn is_text(path: &str) -> bool {
    [".csv", ".tsv", ".txt"].iter().any(|extension| path.ends_with(extension))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_cut_binary_file_is_always_refused(place: Index) {
        for path in good_fixtures() {
            let bytes = fixture_bytes(&path);
            // The first few bytes of any file may pass for a line of text.
            let cut = file("cut", &bytes[..9 + place.index(bytes.len() - 9)]);
            prop_assert!(read_everything(&[cut], &[]).is_err() || is_text(&path), "{}", path);
        }
    }

    #[test]
    fn corruption_never_panics_and_never_passes_a_checksum(changes in prop::collection::vec(any::<(Index, u8, bool)>(), 1..4)) {
        for path in good_fixtures() {
            let mut bytes = fixture_bytes(&path);
            let len = bytes.len();
            for &(place, byte, at_an_end) in &changes {
                // Headers and lists of contents lie at the ends.
                let at = if at_an_end { (len - 150 + place.index(300)) % len } else { place.index(len) };
                bytes[at] = byte;
            }
            let outcome = read_everything(&[file("corrupt", bytes)], &[]);
            if path.ends_with(".npz") || path == "formats/dict.pt" {
                prop_assert!(outcome.iter().flatten().all(|layer| *layer == reference().0), "{}", path);
            }
        }
    }

    #[test]
    fn any_short_text_is_read_or_refused_by_name(text in "([0-9]{1,2}|[,;\t \n\r\"#.\\[\\]-]|\n|,|label|é|x){0,60}") {
        if let Err(error) = read_everything(&[file("odd.csv", text)], &[]) {
            prop_assert!(error.to_string().contains("odd"), "{}", error);
        }
    }
}

#[test]
fn an_archive_that_claims_more_than_it_can_hold_is_refused() {
    let mut bytes = npz(&[("fc1", ramp(&[4, 2]))]);
    let entry = bytes.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&4_000_000_000u32.to_le_bytes());
    assert_refused(&[file("bomb.npz", bytes)], &[], &["bomb.npz", "claims more than it can hold"]);
}

#[test]
fn a_pickle_that_contains_itself_is_refused() {
    assert_refused(&[file("loop.pkl", *b"\x80\x02]q\x00h\x00a.")], &[], &["levels of nesting"]);
}

#[test]
fn a_pickle_that_doubles_itself_is_refused() {
    let bytes = [&b"\x80\x02K\x01"[..], &b"2\x86".repeat(30), b"."].concat();
    assert_refused(&[file("doubling.pkl", bytes)], &[], &["which is the limit"]);
}

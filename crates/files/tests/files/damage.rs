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
fn a_small_pickle_that_unfolds_into_much_work_is_refused() {
    let text = |text: &str| [b"X", &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat();
    let doubled = [&b"K\x01"[..], &b"2\x86".repeat(30)].concat();
    let searched = [
        &b"ctransformers.x\nBatchEncoding\n)R}("[..],
        &b"NN".repeat(3_000),
        b"ubq\x00(",
        &b"h\x00".repeat(3_000),
        b"t",
    ];
    let copied = [
        &b"cnumpy.core.numeric\n_frombuffer\nq\x00(c_codecs\nencode\n"[..],
        &text(&"a".repeat(50_000)),
        b"N\x86Rcnumpy\ndtype\n",
        &text("u1"),
        b"\x85R(N",
        &text("|"),
        b"tbK\x01\x85Ntq\x01(",
        &b"h\x00h\x01R".repeat(1_000),
        b"t",
    ];
    let named = [&text(&"a".repeat(255))[..], b"q\x00K\x01\x85", &b"q\x01(h\x00h\x01Nh\x01d".repeat(12)].concat();
    for instructions in [doubled, named, searched.concat(), copied.concat()] {
        let bytes = [b"\x80\x02", &instructions[..], b"."].concat();
        assert_refused(&[file("unfolding.pkl", bytes)], &[], &["repeats a few values very many times"]);
    }
}

#[test]
fn a_failed_download_is_not_taken_for_labels() {
    for (text, what) in [("404: Not Found\n", "one line of text"), ("<html>\n<body>\n", "a web page")] {
        assert_refused(&[file("layers.npz", text)], &[], &["layers.npz", what]);
    }
}
